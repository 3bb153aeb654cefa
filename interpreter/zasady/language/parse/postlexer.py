"""Between lexer and parser: line ends, indents, calls, and the first word of a statement."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from lark import Token

from zasady.model import limits

_OPENERS = {"OPEN": "CLOSE", "_CALL": "CLOSE", "OPEN_LIST": "CLOSE_LIST"}
_STATEMENT_ENDS = ("_NL", "SEMICOLON", "COLON")


class Slip(Exception):
    """A mistake between two offsets of the text."""

    def __init__(self, start: int, end: int, message: str, code: str = "effect-syntax") -> None:
        self.start, self.end, self.message, self.code = start, end, message, code

    @classmethod
    def at(cls, token: Token, message: str, code: str = "effect-syntax") -> Slip:
        return cls(token.start_pos or 0, token.end_pos or 0, message, code)


def retype(token: Token, kind: str) -> Token:
    return Token.new_borrow_pos(kind, token.value, token)


def formula_tokens(tokens: Iterable[Token]) -> list[Token]:
    return _with_names([token for token in _brackets(tokens) if token.type != "_NL"], at_start=True)


def _with_names(row: list[Token], *, at_start: bool = False) -> list[Token]:
    """Mark the `from` of `best(rival from players, ...)`. Anywhere else, it is a word like any other."""
    for index in range(1, len(row)):
        is_first = row[index - 2].type == "_CALL" if index > 1 else at_start
        if is_first and row[index] == "from" and row[index - 1].type == "NAME":
            row[index] = retype(row[index], "_FROM")
    return row


def effect_tokens(tokens: Iterable[Token]) -> Iterator[Token]:
    row = _with_names(list(_brackets(tokens)))
    while row and row[0].type == "_NL":
        row.pop(0)
    while row and row[-1].type in ("_NL", "SEMICOLON"):
        row.pop()
    if not row:
        return
    indents, starting = [0], True
    for index, token in enumerate(row):
        if starting and token.type == "_FOR_EACH":
            token = retype(token, "FOR_EACH")
        elif starting and token.type in ("NAME", "YOUR") and not _assigns(row, index):
            token = retype(token, "VERB")
            if index + 1 < len(row) and row[index + 1].type == "_CALL":
                row[index + 1] = retype(row[index + 1], "OPEN")
        elif token.type == "MINUS" and row[index - 1] == "from":
            token = retype(token, "SIGN")
        starting = token.type in _STATEMENT_ENDS
        yield token
        if token.type == "_NL":
            yield from _indent(token, row[index + 1], indents)
    end = row[-1].end_pos
    for kind in ["_NL"] + ["_DEDENT"] * (len(indents) - 1):
        yield Token(kind, "", start_pos=end, end_pos=end)


def _assigns(row: list[Token], start: int) -> bool:
    for index in range(start, len(row)):
        if row[index].type in ("ASSIGN", "IF", *_STATEMENT_ENDS):
            return row[index].type == "ASSIGN"
    return False


def _indent(line_end: Token, first: Token, indents: list[int]) -> Iterator[Token]:
    margin = line_end.rsplit("\n", 1)[1]
    if "\t" in margin:
        raise Slip.at(first, "This line is indented with a tab. Use spaces.")
    if len(margin) > indents[-1]:
        indents.append(len(margin))
        yield retype(first, "_INDENT")
    while len(margin) < indents[-1]:
        indents.pop()
        yield retype(first, "_DEDENT")
    if len(margin) != indents[-1]:
        raise Slip.at(first, "This line's indent matches none of the lines above it.")


def _brackets(tokens: Iterable[Token]) -> Iterator[Token]:
    """Pair up the brackets, mark calls, and drop the line ends inside brackets."""
    opened: list[Token] = []
    last: Token | None = None
    for token in tokens:
        if token.type == "OPEN" and last is not None and last.type == "NAME" and last.end_pos == token.start_pos:
            token = retype(token, "_CALL")
        if token.type in _OPENERS:
            opened.append(token)
            if len(opened) > limits.NESTING:
                raise Slip.at(token, f"Brackets are nested more than {limits.NESTING} deep.", "too-large")
        elif token.type in _OPENERS.values():
            if not opened:
                raise Slip.at(token, f"This '{token}' closes no bracket.")
            if _OPENERS[opened[-1].type] != token.type:
                raise Slip.at(opened[-1], f"This '{opened[-1]}' is closed by '{token}'.")
            opened.pop()
        last = token
        if not (opened and token.type == "_NL"):
            yield token
    if opened:
        raise Slip.at(opened[0], f"This '{opened[0]}' is never closed.")
