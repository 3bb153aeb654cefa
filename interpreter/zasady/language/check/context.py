"""What the checker has learnt about a game so far."""

from __future__ import annotations

import re
from collections import Counter as Tally
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from attrs import define, field, frozen

from zasady.errors import Finding, Report, Span, no_such
from zasady.language.parse import RESERVED
from zasady.language.read.nodes import Scalar
from zasady.language.schema import Draft
from zasady.language.schema.limits import CHAIN
from zasady.language.schema.shapes import Refused
from zasady.model import code
from zasady.model.lattice import Lattice
from zasady.model.rules import Board, Catalogue, Counter, Design, Field, Kind, Option, Phase, Words, Zone
from zasady.model.types import Type

if TYPE_CHECKING:
    from zasady.language.check.scope import Scope

ALWAYS_MEANS = frozenset(["you", "it", "this", "none", "true", "false", "empty"])
_EXPLAINED = 2


class Abort(Exception):
    """The mistake is reported; give up on this statement or entry, and go on with the next."""


class TooLarge(Exception):
    """A limit is passed and reported; give up on the whole game."""


@frozen
class Miss:
    """A use of an unknown name."""

    span: Span
    code: str
    message: str
    guess: str | None


@frozen(eq=False)
class Grants:
    """The abilities that last equally long, and the counters that list who has been granted them."""

    kinds: frozenset[int]
    of_players: Counter
    of_things: Counter | None


@frozen
class Held:
    """An ability of a kind of things, with the list in which it works."""

    kind: int
    live: code.Routine
    target: code.Routine
    test: code.Routine
    body: code.Routine
    has_own_place: bool
    """Its key says `while in`."""


@frozen
class Replacement:
    title: str
    span: Span
    condition: str
    passes_on: bool
    """Its steps use the verb that it replaces."""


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
    verbs_by_start: dict[str, list[Definition]] = field(factory=dict)
    events: dict[str, Definition] = field(factory=dict)
    phases: dict[str, Definition] = field(factory=dict)
    references: list[tuple[Span, Definition]] = field(factory=list)
    scopes: dict[Span, Scope] = field(factory=dict)
    """Where each effect and formula starts out, so that the editor can check it again as it is typed."""
    bindings: dict[code.Local, Span] = field(factory=dict)
    locals_at: dict[int, dict[str, code.Local | None]] | None = None
    """The names in reach at the offset of each step and name. Only the editor asks for them."""
    awaited: set[Span] = field(factory=set)
    """The references in the keys of abilities."""
    named_players: list[tuple[Span, code.Local, tuple[code.Statement | code.Expr, ...]]] = field(factory=list)
    local_names: set[str] = field(factory=set)
    """All that steps have bound so far, in any effect."""
    designs_at: list[tuple[Design, Span]] = field(factory=list)
    early_uses: list[tuple[Span, str]] = field(factory=list)
    """Of values that declarations name before the values are themselves declared."""
    showing: code.Showing = field(factory=code.Showing)
    labels: dict[str, Span] = field(factory=dict)
    """The labels of moves, each with a place that uses it."""
    misses: dict[str, dict[Span, Miss]] = field(factory=dict)
    coined: dict[str, Span] = field(factory=dict)
    """The words that the author made up, each with the place where that is done."""
    contested: set[Definition] = field(factory=set)
    """Their names are declared twice, so nobody can say what a use means."""
    faulty_effects: set[Scalar] = field(factory=set)
    """They are not checked again for each kind that inherits them."""
    faulty_fields: set[tuple[int, str]] = field(factory=set)
    """Kinds' fields whose mistake is reported."""
    lacking: dict[tuple[str, str], list[Scalar]] = field(factory=dict)
    """For a catalogue and a field: the kinds that must give it and do not."""
    shadows: list[tuple[Span, str]] = field(factory=list)
    """Where a step makes a name that is also a counter's."""
    chain: int = 0
    spent: Tally[str] = field(factory=Tally)

    types: dict[str, Type] = field(factory=dict)
    options: dict[str, Option] = field(factory=dict)
    catalogues: dict[str, Catalogue] = field(factory=dict)
    kind_ids: dict[str, int] = field(factory=dict)
    kind_ranges: dict[str, range] = field(factory=dict)
    kinds: list[Kind] = field(factory=list)
    kind_sorts: list[int] = field(factory=list)
    """For each kind: itself and the kinds that count as it, one bit each."""
    originals: dict[int, int] = field(factory=dict)
    """For each reprint, the kind that it is a reprint of."""
    fields: dict[str, Field] = field(factory=dict)
    dispatches: dict[str, code.Dispatch] = field(factory=dict)
    own_code: dict[str, code.Dispatch] = field(factory=dict)
    """The same without the kinds that take a field's default."""
    outline: dict[str, Phase] = field(factory=dict)
    zones: dict[str, Zone] = field(factory=dict)
    counters: list[Counter] = field(factory=list)
    lattice: Lattice | None = None
    board: Board = field(factory=Board)

    routines: list[code.Routine] = field(factory=list)
    abilities: list[code.Routine] = field(factory=list)
    """What each trigger, modifier and replacement does."""
    trials: list[code.Routine] = field(factory=list)
    """The steps of each action that are tried for its `illegal`."""
    offers: dict[str, tuple[code.Local, code.Offer]] = field(factory=dict)
    """Each action's moves, with their `you`."""
    legality: dict[str, code.Routine] = field(factory=dict)
    """For each action that `can` asks about."""
    accepts: dict[Zone, code.Routine] = field(factory=dict)
    score: code.Routine | None = None
    blind: set[code.Expr] = field(factory=set)
    """Mentions of zones that do not read their order."""
    vacant: Counter = field(default=None)
    """Whether the current player has no turn to finish: they were out when it began, or it is nobody's turn."""
    results: dict[str, Type] = field(factory=dict)
    """What an earlier round of checking found that verbs give, for those that use themselves before a `return`."""
    unsettled: set[str] = field(factory=set)
    """Such verbs, whose result was needed before it was known."""
    replacements: dict[str, list[Replacement]] = field(factory=dict)
    """For each verb that does not say whether several apply."""
    reserve: Zone = field(default=None)
    """Where things are before they are made, and once they are destroyed. Only a game that does so has it."""
    makeable: int = 0
    """The kinds that `create` can make, one bit each."""
    destroys: bool = False
    grants: dict[str, Grants] = field(factory=dict)
    """By the phase that ends them, or by `grants.next_of` it."""
    ungranted: dict[Span, set[int]] = field(factory=dict)
    """The keys of those abilities that no step grants so far, each with the kinds that have it."""
    held: list[Held] = field(factory=list)
    doubts: dict[Span, Finding] = field(factory=dict)
    """Warnings about single formulas, which count only if the game has no errors."""
    eliminates: bool = False
    extra_turns: bool = False

    def fail(self, span: Span, code: str, message: str, fix: str | None = None) -> Abort:
        self.report.error(span, code, message, fix)
        return Abort()

    def too_large(self, span: Span, message: str) -> TooLarge:
        self.report.error(span, "too-large", message)
        return TooLarge()

    def unknown(self, span: Span, what: str, name: str, known: Iterable[str]) -> Abort:
        return self.miss(span, "unknown-name", name, lambda: no_such(what, name, known))

    def miss(self, span: Span, code: str, name: str, explain: Callable[[], tuple[str, str | None]]) -> Abort:
        """Report an unknown name. Explaining is slow, so it is done only for the first few uses."""
        misses = self.misses.get(name, {})
        if span not in misses:
            like = next(iter(misses.values())) if len(misses) > _EXPLAINED else None
            message, guess = (like.message, like.guess) if like else explain()
            self.report.add(Finding(span, code, message, fix=guess), repeat=len(misses) > _EXPLAINED)
            self.misses.setdefault(name, misses)[span] = Miss(span, code, message, guess)
        return Abort()

    @contextmanager
    def recovering(self) -> Iterator[None]:
        try:
            yield
        except (Abort, Refused):
            assert self.report.failed, "gave up without a finding"

    @contextmanager
    def following(self, span: Span) -> Iterator[None]:
        """While the value or verb declared here is being checked."""
        if self.chain >= CHAIN:
            raise self.too_large(span, f"This ends a chain of over {CHAIN} values or verbs, each using the next.")
        self.chain += 1
        try:
            yield
        finally:
            self.chain -= 1

    def define(self, category: str, key: Scalar, about: Words | None = None, name: str | None = None) -> Definition:
        name = name or key.text
        definition = Definition(category, name, key.span, about=about, signature=key.text)
        self.coin(key)
        if name in RESERVED or name in ALWAYS_MEANS:
            message = f"'{name}' is a word of the language, so it cannot name a {category}. Try '{name}_{category}'."
            self.report.error(key.span, "reserved-word", message)
        elif name in self.names:
            other = self.names[name]
            message = f"'{name}' is already the id of the {other.category} at {other.span}. Rename one of them."
            if category != "kind" and self.lattice and name in self.lattice.pattern.directions:
                message = f"'{name}' is one of the grid's directions. Try '{name}_{category}'."
            self.report.error(key.span, "duplicate-name", message)
            self.contested.add(other)
        else:
            self.names[name] = definition
        return definition

    def free_id(self, name: str) -> str:
        """For a zone or counter that the language adds. The game's own ids come first."""
        while name in self.names or name in self.draft.game.phases:
            name += "_"
        return name

    def doubt(self, span: Span, code: str, message: str) -> None:
        self.doubts[span] = Finding(span, code, message, "warning")

    def coin(self, key: Scalar) -> None:
        for word in re.finditer(r"\w+", key.text):
            self.coined.setdefault(word[0], key.locate(*word.span()))

    def offer(self, category: str, name: str, span: Span, target: Any) -> None:
        """Define a name that the author did not choose, unless they use it for something else."""
        self.names.setdefault(name, Definition(category, name, span, target, signature=name))

    def use(self, span: Span, definition: Definition) -> Any:
        self.references.append((span, definition))
        if definition.target is None or definition in self.contested:
            raise Abort
        return definition.target

    def table(self, category: str) -> dict[str, Definition]:
        """Where a name of this category is looked up."""
        return {"event": self.events, "phase": self.phases, "verb": self.verbs}.get(category, self.names)

    def definitions(self, category: str) -> dict[str, Definition]:
        return {name: it for name, it in self.table(category).items() if it.category == category}

    def find(self, category: str, name: str, span: Span) -> Any:
        """The target of a name that must be of this category."""
        definition = self.table(category).get(name)
        if definition is None or definition.category != category:
            raise self.unknown(span, category, name, self.definitions(category))
        return self.use(span, definition)

    def routine(self, title: str, span: Span, parameters: tuple[code.Local, ...], *, pure: bool) -> code.Routine:
        routine = code.Routine(title, span, parameters, pure)
        self.routines.append(routine)
        return routine
