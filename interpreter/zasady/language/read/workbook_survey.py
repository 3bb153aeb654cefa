"""What the library that reads workbooks does not tell: how far a tab reaches, its failed formulas, its merged cells.

The library lays out each tab whole, so one far cell in a tiny file could use up all memory. This looks first.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from attrs import Factory, define

from zasady.language.read.limits import MAX_AREA, MAX_FILE_BYTES
from zasady.language.read.sheet import TOO_MUCH_TEXT, Grid, Unreadable, letters, position


@define
class Survey:
    rows: int = 0
    columns: int = 0
    characters: int = 0
    """Counting each use of a text that the file holds only once."""
    flaws: Grid = Factory(dict)
    merged: list[tuple[int, int, int]] = Factory(list)
    """The first row, the last row and the column of each cell that is merged downwards."""

    def reach(self, row: int, column: int) -> None:
        self.rows, self.columns = max(self.rows, row), max(self.columns, column)
        if self.rows * self.columns > MAX_AREA:
            raise Unreadable(
                f"A tab reaches out to {letters(self.columns)}{self.rows}, and so spans more than {MAX_AREA:,} cells, "
                "which is the limit. Delete what stands far from the cards.",
                "too-many-values",
            )


def survey(parts: dict[str, bytes]) -> dict[str, Survey]:
    """Each tab by its name."""
    found: dict[str, Survey] = {}
    area = characters = 0
    for name, tab in _ods_tabs(parts["content.xml"]) if "content.xml" in parts else _xlsx_tabs(parts):
        if found.setdefault(name, tab) is not tab:
            raise ValueError(name)
        area += tab.rows * tab.columns
        if area > MAX_AREA:
            raise Unreadable(f"The tabs span more than {MAX_AREA:,} cells, which is the limit.", "too-many-values")
        characters += tab.characters
        if characters > MAX_FILE_BYTES:
            raise Unreadable(TOO_MUCH_TEXT, "file-too-large")
    return found


def _bare(name: str) -> str:
    return name.rpartition("}")[2].replace("-", "_")


def _attributes(element: Element) -> dict[str, str]:
    return {_bare(name): value for name, value in element.attrib.items()}


def _all(element: Element, *tags: str) -> Iterator[Element]:
    return (it for it in element.iter() if _bare(it.tag) in tags)


def _xlsx_tabs(parts: dict[str, bytes]) -> Iterator[tuple[str, Survey]]:
    targets = {it.get("Id"): it.get("Target", "") for it in fromstring(parts["xl/_rels/workbook.xml.rels"])}
    shared = [it for name, part in parts.items() if name.lower() == "xl/sharedstrings.xml" for it in fromstring(part)]
    lengths = [sum(map(len, it.itertext())) for it in shared]
    for tab in map(_attributes, _all(fromstring(parts["xl/workbook.xml"]), "sheet")):
        # Taken out as it is read, so that many tabs cannot all name one large part.
        yield tab["name"], _xlsx_tab(fromstring(parts.pop(posixpath.join("/xl", targets.pop(tab["id"]))[1:])), lengths)


def _xlsx_tab(root: Element, lengths: list[int]) -> Survey:
    found, row, column = Survey(), 0, 0
    for element in _all(root, "row", "c", "mergeCell"):
        tag, address = _bare(element.tag), element.get("r")
        if tag == "row":
            row, column = int(address or row + 1), 0
        elif tag == "mergeCell":
            corners = [position(it) for it in element.attrib["ref"].split(":")]
            found.merged.append((corners[0][0], corners[-1][0], corners[0][1]))
        else:
            row, column = position(address) if address else (row, column + 1)
            if inside := {_bare(it.tag): it.text or "" for it in element}:
                found.reach(row, column)
            if element.get("t") == "s" and inside.get("v"):
                found.characters += lengths[int(inside["v"])]
            elif element.get("t") == "e":
                found.flaws[row, column] = inside.get("v") or "#N/A", "error"
            elif "f" in inside and not inside.get("v") and element.get("t") not in ("str", "inlineStr"):
                found.flaws[row, column] = f"={inside['f']}", "uncomputed"
    return found


def _ods_tabs(content: bytes) -> Iterator[tuple[str, Survey]]:
    root = fromstring(content)
    for table in _all(root, "table"):
        yield _attributes(table)["name"], _ods_tab(table)


def _ods_tab(table: Element) -> Survey:
    found, row = Survey(), 1
    _refuse_inside(table, "table")
    for line in _all(table, "table_row"):
        _refuse_inside(line, "table_row")
        height, column = _count(_attributes(line), "number_rows_repeated"), 1
        for cell in line:
            said, text = _attributes(cell), "".join(cell.itertext())
            width = _count(said, "number_columns_repeated")
            if len(cell) or any("value" in name or name == "formula" for name in said):
                found.reach(row + height - 1, column + width - 1)
                spaces = sum(_count(_attributes(it), "c") for it in _all(cell, "s"))
                found.characters += height * width * (len(text) + spaces + len(said.get("string_value", "")))
            if "formula" in said and ("error" in said.values() or not (text or len(cell) or "value_type" in said)):
                flaw = (text, "error") if text else (said["formula"].removeprefix("of:"), "uncomputed")
                found.flaws |= {(row + down, column + along): flaw for down in range(height) for along in range(width)}
            if "number_rows_spanned" in said:
                found.merged.append((row, row + _count(said, "number_rows_spanned") - 1, column))
            column += width
        row += height
    return found


def _refuse_inside(element: Element, tag: str) -> None:
    if any(it is not element for it in _all(element, tag)):
        raise ValueError(tag)


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
