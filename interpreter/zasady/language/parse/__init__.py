"""The parse stage: the text of an effect or formula becomes a syntax tree."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from zasady.errors import Report
from zasady.language.parse import syntax
from zasady.language.parse.build import Builder
from zasady.language.parse.postlexer import Slip, effect_tokens, formula_tokens
from zasady.language.read.nodes import Joined, Scalar
from zasady.model import limits

RESERVED = frozenset(["and", "or", "not", "if", "else", "in", "is", "of", "per", "where", "your", "its"])

# What word processors put in place of plain characters. Each is one character, so places stay right.
PLAIN_TWINS = str.maketrans(
    {"–": "-", "—": "-", "−": "-", "×": "*", "\u00a0": " ", "\u202f": " ", "\u2009": " "},
)
_CHARACTER_ADVICE = {
    "!": "Write 'not'.",
    "&": "Write 'and'.",
    "|": "Write 'or'.",
    "?": "Write 'A if CONDITION else B'.",
    "≥": "Write '>='.",
    "≤": "Write '<='.",
    "…": "Write a range as 1..6.",
    **dict.fromkeys("'\"“”„‘’", "Effects have no quoted text; write ids bare."),
}
_NEEDS_COLON = re.compile(r" *((repeat|while|as)\b[^:]*|(may )?choose one|may \w+|\w+)$")
_COMPARISONS = ("COMPARE", "IS", "IS_NOT")
_TOKEN_ADVICE = {
    "=": "To compare, write 'is'.",
    ",": "Separate steps with ';' or a new line.",
    "and": "Separate steps with ';' or a new line.",
    ":": "A block inside a block starts on a line of its own.",
    "else": "'else' needs an 'if' before it, with the same indent.",
}


@cache
def lark_parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", start=["effect", "formula"])


def parse_effect(scalar: Scalar, report: Report) -> syntax.Block | None:
    """None after reporting a mistake."""
    if isinstance(scalar, Joined):
        blocks = [parse_effect(part, report) for part in scalar.parts]
        return None if None in blocks else tuple(step for block in blocks for step in block or ())
    block: syntax.Block | None = _parse(scalar, "effect", report)
    return block


def parse_formula(scalar: Scalar, report: Report) -> syntax.Expr | None:
    """None after reporting a mistake."""
    formula: syntax.Expr | None = _parse(scalar, "formula", report)
    return formula


def _parse(scalar: Scalar, start: str, report: Report) -> Any:
    try:
        return Builder(scalar).build(_tree(scalar.text.translate(PLAIN_TWINS), start))
    except Slip as slip:
        report.error(scalar.locate(slip.start, slip.end), slip.code, slip.message)
        return None


def _tree(text: str, start: str) -> Any:
    if len(text) > limits.EFFECT_CHARACTERS:
        raise Slip(0, 1, f"One {start} may have {limits.EFFECT_CHARACTERS:,} characters. Split it.", "too-large")
    parser: Any = lark_parser().parse_interactive(text, start=start)
    last: Token | None = None
    try:
        lexed = parser.lexer_thread.lex(parser.parser_state)
        for token in effect_tokens(lexed) if start == "effect" else formula_tokens(lexed):
            parser.feed_token(token)
            last = last if token.type in ("_NL", "_INDENT", "_DEDENT") else token
        if last is None:
            raise Slip(0, 0, f"The {start} is empty.")
        return parser.feed_eof(last)
    except UnexpectedCharacters as error:
        character = text[error.pos_in_stream or 0]
        name = unicodedata.name(character, "a control character").lower()
        message = f"'{character}' ({name}) has no meaning here. {_CHARACTER_ADVICE.get(character, '')}"
        raise Slip(error.pos_in_stream or 0, (error.pos_in_stream or 0) + 1, message.strip()) from None
    except UnexpectedToken as error:
        raise _unexpected(error, last, text) from None


def _unexpected(error: UnexpectedToken, last: Token | None, text: str) -> Slip:
    token = error.token
    if last is not None and error.expected == {"_INDENT"}:
        return Slip.at(last, "After ':' come the steps, on the same line or indented below it.")
    if last is not None and token.type == "_INDENT":
        if _NEEDS_COLON.match(text[: last.end_pos].rpartition("\n")[2]):
            return Slip.at(last, f"A ':' is missing after '{last}'.")
        return Slip.at(token, "This line is indented further than the one above, which does not end with ':'.")
    if last is not None and token.type in ("_NL", "_DEDENT", "$END"):
        if "COLON" in error.expected:
            return Slip.at(last, f"A ':' is missing after '{last}'.")
        return Slip.at(last, f"Something is missing after '{last}'.")
    advice = _TOKEN_ADVICE.get(token.value, "")
    if token.value == "=" and last is not None and last.type == "TIMES":
        advice = f"There is no '{last}='. Write it out: NAME = NAME {last} ..."
    elif token.type in _COMPARISONS and last is not None and last.type in ("NAME", "NUMBER", "CLOSE"):
        advice = "Compare once at a time: join two comparisons with 'and', or put the first in brackets."
    before = text[: token.start_pos].rpartition("\n")[2]
    if token.value == "where" and (each := re.search(r"\bfor +each +(\w+) *$", before)):
        source = {"player": "players", "opponent": "opponents"}.get(each[1], "LIST")
        advice = f"Name the list and its item: 'for each NAME in {source} where ...'."
    elif token.value == "in" and last is not None and last.type == "VERB":
        advice = f"To pick from a list, write '{last} from LIST'. To go through one, 'for each {last} in LIST'."
    if not advice and token.value in RESERVED:
        advice = "It is a word of the language, and cannot be an id or a word of a verb."
    elif not advice and last is not None and token.type in ("NAME", "NUMBER", "OPEN"):
        advice = f"Is a sign, a comma or a word such as 'in' missing after '{last}'?"
    return Slip.at(token, f"'{token}' does not fit here. {advice}".strip())
