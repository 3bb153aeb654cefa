"""Cuts an effect into steps and fits them to verbs. Unlike the parser, it takes a step that is not finished."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from attrs import field, frozen

from zasady.editor.layout import Piece
from zasady.language.check.context import Context, Definition
from zasady.language.check.signatures import Parameter, Signature
from zasady.language.check.verbs import VERBS, Verb
from zasady.language.parse import RESERVED

_TOKEN = re.compile(r"#.*|\w+|\.\.|[-+<>=!]=|\S|\n")
_JOINS = (RESERVED - {"not", "your", "its"}) | {*"+-*/%.<>", "..", "<=", ">=", "==", "!="}


@frozen
class Token:
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_name(self) -> bool:
        return self.text.isidentifier()

    @property
    def ends_operand(self) -> bool:
        return (self.text[0].isalnum() or self.text[0] in "_)]") and self.text not in (*RESERVED, "from")


@frozen
class Step:
    tokens: list[Token]
    indent: int
    opens: bool
    """A colon follows it."""


def tokens(piece: Piece) -> list[Token]:
    found = _TOKEN.finditer(piece.text)
    return [Token(it[0], piece.start + it.start()) for it in found if not it[0].startswith("#")]


def steps(piece: Piece) -> Iterator[Step]:
    row: list[Token] = []
    line_start, indent, depth = piece.start, None, 0
    for token in [*tokens(piece), Token(";", piece.end)]:
        if token.text in (";", ":") or (token.text == "\n" and (depth <= 0 or not row)):
            if row:
                yield Step(row, indent or 0, token.text == ":")
            row, depth = [], 0
            if token.text == "\n":
                line_start, indent = token.end, None
            elif token.text == ":":
                indent = token.start - line_start  # What follows on this line is inside the block.
        elif token.text != "\n":
            indent = token.start - line_start if indent is None else indent
            depth += (token.text in "([") - (token.text in ")]")
            row.append(token)


@frozen
class Fit:
    """How far a row of tokens follows a verb's signature."""

    verb: Definition | Verb
    signature: Signature
    words: list[Token] = field(factory=list)
    """The tokens that are the verb's own words."""
    parts: int = 0
    """How many parts of the signature they have begun."""
    rest: Sequence[Token] = ()

    @property
    def whole(self) -> bool:
        return self.parts == len(self.signature.parts)

    @property
    def awaited(self) -> str | Parameter | None:
        return None if self.whole else self.signature.parts[self.parts]


def verbs_of(game: Context | None) -> list[tuple[Definition | Verb, Signature]]:
    own = [(it, it.target.signature) for it in game.verbs.values() if it.target] if game else []
    return [*own, *((verb, verb.signature) for verb in VERBS)]


def fits(row: Sequence[Token], game: Context | None) -> list[Fit]:
    """The verbs that this step may be, or may become, the likeliest first."""
    found = [_fit(verb, signature, row) for verb, signature in verbs_of(game) if signature.parts[0] == row[0].text]
    return sorted(found, key=lambda it: (not _is_done(it), -len(it.words), bool(it.rest)))


def _is_done(fit: Fit) -> bool:
    free = isinstance(fit.verb, Verb) and fit.verb.form == "free"
    return fit.whole and (free or not fit.rest or fit.rest[0].text in ("if", "as", "for"))


def _fit(verb: Definition | Verb, signature: Signature, row: Sequence[Token]) -> Fit:
    words, at, parts = [], 0, 0
    for part in signature.parts:
        if at == len(row) or (isinstance(part, str) and part != row[at].text) or row[at].text == "if":
            break
        if isinstance(part, str):
            words.append(row[at])
        at, parts = at + 1 if isinstance(part, str) else formula_end(row, at), parts + 1
    return Fit(verb, signature, words, parts, row[at:])


def formula_end(row: Sequence[Token], start: int) -> int:
    """A formula ends where an operand follows an operand."""
    depth = 0
    for at in range(start, len(row)):
        token, last = row[at], row[at - 1]
        goes_on = token.text in _JOINS or token.text == "not" or (token.text == "(" and token.start == last.end)
        if at > start and depth <= 0 and last.ends_operand and not goes_on:
            return at
        depth += (token.text in "([") - (token.text in ")]")
    return len(row)
