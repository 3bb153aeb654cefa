"""Parses half-typed code for the editor: what is missing is made up, and what does not fit is left out."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from attrs import frozen
from lark import Token, UnexpectedCharacters, UnexpectedToken

from zasady.language.parse import PLAIN_TWINS, RESERVED, lark_parser
from zasady.language.parse import syntax as s
from zasady.language.parse.build import Builder
from zasady.language.parse.postlexer import Slip, effect_tokens, formula_tokens
from zasady.language.read.nodes import Scalar
from zasady.model import limits

_REPAIRS = 10
_CLOSERS = {"(": "CLOSE", "[": "CLOSE_LIST"}
_STEP_ENDS = ("_NL", "SEMICOLON", "COLON", "$END")
_NEVER_LEFT_OUT = (*_STEP_ENDS, *_CLOSERS.values())
_MADE_UP = ("_DEDENT", "_INDENT", "_NL", "COLON", "VERB", "CLOSE", "CLOSE_LIST", "ASSIGN", "NAME")
"""In the order of preference, which ends a step as soon as the grammar allows."""


@frozen
class Recovered:
    tree: s.Block | s.Expr | None
    expected: frozenset[str]
    """The grammar's terminals that may stand at the cursor."""

    @property
    def keywords(self) -> list[str]:
        """The words among `expected`, whose terminals are named as they are spelt."""
        words = {name.lower().replace("_", " ").strip() for name in self.expected}
        return sorted(it for it in words if it == "for each" or it.partition(" ")[0] in RESERVED)


def words_of(scalar: Scalar) -> list[s.Name]:
    """Each word, number and sign outside comments."""
    tokens = [token for token in _lex(scalar.text) if token.type != "_NL"]
    parts = [(token.start_pos or 0, part) for token in tokens for part in re.finditer(r"\S+", token)]
    return [s.Name(scalar.locate(at + part.start(), at + part.end()), part[0]) for at, part in parts]


def recover(scalar: Scalar, start: str, cursor: int | None = None) -> Recovered:
    """`start` is `effect` or `formula`, and `cursor` is the offset of a word in the text."""
    tree, expected = _parse(scalar.text, start, cursor)
    with suppress(Slip):
        return Recovered(Builder(scalar).build(tree), expected)
    return Recovered(None, expected)


@lru_cache(maxsize=1024)
def _parse(text: str, start: str, cursor: int | None) -> tuple[Any, frozenset[str]]:
    parser: Any = lark_parser().parse_interactive(start=start)
    tree, expected = None, frozenset[str]()
    for token in [*_laid_out(list(_lex(text)), start), _made_up("$END", len(text))]:
        if token.start_pos == cursor:
            expected = frozenset(parser.accepts())
        tree = _feed(parser, token)
    return tree, expected


@lru_cache(maxsize=4096)
def _lex(text: str) -> tuple[Token, ...]:
    text = text[: limits.EFFECT_CHARACTERS].translate(PLAIN_TWINS)
    lexer: Any = lark_parser().parse_interactive(text, start="effect").lexer_thread
    tokens: list[Token] = []
    while True:
        try:
            tokens.extend(lexer.lex(None))
            break
        except UnexpectedCharacters as error:
            lexer.state.line_ctr.feed(error.char)
    # The lines of a block still have the indent that they have in the file.
    margin = len(text.lstrip("\n")) - len(text.lstrip("\n "))
    return tuple(it.update(value=re.sub(f"\n {{0,{margin}}}", "\n", it)) if it.type == "_NL" else it for it in tokens)


def _laid_out(tokens: list[Token], start: str) -> list[Token]:
    """Closes an open bracket where its step ends, and drops a stray one or a wrongly indented line."""
    for _ in range(_REPAIRS):
        try:
            return list(effect_tokens(tokens) if start == "effect" else formula_tokens(tokens))
        except Slip as slip:
            at = next(index for index, it in enumerate(tokens) if it.start_pos == slip.start)
            end = next((index for index in range(at, len(tokens)) if tokens[index].type in _STEP_ENDS), len(tokens))
            if tokens[at] in _CLOSERS:
                tokens.insert(end, _made_up(_CLOSERS[tokens[at]], tokens[end - 1].end_pos))
            elif tokens[at].type in _CLOSERS.values():
                del tokens[at]
            else:
                del tokens[at - 1 : end]
    return []


def _feed(parser: Any, token: Token) -> Any:
    for _ in range(_REPAIRS):
        with suppress(UnexpectedToken):
            return parser.feed_token(token)
        accepted = parser.accepts()
        missing = next((kind for kind in _MADE_UP if kind in accepted), None)
        if missing is None or (token.type not in _NEVER_LEFT_OUT and missing != "_INDENT"):
            break
        parser.feed_token(_made_up(missing, token.start_pos))
    return None


def _made_up(kind: str, at: int | None) -> Token:
    return Token(kind, "=" if kind == "ASSIGN" else "", start_pos=at, end_pos=at)
