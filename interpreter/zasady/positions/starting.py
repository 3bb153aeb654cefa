"""Lets play begin from a set table, at the start of a phase."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal
from zasady.engine.machine import Machine
from zasady.engine.secrets.knowledge import Knowledge
from zasady.engine.state import State
from zasady.engine.tables.slots import ASK, JOURNAL, LIVING, TURN, WINNERS, Frame, Frames
from zasady.errors import PlayError, Report
from zasady.model import types as t
from zasady.model.code import Mark
from zasady.model.rules import Phase
from zasady.positions.formulas import Formulas
from zasady.positions.table import Table

if TYPE_CHECKING:
    from zasady.language.schema import game as schema
    from zasady.loading.loaded import Loaded


@frozen
class Opening:
    """A table that is ready to be scored or played from."""

    game: Loaded
    table: Table
    frames: Frames
    """None for a game that is over."""

    @property
    def turn(self) -> int:
        seat: int = self.table.slots[TURN]
        return seat

    def play(self) -> State:
        """Run on to the first decision."""
        engine, table = self.table.engine, self.table.slots[:]
        table[ASK], table[JOURNAL] = {}, None
        slots = table[:]
        slots[JOURNAL] = (None, journal.ROOT, table, lambda seat: Knowledge.at_a_glance(engine, table, seat))
        machine = Machine(engine, slots)
        machine.over = not self.frames
        try:
            machine.run(self.frames)
        except PlayError as error:
            raise self.table.blame(error, slots) from None
        return State(self.game, machine)


def open_table(game: Loaded, table: Table, report: Report) -> Opening | None:
    """None after reporting an error."""
    engine, position, slots = table.engine, table.position, table.slots
    phases = engine.rules.phases
    for key, is_used in (("out", engine.program.eliminates), ("extra_turns", engine.program.extra_turns)):
        if getattr(position, key) and not is_used:
            report.error(position.spans[key], "wrong-value", f"No rule of this game leads to '{key}', so it has none.")
            return None
    if slots[WINNERS] or not slots[LIVING]:
        slots[TURN] = position.turn or 0
        return Opening(game, table, ())
    if position.turn is not None and position.turn not in slots[LIVING]:
        report.error(position.spans["turn"], "wrong-value", "This player is out, so it cannot be their turn.")
        return None
    outline = game.context.outline
    marks = _marks(engine)
    possible = [name for name in outline if (name, "start") in marks]
    usual = next((name for name in possible if phases[name].each_player), possible[0] if possible else "")
    name = position.phase or usual
    if name not in possible:
        message = f"The phase '{name}' is never played with these options and players."
        report.error(position.spans.get("phase", position.span), "wrong-value", message)
        return None
    return Opening(game, table, _frames(game, table, engine.rules.path_to(name), marks))


def _marks(engine: Engine) -> dict[tuple[str | None, str], int]:
    points = enumerate(engine.code.points)
    return {(it.routine.phase, it.statement.name): number for number, it in points if isinstance(it.statement, Mark)}


def _frames(game: Loaded, table: Table, path: list[Phase], marks: dict[tuple[str | None, str], int]) -> Frames:
    engine, position, slots = table.engine, table.position, table.slots
    entries: dict[str, schema.Phase] = {it.id: game.context.phases[it.id].target for it in path}
    seating = [phase for phase in path if phase.each_player or entries[phase.id].by]
    players, living = engine.layout.players, slots[LIVING]
    outer = 0
    frames: list[Frame] = [(marks[None, f"after {path[0].id}"], outer)]
    for phase, inner in zip(path, [*path[1:], None], strict=True):
        entry, first = entries[phase.id], engine.program.first_players.get(phase.id)
        start = (engine.work_out(first, slots, outer) or 0) if first else 0
        if position.turn is not None and (phase.each_player or phase in seating[-1:]):
            you = position.turn
        elif phase.each_player:
            you = min(living, key=lambda seat, start=start: (seat - start) % players)  # type: ignore[misc]
        elif entry.by and (by := Formulas(game, Report()).routine(entry.by, t.PLAYER)):
            you = engine.work_out(by, slots, outer) or 0
        else:
            you = outer
        before = sum((seat - start) % players < (you - start) % players for seat in living) if phase.each_player else 0
        passes = position.passes.get(phase.id) or before + 1
        slots[engine.layout.address(phase.passes)] = passes
        point = marks[phase.id, f"after {inner.id}" if inner else "start"]
        known = {"you": you, "start": start, "laps": (passes - 1) // len(living) if entry.repeat else 0}
        frames.append((point, outer, *(known[local.name] for local in engine.code.points[point].locals[1:])))
        outer = you
    slots[TURN] = outer if seating else position.turn or 0
    return tuple(reversed(frames))
