"""When a game that bots play is taken not to end, and the fault that says so."""

from __future__ import annotations

from zasady.engine.kernel.faults import Fault
from zasady.engine.state import State, machine_of
from zasady.errors import Finding, PlayError
from zasady.model import code, limits
from zasady.model.operations import Exit
from zasady.model.rules import Phase

GLIMPSE = 200
"""So many decisions show how such a game goes. Then it is asked whether any rule could end it."""


def check_ending(state: State, decisions: int) -> None:
    """Raises if a game that is not over has had all the decisions that it may."""
    if decisions >= limits.DECISIONS or (decisions == GLIMPSE and _trap(state)):
        raise never_ends(state, decisions)


def never_ends(state: State, decisions: int) -> PlayError:
    """It points at the phase that keeps repeating, or else at the question that does."""
    engine, layout, trap = machine_of(state).engine, machine_of(state).engine.layout, _trap(state)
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


def _trap(state: State) -> Phase | None:
    """A running phase that repeats forever, in a game with no step that ends anything."""
    program = machine_of(state).engine.program
    # The last step of all is the end that follows the last phase.
    steps = (step for step in program.steps if isinstance(step, code.Do) and step is not program.main.body[-1])
    if any(step.op.leaves is not Exit.NOTHING for step in steps):
        return None
    return next((phase for phase in _running(state) if phase.forever), None)
