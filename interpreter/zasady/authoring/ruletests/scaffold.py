"""Writes the beginning of a rule test from a game in progress."""

from __future__ import annotations

import sys
import textwrap
from pathlib import Path
from typing import Any

import yaml

from zasady.authoring.ruletests.suite import FORMAT
from zasady.engine.state import State, source_of
from zasady.game import Game
from zasady.loading.loaded import Loaded
from zasady.positions import describe
from zasady.positions.writing import flow

_ONE_LINE = 80


class _Dumper(yaml.SafeDumper):
    """Lists and groups that are short stay on one line."""

    def represent_data(self, data: Any) -> yaml.Node:
        node = super().represent_data(data)
        if isinstance(node, yaml.CollectionNode):
            node.flow_style = len(flow(data)) <= _ONE_LINE
        return node

    def represent(self, data: Any) -> None:
        node = self.represent_data(data)
        assert isinstance(node, yaml.CollectionNode)
        node.flow_style = False
        self.serialize(node)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _dumped(data: dict[str, Any], indent: int) -> str:
    text = yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=sys.maxsize)
    return textwrap.indent(text, " " * indent)


def starter(state: State) -> str:
    """A file with one test, which starts from this table and passes as it stands."""
    game = source_of(state)
    assert isinstance(game, Loaded)
    base, *expansions = (file.id if file.bundled else Path(file.name).name for file in game.files)
    options = {name: it.value for name, it in game.rules.options.items() if it.value != it.default}
    header = {"format": FORMAT, "game": base, "with": expansions, "set": options}
    position = describe(state)
    return (
        _dumped({key: value for key, value in header.items() if value}, 0)
        + "\ntests:\n  say here what should happen:\n"
        + "    # Play begins at the start of the phase. Leave out whatever the test does not need.\n"
        + _dumped({"given": position}, 4)
        + "    when: []  # the moves, by their keys\n"
        + f"    then:\n      scores: {Game(game).position(position).scores()}\n"
    )
