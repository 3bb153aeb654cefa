"""Writes the beginning of a rule test from a game in progress."""

from __future__ import annotations

import sys
import textwrap
from pathlib import Path
from typing import Any

import yaml

from zasady.authoring.ruletests.discovery import MARK
from zasady.authoring.ruletests.suite import FORMAT
from zasady.engine.state import State, source_of
from zasady.errors import one_line
from zasady.game import Game
from zasady.loading.loaded import Loaded
from zasady.positions import describe
from zasady.positions.writing import flow
from zasady.text.wording import say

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


def _loaded(state: State) -> Loaded:
    game = source_of(state)
    assert isinstance(game, Loaded)
    return game


def starter_name(state: State) -> str:
    """Beside the author's own file, it is found as one of that file's tests."""
    own = [file for file in _loaded(state).files if not file.bundled]
    return f"{Path(own[-1].name).stem}.moment{MARK}.yaml" if own else f"{_loaded(state).rules.id}-test.yaml"


def starter_advice(state: State, lang: str) -> str | None:
    """Where the file must lie, since a test reaches only rule files in its own folder. None if anywhere will do."""
    own = [file for file in _loaded(state).files if not file.bundled]
    if not own:
        return None
    folders = {Path(file.source.path).resolve().parent if file.on_disk else None for file in own}
    if len(folders) == 1 and None not in folders:
        return one_line(say("put test in", lang, *folders))
    return one_line(say("put test beside", lang, ", ".join(file.name for file in own)))


def starter(state: State, lang: str = "en") -> str:
    """A file with one test, which starts from this table and passes as it stands."""
    game, advice = _loaded(state), starter_advice(state, lang)
    base, *expansions = (file.id if file.bundled else Path(file.name).name for file in game.files)
    options = {name: it.value for name, it in game.rules.options.items() if it.value != it.default}
    header = {"format": FORMAT, "game": base, "with": expansions, "set": options}
    position = describe(state)
    return (
        (f"# {advice}\n" if advice else "")
        + _dumped({key: value for key, value in header.items() if value}, 0)
        + "\ntests:\n  say here what should happen:\n"
        + "    # Play begins at the start of the phase. Leave out whatever the test does not need.\n"
        + _dumped({"given": position}, 4)
        + "    when: []  # the moves, by their keys\n"
        + f"    then:\n      scores: {Game(game).position(position).scores()}\n"
    )
