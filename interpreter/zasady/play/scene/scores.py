"""Scores as one seat can tell them.

They are worked out on tables whose hidden parts are drawn afresh, never on the true one. What differs between those
tables is shown as unknown.
"""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Sequence
from typing import Any

from zasady import PlayError, State
from zasady.engine.kernel.luck import spread
from zasady.engine.queries.scoring import Scored, score_parts
from zasady.engine.secrets.dealing import redraw
from zasady.engine.secrets.knowledge import knowledge_of
from zasady.engine.state import machine_of
from zasady.engine.tables.slots import Slots
from zasady.model import types as t
from zasady.play.scene.view_model import Points
from zasady.text.wording import say

_GUESSES = 12


class Scores:
    def __init__(self, state: State, seat: int | None, lang: str) -> None:
        self._state, self._engine, self._lang = state, machine_of(state).engine, lang
        self._known = knowledge_of(machine_of(state).slots, seat)
        self.of_things: dict[int, int] = {}
        self.parts: list[list[Points]] = [[] for _ in range(state.players)]
        self.totals: list[Points | None] = [None] * state.players
        """None in a game that has no score."""
        tables = self._tables(seat) if self._engine.program.parts else []
        for player in range(state.players) if tables else ():
            self._score(player, tables)

    def _tables(self, seat: Any) -> list[Slots]:
        state, known = self._state, self._known
        if state.over or (not known.unsure and all(map(known.is_pinned, self._engine.layout.things))):
            return [machine_of(state).slots]
        return [redraw(self._engine, machine_of(state).slots, seat, spread(guess)) for guess in range(_GUESSES)]

    def _score(self, player: int, tables: list[Slots]) -> None:
        try:
            guesses = [score_parts(self._engine, table, player) for table in tables]
        except PlayError:
            # A formula may make sense only on a finished table.
            self.totals[player] = Points(say("total", self._lang), None)
            return
        parts = self.parts[player] = [self._part(each, tables[0]) for each in zip(*guesses, strict=True)]
        known = [part.points for part in parts if part.points is not None]
        self.totals[player] = Points(say("total", self._lang), sum(known) if len(known) == len(parts) else None)

    def _part(self, guesses: Sequence[Scored], table: Slots) -> Points:
        first, name = guesses[0], guesses[0].part.title(self._lang)
        if any(guess.points != first.points for guess in guesses):
            return Points(name, None)
        listed = first.part.items.result if first.part.items else None
        type_ = listed.item if listed and listed.item else t.NUMBER
        counts, sums = Tally[str](), Tally[str]()
        certain = set(first.items).intersection(*(guess.items for guess in guesses[1:]))
        for item, points in first.items:
            if points and (item, points) in certain and self._may_name(type_, item):
                if type_ == t.THING:
                    self.of_things[item] = self.of_things.get(item, 0) + points
                title = self._engine.names.title(type_, item, self._lang, table, brief=type_ == t.THING)
                counts[title] += 1
                sums[title] += points
        items = [(f"{counts[title]} × {title}" if counts[title] > 1 else title, sums[title]) for title in sums]
        return Points(name, first.points, sorted(items, key=lambda pair: (-pair[1], pair[0])))

    def _may_name(self, type_: t.Type, item: int) -> bool:
        if type_ != t.THING or self._state.over:
            return True
        return item in self._known.face_down or self._known.recognises(item)
