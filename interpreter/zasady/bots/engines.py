"""Which engine bots play in. Both make the same moves, so the choice is only one of speed."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal

from zasady.bots.names import is_built_in
from zasady.bots.player import Player
from zasady.bots.reading import Reader
from zasady.engine.engine import Engine
from zasady.engine.native.compiled import NoNativeCode, check_loading, compiled
from zasady.errors import UsageError, printable
from zasady.files.untrusted import brief

if TYPE_CHECKING:
    from zasady.wasm.native import Native

EngineName = Literal["python", "native"]
"""Where it may be left out, native code plays unless the work is done sooner than compiling would be."""
ENGINES: tuple[EngineName, ...] = ("python", "native")
COMPILING_SECONDS = 1.0
"""Roughly, for a game and its bots."""

_said: set[str] = set()


def check_engine(engine: object) -> None:
    if engine is not None and engine not in ENGINES:
        raise UsageError(printable(f"The engine is 'python' or 'native', not {brief(engine)}."))


def may_be_native(names: Iterable[str]) -> bool:
    """Whether whole games of these bots can be played in native code. If not, one line says why."""
    if guest := next((name for name in names if not is_built_in(name)), None):
        say_once(printable(f"The slower Python engine plays, since {guest} is a Python bot."))
        return False
    try:
        check_loading()
    except NoNativeCode as refusal:
        say_once(str(refusal))
        return False
    return True


def compiled_for(
    engine: Engine,
    players: Iterable[Player],
    entries: Iterable[Callable[..., Any]],
    *keep: object,
    journal: bool = True,
) -> Native | None:
    """The entries, with the code of these kinds of player and no other; or None, and one line says why.

    The engine's `Reader` is kept, and the players may be passed in as arguments.
    """
    classes = sorted({type(part) for player in players for part in player.parts()}, key=repr)
    engine.code.function(engine.program.main)
    try:
        return compiled(engine, entries, keep=[engine.derived(Reader), *classes, *keep], journal=journal)
    except NoNativeCode as refusal:
        say_once(str(refusal))
        return None


def say_once(line: str) -> None:
    if line not in _said:
        _said.add(line)
        logging.getLogger("zasady").warning("%s", line)
