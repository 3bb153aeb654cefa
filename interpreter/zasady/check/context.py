"""What the checker has learnt about a game so far."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from attrs import define, field

from zasady.errors import Report, Span
from zasady.model import code
from zasady.model.rules import Board, Catalogue, Counter, Field, Kind, Option, Phase, Words, Zone
from zasady.model.types import Type
from zasady.parse import RESERVED
from zasady.read.nodes import Scalar
from zasady.schema import Draft
from zasady.schema.shapes import Refused

ALWAYS_MEANS = frozenset(["you", "it", "this", "none", "true", "false", "empty"])


class Abort(Exception):
    """The mistake is reported; give up on this statement or entry, and go on with the next."""


@define(eq=False)
class Definition:
    """Something that the game names. `target` is None if its entry has a mistake, so that its uses stay silent."""

    category: str
    id: str
    span: Span
    target: Any = None
    about: Words | None = None
    signature: str = ""


@define
class Context:
    draft: Draft
    report: Report
    names: dict[str, Definition] = field(factory=dict)
    """Everything that a formula can name."""
    verbs: dict[str, Definition] = field(factory=dict)
    events: dict[str, Definition] = field(factory=dict)
    phases: dict[str, Definition] = field(factory=dict)
    references: list[tuple[Span, Definition]] = field(factory=list)
    labels: dict[str, Span] = field(factory=dict)
    """The labels of moves, each with a place that uses it."""

    types: dict[str, Type] = field(factory=dict)
    options: dict[str, Option] = field(factory=dict)
    catalogues: dict[str, Catalogue] = field(factory=dict)
    kind_ids: dict[str, int] = field(factory=dict)
    kind_ranges: dict[str, range] = field(factory=dict)
    kinds: list[Kind] = field(factory=list)
    kind_sorts: list[int] = field(factory=list)
    """For each kind: itself and the kinds that count as it, one bit each."""
    fields: dict[str, Field] = field(factory=dict)
    dispatches: dict[str, code.Dispatch] = field(factory=dict)
    own_code: dict[str, code.Dispatch] = field(factory=dict)
    """The same without the kinds that take a field's default."""
    outline: dict[str, Phase] = field(factory=dict)
    zones: dict[str, Zone] = field(factory=dict)
    counters: list[Counter] = field(factory=list)
    board: Board = field(factory=Board)

    routines: list[code.Routine] = field(factory=list)
    accepts: dict[Zone, code.Routine] = field(factory=dict)
    score: code.Routine | None = None
    blind: set[code.Expr] = field(factory=set)
    """Mentions of zones that do not read their order."""
    eliminates: bool = False
    extra_turns: bool = False

    def fail(self, span: Span, code: str, message: str, fix: str | None = None) -> Abort:
        self.report.error(span, code, message, fix)
        return Abort()

    def unknown(self, span: Span, what: str, name: str, known: Any) -> Abort:
        self.report.unknown(span, "unknown-name", what, name, known)
        return Abort()

    @contextmanager
    def recovering(self) -> Iterator[None]:
        try:
            yield
        except (Abort, Refused):
            assert self.report.failed, "gave up without a finding"

    def define(self, category: str, key: Scalar, about: Words | None = None, name: str | None = None) -> Definition:
        name = name or key.text
        definition = Definition(category, name, key.span, about=about, signature=key.text)
        if name in RESERVED or name in ALWAYS_MEANS:
            message = f"'{name}' is a word of the language, so it cannot name a {category}. Try '{name}_{category}'."
            self.report.error(key.span, "reserved-word", message)
        elif name in self.names:
            other = self.names[name]
            message = f"'{name}' is already the id of the {other.category} at {other.span}. Rename one of them."
            self.report.error(key.span, "duplicate-name", message)
        else:
            self.names[name] = definition
        return definition

    def offer(self, category: str, name: str, span: Span, target: Any) -> None:
        """Define a name that the author did not choose, unless they use it for something else."""
        self.names.setdefault(name, Definition(category, name, span, target, signature=name))

    def use(self, span: Span, definition: Definition) -> Any:
        self.references.append((span, definition))
        if definition.target is None:
            raise Abort
        return definition.target

    def find(self, category: str, name: str, span: Span) -> Any:
        """The target of a name that must be of this category."""
        table = {"event": self.events, "phase": self.phases, "verb": self.verbs}.get(category, self.names)
        definition = table.get(name)
        if definition is None or definition.category != category:
            raise self.unknown(span, category, name, [key for key, it in table.items() if it.category == category])
        return self.use(span, definition)

    def routine(self, title: str, span: Span, parameters: tuple[code.Local, ...], *, pure: bool) -> code.Routine:
        routine = code.Routine(title, span, parameters, pure)
        self.routines.append(routine)
        return routine
