"""When a game that bots play is taken not to end, and the fault that says so."""

from __future__ import annotations

from functools import cached_property

from zasady.engine.engine import Engine
from zasady.engine.kernel.faults import Fault
from zasady.engine.machine import Machine
from zasady.engine.state import State, machine_of
from zasady.errors import Finding, PlayError
from zasady.model import code, limits
from zasady.model.operations import Exit
from zasady.model.rules import Phase

GLIMPSE = 200
"""So many decisions show how such a game goes. Then it is asked whether any rule could end it."""


class Patience:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @cached_property
    def _traps(self) -> list[Phase | None]:
        """By point: its phase, if that repeats forever in a game with no step that ends anything."""
        program, points = self._engine.program, self._engine.code.points
        # The last step of all is the end that follows the last phase.
        steps = (step for step in program.steps if isinstance(step, code.Do) and step is not program.main.body[-1])
        can_end = any(step.op.leaves is not Exit.NOTHING for step in steps)
        phases = [program.rules.phases.get(point.routine.phase or "") for point in points]
        return [phase if phase and phase.forever and not can_end else None for phase in phases]

    def trap(self, machine: Machine) -> Phase | None:
        return next((self._traps[frame[0]] for frame in machine.frames if self._traps[frame[0]]), None)

    def is_spent(self, machine: Machine, decisions: int) -> bool:
        """A game that is not over has had all the decisions that it may."""
        return decisions >= limits.DECISIONS or (decisions == GLIMPSE and self.trap(machine) is not None)


def check_ending(state: State, decisions: int) -> None:
    if decisions >= GLIMPSE and machine_of(state).engine.derived(Patience).is_spent(machine_of(state), decisions):
        raise never_ends(state, decisions)


def never_ends(state: State, decisions: int) -> PlayError:
    """It points at the phase that keeps repeating, or else at the question that does."""
    engine, layout = machine_of(state).engine, machine_of(state).engine.layout
    trap = engine.derived(Patience).trap(machine_of(state))
    advice = "This phase repeats forever, and no rule ends it: give it an 'until'." if trap else "Can nothing end this?"
    message = f"The game has not ended after {decisions:,} decisions. {advice}"
    error = engine.code.explain(Fault("never-ends", message), machine_of(state).frames)
    passes = {phase: machine_of(state).slots[layout.address(phase.passes)] for phase in _running(state)}
    longest = max(passes, key=passes.__getitem__, default=None)
    blamed = trap or (longest if longest and passes[longest] > layout.players else None)
    return PlayError([Finding(blamed.span, "never-ends", message)], error.chain) if blamed else error


def _running(state: State) -> list[Phase]:
    engine = machine_of(state).engine
    return [
        engine.rules.phases[name]
        for it in machine_of(state).frames
        if (name := engine.code.points[it[0]].routine.phase)
    ]
