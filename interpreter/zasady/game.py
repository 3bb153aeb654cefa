"""A loaded game, from which states are made."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from zasady.engine.state import State, check_seed
from zasady.errors import Report, UsageError, printable
from zasady.files.untrusted import brief
from zasady.language.merge import Carried, gather
from zasady.loading.loaded import Loaded, checked, from_texts
from zasady.model.collector import collector_paused

if TYPE_CHECKING:
    from zasady.bots.playouts import Result

Given = str | os.PathLike[str]


def load(game: Given, expansions: Sequence[Given] = (), options: Mapping[str, object] | None = None) -> Game:
    """Read, check and compile a game. It and each expansion is a bundled id or a path."""
    given: Any = expansions or ()
    names = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for name in (game, *names):
        if not isinstance(name, str | os.PathLike):
            raise UsageError(printable(f"A game or expansion is a bundled id or a path, not {brief(name, 60)}."))
    if not isinstance(options, Mapping | None):
        raise UsageError("The options are a dict from each option's id to its value.")
    for key, value in (options or {}).items():
        if not isinstance(key, str):
            raise UsageError(printable(f"An option's id is a text, not {brief(key)}."))
        if isinstance(value, list | tuple | set | dict) or (isinstance(value, int) and value.bit_length() > 128):
            raise UsageError(printable(f"The option {brief(key)} cannot be {brief(value)}."))
    report = Report()
    with collector_paused():
        return Game(checked(gather(game, names, report), options or {}, report))


def load_carried(files: Carried, options: Mapping[str, object]) -> Game:
    """A game from its files' names and texts."""
    return Game(from_texts(files, options))


class Game:
    """Made by `zasady.load`. It never changes, and can be pickled for other processes."""

    def __init__(self, loaded: Loaded) -> None:
        self._loaded = loaded

    @property
    def id(self) -> str:
        return self._loaded.rules.id

    @property
    def players(self) -> range:
        """The numbers of players that it takes."""
        return self._loaded.rules.players

    @property
    def expansions(self) -> list[str]:
        return self._loaded.expansions

    @property
    def options(self) -> dict[str, int | bool | str]:
        """Every option with its value."""
        return self._loaded.options

    def name(self, lang: str = "en") -> str:
        return self._loaded.rules.title(lang)

    def new(
        self, players: int | None = None, seed: int | None = None, chance: Literal["seeded", "explicit"] = "seeded"
    ) -> State:
        """A game after its set-up. By default it has the fewest players and a random seed."""
        return self._loaded.new(players, seed, chance)

    def position(self, data: Any, *, seed: int = 0, chance: Literal["seeded", "explicit"] = "seeded") -> State:
        """A state from a position: plain data, or the path of a YAML or JSON file."""
        # Imported only here, since most programs never need it and would start more slowly.
        from zasady import positions

        return positions.load(self._loaded, data, Report(), check_seed(seed), chance).play()

    def restore(self, text: str) -> State:
        """The state that `State.save` wrote."""
        return self._loaded.restore(text)

    def playouts(
        self,
        n: int,
        *,
        players: int | None = None,
        seed: int = 0,
        bots: str | Sequence[str] = "random",
        engine: Literal["python", "native"] = "native",
    ) -> Sequence[Result]:
        """Play whole games between bots. Each result has `scores`, `results`, `winners`, `decisions` and `seed`."""
        # The bots are built on this class.
        from zasady.bots.playouts import playouts

        return playouts(self._loaded, n, players, seed, bots, engine)

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __repr__(self) -> str:
        return f"<Game {' + '.join([self.id, *self.expansions])}>"


def loaded_of(game: Game) -> Loaded:
    """For the package's own use."""
    return game._loaded  # noqa: SLF001
