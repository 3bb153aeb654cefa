"""Sets and reads the number that a counter `per_position` has for the position on the table."""

from __future__ import annotations

from zasady.engine.arrangement import Arrangement
from zasady.engine.tabletop import Tabletop
from zasady.language.check import definitions
from zasady.language.check.recurrence import PerPosition
from zasady.language.check.scope import new_you
from zasady.loading.loaded import Loaded
from zasady.model.code import Const, Expr, Routine
from zasady.positions.position import Setting


def set_recurring(game: Loaded, table: Arrangement, setting: Setting) -> None:
    position = _worked_out(table, setting, _declared(game, setting).fingerprint())
    table.set_counter(table.layout.address(setting.counter, *setting.owners), (position, setting.value))


def read_recurring(game: Loaded, table: Tabletop, setting: Setting) -> int:
    owners: list[Expr] = [Const(*it) for it in zip(setting.counter.per, setting.owners, strict=True)]
    return _worked_out(table, setting, _declared(game, setting).read(owners))


def _declared(game: Loaded, setting: Setting) -> PerPosition:
    declared: PerPosition = game.context.names[setting.counter.id].target
    return declared


def _worked_out(table: Tabletop, setting: Setting, formula: Expr) -> int:
    routine = Routine(f"'{setting.counter.id}'", setting.span, (new_you(),), pure=True)
    definitions.set_result(routine, setting.span, formula)
    number: int = table.work_out(routine, 0)
    return number
