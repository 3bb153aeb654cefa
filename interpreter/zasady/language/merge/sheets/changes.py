"""What a sheet's rows change in a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import count, takewhile

from attrs import Factory, define, frozen

from zasady.errors import Report, Span, listing, no_such
from zasady.language.merge.edits import Edit, Place, apply
from zasady.language.merge.shapes import WORDING, Form
from zasady.language.merge.sheets.cells import Cells, counted, items_in, written
from zasady.language.merge.sheets.columns import Column
from zasady.language.merge.sheets.outline import Catalogue, Outline, entries_of, text_of
from zasady.language.merge.sheets.pairing import Order, Pairing, joining_field
from zasady.language.merge.sheets.printed import Card, Face, Printed
from zasady.language.merge.sheets.rows import NOTHING, Row, read_rows
from zasady.language.read.characters import tidy
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar
from zasady.language.read.sheet import Cell, Sheet, Verbatim
from zasady.language.schema.limits import FINDINGS
from zasady.language.schema.shapes import whole_number
from zasady.model import limits


@frozen
class Write:
    section: str
    key: Scalar
    value: Node | None
    is_new: bool

    def edit(self) -> Edit:
        section = Place().down(Scalar(self.section, self.key.span), Form.RECORD)
        return Edit(section.down(self.key, Form.TABLE), self.value)


@define
class Changes:
    writes: list[Write] = Factory(list)
    added: list[str] = Factory(list)
    changed: list[str] = Factory(list)
    notes: list[str] = Factory(list)


def changes_of(sheet: Sheet, name: str, root: Mapping, report: Report, catalogue: str | None = None) -> Changes:
    """`name` starts the ids of new things. With `catalogue`, the sheet is that one's own table: every row is new."""
    changes = Changes()
    with report.at_most(FINDINGS):
        _Reader(Outline(root), report, changes).read(sheet, name, catalogue)
    return changes


class _Reader:
    def __init__(self, game: Outline, report: Report, changes: Changes) -> None:
        self._game, self._report, self._changes = game, report, changes
        self._cells = Cells(game, report)
        self._faces = 0
        self._has_lost_letters = False

    def read(self, sheet: Sheet, name: str, catalogue: str | None) -> None:
        changes = self._changes
        rows = read_rows(sheet, self._game, self._report, self._game.catalogues[catalogue] if catalogue else None)
        changes.notes = rows.notes
        for row in rows.cards:
            if "tags" in row.cells:
                self._cells.declare_tags(row.cells["tags"][1])
        changes.writes += [Write("tags", it, Scalar("", it.span), True) for it in self._cells.new_tags.values()]
        # With the new kinds there by name, cards that are under `things` already can be counted.
        named = [Write(it.catalogue.id, it.cell.scalar(it.id), Scalar("", it.cell.span), True) for it in rows.cards]
        printed = Printed(self._after([it for it in named if it.key.text not in self._game.homes]))
        on_things = []
        for row in rows.cards:
            old = None if catalogue else row.catalogue.kinds.get(row.id)
            is_printed = self._is_printed(row, printed)
            self._kind(row, old, ("copies", *row.catalogue.printed) if is_printed else ())
            on_things += [row] * is_printed
        self._things(on_things, name)

    def _after(self, writes: list[Write]) -> Outline:
        return Outline(apply(self._game.root, [it.edit() for it in writes]))

    def _is_printed(self, row: Row, printed: Printed) -> bool:
        """Whether the row's copies are entries of `things`, and not plain copies of its kind."""
        catalogue, faces = row.catalogue, printed.faces_of(row.id, row.catalogue)
        if faces is None or faces:
            return bool(faces)
        given = {it: self._words(row.cells[it][1]) for it in catalogue.printed if it in row.cells}
        side = joining_field(catalogue) or ""
        if given.get(side) and (given[side][0],) not in catalogue.real_cards[side].choices:
            return True
        is_open = any(it not in given for it in catalogue.real_cards if it != side and it in catalogue.printed)
        has_number = "copies" in row.cells and row.cells["copies"][1].text[0].isdigit()
        return has_number and (is_open or any(len(words) > 1 for words in given.values()))

    def _words(self, cell: Cell) -> list[str]:
        return ["none"] if cell.text in NOTHING else [self._cells.kind(counted(it)[1]).text for it in items_in(cell)]

    def _kind(self, row: Row, old: Entry | None, skipped: tuple[str, ...]) -> None:
        before = old.value if old else None
        entries, is_changed, repeated = dict(entries_of(before)), False, 0
        for header, (column, cell) in row.cells.items():
            if header in skipped:
                continue
            present = column.value_in(before)
            if present is None and old and column.field and not entries.keys() & {"like", "reprint_of"}:
                present = column.field.default
            known = tidy(written(present, column))
            if cell.text == known and not cell.flaw:
                repeated += 1
            elif column.form == "text" and _has_lost_letters(cell.text, known):
                self._warn_of_lost_letters(cell)
            elif cell.text in NOTHING:
                is_changed |= column.value_in(before) is not None
                _put(entries, column.path, None, cell.span)
            elif (value := self._cells.value(cell, column)) and written(value, column) != known:
                is_changed = True
                _put(entries, column.path, value, cell.span)
        if old is None:
            self._changes.added.append(row.id)
        elif is_changed:
            self._changes.changed.append(row.id)
        if old is None or is_changed:
            # A changed kind keeps its key, by which later stages know the file that it comes from.
            key = old.key if old else row.cell.scalar(row.id)
            self._changes.writes.append(Write(row.catalogue.id, key, Mapping(entries, row.cell.span), old is None))
        if repeated > 2:
            self._warn_of_emptied(row, [it for it in row.empty if it.form != "text" and it.value_in(before)])

    def _warn_of_lost_letters(self, cell: Cell) -> None:
        if not self._has_lost_letters:
            cause = (
                "The sheet was saved in an encoding that turns some letters into '?'; the game's own texts are kept."
            )
            self._report.warn(cell.span, "encoding", f"{cause} Retype your own, and save it as XLSX or CSV UTF-8.")
        self._has_lost_letters = True

    def _warn_of_emptied(self, row: Row, columns: list[Column]) -> None:
        """The row copies a card out, so a cell may have been emptied on purpose."""
        if columns:
            fields = listing(f"'{it.header}'" for it in columns)
            message = f"'{row.id}' keeps its {fields}, since an empty cell changes nothing. To take it away, type -."
            self._report.warn(row.cell.span, "empty-cell", message)

    def _things(self, rows: list[Row], name: str) -> None:
        game = self._after(self._changes.writes)
        printed, pairings = Printed(game), dict[str, Pairing]()
        errors, touched = self._report.errors, {*self._changes.added, *self._changes.changed}
        for row in rows:
            catalogue = game.catalogues[row.catalogue.id]
            present = printed.faces_of(row.id, catalogue) or []
            if order := self._order(row, game, present, printed.cells_of(row.id, catalogue)):
                pairing = pairings.setdefault(catalogue.id, Pairing(game, catalogue, self._report))
                if pairing.take(order, present) and row.id not in touched:
                    self._changes.changed.append(row.id)
        if self._report.errors > errors:
            return  # What is left over would only follow from those.
        things = game.table("things")
        keys = (key for number in count(1) if (key := f"{name}_{number}") not in things)
        withdrawn = {card: span for it in pairings.values() for card, span in it.withdrawn.items()}
        self._changes.writes += _without(printed.cards, withdrawn)
        for pairing in pairings.values():
            for faces in pairing.cards():
                self._changes.writes.append(
                    Write("things", Verbatim.of(next(keys), faces[0].span), _thing(game, faces), True)
                )

    def _order(self, row: Row, game: Outline, present: list[Face], known: dict[str, str]) -> Order | None:
        cells = {key: row.cells[key] for key in ("copies", *row.catalogue.printed) if key in row.cells}
        cells = {key: it for key, it in cells.items() if it[1].text != known.get(key) or it[1].flaw}
        if not cells or not all(self._cells.is_sound(cell, column) for column, cell in cells.values()):
            return None
        span = next(iter(cells.values()))[1].span
        copies: int | None = len(present) or None
        if "copies" in cells:
            column, cell = cells.pop("copies")
            copies = 0 if cell.text in NOTHING else whole_number(text_of(self._cells.value(cell, column)))
        self._faces += max(0, copies or 0)
        if copies is None or copies < 0 or self._faces > limits.THINGS:
            message = f"'{row.id}' needs its 'copies': a whole number, with at most {limits.THINGS:,} in all rows."
            self._report.error(span, "wrong-value", message)
            return None
        values = {key: self._values(cell, column, copies, game) for key, (column, cell) in cells.items()}
        return Order(row.id, copies, values, span) if all(len(it) == copies for it in values.values()) else None

    def _values(self, cell: Cell, column: Column, copies: int, game: Outline) -> list[str]:
        """One for each copy: `red, blue` take turns, and `3 red, 1 blue` are counted. Empty after an error."""
        items = [counted(it) for it in items_in(cell)] if cell.text not in NOTHING else []
        if column.form != "word" and len(items) < 2:
            return [text_of(self._cells.value(cell, column))] * copies
        words = [self._cells.kind(word) for _, word in items] or [cell.scalar("none")]
        type_ = column.field.type if column.field else ""
        known = next((it.kinds for it in game.catalogues.values() if it.one == type_), {})
        for word in words if known else ():
            if word.text not in known and word.text != "none":
                self._report.error(word.span, "unknown-name", *no_such(column.header, word.text, known))
                return []
        if not any(number for number, _ in items):
            return [words[at % len(words)].text for at in range(copies)]
        numbers = [whole_number(number.text) or 0 if number else 1 for number, _ in items]
        if sum(numbers) != copies or min(numbers) < 0:
            message = f"These add up to {sum(numbers)}, but there are {copies} copies."
            self._report.error(cell.span, "wrong-value", message)
            return []
        return [word.text for word, number in zip(words, numbers, strict=True) for _ in range(number)]


def _has_lost_letters(text: str, known: str) -> bool:
    rest, known_rest = (it.encode("ascii", "ignore").replace(b"?", b"") for it in (text, known))
    return text.count("?") > known.count("?") and rest == known_rest and not known.isascii()


def _put(entries: dict[str, Entry], path: tuple[str, ...], value: Node | None, span: Span) -> None:
    key = path[0]
    if len(path) > 1:
        inner = dict(WORDING.index(entries[key].value) or {}) if key in entries else {}
        _put(inner, path[1:], value, span)
        value = inner["en"].value if list(inner) == ["en"] else Mapping(inner, span) if inner else None
    if value is None:
        entries.pop(key, None)
    else:
        entries[key] = Entry(Scalar(key, span), value)


def _without(cards: list[Card], withdrawn: dict[Card, Span]) -> Iterator[Write]:
    kept = Counter(card.thing for card in cards if card not in withdrawn)
    for thing, span in {card.thing: span for card, span in withdrawn.items()}.items():
        entries = dict(entries_of(thing.value))
        _put(entries, ("copies",), Verbatim.of(str(kept[thing]), span), span)
        yield Write("things", Verbatim.of(thing.key.text, span), Mapping(entries, span) if kept[thing] else None, False)


def _thing(game: Outline, faces: list[Face]) -> Node:
    span = faces[0].span
    parts = [[it.kind, *(it.values.get(field, "") for field in _printed_of(game.homes.get(it.kind)))] for it in faces]
    line = Verbatim.of(" / ".join(" ".join(takewhile(bool, words)) for words in parts), span)
    kind = game.homes[faces[0].kind].kinds[faces[0].kind].value if faces[0].kind in game.homes else None
    home = entries_of(faces[0].card.thing.value if faces[0].card else kind).get("home")
    return Mapping({"faces": Entry(Scalar("faces", span), line), "home": home}, span) if home else line


def _printed_of(catalogue: Catalogue | None) -> list[str]:
    return catalogue.printed if catalogue else []
