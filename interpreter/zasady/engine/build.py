"""From a checked program to an engine, for one number of players."""

from __future__ import annotations

from zasady.engine.engine import Engine, Parts
from zasady.engine.kernel import journal
from zasady.engine.python.unit import Unit
from zasady.engine.secrets.knowledge import Outset
from zasady.engine.tables.layout import Layout
from zasady.engine.tables.looks import Looks
from zasady.engine.tables.slots import JOURNAL
from zasady.errors import Finding, RulesError
from zasady.model import limits
from zasady.model import types as t
from zasady.model.code import Program, Routine, is_fixed


def build_engine(
    program: Program, players: int, *, explicit: bool = False, reached: set[Routine] | None = None
) -> Engine:
    """Each routine is compiled when first needed. With `reached`, each adds itself to that set when it runs."""
    looks = Looks(program.rules)
    layout = Layout(looks, players, _regions(program, looks, players))
    engine = _engine(program, layout, explicit, reached)
    blank = engine.blank
    if program.team and is_fixed(program.team):
        layout.teams = [engine.work_out(program.team, blank, seat) for seat in range(players)]
    for counter, start in program.starts.items():
        for slot, owners in layout.addresses(counter):
            you = owners[counter.per.index(t.PLAYER)] if t.PLAYER in counter.per else 0
            blank[slot] = counter.within_bounds(engine.work_out(start, blank, you, *owners))
    blank[JOURNAL] = (None, journal.ROOT, tuple(blank), Outset(engine), None)
    return engine


def _engine(program: Program, layout: Layout, explicit: bool, reached: set[Routine] | None) -> Engine:
    lazily = frozenset(program.rules.zones.values()) - program.ordered if explicit else frozenset()
    parts = Parts(layout, program.kind_sorts, lazily)
    return Engine(program, parts, explicit, Unit(program, parts, explicit=explicit, reached=reached))


def _regions(program: Program, looks: Looks, players: int) -> int:
    if program.regions is None:
        return 1
    engine = _engine(program, Layout(looks, players, 1), False, None)
    count: int = engine.work_out(program.regions, engine.blank, 0)
    most = limits.SPACES // max(1, len(program.rules.board.kinds))
    if not 1 <= count <= most:
        message = f"With {players} players this gives {count} regions; there can be from 1 to {most:,}."
        raise RulesError([Finding(program.regions.span, "too-large", message)])
    return count
