"""Reads a thing that is written in one line: `2 KIND FIELD FIELD / KIND FIELD FIELD of p1`."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from zasady.language.read.nodes import Scalar
from zasady.language.schema.shapes import Refused
from zasady.model import limits
from zasady.model import types as t
from zasady.model.rules import Face, Field, Rules
from zasady.positions.box import printed_fields
from zasady.positions.reading.hints import loose_items
from zasady.positions.reading.values import Values, kinds_of
from zasady.positions.spelling import Vocabulary, spellings

_COPIES = re.compile(r"\s*([0-9]{1,9}) *[x×]? +")
_OWNER = re.compile(r" of +([pP][0-9]+) *$")
_WORD = re.compile(r"[^\s,()]+")
_LONGEST = 2_000
_LONGEST_NAME = 8
"""In words."""


@lru_cache(maxsize=16)
def thing_kinds(rules: Rules) -> Vocabulary[int]:
    printed = {face.kind for design in rules.designs for face in design.faces}
    catalogues = {name for name, catalogue in rules.catalogues.items() if catalogue.holder == t.THING}
    kinds = [kind for kind in rules.kinds if kind.index in printed or kind.catalogue in catalogues]
    return Vocabulary((kind.index, spellings(kind)) for kind in kinds)


def read_line(values: Values, line: Scalar, *, any_kind: bool = False) -> tuple[int, tuple[Face, ...], int | None]:
    """How many, their faces, and their owner."""
    kinds = kinds_of(values.rules, None) if any_kind else thing_kinds(values.rules)
    text = line.text
    if len(text) > _LONGEST or text.count("/") >= limits.NESTING:
        raise values.fail(line.span, "too-large", "This is too long for one thing.")
    if items := loose_items(values.rules, text):
        raise values.fail(line.span, "wrong-value", several_or_one(items))
    if (kind := kinds.get(text)) is not None:
        return 1, (Face(kind, ()),), None
    copies, owned = _COPIES.match(text), _OWNER.search(text)
    start, end = copies.end() if copies else 0, owned.start() if owned else len(text)
    owner = values.read(t.PLAYER, *[Scalar(owned[1], line.locate(*owned.span(1)))] * 2) if owned else None
    faces = []
    for part in text[start:end].split("/"):
        words = list(_WORD.finditer(text, start, start + len(part)))
        if not words:
            raise values.fail(line.span, "wrong-value", "The name of a kind is missing here.")
        faces.append(_face(values, line, words, kinds))
        start += len(part) + 1
    return int(copies[1]) if copies else 1, tuple(faces), owner


def several_or_one(items: list[str]) -> str:
    """`a, b` may be two things, or one with a printed field."""
    return (
        f"For several things, write a list: [{', '.join(items)}], or each on a line of its own after '- '. "
        f"For one thing with what is printed on it, write: {items[0]} ({', '.join(items[1:])})"
    )


def _check_loaded(values: Values, line: Scalar, words: list[re.Match[str]]) -> None:
    for size in range(min(len(words), _LONGEST_NAME), 0, -1):
        values.check_loaded(_joined(line, words[:size]))


def _joined(line: Scalar, words: list[re.Match[str]]) -> Scalar:
    start, end = words[0].start(), words[-1].end()
    return Scalar(line.text[start:end], line.locate(start, end))


def _face(values: Values, line: Scalar, words: list[re.Match[str]], kinds: Vocabulary[int]) -> Face:
    for size in range(min(len(words), _LONGEST_NAME), 0, -1):
        name = _joined(line, words[:size])
        if (kind := kinds.get(name.text)) is not None:
            break
        if name.text in kinds:
            raise values.fail(name.span, "unknown-name", *kinds.miss("thing called", name.text))
    else:
        _check_loaded(values, line, words)
        name = _joined(line, words)
        if "_" in words[0][0] or (kinds.guess(name.text) is None and kinds.guess(words[0][0])):
            name = _joined(line, words[:1])
        raise values.fail(name.span, "unknown-name", *kinds.miss("thing called", name.text))
    rest, printed = words[size:], []
    for field in printed_fields(values.rules, kind):
        size, value = _longest_value(values, line, rest, field)
        if size:
            printed.append((field.id, value))
            rest = rest[size:]
    if rest:
        _check_loaded(values, line, words)
        _check_loaded(values, line, rest)
        raise _surplus(values, line, words, rest, kind, [name for name, _ in printed], kinds)
    return Face(kind, tuple(printed))


def _longest_value(values: Values, line: Scalar, words: list[re.Match[str]], field: Field) -> tuple[int, Any]:
    if words and words[0][0] == "none" and field.type.may_be_none:
        return 1, None
    for size in range(min(len(words), _LONGEST_NAME), 0, -1):
        if (value := values.peek(field.type, _joined(line, words[:size]).text)) is not None:
            return size, value
    return 0, None


def _surplus(
    values: Values,
    line: Scalar,
    words: list[re.Match[str]],
    rest: list[re.Match[str]],
    kind: int,
    given: list[str],
    kinds: Vocabulary[int],
) -> Refused:
    fields, word = printed_fields(values.rules, kind), _joined(line, rest[:1])
    name = values.rules.kinds[kind].id
    whole = _joined(line, words)
    if not given and (guess := kinds.guess(whole.text)) and kinds.get(guess) != kind:
        return values.fail(whole.span, "unknown-name", *kinds.miss("thing called", whole.text))
    for field in fields:
        if field.id not in given and field.type.base == "kind":
            known = kinds_of(values.rules, field.type.catalogue)
            if known.guess(word.text):
                return values.fail(word.span, "unknown-name", *known.miss(field.id, word.text))
    shape = " ".join([name, *(field.id.upper() for field in fields)])
    message = f"'{word.text}' does not fit here. This thing is written: {shape}. Write several things as [one, two]."
    return values.fail(word.span, "wrong-value", message)
