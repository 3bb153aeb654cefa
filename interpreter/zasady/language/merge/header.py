"""A rule file, and the keys at the top of an expansion."""

from __future__ import annotations

import re
from collections.abc import Iterable

from attrs import field, frozen

from zasady.errors import Report, Source, Span, nearest
from zasady.language.merge.shapes import SECTIONS, ids_in, is_empty
from zasady.language.read.limits import MAX_FINDINGS
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar
from zasady.language.read.sheet import Sheet, is_sheet
from zasady.language.schema.game import FORMAT, OPERATIONS

MAX_EXPANSIONS = 50
"""In one game; it also bounds the ids under `requires`, `excludes` and `with`."""
SUFFIXES = (".yaml", ".yml")

EXPANSION_KEYS = (
    ("format", "The version of the file format: 1."),
    ("expansion", "This expansion's id."),
    ("extends", "The game: a bundled id, or a rule file in this file's folder."),
    ("name", "The name that players see, in one language or several."),
    ("about", "What the expansion is."),
    ("requires", "Expansions that this one builds on. They are brought in and applied first."),
    ("excludes", "Expansions that cannot be played together with this one."),
    ("add", "What is new. It must not exist yet."),
    ("patch", "Fields to change in what exists. All that is not mentioned stays."),
    ("replace", "Entries to write anew. Nothing of the old entry stays."),
    ("remove", "What to take out. It must exist."),
    ("before", "Steps to put before those of an effect that exists."),
    ("after", "Steps to put after those of an effect that exists."),
    ("with", "Changes that apply only beside other expansions, under their ids."),
)

_REQUIRED = {"format": str(FORMAT), "expansion": "my_cards", "extends": "GAME"}
_HOLDING_KEYS = (*OPERATIONS, "with", "name", "about")
_ID = re.compile(r"\w[\w-]*")
_ID_SEPARATOR = re.compile(r",| and ")


@frozen
class SheetNews:
    """What a sheet that is an expansion did to the game."""

    added: tuple[str, ...]
    changed: tuple[str, ...]
    notes: tuple[str, ...]
    """Columns, rows and tabs that were passed over."""


@frozen
class RuleFile:
    id: str
    bundled: bool
    source: Source
    root: Mapping
    asked_for: bool = True
    """False if it is here only because another file extends or requires it."""
    on_disk: bool = True
    """False for a text that a record carries, whose name leads nowhere."""
    sheets: dict[str, Sheet] = field(factory=dict, eq=False)
    """Those that it takes catalogues from, by the names that it gives."""
    news: SheetNews | None = None

    @property
    def is_sheet(self) -> bool:
        return isinstance(self.source, Sheet)

    @property
    def sources(self) -> list[Source]:
        return [self.source, *self.sheets.values()]

    @property
    def additions(self) -> Mapping:
        """Where its own tables stand."""
        node = self.root.get("add") if self.is_expansion else self.root
        return node if isinstance(node, Mapping) else Mapping({}, self.root.span)

    @property
    def sheet_names(self) -> dict[str, Scalar]:
        """For each catalogue that has a sheet's name in place of its table."""
        tables = {key: entry.value for key, entry in self.additions.entries.items() if key not in SECTIONS}
        return {key: it for key, it in tables.items() if isinstance(it, Scalar) and is_sheet(it.text)}

    @property
    def name(self) -> str:
        """The file's name without its folder."""
        return self.source.name

    @property
    def is_expansion(self) -> bool:
        keys = self.root.entries
        if "game" in keys and "phases" in keys:
            return False
        return self.is_sheet or any(key in keys for key in ("expansion", "extends", *OPERATIONS))


@frozen
class Part:
    """Operations that apply together, when the expansions in `beside` are in play."""

    beside: tuple[Scalar, ...]
    operations: dict[str, Node]


@frozen
class Header:
    file: RuleFile
    id: Scalar
    extends: Scalar
    requires: tuple[Scalar, ...]
    excludes: tuple[Scalar, ...]
    parts: tuple[Part, ...]


def stem(name: str) -> str:
    return name.rpartition(".")[0] if name.lower().endswith(SUFFIXES) else name


def named(files: Iterable[RuleFile], name: str) -> RuleFile | None:
    """The file that one rule file means by `name`: an id, or a file's name."""
    files = list(files)
    by_id = [file for file in files if file.id == name]
    by_name = [file for file in files if stem(file.name) == stem(name)]
    return next(iter(by_id + by_name), None)


def _start_of(node: Mapping) -> Span:
    """A short place for a finding about a whole mapping."""
    return next((entry.key.span for entry in node.entries.values()), node.span)


def read_header(file: RuleFile, report: Report) -> Header | None:
    """None if the header has a mistake."""
    found = Report()
    header = _HeaderReader(file, found).read()
    report.extend(found.findings)
    return None if found.failed else header


@frozen
class _HeaderReader:
    file: RuleFile
    report: Report

    def read(self) -> Header | None:
        root = self.file.root
        self.check_keys(root, [key for key, _ in EXPANSION_KEYS])
        version, own_id, extends = (self.required(key) for key in _REQUIRED)
        if version and version.text != str(FORMAT):
            message = f"This Zasady reads format {FORMAT}, and the file says '{version.text}'."
            self.report.error(version.span, "unknown-format", message)
        if own_id and not _ID.fullmatch(own_id.text):
            message = "An expansion's id is one word of letters, digits and _, such as my_cards."
            self.report.error(own_id.span, "bad-id", message)
        for key in ("name", "about"):
            self.check_wording(key)
        parts = (Part((), _operations(root)), *self.parts_beside())
        requires, excludes = self.ids("requires"), self.ids("excludes")
        return Header(self.file, own_id, extends, requires, excludes, parts) if own_id and extends else None

    def check_keys(self, node: Mapping, known: list[str]) -> None:
        strays = [(key, entry) for key, entry in node.entries.items() if key not in known]
        for key, entry in strays[:MAX_FINDINGS]:
            is_table = isinstance(entry.value, Mapping) and not nearest(key, _HOLDING_KEYS)
            if key == "game" and "extends" in known:
                message = "An expansion names its game with 'extends:'; only a game's own file has 'game:'."
                self.report.error(entry.key.span, "misplaced-key", message, "extends")
            elif key in dict(EXPANSION_KEYS):
                self.report.error(entry.key.span, "misplaced-key", f"'{key}:' belongs at the top of the file.")
            elif key in SECTIONS or is_table:
                message = f"'{key}:' cannot stand here. Put it under 'add:' if it is new, or 'patch:' to change it."
                self.report.error(entry.key.span, "misplaced-key", message)
            else:
                self.report.unknown(entry.key.span, "unknown-key", "key", key, known)

    def required(self, key: str) -> Scalar | None:
        root = self.file.root
        entry = root.entries.get(key)
        example = f"'{key}: {_REQUIRED[key]}'"
        if entry is None:
            if not any(finding.fix == key for finding in self.report.findings):
                self.report.error(_start_of(root), "missing-key", f"An expansion needs a line such as {example}.")
        elif isinstance(entry.value, Scalar) and entry.value.text:
            return entry.value
        else:
            self.report.error(entry.key.span, "wrong-value", f"'{key}' takes a single value, as in {example}.")
        return None

    def check_wording(self, key: str) -> None:
        node = self.file.root.get(key)
        for text in [entry.value for entry in node.entries.values()] if isinstance(node, Mapping) else [node]:
            if text is not None and not isinstance(text, Scalar):
                message = f"'{key}' takes a text, or one for each language, as in {{en: ..., pl: ...}}."
                self.report.error(text.span, "wrong-value", message)

    def ids(self, key: str) -> tuple[Scalar, ...]:
        node = self.file.root.get(key)
        ids = ids_in(node) if node else []
        if node and ids is None:
            self.report.error(node.span, "wrong-value", f"'{key}' takes a list of expansions, as in [one, another].")
        return tuple(ids) if ids and self.few_enough(key, len(ids)) else ()

    def few_enough(self, key: str, count: int) -> bool:
        if count > MAX_EXPANSIONS:
            message = f"'{key}' may name at most {MAX_EXPANSIONS} expansions."
            self.report.error(self.file.root.entries[key].key.span, "too-many-expansions", message)
        return count <= MAX_EXPANSIONS

    def parts_beside(self) -> list[Part]:
        node = self.file.root.get("with")
        if node is None or is_empty(node):
            return []
        if not isinstance(node, Mapping):
            message = "'with' takes an expansion's id, and under it the changes. To depend on one, write 'requires:'."
            self.report.error(node.span, "wrong-value", message)
            return []
        if not self.few_enough("with", sum(len(_ID_SEPARATOR.split(key)) for key in node.entries)):
            return []
        return [part for entry in node.entries.values() if (part := self.part_beside(entry))]

    def part_beside(self, entry: Entry) -> Part | None:
        key, node = entry.key, entry.value
        if key.text in OPERATIONS:
            message = f"Under 'with:' comes the other expansion's id, and '{key.text}:' goes under that."
            self.report.error(key.span, "misplaced-key", message)
        elif isinstance(node, Mapping):
            self.check_keys(node, list(OPERATIONS))
            beside = tuple(Scalar(name.strip(), key.span) for name in _ID_SEPARATOR.split(key.text))
            return Part(beside, _operations(node))
        elif not is_empty(node):
            self.report.error(
                node.span, "wrong-value", f"Under '{key.text}:' go add, patch, replace, remove, before or after."
            )
        return None


def _operations(node: Mapping) -> dict[str, Node]:
    return {key: entry.value for key, entry in node.entries.items() if key in OPERATIONS}
