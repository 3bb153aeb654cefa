"""Sets the table as a position describes it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from zasady.errors import Finding, PlayError, Report, Span, listing
from zasady.model import types as t
from zasady.model.rules import Kind, Store, Zone
from zasady.positions.accepting import Judge
from zasady.positions.box import Option, box_of
from zasady.positions.matching import looks_like
from zasady.positions.model import Contents, Holdings, Piece, Position, Setting, all_contents
from zasady.positions.picking import Pick, assign
from zasady.runtime import luck
from zasady.runtime.engine import Engine
from zasady.runtime.slots import EXTRA, FACE_SHIFT, FORCED, LIVING, LUCK, UNDECIDED, WINNERS, Slots


@frozen
class Table:
    engine: Engine
    position: Position
    slots: Slots
    spans: dict[int, Span]
    """Where each placed thing is written."""

    def kind_of(self, type_: t.Type, value: Any) -> Kind | None:
        """Of a thing, face, space or kind."""
        engine = self.engine
        if value is None or not type_.has_kind:
            return None
        if type_ == t.SPACE:
            return engine.rules.kinds[engine.geometry.kind[int(value)]]
        look: int = self.slots[value] if type_ == t.THING else value >> FACE_SHIFT if type_ == t.FACE else value
        return engine.rules.kinds[engine.layout.looks.kind[look]]

    def blame(self, error: PlayError) -> PlayError:
        """A fault that comes from a field which the position leaves out, moved to the position's line."""
        fault, looks = error.findings[0], self.engine.layout.looks
        for thing, span in self.spans.items():
            look = self.slots[thing]
            if any(looks.why_missing(look, name) == fault.message for name in looks.all[look].unknown):
                message = fault.message.replace("This depends", "A rule depends").replace("there.", "here.")
                return PlayError([Finding(span, fault.code, message)], error.chain)
        return error


def set_table(engine: Engine, position: Position, seed: int, report: Report, *, plain: bool = False) -> Table | None:
    """None after reporting an error. With `plain`, unspecified things are not of named kinds if that can be helped."""
    errors = report.errors
    setter = _Setter(engine, position, seed, report)
    if plain:
        setter.spare_named_kinds()
    for step in (setter.describe, setter.pick, setter.judge, setter.finish):
        step()
        if report.errors > errors:
            return None
    return Table(engine, position, setter.slots, {pick.thing or 0: pick.piece.span for pick in setter.picks.values()})


class _Setter:
    def __init__(self, engine: Engine, position: Position, seed: int, report: Report) -> None:
        self._engine, self._layout, self._position, self._report = engine, engine.layout, position, report
        self._looks, self._box = engine.layout.looks, box_of(engine.layout)
        self._options: dict[object, list[Option]] = {}
        self.picks: dict[Piece, Pick] = {}
        self.slots = engine.blank[:]
        self.slots[LUCK] = luck.spread(seed)
        # Spare things and the order at home are drawn apart, so that the one gives nothing away about the other.
        self._spares, self._at_home = list(engine.layout.things), list(engine.layout.things)
        luck.scramble(self.slots, self._spares)
        luck.scramble(self.slots, self._at_home)

    def spare_named_kinds(self) -> None:
        pieces = (piece for contents, _ in all_contents(self._position.holdings) for piece in contents.pieces)
        named = sum(1 << kind for kind in {face.kind for piece in pieces for face in piece.faces})
        self._spares.sort(key=lambda thing: bool(self._looks.kinds[self._layout.own_look[thing]] & named))

    def describe(self) -> None:
        """Find what each piece may be."""
        for contents, carrier in all_contents(self._position.holdings):
            for piece in contents.pieces:
                self.picks[piece] = pick = self._pick(piece, contents, self.picks[carrier] if carrier else None)
                self._check(pick)

    def _pick(self, piece: Piece, contents: Contents, carrier: Pick | None) -> Pick:
        zone, faces, disguise = contents.zone, piece.faces, piece.disguise
        per = zone.per[1:] if carrier else zone.per
        seat = contents.owners[per.index(t.PLAYER)] if t.PLAYER in per else carrier.seat if carrier else None
        seat = seat if piece.owner is None else piece.owner
        if len(faces) == 1 and not faces[0].printed and not self._box.showing(faces[0].kind) and disguise is None:
            disguise = faces[0].kind
            faces = faces[:0]
        one_face = (zone.one_face or piece.turned) and disguise is None
        key = (faces, one_face, zone)
        if key not in self._options:
            printed = self._box.printed(faces, one_face=one_face)
            self._options[key] = printed if faces else [it for it in printed if self._looks.kinds[it.look] & zone.holds]
        if faces and not self._options[key]:
            return Pick(
                piece, contents, carrier, seat, self._box.invented(faces, one_face=one_face), "invented", disguise
            )
        return Pick(piece, contents, carrier, seat, self._options[key], "printed" if faces else "any", disguise)

    def _check(self, pick: Pick) -> None:
        piece, zone, error = pick.piece, pick.contents.zone, self._report.error
        root = zone.within or zone
        stores: list[tuple[Store, Span]] = [(it.zone, it.span) for it in piece.holdings.zones if it.pieces]
        for store, span in [*stores, *((it.counter, it.span) for it in piece.holdings.counters)]:
            if store.within and store.within is not root:
                error(span, "wrong-place", f"Only things in '{store.within.id}' have a '{store.id}'.")
        if pick.source == "any":
            return
        name, owned = self._name(piece), [it in self._box.owned for it in self._box.showing(piece.faces[0].kind)]
        if pick.disguise is None and not self._looks.kinds[pick.options[0].look] & zone.holds:
            error(piece.span, "wrong-place", f"'{zone.id}' never holds '{name}'.")
        elif pick.seat is None and owned and all(owned):
            error(piece.span, "missing-key", f"Each player has their own '{name}'. Say whose this is: '{name} of p1'.")
        elif piece.owner is not None and not any(owned):
            error(piece.span, "wrong-value", f"'{name}' is not a player's own piece, so it has no 'owner'.")

    def _name(self, piece: Piece) -> str:
        kinds, key = self._engine.rules.kinds, self._engine.names.key
        field_type = self._engine.names.field_type
        faces = (
            " ".join([kinds[face.kind].id, *(key(field_type(face.kind, name), it) for name, it in face.printed)])
            for face in piece.faces
        )
        return kinds[piece.disguise].id if piece.disguise is not None and not piece.faces else " / ".join(faces)

    def pick(self) -> None:
        """Which copies a zone accepts can be asked only of a set table, so the table may be set twice."""
        if self._lay() and self._narrow():
            self._lay()

    def _lay(self) -> bool:
        picks = list(self.picks.values())
        assign(self._layout, self._box, picks, self._spares)
        for pick in picks:
            if pick.thing is None:
                whose = " Is its owner missing?" if pick.seat is None and self._box.owned else ""
                message = f"No thing that '{pick.contents.zone.id}' can hold is left in the box for this.{whose}"
                self._report.error(pick.piece.span, "too-many-things", message)
                return False
        luck_now, self.slots = self.slots[LUCK], self._engine.blank[:]
        self.slots[LUCK] = luck_now
        self._lay_unplaced({pick.thing for pick in picks})
        self._lay_holdings(self._position.holdings, ())
        for pick in picks:
            self.slots[pick.thing or 0] = pick.look
        for setting, owners in self._settings():
            self.slots[self._layout.address(setting.counter, *owners)] = self._value(setting, setting.value)
        self._lay_flow()
        return True

    def _lay_unplaced(self, placed: set[int | None]) -> None:
        layout, slots, rest = self._layout, self.slots, self._position.rest
        zones: dict[int, list[int]] = {layout.home(thing): [] for thing in layout.things}
        for thing in self._at_home:
            if thing not in placed:
                leaves = rest and thing not in self._engine.things.barred[rest]
                slots[thing + layout.place] = zone = layout.address(rest) if rest and leaves else layout.home(thing)
                zones.setdefault(zone, []).append(thing)
        for zone, things in zones.items():
            slots[zone] = tuple(sorted(things) if layout.zone_at(zone).seen_by == "all" else things)

    def _lay_holdings(self, holdings: Holdings, carrier: tuple[int, ...]) -> None:
        layout, slots = self._layout, self.slots
        for contents in holdings.zones:
            zone = layout.address(contents.zone, *carrier, *contents.owners)
            for piece in reversed(contents.pieces) if contents.zone.stack else contents.pieces:
                thing = self.picks[piece].thing or 0
                slots[thing + layout.place] = zone
                for slot in {zone, layout.root(slots, zone)}:
                    slots[slot] += (thing,)
                self._lay_holdings(piece.holdings, (thing,))

    def _settings(self) -> Iterator[tuple[Setting, tuple[int, ...]]]:
        yield from ((setting, setting.owners) for setting in self._position.holdings.counters)
        for piece, pick in self.picks.items():
            yield from ((setting, (pick.thing or 0, *setting.owners)) for setting in piece.holdings.counters)

    def _value(self, setting: Setting, value: Any, taken: tuple[int, ...] = ()) -> Any:
        if isinstance(value, tuple):
            found: tuple[Any, ...] = ()
            for item in value:
                found += (self._value(setting, item, found),)
            return found
        if not isinstance(value, Piece):
            return value
        placed = [pick.thing or 0 for pick in self.picks.values()]
        things = (it for it in (*placed, *self._layout.things) if it not in taken)
        thing = next((it for it in things if looks_like(self._engine, self.slots, it, value)), None)
        if thing is None:
            self._report.error(value.span, "wrong-value", f"There is no '{self._name(value)}' in this position.")
        elif (setting.counter.type.item or setting.counter.type) == t.FACE:
            faces = self._looks.faces[self.slots[thing]]
            face = next((it for it in faces if self._looks.kind[it] == value.faces[0].kind), faces[0])
            return face << FACE_SHIFT | thing
        return thing

    def _lay_flow(self) -> None:
        layout, slots, position = self._layout, self.slots, self._position
        for made in position.links or ():
            assert made.link.made
            for here, there in [(made.start, made.end), (made.end, made.start)][: 1 if made.link.one_way else 2]:
                slot = layout.address(made.link.made, here, made.owner)
                slots[slot] = tuple(sorted({*slots[slot], there}))
        slots[LIVING] = tuple(seat for seat in range(layout.players) if seat not in (position.out or ()))
        slots[EXTRA], slots[FORCED] = position.extra_turns or (), position.dice
        slots[WINNERS] = tuple(sorted(set(position.winners or ())))
        for name, count in position.passes.items():
            slots[layout.address(layout.rules.phases[name].passes)] = count

    def _judges(self) -> Iterator[tuple[Judge, list[Pick], int]]:
        for contents, _ in all_contents(self._position.holdings):
            if contents.pieces and contents.zone in self._engine.program.accepts:
                picks = [self.picks[piece] for piece in contents.pieces][:: -1 if contents.zone.stack else 1]
                things = [pick.thing or 0 for pick in picks]
                zone = self.slots[things[0] + self._layout.place]
                yield Judge(self._engine, self.slots, zone, things), picks, zone

    def _narrow(self) -> bool:
        """Keep the options that their zones accept. True if that rules out one that was taken."""
        changed = False
        for judge, picks, _ in self._judges():
            known: dict[int, list[Option]] = {}
            for pick in picks:
                if pick.disguise is not None:
                    continue
                if id(pick.options) not in known:
                    known[id(pick.options)] = [it for it in pick.options if judge.could_take(pick.thing or 0, it.look)]
                accepted = known[id(pick.options)]
                if not accepted and pick.source == "printed":
                    invented = self._box.invented(pick.piece.faces, one_face=pick.contents.zone.one_face)
                    if accepted := [it for it in invented if judge.could_take(pick.thing or 0, it.look)]:
                        pick.source = "invented"
                if accepted:
                    changed |= all(option.look != pick.look for option in accepted)
                    pick.options = accepted
        return changed

    def judge(self) -> None:
        for judge, picks, zone in self._judges():
            refused = judge.refused()
            for pick in picks:
                if pick.thing in refused:
                    others = [self._name(it.piece) or "another" for it in picks if it.thing not in refused]
                    crowded = others and judge.takes(pick.thing, pick.look, ())
                    why = f" together with {listing(others, 4)}" if crowded else ""
                    name = f"'{self._name(pick.piece)}'" if self._name(pick.piece) else "one more thing"
                    message = f"{self._zone_name(zone, pick.contents.zone)} does not accept {name}{why}."
                    self._report.error(pick.piece.span, "not-accepted", message)

    def _zone_name(self, slot: int, zone: Zone) -> str:
        names, owners = self._engine.names, self._layout.describe(slot)[1]
        keys = [
            self._engine.rules.kinds[self._looks.kind[self.slots[it]]].id if type_ == t.THING else names.key(type_, it)
            for type_, it in zip(zone.per, owners, strict=True)
        ]
        return f"The {' '.join([*keys[1:], zone.id])}" + (f" of {keys[0]}" if keys else "")

    def finish(self) -> None:
        layout, slots = self._layout, self.slots
        for pick in self.picks.values():
            if pick.source != "any" and not pick.is_real:
                self._report.warn(pick.piece.span, "not-in-box", self._lack(pick))
            if pick.source != "any" and pick.disguise is None and (unknown := self._box.open_fields(pick.options)):
                slots[pick.thing or 0] = self._looks.without_fields(pick.look, unknown)
        for contents in self._position.holdings.zones:
            count = len(contents.pieces)
            things = slots[layout.address(contents.zone, *contents.owners)]
            staying = (
                len(set(things).difference(pick.thing for pick in self.picks.values()))
                if contents.is_number or not count
                else 0
            )
            if staying and contents.zone is not self._position.rest:
                message = f"{staying} more stay here, since this is their home. To send them away, write 'rest: ZONE'."
                self._report.warn(contents.span, "stays-at-home", message)
        if self._engine.explicit:
            named = {pick.thing for pick in self.picks.values() if pick.source != "any"}
            lazy = [it for it in layout.rules.zones.values() if it not in self._engine.program.ordered and it.stack]
            stacked = (thing for zone in lazy for slot in layout.slots[zone] for thing in slots[slot])
            slots[UNDECIDED] = frozenset(thing for thing in stacked if thing not in named)

    def _lack(self, pick: Pick) -> str:
        name, box = self._name(pick.piece), self._box
        printed = box.printed(pick.piece.faces, one_face=False)
        copies = sum(len(box.copies.get((it.whole, owner), ())) for it in printed for owner in {pick.seat, None})
        if pick.source == "invented" or not copies:
            return f"The box has no '{name}'{' for this place' if copies else ''}. It counts all the same."
        if len(self._looks.faces[printed[0].whole]) > 1:
            return f"The box has {copies} with '{name}', and none is left for this place. It counts all the same."
        return f"The box has only {copies} of '{name}', and this is one more. It counts all the same."
