"""Turns an expansion's changes into edits, checking each target against the rules that the expansion sees."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from attrs import define, field

from zasady.errors import Report, listing, nearest
from zasady.language.merge.edits import Edit, Path, Place
from zasady.language.merge.heritage import Heritage, refusal
from zasady.language.merge.shapes import ANY, EFFECT, GAME, IDS, KINDS, SECTIONS, WORDING, Form, Shape, ids_in, is_empty
from zasady.language.read.limits import MAX_FINDINGS
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence
from zasady.language.schema.game import BY_ITEM

_FIXED = (("format",), ("game",))

Siblings = dict[str, Entry]


def edits_of(operations: dict[str, Node], game: Mapping, report: Report) -> list[Edit]:
    walk = _Walk(report, Heritage(game))
    steps: dict[str, Callable[[Place, Node, Node], None]]
    steps = {"add": walk.add_inside, "patch": walk.patch_inside, "replace": walk.replace_inside}
    steps |= {side: partial(walk.steps_inside, side, game) for side in ("before", "after")}
    for name, node in operations.items():
        if name == "remove":
            walk.remove_inside(Place(), node, game)
        elif isinstance(node, Mapping):
            steps[name](Place(), node, game)
        elif not is_empty(node):
            report.error(node.span, "wrong-value", f"Under '{name}:' go sections, written as in the game's own file.")
    walk.heritage.warn_of_leftovers(walk.edits, report)
    return walk.edits


@define
class _Walk:
    """In every method `new` is what the expansion wrote, and `old` is what the game has in that place."""

    report: Report
    heritage: Heritage
    edits: list[Edit] = field(factory=list)
    misses: int = 0

    def add_inside(self, place: Place, new: Node, old: Node | None) -> None:
        there = place.shape.index(old) or {}
        is_table = place.shape.form is Form.TABLE
        for inner, value in self.inside(place, new):
            entry = there.get(inner.name)
            if entry is None:
                if not is_table and _is_container(inner.shape, value, None):
                    # Member by member, so that another expansion can start the same table.
                    self.add_inside(inner, value, None)
                else:
                    self.write(inner, value)
            elif (_extends if is_table else _is_container)(inner.shape, value, entry.value):
                self.add_inside(inner, value, entry.value)
            elif inner.shape.form is Form.TABLE or inner.shape is IDS:
                self.misfit(inner, value)
            else:
                self.already_there(place, inner, entry)

    def patch_inside(self, place: Place, new: Node, old: Node | None) -> None:
        there = place.shape.index(old) or {}
        # An entry that has no triggers or changes yet may get them like any field that it left out.
        must_exist = place.shape.form is Form.TABLE and (old is not None or place.shape.member is not ANY)
        for inner, value in self.inside(place, new):
            entry = there.get(inner.name)
            if entry is None and (must_exist or _holds_entries(inner.shape)):
                self.not_there("patch", place, inner, there)
            elif entry and _changes_signature(place.shape, inner.keys[-1], entry.key):
                message = f"The game writes this as '{entry.key.text}'. Write the same, or put it under 'replace:'."
                self.report.error(inner.span, "changed-signature", message, entry.key.text)
            else:
                self.patch(inner, value, entry.value if entry else None)

    def patch(self, place: Place, new: Node, old: Node | None) -> None:
        shape = place.shape
        written, there = shape.entries(new), shape.entries(old)
        if shape.form_of(new) in (Form.VALUE, Form.IDS) or (written is None and there is None):
            self.write(place, new)
        elif written is None:
            self.misfit(place, new)
        elif not written:
            self.report.warn(place.span, "empty-change", f"Nothing is written under {place}, so nothing changes.")
        elif there is not None and (old is None or shape.form_of(old) is not Form.IDS):
            self.patch_inside(place, new, old)
        elif shape is ANY:
            self.write(place, new)
        else:
            message = f"The game gives {place} as one value, with no fields to patch. Write it anew under 'replace:'."
            self.report.error(place.span, "no-target", message)

    def replace_inside(self, place: Place, new: Node, old: Node) -> None:
        there = place.shape.index(old) or {}
        for inner, value in self.inside(place, new):
            entry = there.get(inner.name)
            if entry is None:
                self.not_there("replace", place, inner, there)
            elif not _leads_further(inner, value):
                self.write(inner, value)
            elif inner.shape.entries(value) is None:
                self.misfit(inner, value)
            else:
                self.replace_inside(inner, value, entry.value)

    def steps_inside(self, side: str, game: Mapping, place: Place, new: Node, old: Node) -> None:
        there = place.shape.index(old) or {}
        for inner, value in self.inside(place, new):
            entry, field_ = there.get(inner.name), _declared_field(game, inner.path)
            is_field = "type" in field_ and getattr(field_["type"].value, "text", "") == "effect"
            is_ability = entry and inner.path[-2:-1] in (("when",), ("instead",))
            if not (inner.shape is EFFECT or is_field or is_ability):
                if entry is None and not field_:
                    self.not_there(f"add steps {side}", place, inner, there)
                elif entry is None or inner.shape.entries(value) is None:
                    message = f"{inner} is no effect, so it has no steps to go {side}. Change it under 'patch:'."
                    self.report.error(inner.span, "no-target", message)
                else:
                    self.steps_inside(side, game, inner, value, entry.value)
            elif not isinstance(value, Scalar) or value.missing:
                self.report.error(value.span, "wrong-value", f"Under {inner} go the steps to add, as in any effect.")
            elif entry is None and is_field and ("default" in field_ or self.heritage.find(inner.path)):
                message = f"{inner} is inherited, or the field's default. Write all of its steps under 'patch:'."
                self.report.error(inner.span, "no-target", message)
            else:
                self.edits.append(Edit(inner, value, side))

    def remove_inside(self, place: Place, new: Node, old: Node | None) -> None:
        there = place.shape.index(old)
        names = new if isinstance(new, Mapping) else ids_in(new)
        if there is None:
            message = f"{place} is one value, so no part of it can be removed. Give its new value under 'patch:'."
            self.report.error(place.span, "no-target", message)
        elif names is None:
            self.report.error(new.span, "wrong-value", "List only the ids to remove, as in [one, another].")
        elif isinstance(names, Mapping):
            for entry in names.entries.values():
                self.remove(place, old, there, entry.key, entry.value)
        else:
            for key in names:
                self.remove(place, old, there, key, None)

    def remove(self, place: Place, old: Node | None, there: Siblings, key: Scalar, parts: Node | None) -> None:
        inner = place.down(key, place.shape.form_of(old))
        entry = there.get(inner.name)
        if entry is None and (inherited := self.heritage.find(inner.path)):
            self.disinherit(inner, inherited, parts)
        elif entry is None and inner.path[2:] == ("text",) and GAME.inside(inner.path[0]) is KINDS:
            # The text is written from the rules already.
            return
        elif entry is None:
            self.not_there("remove", place, inner, self.heritage.under(place.path) | there)
        elif parts is not None and not is_empty(parts):
            self.remove_inside(inner, parts, entry.value)
        elif parts is not None and (inner.shape.form is Form.TABLE or inner.path == ("board",)):
            # Most likely its lines were commented out, which must not wipe the table.
            message = f"Nothing is listed under {inner}, so nothing is removed. To remove it all, write [{key.text}]."
            self.report.warn(key.span, "empty-change", message)
        else:
            self.write(inner, None)

    def disinherit(self, place: Place, inherited: Entry, parts: Node | None) -> None:
        if parts is None or is_empty(parts):
            # The first changes nothing, but lets a disagreement with another expansion's patch be seen.
            self.edits += [Edit(place, None), refusal(place)]
        elif len(place.path) == 3 and place.name in BY_ITEM:
            self.remove_inside(place, parts, None)
        else:
            message = (
                f"{place} is inherited whole from {inherited.key.span}, so no part of it can be removed. "
                "Give its new value under 'patch:'."
            )
            self.report.error(place.span, "no-target", message)

    def inside(self, place: Place, new: Node) -> list[tuple[Place, Node]]:
        form = place.shape.form_of(new)
        return [(place.down(entry.key, form), entry.value) for entry in place.shape.entries(new) or []]

    def write(self, place: Place, value: Node | None) -> None:
        if place.path in _FIXED:
            self.fixed(place)
        else:
            self.edits.append(Edit(place, value))

    def fixed(self, place: Place) -> None:
        self.report.error(place.span, "misplaced-key", f"An expansion cannot change the game's '{place.name}'.")

    def misfit(self, place: Place, new: Node) -> None:
        wanted = "a list of ids" if place.shape is IDS else f"lines that start with a {place.shape.noun} and a colon"
        self.report.error(new.span, "wrong-value", f"Under {place} the game's file has {wanted}. Write it so here.")

    def has_said_enough(self) -> bool:
        """Explaining a miss reads a whole table or file, so a file of nothing but misses gets only so many."""
        self.misses += 1
        return self.misses > MAX_FINDINGS

    def already_there(self, holder: Place, place: Place, entry: Entry) -> None:
        if place.path in _FIXED:
            self.fixed(place)
            return
        if self.has_said_enough():
            return
        found = f"The {holder.shape.noun} '{place.name}' is already in {holder}, at {entry.key.span}."
        if place.holders[-1] is Form.IDS:
            advice = "Leave it out here."
        elif holder.shape.form is Form.TABLE:
            advice = "To change it, put it under 'patch:' or 'replace:'; for a new one, choose another id."
        else:
            advice = "To change it, put it under 'patch:'."
        self.report.error(place.span, "already-there", f"{found} {advice}")

    def not_there(self, operation: str, holder: Place, place: Place, there: Siblings) -> None:
        if self.has_said_enough():
            return
        unknown_section = holder.shape is GAME and place.shape is KINDS
        known = [*there, *SECTIONS] if unknown_section and operation == "patch" else list(there)
        guess = nearest(place.name, known)
        advice = f"Did you mean '{guess}'?" if guess else f"It has: {listing(there)}."
        if not guess and operation != "remove":
            advice += " Something new goes under 'add:'; another expansion's needs 'requires:'."
        noun = IDS.noun if place.holders[-1] is Form.IDS else holder.shape.noun
        message = f"There is no {noun} '{place.name}' in {holder} to {operation}. {advice}"
        self.report.error(place.span, "no-target", message, there[guess].key.text if guess in there else guess)


def _declared_field(game: Mapping, path: Path) -> Siblings:
    """What the catalogue says of the kind's field at this place. Empty if there is no such."""
    if len(path) != 3 or GAME.inside(path[0]) is not KINDS:
        return {}
    shape, found = GAME, game.entries
    for name in ("catalogues", path[0], "fields", path[2]):
        entry = next((it for key, it in found.items() if key.partition("(")[0].strip() == name), None)
        shape = shape.inside(name)
        found = (shape.index(entry.value) or {}) if entry else {}
    return found


def _holds_entries(shape: Shape) -> bool:
    return shape.form is Form.TABLE and shape.member is not ANY


def _is_container(shape: Shape, new: Node, old: Node | None) -> bool:
    """Whether `add` can put what `new` holds beside what `old` holds."""
    form = shape.form_of(new)
    if form is Form.VALUE or shape.entries(new) is None or shape.entries(old) is None:
        return False
    if form is Form.RECORD and not isinstance(new, Mapping):
        return is_empty(new)
    if shape is ANY and old is None:
        # A list that the game's shape does not name may be a row of numbers, in which one can stand twice.
        return not isinstance(new, Sequence) or len(shape.index(new) or {}) == len(new.items)
    return old is None or is_empty(old) or shape.form_of(old) is form


def _extends(shape: Shape, new: Node, old: Node) -> bool:
    """Whether `new` only puts more into the lists and tables of an entry, as against defining it again."""
    if shape is IDS:
        return _is_container(shape, new, old)
    there = shape.index(old)
    if there is None or not isinstance(new, Mapping) or not new.entries:
        return False
    if shape is WORDING:
        return there.keys().isdisjoint(new.entries)
    for key, entry in new.entries.items():
        inner, known = shape.inside(key), there[key].value if key in there else None
        if not _is_container(inner, entry.value, known):
            return False
        if inner is WORDING and known and not _extends(inner, entry.value, known):
            return False
    return True


def _leads_further(place: Place, new: Node) -> bool:
    """Whether `replace` goes on to something inside, as against swapping all that is here."""
    shape = place.shape
    if shape.form is Form.TABLE:
        return not shape.whole
    if place.path == ("board",):
        return True
    return isinstance(new, Mapping) and bool(new.entries) and all(shape.inside(key).nested for key in new.entries)


def _changes_signature(table: Shape, written: Scalar, known: Scalar) -> bool:
    return table.signatures and "(" in written.text and "".join(written.text.split()) != "".join(known.text.split())
