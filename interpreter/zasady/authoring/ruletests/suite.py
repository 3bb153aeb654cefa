"""The keys of a file of rule tests, and their reading as far as that is possible without the game."""

from __future__ import annotations

from collections.abc import Mapping as MappingType
from pathlib import Path

from attrs import Factory, frozen

from zasady.errors import Report, Span
from zasady.language.merge import file_beside
from zasady.language.read import Mapping, Node, Scalar, read_file
from zasady.language.schema.limits import FINDINGS
from zasady.language.schema.shapes import (
    INTEGER,
    TEXT,
    Code,
    Item,
    Later,
    ListOf,
    Place,
    Record,
    Refused,
    Section,
    Table,
    key,
    whole_number,
)
from zasady.positions.reading.keys import TABLE_KEYS

FORMAT = 1

_EXPANSIONS = ListOf(Code("an expansion's id, or the name of its file in this folder"))
_OPTIONS = Table("option", Code("the option's value"))

CHECK_KEYS = {
    "check": "Conditions in the language of the rules, each of which must hold.",
    "scores": "Every player's score in seat order, or some under p1, p2...",
    "over": "Whether the game has ended.",
    "decides": "The player who is asked now.",
    "legal": "Moves that must be legal now.",
    "illegal": "Moves that must not be legal now.",
    "moves": "All the legal moves, in any order.",
    **TABLE_KEYS,
    "phase": "The innermost phase that is running.",
    "winners": "Who has won: players, or a team; [] for nobody.",
}


@frozen(kw_only=True)
class TestEntry(Section):
    about: str | None = key(TEXT, "A note for readers, such as the rule that this pins.")
    with_: tuple[Scalar, ...] = key(_EXPANSIONS, "More expansions, for this test alone.", ())
    set: dict[str, Item] = key(_OPTIONS, "Options for this test alone.", Factory(dict))
    given: Node | None = key(Later(), "The position to start from. Without one, the game is set up as usual.")
    players: int | None = key(INTEGER, "With no 'given': how many play.")
    seed: int = key(INTEGER, "Decides all luck that the position leaves open (default: 0).", 0)
    when: Node | None = key(Later(), "The moves to make, by their keys. An item 'then: ...' checks between two.")
    then: Node | None = key(Later(), "What must hold after the moves.", required=True)


@frozen(kw_only=True)
class FileEntry(Section):
    format: int = key(INTEGER, f"The version of the notation: {FORMAT}.", required=True)
    game: Scalar | None = key(
        Code("a bundled game's id, or the name of a game or expansion file in this folder"),
        "A bundled game's id, or the name of a game or expansion file in this folder.",
        required=True,
    )
    about: str | None = key(TEXT, "A note for readers.")
    with_: tuple[Scalar, ...] = key(_EXPANSIONS, "Expansions for all these tests.", ())
    set: dict[str, Item] = key(_OPTIONS, "Options for all these tests.", Factory(dict))
    tests: dict[str, Item] = key(
        Table("test", Record(TestEntry), ids=False), "The tests, each under its name.", Factory(dict), required=True
    )


FILE = Record(FileEntry)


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
