"""The first files of a new game or expansion: its rules, one rule test, and a schema for the editor."""

from __future__ import annotations

import json
import os
import re
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from attrs import evolve, frozen

import zasady
from zasady.authoring import json_schemas
from zasady.authoring.show.rulebook import setting
from zasady.authoring.starters.drafts import Draft, expansion_drafts, game_draft
from zasady.authoring.starters.names import Name, read_name, refusal
from zasady.authoring.starters.trial import first_sound
from zasady.authoring.starters.writing import check_free, write_all
from zasady.files import bundled
from zasady.game import loaded_of
from zasady.language.merge import RuleFile

_PLAIN = re.compile(r"\w(?:[\w .-]*\w)?")

_EXPANSION = """\
# This file says only what differs from the game: under add, patch, replace or remove.
format: 1
expansion: {id}
extends: {game}
{requires}name: {title}

"""
_TESTS = """\
# Given this table, when these moves are made, then this holds.
format: 1
game: {file}

tests:
"""


@frozen
class Starter:
    rules: Path
    tests: Path
    schema: Path
    schema_is_new: bool
    builds_on: tuple[str, ...] = ()
    """An expansion's game and what it requires, as a command would name them."""


def new_game(typed: str, lang: str = "en") -> Starter:
    name = read_name(typed, "game")
    _check_unused(name, bundled.game_ids(), "a bundled game")
    draft = game_draft(name, _yaml(name.title))

    def schema() -> str:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, name.path.name)
            path.write_text(draft.rules, encoding="utf-8")
            return json_schemas.for_game(str(path), lang=lang)

    return _write(name, draft, name.id, schema)


def new_expansion(
    game_name: str, typed: str, expansions: Sequence[str], options: Mapping[str, object], lang: str = "en"
) -> Starter:
    """It requires the `expansions`, and makes the `options` its defaults."""
    game = loaded_of(zasady.load(game_name, expansions, options))
    name = _beside(read_name(typed, "expansion"), game.files)
    _check_unused(name, [file.id for file in game.files], "in these rules")
    _check_unused(name, [*bundled.game_ids(), *bundled.expansion_ids(game.rules.id)], "bundled with Zasady")
    base, *required = (_yaml(file.id if file.bundled else file.name) for file in game.files)
    requires = f"requires: [{', '.join(required)}]\n" if required else ""
    head = _EXPANSION.format(id=name.id, game=base, requires=requires, title=_yaml(name.title))
    settings = "".join(f"    {option}: {setting(game.options[option])}\n" for option in options)
    tail = settings and f"\npatch:\n  options:\n{settings}"
    tests_head = _TESTS.format(file=name.path.name)
    drafts = (evolve(it, rules=head + it.rules + tail, tests=tests_head + it.tests) for it in expansion_drafts(game))
    draft = first_sound(name, drafts)
    starter = _write(name, draft, game.rules.id, lambda: json_schemas.for_game(game_name, expansions, options, lang))
    return evolve(starter, builds_on=tuple(file.id if file.bundled else file.source.path for file in game.files))


def _beside(name: Name, files: Sequence[RuleFile]) -> Name:
    """A rule file can name only those in its own folder, so that is where an expansion of them goes."""
    own = [Path(file.source.path) for file in files if not file.bundled]
    if own and name.path.parent == Path():
        name = evolve(name, path=own[0].with_name(name.path.name))
    for path in own:
        if os.path.realpath(path.parent) != os.path.realpath(name.path.parent):
            raise refusal(f"An expansion lies in the folder of what it builds on: {name.path} must be beside {path}.")
    return name


def _check_unused(name: Name, ids: Sequence[str], whose: str) -> None:
    check_free([name.path, name.tests])
    if name.id in ids:
        raise refusal(f"'{name.id}' is already {whose}. Choose another name, such as my_{name.id}.")


def _write(name: Name, draft: Draft, game_id: str, schema: Callable[[], str]) -> Starter:
    path = name.path.with_name(f"{game_id}.schema.json")
    texts = {name.path: f"# yaml-language-server: $schema={path.name}\n{draft.rules}", name.tests: draft.tests}
    # A game's expansions share one schema.
    if not os.path.lexists(path):
        texts[path] = schema()
    write_all(texts)
    return Starter(name.path, name.tests, path, path in texts)


def _yaml(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else json.dumps(text, ensure_ascii=False)
