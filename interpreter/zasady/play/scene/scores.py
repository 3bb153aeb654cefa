"""Scores as one seat can tell them.

They are worked out on tables whose hidden parts are drawn afresh, never on the true one. What differs between those
tables is shown as unknown.
"""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Sequence
from pathlib import PurePath

from attrs import evolve

from zasady import PlayError, State
from zasady.engine.queries.guesses import guessed_tables, things_named
from zasady.engine.queries.scoring import Scored
from zasady.engine.state import tabletop_of
from zasady.engine.tabletop import Tabletop
from zasady.model import types as t
from zasady.model.code import ScorePart
from zasady.play.scene.problems import Problem, problems_of
from zasady.play.scene.view_model import Points
from zasady.text.wording import say

GUESSES = 12


class Scores:
    def __init__(self, state: State, seat: int | None, lang: str) -> None:
        self._state, self._lang = state, lang
        self.of_things: dict[int, int] = {}
        self.parts: list[list[Points]] = [[] for _ in range(state.players)]
        self.totals: list[Points | None] = [None] * state.players
        """None in a game that has no score."""
        self.faults: list[Problem] = []
        """Of the formulas that fail whatever is hidden."""
        if parts := tabletop_of(state).engine.program.parts:
            self._tables, self._named = guessed_tables(state, seat, GUESSES), things_named(state, seat)
            for player in range(state.players):
                self._score(player, parts)

    def _score(self, player: int, written: Sequence[ScorePart]) -> None:
        parts = self.parts[player] = [self._tried(part, player) for part in written]
        known = [part.points for part in parts if part.points is not None]
        total = sum(known) if len(known) == len(parts) else None
        self.totals[player] = Points(say("total", self._lang), total, fails=any(part.fails for part in parts))

    def _tried(self, part: ScorePart, player: int) -> Points:
        guesses, errors = [], []
        for table in self._tables:
            try:
                guesses.append(table.scored(part, player))
            except PlayError as error:
                errors.append(error)
        if not guesses:
            found = (evolve(it, path=it.path and PurePath(it.path).name) for it in problems_of(errors[0]))
            self.faults += [it for it in found if it not in self.faults]
        if errors or any(guess.points != guesses[0].points for guess in guesses):
            return Points(part.title(self._lang), None, fails=not guesses)
        return self._itemised(guesses, self._tables[0])

    def _itemised(self, guesses: Sequence[Scored], table: Tabletop) -> Points:
        first = guesses[0]
        listed = first.part.items.result if first.part.items else None
        type_ = listed.item if listed and listed.item else t.NUMBER
        counts, sums = Tally[str](), Tally[str]()
        certain = set(first.items).intersection(*(guess.items for guess in guesses[1:]))
        for item, points in first.items:
            if points and (item, points) in certain and (type_ != t.THING or self._state.over or item in self._named):
                if type_ == t.THING:
                    self.of_things[item] = self.of_things.get(item, 0) + points
                title = table.title(type_, item, self._lang, brief=type_ == t.THING)
                counts[title] += 1
                sums[title] += points
        items = [(f"{counts[title]} × {title}" if counts[title] > 1 else title, sums[title]) for title in sums]
        items.sort(key=lambda pair: (-pair[1], pair[0]))
        if items and (rest := first.points - sums.total()):
            items.append((say("hidden", self._lang), rest))
        return Points(first.part.title(self._lang), first.points, items)
