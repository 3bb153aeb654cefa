"""Reads a file of rule tests, as far as that is possible without its game."""

from __future__ import annotations

from collections.abc import Mapping as MappingType
from pathlib import Path

from attrs import frozen

from zasady.authoring.ruletests.schema import FILE, FORMAT, FileEntry, TestEntry
from zasady.errors import Report, Span
from zasady.language.merge import file_beside
from zasady.language.read import Mapping, Node, Scalar, read_file
from zasady.language.schema.limits import FINDINGS
from zasady.language.schema.shapes import Place, Refused, whole_number


@frozen
class Wanted:
    """The game that a file names."""

    game: Scalar
    expansions: tuple[Scalar, ...]
    options: dict[str, tuple[Scalar, Scalar]]
    """Each with its key and its value."""


@frozen(eq=False)
class RuleTest:
    name: str
    span: Span
    entry: TestEntry
    rules: Wanted


def is_suite(root: Node | None) -> bool:
    """A game may have a catalogue called `tests`, but it has phases too."""
    return isinstance(root, Mapping) and "tests" in root.entries and not {"phases", "extends"} & set(root.entries)


def read_suite(path: Path, report: Report) -> list[RuleTest]:
    root = read_file(path, report)
    return tests_in(root, report) if root else []


def tests_in(root: Node, report: Report) -> list[RuleTest]:
    """Those whose outline is right."""
    version = root.get("format") if isinstance(root, Mapping) else None
    if isinstance(version, Scalar) and whole_number(version.text) not in (None, FORMAT):
        report.error(
            version.span, "unknown-format", f"This Zasady reads format {FORMAT}, and the file says '{version.text}'."
        )
        return []
    start = next((it.key.span for it in root.entries.values()), root.span) if isinstance(root, Mapping) else root.span
    file: FileEntry | None = None
    with report.at_most(FINDINGS):
        try:
            file = FILE.convert(root, Place(report, "a file of rule tests", start, FILE))
        except Refused:
            return []
    if file is None or file.broken or file.game is None:
        return []
    if not file.tests:
        report.error(start, "missing-value", "This file has no tests.")
    tests = []
    for name, item in file.tests.items():
        entry: TestEntry | None = item.value
        if entry and not entry.broken:
            options = {name: (it.key, it.value) for name, it in (file.set | entry.set).items() if it.value}
            tests.append(RuleTest(name, item.key.span, entry, Wanted(file.game, (*file.with_, *entry.with_), options)))
    return tests


def locate(name: Scalar, noun: str, ids: list[str], report: Report, texts: MappingType[str, str] | None) -> str | None:
    """A bundled id, or the path of a rule file in the tests' own folder."""
    if name.text in ids:
        return name.text
    path = file_beside(name, noun, ids, report, texts)
    return str(path) if path else None
