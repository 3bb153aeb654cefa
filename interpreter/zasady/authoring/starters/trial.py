"""Tries a starter before it is written, since a user's game may be such that a derived one does not fit."""

from __future__ import annotations

import random
from collections.abc import Iterable

from zasady.authoring import ruletests
from zasady.authoring.starters.drafts import Draft
from zasady.authoring.starters.names import Name
from zasady.authoring.validation import validate
from zasady.errors import Finding, Report, RulesError
from zasady.game import Game
from zasady.language.read import Mapping, read_text

_MOVES = 2000


def first_sound(name: Name, drafts: Iterable[Draft]) -> Draft:
    found: list[Finding] = []
    for draft in drafts:
        if draft.is_proven or not (found := _faults(name, draft)):
            return draft
    raise RulesError(found)


def _faults(name: Name, draft: Draft) -> list[Finding]:
    """Empty if it validates without a warning, passes its test and brings no fault into play."""
    texts = {str(name.path): draft.rules, str(name.tests): draft.tests}
    verdict = validate(name.path, texts=texts, compiling=False)
    if verdict.findings or verdict.game is None:
        return verdict.findings
    report, games = Report(), ruletests.Games(texts=texts)
    root = read_text(draft.tests, str(name.tests), report)
    tests = ruletests.tests_in(root, report) if isinstance(root, Mapping) else []
    found = [*report.findings, *(it for test in tests for it in ruletests.run_test(test, games).findings)]
    return found or (_faults_in_play(verdict.game) if draft.changes_play else [])


def _faults_in_play(game: Game) -> list[Finding]:
    chooser = random.Random(0)
    try:
        state = game.new(seed=0)
        for _ in range(_MOVES):
            if state.over:
                break
            state.apply(chooser.choice(state.legal()))
        state.scores()
    except RulesError as error:
        return list(error.findings)
    return []
