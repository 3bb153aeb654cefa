"""Reads single values by their types: numbers, players, spaces, kinds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from zasady.engine.engine import Engine
from zasady.errors import Report, Span
from zasady.language.read.nodes import Node, Scalar, Sequence
from zasady.language.schema.shapes import Place, Refused, flag, whole_number
from zasady.model import types as t
from zasady.model.rules import Rules
from zasady.model.types import Type
from zasady.positions.reading.hints import expansion_with, loose_items
from zasady.positions.spelling import Vocabulary, fold, spellings

_SEAT = re.compile(r"(?:p|player_?|gracz_?)([0-9]{1,4})")


def is_null(node: Node) -> bool:
    return isinstance(node, Scalar) and (node.missing or node.span.text in ("~", "null", "Null", "NULL", "none"))


def items_of(node: Node) -> tuple[Node, ...]:
    """A list, for which a single item may stand."""
    return node.items if isinstance(node, Sequence) else () if is_null(node) else (node,)


def seat_of(text: str) -> int | None:
    """`p1` is the first player, and so is the plain number 0."""
    named = _SEAT.fullmatch(fold(text))
    return int(named[1]) - 1 if named else whole_number(text)


@lru_cache(maxsize=64)
def kinds_of(rules: Rules, catalogue: str | None) -> Vocabulary[int]:
    return Vocabulary((index, spellings(rules.kinds[index])) for index in rules.kinds_of(catalogue))


@lru_cache(maxsize=16)
def _spaces_of(rules: Rules) -> Vocabulary[int]:
    return Vocabulary((index, spellings(rules.kinds[kind])) for index, kind in enumerate(rules.board.kinds))


class Values:
    def __init__(self, engine: Engine, report: Report) -> None:
        self.engine, self.report = engine, report
        self.layout, self.rules = engine.layout, engine.rules
        self.skipped = 0
        """How many parts could not be read."""
        self._lacking: set[str] = set()

    def fail(self, span: Span, code: str, message: str, fix: str | None = None) -> Refused:
        self.report.error(span, code, message, fix)
        return Refused()

    @contextmanager
    def recovering(self) -> Iterator[None]:
        try:
            yield
        except Refused:
            self.skipped += 1

    def items(self, node: Node, key: Scalar, wanted: str = "a list") -> tuple[Node, ...]:
        """A list, for which a single item may stand. An empty one is written out, as a blank may be an oversight."""
        if isinstance(node, Scalar):
            self.place(key).scalar(node, f"{wanted}, or [] for none")
            if items := loose_items(self.rules, node.text):
                listed = f"[{', '.join(items)}]"
                raise self.fail(node.span, "wrong-value", f"A list needs square brackets. Write: {listed}", listed)
        return items_of(node)

    def check_loaded(self, name: Scalar) -> None:
        """Refuses a name that an expansion would bring. Each expansion is asked for once."""
        expansion = expansion_with(self.rules, name.text)
        if expansion in self._lacking:
            raise Refused
        if expansion:
            self._lacking.add(expansion)
            message = (
                f"'{name.text}' comes with the expansion {expansion}, which is not loaded. "
                f"Add --with {expansion} to the command, or 'with: [{expansion}]' to a rule test."
            )
            raise self.fail(name.span, "missing-expansion", message)

    def place(self, key: Scalar) -> Place:
        return Place(self.report, key.text, key.span)

    def read(self, type_: Type, node: Node, key: Scalar) -> Any:
        """A value that is not none."""
        if type_.is_list:
            return tuple(self.read(type_.item or t.NUMBER, item, key) for item in self.items(node, key))
        if type_ == t.SORT:
            return sum(1 << kind for kind in set(self.read(t.list_of(t.KIND), node, key)))
        scalar = self.place(key).scalar(node, self._wanted(type_))
        value = self.peek(type_, scalar.text)
        if value is not None:
            return value
        if type_.base == "kind":
            self.check_loaded(scalar)
            catalogue = self.rules.catalogues.get(type_.catalogue or "")
            what = catalogue.one if catalogue else "kind"
            raise self.fail(node.span, "unknown-name", *kinds_of(self.rules, type_.catalogue).miss(what, scalar.text))
        name = scalar.text.partition("@")[0]
        if type_ == t.SPACE and _spaces_of(self.rules).get(name) is None:
            message, guess = _spaces_of(self.rules).miss("space", name)
            raise self.fail(scalar.locate(0, len(name)), "unknown-name", message, guess)
        if node is key:
            raise self.fail(node.span, "wrong-value", f"'{scalar.text}' stands where {self._wanted(type_)} belongs.")
        raise self.place(key).refuse(node, self._wanted(type_))

    def optional(self, type_: Type, node: Node, key: Scalar) -> Any:
        is_none = isinstance(node, Scalar) and not node.missing and (is_null(node) or fold(node.text) == "none")
        return None if is_none and type_.may_be_none else self.read(type_, node, key)

    def _wanted(self, type_: Type) -> str:
        layout = self.layout
        match type_.base:
            case "number":
                return "a whole number"
            case "player":
                return f"a player from p1 to p{layout.players}"
            case "region":
                return f"a region from region@1 to region@{layout.regions}"
            case "space" if self.rules.board.region:
                first, last = (self.engine.names.key(t.SPACE, it) for it in (0, layout.spaces - 1))
                return f"a space with its region's number, from {first} to {last}"
        return str(type_)

    def peek(self, type_: Type, text: str) -> Any:
        """None if the text is no such value."""
        match type_.base:
            case "number":
                return whole_number(text)
            case "flag":
                return flag(text)
            case "kind":
                return kinds_of(self.rules, type_.catalogue).get(text)
            case "player":
                return _below(seat_of(text), self.layout.players)
            case "region":
                return self._region(text)
            case "space":
                return self._space(text)
            case "zone":
                return self._zone(text)
        return None

    def _region(self, text: str) -> int | None:
        named, region = re.fullmatch(r"(.+?)_?([0-9]{1,6})", fold(text)), self.rules.board.region
        if (
            whole_number(text) is None
            and named
            and named[1] in map(fold, ["region", *(spellings(region) if region else ())])
        ):
            return _below(int(named[2]) - 1, self.layout.regions)
        return _below(whole_number(text), self.layout.regions)

    def _space(self, text: str) -> int | None:
        name, at, number = text.partition("@")
        index = _spaces_of(self.rules).get(name.strip())
        region = (whole_number(number) or 0) - 1 if at else 0 if self.layout.regions == 1 else None
        region = _below(region, self.layout.regions)
        return None if index is None or region is None else region * len(self.rules.board.kinds) + index

    def _zone(self, text: str) -> int | None:
        name, *words = text.split() or [""]
        zone = self.rules.zones.get(name)
        if zone is None or len(words) != len(zone.per):
            return None
        owners = [self.peek(type_, word) for type_, word in zip(zone.per, words, strict=True)]
        return None if None in owners else self.layout.address(zone, *owners)


def _below(number: int | None, bound: int) -> int | None:
    return number if number is not None and 0 <= number < bound else None
