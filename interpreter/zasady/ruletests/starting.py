"""Writes the beginning of a rule test from a game in progress."""

from __future__ import annotations

import textwrap
from pathlib import Path
from typing import Any

import yaml

from zasady.game import Game
from zasady.positions import describe
from zasady.ruletests.shape import FORMAT
from zasady.runtime.state import State


def _dumped(data: dict[str, Any], indent: int) -> str:
    text = yaml.safe_dump(data, allow_unicode=True, sort_keys=False, default_flow_style=None, width=110)
    return textwrap.indent(text, " " * indent)


def starter(state: State) -> str:
    """A file with one test, which starts from this table and passes as it stands."""
    game = state._game
    assert isinstance(game, Game)
    base, *expansions = (file.id if file.bundled else Path(file.name).name for file in game._files)
    options = {name: it.value for name, it in game._rules.options.items() if it.value != it.default}
    header = {"format": FORMAT, "game": base, "with": expansions, "set": options}
    position = describe(state)
    return (
        "".join(
            _dumped({key: value}, 0)
            if isinstance(value, list | dict)
            else yaml.safe_dump({key: value}, allow_unicode=True)
            for key, value in header.items()
            if value
        )
        + "\ntests:\n  say here what should happen:\n"
        + "    # Play begins at the start of the phase. Leave out whatever the test does not need.\n"
        + _dumped({"given": position}, 4)
        + "    when: []  # the moves, by their keys\n"
        + f"    then:\n      scores: {game.position(position).scores()}\n"
    )
