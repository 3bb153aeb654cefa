"""From a file or its text to nodes."""

from __future__ import annotations

import os
import stat
from pathlib import Path

from zasady.errors import Report, Source, Span, UsageError, printable
from zasady.language.read.characters import decode, report_too_large, report_unseen, tidy
from zasady.language.read.csv_cells import csv_grid
from zasady.language.read.events import Unparsable
from zasady.language.read.json_text import build_json, json_mistake
from zasady.language.read.limits import MAX_FILE_BYTES, MAX_WORKBOOK_BYTES
from zasady.language.read.nodes import Node, Scalar
from zasady.language.read.sheet import Sheet, Unreadable, as_text, from_text
from zasady.language.read.syntax_errors import syntax_findings
from zasady.language.read.tree import StopReading, Tree
from zasady.language.read.yaml_text import build_yaml


def read_file(path: Path, report: Report, shown_as: str | None = None) -> Node | None:
    """Read a YAML or JSON file. Raises `UsageError` if it cannot be opened; see `read_text` for the rest."""
    name = shown_as or str(path)
    text = decode(_bytes_of(path, name), name, report)
    return None if text is None else read_text(text, name, report)


def read_text(text: str, path: str, report: Report) -> Node | None:
    """Read YAML or JSON. None means that an error was reported, but nodes do not mean that none was."""
    if len(text) > MAX_FILE_BYTES:
        report_too_large(path, report)
        return None
    source = Source(path, tidy(text))
    if report_unseen(source, report):
        return None
    tree = Tree(source, Report())
    slips = []
    try:
        _build(tree)
    except StopReading:
        tree.trusted = False
    except Unparsable:
        tree.trusted = False
        slips = syntax_findings(source)
    # From the line of the first slip on, the parser was reading something that nobody wrote.
    sound = source.text.rfind("\n", 0, slips[0].span.start) if slips else 0
    report.extend([*(found for found in tree.report.findings if not slips or found.span.end <= sound), *slips])
    root = tree.root
    if tree.trusted and (root is None or (isinstance(root, Scalar) and root.missing)):
        report.error(Span(source, 0, 0), "empty-file", "The file is empty, or has only comments.")
        return None
    return root


def read_sheet(path: str, report: Report, kept: str | None = None) -> Sheet | None:
    """Read a CSV, XLSX or ODS file, or else the text that was `kept` of it. None after an error."""
    try:
        text = _cells_of(path, report) if kept is None else kept
        return None if text is None else from_text(text, path, report)
    except Unreadable as error:
        report.error(Span(Source(path, ""), 0, 0), error.code, str(error))
        return None


def _cells_of(path: str, report: Report) -> str | None:
    data = _bytes_of(Path(path), path, MAX_WORKBOOK_BYTES)
    if len(data) > MAX_WORKBOOK_BYTES:
        raise Unreadable(f"The file is larger than the limit of {MAX_WORKBOOK_BYTES:,} bytes.", "file-too-large")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("This workbook has a password, or is in the old XLS format. Save it as XLSX, with none.")
    if data.startswith(b"PK\x03\x04"):
        from zasady.language.read.workbook import workbook_tabs

        return as_text(workbook_tabs(data))
    text = decode(data, path, report)
    return None if text is None else as_text([("", csv_grid(text))])


def _build(tree: Tree) -> None:
    text = tree.source.text
    named_json = tree.source.path.lower().endswith(".json")
    if text.lstrip().startswith(("{", "[")) or (named_json and text.strip()):
        mistake = json_mistake(text)
        if mistake is None:
            build_json(tree)
            return
        if named_json:
            at, advice = mistake
            tree.refuse(Span(tree.source, at, min(at + 1, len(text))), "json-syntax", advice)
            return
    build_yaml(tree)


def _bytes_of(path: Path, name: str, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        mode = path.stat().st_mode
        if stat.S_ISREG(mode):
            with path.open("rb") as file:
                return file.read(most + 1)
        reason = "it is a folder" if stat.S_ISDIR(mode) else "it is a pipe or a device, not an ordinary file"
    except (FileNotFoundError, NotADirectoryError):
        reason = "there is no such file"
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
    except ValueError:
        reason = "no file can have that name"
    raise UsageError(printable(f"Cannot read {name}: {reason}.").replace("\n", "\\n"))
