"""The texts that a starter may have: those shipped in examples/starters, and those derived from a game's rules."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from zasady.authoring.starters.names import Name
from zasady.files import bundled
from zasady.loading.loaded import Loaded

_SHIPPED = bundled.EXAMPLES / "starters"
_KIND_DRAFTS_TRIED = 6

_NEW_KIND = """\
add:
  {catalogue}:
    {kind}:
      name: {title}
      # It does all that {model} does. To make it differ, write other fields below.
      like: {model}
      copies: 2
"""
_NEW_KIND_TEST = """\
  there are two of the new kind:
    given: {given}
    then:
      check: count({kind} in {home}) is 2
"""
_NEW_PHASE = """\
add:
  counters:
    {counter}: {{per: player, min: 0}}
  phases:
    # Every player starts with 3 {counter}. No rule spends or scores them yet: that is for you to write.
    {phase}:
      before: {first}
      each: player
      do: {counter} += 3
"""
_NEW_PHASE_TEST = """\
  every player starts with three {counter}:
{given}    then:
      check: all(seats, {counter} is 3)
"""


@frozen
class Draft:
    rules: str
    tests: str
    changes_play: bool = True
    is_proven: bool = False
    """It ships with these very rules, and is tested with them."""


def game_draft(name: Name, title: str) -> Draft:
    """The whole of both files. `title` is the name as YAML."""
    rules, tests = (_read(f"my_game{mark}.yaml").replace("my_game.yaml", name.path.name) for mark in ("", ".tests"))
    rules = re.sub(r"(?m)^game: .*\nname: .*$", lambda _: f"game: {name.id}\nname: {title}", rules)
    return Draft(rules, tests)


def expansion_drafts(game: Loaded) -> Iterator[Draft]:
    """The changes and their test, without the files' first lines. The best comes first."""
    shipped = Path(game.rules.id, "my_expansion.yaml")
    if game.files[0].bundled and (_SHIPPED / shipped).is_file():
        rules, tests = _read(shipped), _read(shipped.with_suffix(".tests.yaml"))
        is_proven = not game.expansions and all(it.value == it.default for it in game.rules.options.values())
        yield Draft(rules[rules.index("\nadd:") + 1 :], tests.partition("\ntests:\n")[2], is_proven=is_proven)
    yield from itertools.islice(_new_kinds(game), _KIND_DRAFTS_TRIED)
    first = next(phase.id for phase in game.rules.phases.values() if phase.parent is None)
    blanks = {"counter": _free(game, "tokens"), "phase": _free(game, "opening"), "first": first}
    # A set-up that asks questions has to be skipped.
    for given in ("", f"    given: {{phase: {blanks['phase']}}}\n"):
        yield Draft(_NEW_PHASE.format(**blanks), _NEW_PHASE_TEST.format(given=given, **blanks), changes_play=False)


def _new_kinds(game: Loaded) -> Iterator[Draft]:
    rules = game.rules
    for design in rules.designs:
        model = rules.kinds[design.faces[0].kind]
        catalogue = rules.catalogues.get(model.catalogue)
        if catalogue and all(field in model.values for field in catalogue.printed):
            kind = _free(game, f"new_{catalogue.one}")
            blanks = {"catalogue": catalogue.id, "kind": kind, "model": model.id, "home": design.home.id}
            blanks |= {"title": kind.replace("_", " ").capitalize()}
            for given in (
                f"{{players: {game.rules.players[0]}}}  # nothing is dealt or placed, so all things are at home",
                "{winners: [p1]}  # the game is over before anything is dealt, so all things are at home",
            ):
                yield Draft(_NEW_KIND.format(**blanks), _NEW_KIND_TEST.format(given=given, **blanks))


def _free(game: Loaded, wanted: str) -> str:
    context = game.context
    ids = itertools.chain([wanted], (f"{wanted}_{number}" for number in itertools.count(2)))
    return next(it for it in ids if it not in context.names and it not in context.phases and it not in context.coined)


def _read(path: Path | str) -> str:
    return (_SHIPPED / path).read_text(encoding="utf-8")
