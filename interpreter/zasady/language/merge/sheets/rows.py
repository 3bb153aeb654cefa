"""Finds the header of each tab and the cards below it, passing over titles, notes and totals."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from attrs import frozen

from zasady.errors import Report, Span, listing, no_such
from zasady.language.merge.sheets.columns import Column, columns_of, nearly, spellings_of
from zasady.language.merge.sheets.outline import Catalogue, Outline, fold
from zasady.language.read.limits import ROWS_ABOVE_HEADER
from zasady.language.read.sheet import Cell, Sheet
from zasady.language.schema.shapes import ID

ID_HEADER, CATALOGUE_HEADER = "id", "catalogue"
NOTHING = ("-", "–", "—")
_MOST_COMPARED = 200
_TOTALS = ("total", "totals", "sum", "suma", "razem", "lacznie")

Line = dict[int, Cell]


@frozen
class Row:
    id: str
    cell: Cell
    """That of its id."""
    catalogue: Catalogue
    cells: dict[str, tuple[Column, Cell]]
    empty: list[Column]


@frozen
class Rows:
    cards: list[Row]
    notes: list[str]
    """The headers of the columns that were passed over."""


def read_rows(sheet: Sheet, game: Outline, report: Report, only: Catalogue | None = None) -> Rows:
    """With `only`, a row is for that catalogue, or is left out if it names another."""
    tabs: dict[str, dict[int, Line]] = {}
    for cell in sheet.cells:
        tabs.setdefault(cell.tab, {}).setdefault(cell.row, {})[cell.column] = cell
    reader = _Reader(game, report, only)
    found = [reader.tab(name, list(lines.values())) for name, lines in tabs.items()]
    if not any(found):
        first = sheet.cells[0].span if sheet.cells else Span(sheet, 0, 0)
        guess = next((it for it in sheet.cells[:500] if fold(it.text) in ("name", "nazwa", "tags", "copies")), None)
        message = "No column is headed 'id'. Add one, with a word for each card by which rules know it: grey_heron."
        report.error(guess.span if guess else first, "sheet-header", message)
    return Rows(list(reader.rows.values()), list(dict.fromkeys(reader.notes)))


class _Reader:
    def __init__(self, game: Outline, report: Report, only: Catalogue | None) -> None:
        self._game, self._report, self._only = game, report, only
        self._spellings = {name: spellings_of(it) for name, it in game.catalogues.items()}
        self._orders = {
            name: [it.header for it in sorted(columns_of(own).values(), key=lambda it: it.rank)]
            for name, own in game.catalogues.items()
        }
        self._catalogues = {fold(word): it for it in game.catalogues.values() for word in (it.one, it.id)}
        self._kinds = {fold(kind): kind for kind in game.homes}
        self.rows: dict[str, Row] = {}
        self.notes: list[str] = []

    def tab(self, name: str, lines: list[Line]) -> bool:
        """Whether it has a header."""
        top = next((at for at, it in enumerate(islice(lines, ROWS_ABOVE_HEADER)) if _is_header(it)), None)
        if top is None or name.startswith("#"):
            self.notes += [f"the tab {name}"] if name else []
            return False
        headers = self._headers(lines[top])
        below = [
            {key: line[it.column] for key, it in headers.items() if it.column in line} for line in lines[top + 1 :]
        ]
        cards = list(self._cards([it for it in below if it], headers))
        usual = self._catalogues.get(fold(name)) or self._only or self._best_fit(headers, cards)
        for cells in cards:
            self._row(cells, headers, usual)
        return True

    def _headers(self, line: Line) -> dict[str, Cell]:
        known = [ID_HEADER, CATALOGUE_HEADER, *dict.fromkeys(key for it in self._spellings.values() for key in it)]
        found: dict[str, Cell] = {}
        meant: dict[str, Cell] = {}
        present = {fold(cell.text) for cell in line.values()}
        for cell in line.values():
            key = "" if cell.text.startswith("#") else fold(cell.text)
            column = next((it[key].header for it in self._spellings.values() if key in it), key)
            if key in known and meant.setdefault(column, cell) is not cell:
                message = f"This column and {meant[column].address} are both '{column}'. Keep one, or rename one."
                self._report.error(cell.span, "sheet-header", message)
            elif key in known:
                found[key] = cell
            elif len(self.notes) < _MOST_COMPARED and (guess := nearly(key, known)) and guess not in present:
                advice = f"If it holds notes, head it '# {cell.text}'."
                message = f"No field is called '{cell.text}'. Did you mean '{guess}'? {advice}"
                self._report.error(cell.span, "sheet-header", message, guess)
                found.setdefault(guess, cell)
            else:
                self.notes.append(cell.text)
        return found

    def _cards(self, lines: list[dict[str, Cell]], headers: dict[str, Cell]) -> Iterator[dict[str, Cell]]:
        for cells in lines:
            own = cells.get(ID_HEADER)
            is_heading = all(fold(it.text) == fold(headers[key].text) for key, it in cells.items())
            if is_heading or (own and own.text.startswith("#") and own.flaw != "error"):
                continue
            is_caption = own and len(cells) == 1 and len(headers) > 1 and self._is_caption(own.text)
            if is_caption or self._is_total(cells, is_last=cells is lines[-1] and len(lines) > 1):
                self.notes.append(f"row {next(iter(cells.values())).row}")
            elif own:
                yield cells
            else:
                message = "This row has no id. Give it one, or start the row with # in that column if it is a note."
                self._report.error(next(iter(cells.values())).span, "sheet-row", message)

    def _is_total(self, cells: dict[str, Cell], *, is_last: bool) -> bool:
        """Numbers with a word such as `Total`, or below all cards with no word at all."""
        own = cells.get(ID_HEADER)
        words = [it for it in cells.values() if not it.text.replace(",", "").replace(".", "").isdigit()]
        if own and (own not in words or own.text in self._game.homes):
            return False
        return all(fold(it.text) in _TOTALS for it in words) if words else is_last

    def _is_caption(self, text: str) -> bool:
        """Such as `Birds` above the birds, or a remark below the table."""
        return text not in self._game.homes and not (ID.fullmatch(text) and text == text.lower())

    def _best_fit(self, headers: dict[str, Cell], cards: list[dict[str, Cell]]) -> Catalogue | None:
        """For new cards, if one catalogue fits the columns better than all others."""
        homes = {self._game.homes.get(cells[ID_HEADER].text) for cells in cards}
        fits = {
            it: (sum(key in self._spellings[name] for key in headers), it in homes, it.has_home, it.holds_cards)
            for name, it in self._game.catalogues.items()
        }
        best = [it for it, fit in fits.items() if fit == max(fits.values())]
        return best[0] if len(best) == 1 else None

    def _row(self, cells: dict[str, Cell], headers: dict[str, Cell], usual: Catalogue | None) -> None:
        own, homes = cells[ID_HEADER], self._game.homes
        kind = own.text if own.text in homes or self._only else self._kinds.get(fold(own.text), own.text)
        catalogue = self._catalogue(cells, (None if self._only else homes.get(kind)) or usual)
        if catalogue is None or (self._only and catalogue is not self._only):
            return
        if own.flaw or not ID.fullmatch(kind):
            meant = fold(kind) if not own.flaw and ID.fullmatch(fold(kind)) else None
            message = f"'{kind}' cannot be an id. Use letters, digits and _, and start with a letter"
            self._report.error(own.span, "bad-id", f"{message}: {meant}" if meant else f"{message}.", meant)
            return
        if kind in self.rows:
            message = (
                f"'{kind}' is also in {self.rows[kind].cell.address}. A card has one row: keep one, or rename one."
            )
            self._report.error(own.span, "duplicate-key", message)
            return
        columns = self._spellings[catalogue.id]
        for key, cell in cells.items():
            if key not in (*columns, ID_HEADER, CATALOGUE_HEADER) and cell.text not in NOTHING:
                message = f"'{kind}' is one of the {catalogue.id}, which have no '{key}'. Leave this cell empty."
                self._report.error(cell.span, "unknown-key", message)
        given = {columns[key].header: (columns[key], cell) for key, cell in cells.items() if key in columns}
        # In the game's order, so that moving a column does not make other rules of it.
        given = {header: given[header] for header in self._orders[catalogue.id] if header in given}
        empty = [columns[key] for key in headers if key in columns and key not in cells]
        self.rows[kind] = Row(kind, own, catalogue, given, empty)

    def _catalogue(self, cells: dict[str, Cell], usual: Catalogue | None) -> Catalogue | None:
        catalogues = self._game.catalogues
        if named := cells.get(CATALOGUE_HEADER):
            if fold(named.text) not in self._catalogues:
                self._report.error(named.span, "unknown-name", *no_such("catalogue", named.text, catalogues))
            return self._catalogues.get(fold(named.text))
        if usual is None:
            advice = f"Add a column 'catalogue' that says which it belongs to: {listing(catalogues)}."
            message = f"This card is new. {advice}" if catalogues else "This game has no catalogue to put a card in."
            self._report.error(cells[ID_HEADER].span, "sheet-row", message)
        return usual


def _is_header(line: Line) -> bool:
    return any(cell.text.lower() == ID_HEADER for cell in line.values())
