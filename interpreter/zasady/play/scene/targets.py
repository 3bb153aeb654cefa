"""What each move of the open question points at on the table, and what has been picked on the way there."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from zasady import Error, Move
from zasady.engine.queries.events import Began, Changed, Chose, Event, Moved, events, latest
from zasady.engine.queries.marked_view import MarkedView
from zasady.engine.queries.question import Named, Question
from zasady.engine.tables.moves import parts_of
from zasady.model import types as t
from zasady.play.scene.picks import Pick, picks_of

Place = tuple[Any, ...]
"""("thing", n), ("face", n, which), ("zone", address), ("place", address, n), or ("space" | "region" | "player", n)."""

DECLINING = ("skip", "done")
_MOST_TRIED = 30


class Targets:
    def __init__(self, view: MarkedView, question: Question | None) -> None:
        self._view, self._state, self._layout = view, view.state, view.engine.layout
        self.moves_at: dict[Place, list[int]] = defaultdict(list)
        self.placed: set[int] = set()
        """The moves that name something on the table."""
        self.trail: list[Move] = []
        """The choices since the seat picked its action, which are still being carried out."""
        self.picked: set[Place] = set()
        self.picks = picks_of(view.state, question) if question else []
        if question:
            self._follow_trail(question)
            self.picked |= {
                (it.type.base, it.value) if it.thing is None else ("thing", it.thing) for it in question.picks
            }
            self._aim(question)

    def _place(self, named: Named | None) -> Place | None:
        if named and named.thing is not None:
            half = self._view.half(named)
            return ("thing", named.thing) if half is None else ("face", named.thing, half)
        if named and named.type == t.PLACEMENT:
            return "space", self._view.engine.tiling.describe(named.value)[2]
        board = self._layout.rules.board
        if named and named.type.base == "kind" and not board.region:
            return next((("space", route) for route in board.routes if board.kinds[route] == named.value), None)
        return (named.type.base, named.value) if named and named.type in (t.ZONE, t.SPACE, t.REGION, t.PLAYER) else None

    def _follow_trail(self, question: Question) -> None:
        for event in () if question.is_action else latest(self._state):
            if isinstance(event, Began) or (isinstance(event, Chose) and event.seat != self._view.seat):
                return
            if isinstance(event, Chose) and not (event.ask is question.ask and event.ask.picks):
                self.trail.insert(0, event.move)
                place = self._place(event.named)
                if place and (place[0] != "face" or event.ask.always):
                    self.picked.add(("thing", place[1]) if place[0] == "face" else place)
                if event.ask.always:
                    return

    def _aim(self, question: Question) -> None:
        unplaced: dict[int, Move] = {}
        for number, pick in enumerate(self.picks):
            if place := self._place(pick.items[-1] if pick.items else None):
                self.placed.add(number)
                base, item, *half = place
                for other in self._view.alike(item) if base in ("thing", "face") else [item]:
                    if other == item or not (question.ask.picks and ("thing", other) in self.picked):
                        self.moves_at[base, other, *half].append(number)
            elif pick.items and (row := self._row_of(question, pick)) is not None:
                self.placed.add(number)
                self.moves_at["place", row, pick.items[-1].value].append(number)
            elif not pick.is_partial and pick.after is None:
                label, type_, *_ = parts_of(pick.move)
                unplaced |= {number: pick.move} if type_ in (None, t.NUMBER) and label not in DECLINING else {}
        if 0 < len(unplaced) <= _MOST_TRIED:
            self._aim_by_trying(unplaced)

    def _row_of(self, question: Question, pick: Pick) -> int | None:
        parts = [it.parts for it in question.ask.offers if it.label == parts_of(pick.move).label]
        row = next((it[len(pick.items) - 1].row for it in parts if len(it) >= len(pick.items)), None)
        return self._layout.address(row, self._state.player) if row and len(row.per) == 1 else None

    def _aim_by_trying(self, moves: dict[int, Move]) -> None:
        """A move that names no place belongs where it first acts: a deck that it draws from, a field that it fills."""
        # Trying it on the true state could give away what is hidden.
        try:
            guess, found = self._state.sample(self._state.player, 0), defaultdict(list)
        except Error:
            return
        for number, move in moves.items():
            trial = guess.clone()
            try:
                trial.apply(move)
            except Error:
                continue
            after = events(trial, since=guess)[1:]
            found[self._acted_on(after[0], move) if after else None].append(number)
        board = self._layout.rules.board
        geometry, spaces = self._view.engine.geometry, [place[1] for place in found if place and place[0] == "space"]
        by_column = not board.region and len(set(map(geometry.column_of, spaces)) - {0}) == len(spaces) > 1
        for place, alike in found.items():
            if place and len(alike) == 1:
                self.moves_at[place] += alike
                if by_column and place[0] == "space":
                    # What is dropped into a column may be aimed anywhere above where it lands.
                    for cell in geometry.columns()[geometry.column_of(place[1]) - 1]:
                        self.moves_at["space", cell] += alike * (cell > place[1])

    def _acted_on(self, event: Event, move: Move) -> Place | None:
        if parts_of(move).type and isinstance(event, Moved | Changed):
            space = self._layout.space_at[event.target]
            return None if space is None else ("space", space)
        if isinstance(event, Moved):
            source = self._layout.zone_at(event.source)
            return ("zone", event.source) if source.stack and not source.per else None
        return None
