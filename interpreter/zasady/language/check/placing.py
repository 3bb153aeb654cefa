"""What zones accept: their own `accepts`, and the `fits_in` of each kind."""

from __future__ import annotations

from zasady.language.check import convert as c
from zasady.language.check import definitions
from zasady.language.check.context import Context
from zasady.language.check.kinds import Row
from zasady.language.check.scope import new_you, var
from zasady.model import code
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Local


def _parameters(thing: str) -> tuple[Local, Local]:
    return Local("zone", t.ZONE, certain=True), Local(thing, t.FACE, certain=True)


def declare_accepting(game: Context, rows: list[Row]) -> None:
    """Before any code is checked, since that may ask them."""
    named = {name for row in rows for name in row.entry.fits_in}
    for name, zone in game.zones.items():
        text = game.draft.game.zones[name].value.accepts
        if text or name in named:
            span, parameters = text.span if text else zone.span, (new_you(), *_parameters("it"))
            game.accepts[zone] = game.routine(f"what '{zone.id}' accepts", span, parameters, pure=True)


def check_accepting(game: Context, rows: list[Row]) -> None:
    rules: dict[str, code.Dispatch] = {}
    for row in rows:
        for name, item in row.entry.fits_in.items():
            with game.recovering():
                game.find("zone", name, item.key.span)
                if item.value:
                    title = f"'fits_in {name}' of {row.key.text}"
                    rule = definitions.formula_routine(game, title, item.value, t.FLAG, *_parameters("this"))
                    rules.setdefault(name, code.Dispatch("fits_in")).routines[row.index] = rule
    for zone, routine in game.accepts.items():
        definitions.set_result(routine, routine.span, c.TRUE)
        if text := game.draft.game.zones[zone.id].value.accepts:
            definitions.fill(game, routine, text, t.FLAG)
        if (own := rules.get(zone.id)) and (accepted := code.formula_of(routine)):
            args = tuple(map(var, routine.parameters))
            look = c.look(c.apply(op.LOOK_KIND, c.look(args[2])))
            fits = code.Cond(t.FLAG, code.Has(t.FLAG, look, own), code.Call(t.FLAG, own, args, look), c.TRUE)
            definitions.set_result(routine, routine.span, c.both(accepted, fits))
