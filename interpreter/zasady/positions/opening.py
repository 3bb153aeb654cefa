"""Lets play begin from a set table, at the start of a phase."""

from __future__ import annotations

from collections.abc import Collection

from attrs import frozen

from zasady.engine.arrangement import Level
from zasady.engine.state import State
from zasady.errors import PlayError, Report
from zasady.loading.loaded import Loaded
from zasady.model import types as t
from zasady.model.rules import Phase
from zasady.positions.formulas import Formulas
from zasady.positions.recurring import set_recurring
from zasady.positions.setup import Setup


@frozen
class Opening:
    """A table that is ready to be scored or played from."""

    game: Loaded
    setup: Setup

    def play(self) -> State:
        """Run on to the first decision."""
        table = self.setup.table.copy()
        try:
            return State(self.game, table.play())
        except PlayError as error:
            raise self.setup.blame(error, table) from None


def open_table(game: Loaded, setup: Setup, report: Report, rather: Collection[str] = ()) -> Opening | None:
    """None after reporting an error. If the position names no phase, those in `rather` come before others."""
    table, position, phases = setup.table, setup.position, game.rules.phases
    for setting in position.holdings.recurring:
        set_recurring(game, table, setting)
    for key, is_used in (("out", game.program.eliminates), ("extra_turns", game.program.extra_turns)):
        if getattr(position, key) and not is_used:
            report.error(position.spans[key], "wrong-value", f"No rule of this game leads to '{key}', so it has none.")
            return None
    if table.winners or len(table.out) == table.layout.players:
        table.set_turn(position.turn or 0)
        return Opening(game, setup)
    if position.turn in table.out:
        report.error(position.spans["turn"], "wrong-value", "This player is out, so it cannot be their turn.")
        return None
    playable = table.playable_phases()
    possible = [name for name in game.context.outline if name in playable]
    likely = [name for name in possible if name in rather] or possible
    usual = next((name for name in likely if phases[name].each_player), likely[0] if likely else "")
    name = position.phase or usual
    if name not in possible:
        message = f"The phase '{name}' is never played with these options and players."
        report.error(position.spans.get("phase", position.span), "wrong-value", message)
        return None
    table.start_at([_level(game, phase) for phase in game.rules.path_to(name)], position.turn, position.passes)
    return Opening(game, setup)


def _level(game: Loaded, phase: Phase) -> Level:
    entry = game.context.phases[phase.id].target
    return Level(phase, Formulas(game, Report()).routine(entry.by, t.PLAYER) if entry.by else None, bool(entry.repeat))
