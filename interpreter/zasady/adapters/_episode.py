"""A game in progress together with its moves, from which each seat's whole memory can be told."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from attrs import define, evolve, frozen

from zasady import CHANCE, Game, Move, State


@frozen
class Start:
    """Where an episode begins: at the set-up, or at a sample that has no past of its own."""

    save: str | None = None
    memories: tuple[tuple[str, ...], ...] = ()
    """For each seat and then for an onlooker, what they remember from before the sample."""
    decisions: int = 0
    chances: int = 0


@frozen
class Script:
    """An episode as plain data."""

    start: Start
    moves: tuple[str, ...]


@define(eq=False)
class _Step:
    earlier: _Step | None
    seat: int
    move: Move | str
    seen: str | None
    """A digest of the seat's view before the move, once somebody has asked for it."""


def _text(view: dict[str, Any]) -> str:
    return json.dumps(view, ensure_ascii=False, separators=(",", ":"))


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


class Episode:
    def __init__(self, root: State, start: Start | None = None) -> None:
        """The root is shared, and never played on."""
        self._root, self._start = root, start or Start()
        self._last: _Step | None = None
        self._seen: str | None = None
        self._views: dict[int | None, dict[str, Any]] = {}
        self._informations: dict[int | None, str] = {}
        """Like the views, they are shared with copies until the next move."""
        self.state = root.clone()
        self.decisions, self.chances = self._start.decisions, self._start.chances

    @classmethod
    def replay(cls, script: Script, game: Game, root: State) -> Episode:
        episode = cls(root if script.start.save is None else game.restore(script.start.save), script.start)
        for move in script.moves:
            episode.apply(move)
        return episode

    def apply(self, move: Move | str) -> None:
        seat = self.state.player
        self.state.apply(move)
        self._last, self._seen = _Step(self._last, seat, move, self._seen), None
        self._views, self._informations = {}, {}
        if seat == CHANCE:
            self.chances += 1
        else:
            self.decisions += 1

    def _steps(self) -> list[_Step]:
        steps, step = [], self._last
        while step:
            steps.append(step)
            step = step.earlier
        return steps[::-1]

    def _keys(self) -> tuple[str, ...]:
        return tuple(str.__str__(step.move) for step in self._steps())

    def _own_decisions(self, seat: int) -> Iterator[str]:
        steps = self._steps()
        if any(step.seat == seat and step.seen is None for step in steps):
            state = self._root.clone()
            for step in steps:
                if step.seat == seat and step.seen is None:
                    step.seen = _digest(_text(state.view(seat)))
                state.apply(step.move)
        return (f"{str.__str__(step.move)} [{step.seen}]" for step in steps if step.seat == seat)

    def _memory(self, seat: int | None) -> tuple[str, ...]:
        """The log alone may leave out a thing that the seat saw, so its views at its own decisions count too."""
        before = self._start.memories[-1 if seat is None else seat] if self._start.memories else ()
        own = () if seat is None else self._own_decisions(seat)
        return *before, *(line.text for line in self.state.log(seat)), *own

    def view(self, seat: int | None) -> dict[str, Any]:
        if seat not in self._views:
            self._views[seat] = self.state.view(seat)
        return self._views[seat]

    def observation(self, seat: int | None) -> str:
        return _text(self.view(seat))

    def information(self, seat: int | None) -> str:
        """All that the seat has seen and done. None is an onlooker."""
        if seat not in self._informations:
            self._informations[seat] = "\n".join([*self._memory(seat), self.observation(seat)])
        if seat == self.state.player and self._seen is None:
            self._seen = _digest(self.observation(seat))
        return self._informations[seat]

    def sample(self, seat: int, seed: int) -> Episode:
        """The seat keeps its memory. The others remember only what an onlooker does, as theirs would tell the truth."""
        memories = [self._memory(None)] * (self.state.players + 1)
        memories[seat] = self._memory(seat)
        return Episode(self.state.sample(seat, seed), Start(None, tuple(memories), self.decisions, self.chances))

    def __str__(self) -> str:
        start = [f"sample {_digest(self._root.save())}"] if self._start.memories else []
        return ", ".join([*start, *self._keys()])

    def copy(self) -> Episode:
        twin = object.__new__(Episode)
        twin.__dict__.update(self.__dict__)
        twin.state = self.state.clone()
        return twin

    def __deepcopy__(self, memo: object) -> Episode:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        # The rules travel with the game, not with each state; whoever reads this replays it.
        start = evolve(self._start, save=self._root.save()) if self._start.memories else self._start
        return Script, (start, self._keys())
