"""A game's cards as a sheet, from which `--with` reads the same cards back."""

from __future__ import annotations

import csv
import io
import re

from attrs import frozen

from zasady.errors import UsageError
from zasady.language.merge.sheets.cells import written
from zasady.language.merge.sheets.columns import columns_of
from zasady.language.merge.sheets.outline import Outline
from zasady.language.merge.sheets.printed import Printed
from zasady.language.merge.sheets.rows import CATALOGUE_HEADER, ID_HEADER
from zasady.language.read.csv_cells import defused
from zasady.loading.loaded import Loaded

_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,13}")
_WIDEST = 45
_LONGEST_CELL = 32_767


@frozen
class CardSheet:
    headers: list[str]
    rows: list[list[str]]
    numeric: set[str]
    """The columns that hold numbers."""


def sheet_of(loaded: Loaded) -> CardSheet:
    game = Outline(loaded.merged)
    printed, every = Printed(game), list(game.catalogues.values())
    catalogues = sorted([it for it in every if it.holds_cards] or every, key=lambda it: -len(it.kinds))
    cards: list[dict[str, str]] = []
    ranks, numeric = {ID_HEADER: -2, CATALOGUE_HEADER: -1}, set()
    wanted = {ID_HEADER, "name", *[CATALOGUE_HEADER] * (len(catalogues) > 1)}
    for catalogue in catalogues:
        columns = columns_of(catalogue)
        ranks |= {header: it.rank for header, it in columns.items() if header not in ranks}
        numeric |= {header for header, it in columns.items() if it.form == "number"}
        wanted |= {*catalogue.fields, *["copies"] * catalogue.has_home}
        for kind, entry in catalogue.kinds.items():
            cells = {header: written(it.value_in(entry.value), it) for header, it in columns.items()}
            cells |= printed.cells_of(kind, catalogue)
            wanted |= {header for header, text in cells.items() if text}
            cards.append({**cells, ID_HEADER: kind, CATALOGUE_HEADER: catalogue.id})
    headers = [it for it in sorted(ranks, key=ranks.__getitem__) if it in wanted]
    return CardSheet(headers, [[card.get(it, "") for it in headers] for card in cards], numeric)


def as_csv(sheet: CardSheet, *, semicolons: bool = False) -> bytes:
    """Excel wants semicolons where the decimal mark is a comma, and takes a file for UTF-8 by its first bytes."""
    text = io.StringIO()
    csv.writer(text, delimiter=";" if semicolons else ",").writerows(
        map(defused, row) for row in (sheet.headers, *sheet.rows)
    )
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(sheet: CardSheet) -> bytes:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        tab = book.add_worksheet("Cards")
        # In a column formatted as text, what is typed later is not turned into a date or a formula either.
        text = book.add_format({"num_format": "@", "valign": "top", "text_wrap": True})
        number, bold = book.add_format({"valign": "top"}), book.add_format({"bold": True, "bottom": 1})
        for column, header in enumerate(sheet.headers):
            cells, is_numeric = [row[column] for row in sheet.rows], header in sheet.numeric
            width = max(len(line) for cell in (header, *cells) for line in cell.split("\n"))
            tab.set_column(column, column, min(width + 3, _WIDEST), number if is_numeric else text)
            tab.write_string(0, column, header, bold)
            for row, cell in enumerate(cells, 1):
                if len(cell) > _LONGEST_CELL:
                    raise UsageError(f"A cell under '{header}' is too long for XLSX. Write the sheet as .csv.")
                if is_numeric and _NUMBER.fullmatch(cell):
                    tab.write_number(row, column, int(cell), number)
                elif cell.startswith("<r>"):
                    # The library would take this for its own markup.
                    tab.write_rich_string(row, column, cell[:1], cell[1:2], cell[2:], text)
                elif cell:
                    tab.write_string(row, column, cell, text)
        tab.freeze_panes(1, 1)
        tab.autofilter(0, 0, len(sheet.rows), len(sheet.headers) - 1)
    return file.getvalue()
