"""Sets the table as a position describes it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from attrs import frozen

from zasady.engine.arrangement import Arrangement
from zasady.engine.engine import Engine
from zasady.engine.kernel.faults import MissingField, WrongDie
from zasady.engine.tabletop import Tabletop
from zasady.errors import Finding, PlayError, Report, Span, listing
from zasady.model import types as t
from zasady.model.rules import Store, Zone
from zasady.positions.acceptance import Judge
from zasady.positions.allocation import Pick, assign
from zasady.positions.box import Option, box_of
from zasady.positions.placing import name_of, place
from zasady.positions.position import Contents, Piece, Position, all_contents
from zasady.positions.reading.shorthand import thing_kinds
from zasady.positions.tiles import check_tiles

_MOST_PLACES = 50


@frozen
class Setup:
    position: Position
    table: Arrangement
    pieces: dict[int, Piece]
    """How each placed thing is written."""

    def blame(self, error: PlayError, now: Tabletop) -> PlayError:
        """A fault that comes from the position's dice or from a field which it leaves out, moved to its line."""
        fault, cause, looks = error.findings[0], error.__cause__, self.table.layout.looks
        if isinstance(cause, WrongDie) and now.dice:
            span = self.position.dice_spans[-len(now.dice)]
            message = f"'{span.text}' is not a face of what is rolled next, at {fault.span}."
            return PlayError([Finding(span, fault.code, message)], error.chain)
        for thing, piece in self.pieces.items():
            look = self.table.look(thing)
            if isinstance(cause, MissingField) and cause.look == look and cause.name in looks.all[look].unknown:
                message = looks.why_missing(look, cause.name, at_position=True)
                return PlayError([Finding(piece.span, fault.code, message)], error.chain)
        return error


def set_table(engine: Engine, position: Position, seed: int, report: Report, *, plain: bool = False) -> Setup | None:
    """None after reporting an error. With `plain`, unspecified things are not of named kinds if that can be helped."""
    errors = report.errors
    setter = _Setter(engine, position, seed, report)
    if plain:
        setter.spare_named_kinds()
    for step in (setter.describe, setter.pick, setter.judge, setter.finish):
        try:
            step()
        except PlayError as error:
            fault = error.findings[0]
            report.error(
                setter.asking, fault.code, f"{fault.message} (The zone's 'accepts' asks for it, at {fault.span}.)"
            )
        if report.errors > errors:
            return None
    return Setup(position, setter.table, {pick.thing or 0: piece for piece, pick in setter.picks.items()})


def check_places(engine: Engine, position: Position, report: Report) -> None:
    """For a position with mistakes: reports those of the rest that cannot follow from what was left out."""
    own = Report()
    set_table(engine, position, 0, own)
    report.extend(it for it in own.findings if it.code in ("not-accepted", "wrong-place"))


def _is_all_read(pick: Pick) -> bool:
    """Otherwise a thing that was left out may be the very one that lets this one in."""
    return _is_all_read(pick.carrier) if pick.carrier else pick.contents.is_whole


def _holds(zone: Zone) -> int:
    """What a thing carries also lies in the zone around it."""
    return zone.holds & (zone.within or zone).holds


class _Setter:
    def __init__(self, engine: Engine, position: Position, seed: int, report: Report) -> None:
        self._engine, self._layout, self._position, self._report = engine, engine.layout, position, report
        self._looks, self._box = engine.layout.looks, box_of(engine.layout)
        self._options: dict[object, list[Option]] = {}
        self.asking = position.span
        """The zone whose `accepts` is being asked."""
        self.picks: dict[Piece, Pick] = {}
        self.table = Arrangement.seeded(engine, seed)
        # Spare things and the order at home are drawn apart, so that the one gives nothing away about the other.
        self._spares, self._at_home = self.table.shuffled_things(), self.table.shuffled_things()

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
            held = (it for it in printed if faces or self._looks.kinds[it.look] & _holds(zone))
            self._options[key] = list(held)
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
        name = name_of(self._engine, piece)
        owned = [it in self._box.owned for it in self._box.showing(piece.faces[0].kind)]
        if pick.disguise is None and not self._looks.kinds[pick.options[0].look] & _holds(zone):
            error(piece.span, "wrong-place", f"'{zone.id}' never holds '{name}'.")
        elif pick.seat is None and owned and all(owned):
            error(piece.span, "missing-key", f"Each player has their own '{name}'. Say whose this is: '{name} of p1'.")
        elif piece.owner is not None and not any(owned):
            error(piece.span, "wrong-value", f"'{name}' is not a player's own piece, so it has no 'owner'.")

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
        place(self.table, self._position, self.picks, self._at_home, self._report)
        return True

    def _judges(self) -> Iterator[tuple[Judge, list[Pick], int]]:
        for contents, _ in all_contents(self._position.holdings):
            if contents.pieces and contents.zone in self._engine.program.accepts:
                picks = [self.picks[piece] for piece in contents.pieces][
                    :: -1 if contents.zone.is_listed_from_top else 1
                ]
                things = [pick.thing or 0 for pick in picks]
                zone, self.asking = self.table.zone_of(things[0]), contents.span
                yield Judge(self.table, zone, things), picks, zone

    def _narrow(self) -> bool:
        """Keep the options that their zones accept. True if that rules out one that was taken."""
        changed = False
        for judge, picks, _ in self._judges():
            known: dict[int, list[Option]] = {}
            for pick in picks:
                if pick.disguise is not None:
                    continue
                if id(pick.options) not in known:
                    fits = judge.might_be if pick.source == "any" else judge.could_take
                    known[id(pick.options)] = [it for it in pick.options if fits(pick.thing or 0, it.look)]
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
        spans = {pick.thing: piece.span for piece, pick in self.picks.items() if pick.thing}
        check_tiles(self.table, spans, self._report)
        for judge, picks, zone in self._judges():
            refused = judge.refused()
            for pick in picks:
                if pick.thing in refused:
                    others = [name_of(self._engine, it.piece) or "another" for it in picks if it.thing not in refused]
                    crowded = others and judge.takes(pick.thing, pick.look, ())
                    places = [] if crowded else self._other_places(pick, zone)
                    if not places and not _is_all_read(pick):
                        continue
                    why = f" together with {listing(others, 4)}" if crowded else ""
                    why += f". It belongs under {' or '.join(places[:4])}" if places else ""
                    name = f"'{written}'" if (written := name_of(self._engine, pick.piece)) else "one more thing"
                    message = f"{self._zone_name(zone, pick.contents.zone)} does not accept {name}{why}."
                    self._report.error(pick.piece.span, "not-accepted", message)

    def _other_places(self, pick: Pick, slot: int) -> list[str]:
        """Of a zone that there is for each kind of a catalogue: the keys of those that would take the thing."""
        layout, zone, places = self._layout, pick.contents.zone, []
        if pick.source == "any" or pick.disguise is not None or not zone.per or zone.per[-1].base != "kind":
            return []
        *owners, own = layout.describe(slot)[1]
        for member in layout.members(zone.per[-1])[:_MOST_PLACES]:
            other = layout.address(zone, *owners, member)
            with self.table.holding(slot, ()), suppress(PlayError):
                if member != own and any(
                    self.table.accepts(other, pick.thing or 0, it.look, ()) for it in pick.options
                ):
                    places.append(f"'{self._engine.names.key(zone.per[-1], member)}'")
        return places

    def _zone_name(self, slot: int, zone: Zone) -> str:
        names, owners = self._engine.names, self._layout.describe(slot)[1]
        keys = [
            self._engine.rules.kinds[self._looks.kind[self.table.look(it)]].id
            if type_ == t.THING
            else names.key(type_, it)
            for type_, it in zip(zone.per, owners, strict=True)
        ]
        return f"The {' '.join([*keys[1:], zone.id])}" + (f" of {keys[0]}" if keys else "")

    def finish(self) -> None:
        for pick in self.picks.values():
            if pick.source != "any" and not pick.is_real:
                self._report.warn(pick.piece.span, "not-in-box", self._lack(pick))
            if pick.source != "any" and pick.disguise is None and (unknown := self._box.open_fields(pick.options)):
                self.table.set_look(pick.thing or 0, self._looks.without_fields(pick.look, unknown))
        placed = {pick.thing for pick in self.picks.values()}
        for contents in self._position.holdings.zones:
            things = self.table.at(self._layout.address(contents.zone, *contents.owners))
            staying = len(set(things) - placed) if contents.is_number or not contents.pieces else 0
            if staying and contents.zone is not self._position.rest:
                message = f"{staying} more stay here, since this is their home. To send them away, write 'rest: ZONE'."
                self._report.warn(contents.span, "stays-at-home", message)
        self.table.leave_to_chance({pick.thing for pick in self.picks.values() if pick.source != "any"})

    def _lack(self, pick: Pick) -> str:
        name, box = name_of(self._engine, pick.piece), self._box
        printed = box.printed(pick.piece.faces, one_face=False)
        copies = sum(len(box.copies.get((it.whole, owner), ())) for it in printed for owner in {pick.seat, None})
        if pick.source == "invented" or not copies:
            lack = f"The box has no '{name}'{' for this place' if copies else ''}. It counts all the same."
            words, things = name.split(), thing_kinds(self._engine.rules).ids
            may_be_list = not copies and len(words) > 1 and all(word in things for word in words)
            return lack + f" If these are several things, write: [{', '.join(words)}]" * may_be_list
        if len(self._looks.faces[printed[0].whole]) > 1:
            return f"The box has {copies} with '{name}', and none is left for this place. It counts all the same."
        return f"The box has only {copies} of '{name}', and this is one more. It counts all the same."
