"""A user's own bot, named as `module:Class` or `file.py:Class`."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from zasady import Error, Move, PlayError, UsageError
from zasady.bots.protocol import Bot, Decision
from zasady.errors import listing, printable
from zasady.files.untrusted import brief


class Guest:
    """Turns whatever goes wrong in a user's bot into an error that names it."""

    def __init__(self, name: str, seed: int) -> None:
        self._name, make = name, _find(name)
        try:
            self._bot = make(seed=seed) if "seed" in inspect.signature(make).parameters else make()
        except (Exception, SystemExit) as error:
            raise Error(_explain(f"The bot {name} could not be made", error)) from error

    def choose(self, decision: Decision) -> Move | str:
        try:
            move = self._bot.choose(decision)
        except PlayError:
            raise
        except (Exception, SystemExit) as error:
            raise Error(_explain(f"The bot {self._name} failed", error)) from error
        moves = decision.legal()
        if not isinstance(move, str) or move not in moves:
            keys = listing((legal.key for legal in moves), 20)
            shown = move.key if isinstance(move, Move) else move
            raise Error(printable(f"The bot {self._name} chose {brief(shown, 100)}. The legal moves are: {keys}."))
        return move


def _find(name: str) -> Callable[..., Bot]:
    place, _, title = name.rpartition(":")
    try:
        module = _from_file(Path(place).expanduser().resolve()) if place.endswith(".py") else _from_module(place)
    except UsageError:
        raise
    except (Exception, SystemExit) as error:
        raise Error(_explain(f"The bot {name} could not be imported", error)) from error
    bots = {key: it for key, it in vars(module).items() if isinstance(it, type) and hasattr(it, "choose")}
    if title not in bots:
        known = f"It has: {listing(bots)}." if bots else "It has none."
        raise UsageError(printable(f"{place} has no class {title!r} with a method 'choose'. {known}"))
    return bots[title]


@functools.cache
def _from_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise UsageError(printable(f"There is no file {path}."))
    # A name of its own, so that a user's random.py or two files called bot.py displace nothing.
    spec = importlib.util.spec_from_file_location(f"_zasady_bot_{_from_file.cache_info().currsize}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    _look_in(path.parent)
    spec.loader.exec_module(module)
    return module


def _from_module(name: str) -> ModuleType:
    _look_in(Path.cwd())
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        raise UsageError(printable(f"There is no module {name!r}, installed or in this folder.")) from None


def _look_in(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def _explain(what: str, error: BaseException) -> str:
    """One line, with the innermost place in the user's own code."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = (str(Path(__file__).parent.parent), str(Path(inspect.__file__).parent), "<")
    places = [f" at {frame.filename}:{frame.lineno}" for frame in frames if not frame.filename.startswith(ours)]
    said = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    return printable(f"{what}{places[-1] if places else ''}: {said:.300}")
