"""The cells of an XLSX or ODS workbook. Formulas are never run: a cell gives the result that was saved with it."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Sequence
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from zasady.language.read.limits import MAX_CELLS, MAX_TAGS, MAX_UNPACKED_BYTES
from zasady.language.read.sheet import TOO_MANY_CELLS, Grid, Unreadable
from zasady.language.read.workbook_survey import Survey, survey

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, EOFError, LookupError, ValueError, RuntimeError)
_FILLED = (b"</v>", b"</is>", b"office:value-type=")


def workbook_tabs(data: bytes) -> list[tuple[str, Grid]]:
    """Those that are not hidden."""
    try:
        parts = _unpacked(data)
        surveys = survey(dict(parts))
        book = CalamineWorkbook.from_filelike(_packed(parts))
        tabs, room = [], MAX_CELLS
        for tab in book.sheets_metadata:
            if tab.visible == SheetVisibleEnum.Visible and tab.typ == SheetTypeEnum.WorkSheet:
                rows = book.get_sheet_by_name(tab.name).to_python(skip_empty_area=False)
                tabs.append((tab.name, _grid(rows, surveys[tab.name], room)))
                room -= len(tabs[-1][1])
    except _DAMAGE:
        raise Unreadable("This is not an XLSX or ODS workbook, or it is damaged. Open it and save it again.") from None
    return tabs


def _unpacked(data: bytes) -> dict[str, bytes]:
    """Without pictures and the like."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        wanted = [it for it in archive.infolist() if it.filename.endswith((".xml", ".rels", "mimetype"))]
        if sum(it.file_size + 1000 for it in wanted) > MAX_UNPACKED_BYTES:
            message = f"Unpacked, the workbook is larger than the limit of {MAX_UNPACKED_BYTES:,} bytes."
            raise Unreadable(f"{message} Copy the cards to a new one.", "file-too-large")
        if any(it.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for it in wanted):
            raise zipfile.BadZipFile
        # With a size given, no more is unpacked than the archive has declared.
        parts = {it.filename: archive.open(it).read(it.file_size) for it in wanted}
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise Unreadable("The workbook has a password. Save it without one.")
    if sum(part.count(mark) for part in parts.values() for mark in _FILLED) > MAX_CELLS:
        raise Unreadable(TOO_MANY_CELLS, "too-many-values")
    if sum(part.count(b"<") for part in parts.values()) > MAX_TAGS:
        message = f"The workbook has more than {MAX_TAGS:,} XML tags, which is the limit; formatted empty cells count."
        raise Unreadable(f"{message} Copy the cards to a new one.", "too-many-values")
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts.values()):
        raise ParseError
    if "content.xml" in parts and any(name.lower().startswith("xl") for name in parts):
        raise ParseError
    return parts


def _packed(parts: dict[str, bytes]) -> io.BytesIO:
    """So that the library sees just what was measured."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    file.seek(0)
    return file


def _grid(rows: Sequence[Sequence[object]], found: Survey, room: int) -> Grid:
    grid = Grid()
    for row, values in enumerate(rows, 1):
        grid |= {(row, column): _cell(value) for column, value in enumerate(values, 1) if value != ""}
        if len(grid) + len(found.flaws) > room:
            raise Unreadable(TOO_MANY_CELLS, "too-many-values")
    grid |= found.flaws
    for first, last, column in found.merged:
        below = range(first + 1, min(last, len(rows)) + 1) if (first, column) in grid else ()
        room -= len(below)
        if room < 0:
            raise Unreadable(TOO_MANY_CELLS, "too-many-values")
        grid |= {(row, column): grid[first, column] for row in below}
    return grid


def _cell(value: object) -> tuple[str, str]:
    if isinstance(value, bool):
        return str(value).lower(), ""
    if isinstance(value, int | float):
        # As many digits as a spreadsheet shows, so that 0.1 * 30 is 3.
        return f"{value + 0:.15g}", ""
    return str(value), "" if isinstance(value, str) else "date"
