"""Which of a game's effects, abilities, scores and actions the tests have reached."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from attrs import frozen

from zasady.engine.build import build_engine
from zasady.engine.engine import Engine
from zasady.engine.queries.question import question_of
from zasady.engine.state import State, source_of
from zasady.engine.tables.moves import Move, parts_of
from zasady.errors import Span
from zasady.language.merge import RuleFile
from zasady.language.pipeline import Analysis
from zasady.loading.loaded import Loaded
from zasady.model.code import Routine


@frozen
class Target:
    title: str
    span: Span
    is_reached: bool


class _Traced(Loaded):
    def __init__(self, files: Sequence[RuleFile], analysis: Analysis) -> None:
        super().__init__(files, analysis)
        self.reached: set[Routine] = set()
        self.actions: set[tuple[str | None, str]] = set()

    def engine(self, players: int, *, explicit: bool = False) -> Engine:
        if (players, explicit) not in self.engines:
            engine = build_engine(self.program, players, explicit=explicit, reached=self.reached)
            self.engines[players, explicit] = engine
        return self.engines[players, explicit]

    def targets(self) -> Iterator[Target]:
        context = self.context
        own = [routine for dispatch in context.own_code.values() for routine in dispatch.routines.values()]
        for routine in (*own, *context.abilities, *(part.points for part in self.program.parts)):
            yield Target(routine.title, routine.span, routine in self.reached)
        for name, phase in context.phases.items():
            for label, action in phase.target.actions.items():
                yield Target(f"action '{label}' of {name}", action.key.span, (name, label) in self.actions)


def note_move(state: State, move: Move) -> None:
    """Call this before the move is made."""
    game = source_of(state)
    if isinstance(game, _Traced) and (question := question_of(state)).is_action:
        game.actions.add((question.phase, parts_of(move).label))


class Coverage:
    def __init__(self) -> None:
        self._games: list[_Traced] = []

    def trace(self, files: Sequence[RuleFile], analysis: Analysis) -> Loaded:
        self._games.append(_Traced(files, analysis))
        return self._games[-1]

    def targets(self) -> list[Target]:
        """Each text once, however many kinds or games share it. Users' own files, if named, count alone."""
        files = [file for game in self._games for file in game.files if file.asked_for and not file.bundled]
        own = {source for file in files for source in file.sources}
        found: dict[tuple[str, int], Target] = {}
        for game in self._games:
            for target in game.targets():
                place = (os.path.realpath(target.span.path), target.span.start)
                if (not own or target.span.source in own) and (place not in found or target.is_reached):
                    found[place] = target
        return [found[place] for place in sorted(found)]
