"""Guesses at what is wrong with a line's colons, quotes and brackets."""

from __future__ import annotations

import re
from collections.abc import Iterator

from zasady.language.read.limits import MAX_NESTING, TOO_DEEP
from zasady.language.read.lines import QUOTED, Line, Slip
from zasady.language.read.yaml_pitfalls import BLOCK, CURLY, CURLY_QUOTES, DASHES, LONE_QUOTE, NO_COLON, NO_SPACE

_CLOSER = {"[": "]", "{": "}"}
_BRACKET = re.compile(rf"(?<!\w){QUOTED}|[][{{}}]")
_BAD_ESCAPE = re.compile(r"""\\(?:[0abtnvfre "/\\N_LP]|x[\da-fA-F]{2}|u(?![dD][89a-fA-F])[\da-fA-F]{4}|$)|(\\)""")
_STATEMENT = re.compile(r"(if|else|for|repeat|while|as)\b")
_STRAYS = (
    (r"<{7}|={7}|>{7}", "yaml-syntax", "This is left from a merge conflict. Keep one version and delete the marks."),
    (r"```", "yaml-syntax", "This line of backticks is not part of the rules. Delete it."),
    (r"//|/\*|;", "yaml-syntax", "A comment starts with '#'."),
    (rf"[{DASHES}•](?= )", "long-dash", "A list's items start with a plain hyphen (-), not with this character."),
    (r"-(?=[^\s\d-])", "missing-space", "A space is missing after the '-'."),
)

_Fault = tuple[Line, int, str, str]
"""A line, a column, a code and a message."""


def stray_marks(line: Line) -> Iterator[Slip]:
    for pattern, code, message in _STRAYS:
        if found := re.compile(pattern).match(line.text, line.indent):
            mended = " " * line.indent + "- " + line.text[found.end() :].lstrip() if code != "yaml-syntax" else ""
            yield Slip(line.number, line.indent, len(found[0]), code, message, {line.number: mended})


def missing_colons(line: Line) -> Iterator[Slip]:
    if line.key is not None or line.value[:1] in "[]{}":
        return
    text = line.text
    if tight := re.compile(r"[^:\[{]+(:)").match(text, line.start):
        mended = f"{text[: tight.end()]} {text[tight.end() :]}"
        yield Slip(line.number, tight.start(1), 1, "missing-space", NO_SPACE, {line.number: mended}, ": ")
        return
    # The name ends before a bracket, a quote or a block sign; failing that, after its first word or with the line.
    sign = re.compile(r""" *[=;：] *| +(?=[\[{"']|[|>][-+]?$)""").search(text, line.start)
    space = re.compile(" ").search(text, line.start)
    for start, end in [*(found.span() for found in (sign, space) if found), (len(text), len(text))]:
        mended = f"{text[:start]}: {text[end:]}"
        message = f"{NO_COLON} Write 'name: value'."
        yield Slip(line.number, line.start, start - line.start, "missing-colon", message, {line.number: mended})


def missing_block_sign(line: Line, below: list[Line]) -> Iterator[Slip]:
    """Lines of an effect straight under their field's name."""
    if line.key is None or line.value or not below:
        return
    level = [other for other in below if other.indent == below[0].indent]
    nameless = [other for other in level if other.key is None and other.start == other.indent]
    only_statements = all(other.key is None or _STATEMENT.match(other.key) for other in level)
    is_heading = len(below) > 1 and below[0].value.isidentifier() and below[1].indent > below[0].indent
    if (
        nameless
        and only_statements
        and not is_heading
        and len(below) > 1
        and not nameless[0].value.endswith(("|", ">", "]", "}"))
    ):
        message = f"The lines below are not all 'name: value' pairs. If they are one effect or text, {BLOCK}."
        yield Slip(line.number, len(line.text) - 1, 1, "needs-block", message, {line.number: f"{line.text} |"}, ": |")


def bad_values(line: Line, below: list[Line], stuck: tuple[int, int]) -> Iterator[Slip]:
    """`below` are the lines that belong to this one, and `stuck` is the line and column where the parser stopped."""
    if not line.value or (line.key is None and line.start == line.indent and line.value[0] not in "[{"):
        return
    if line.value[0] in _CLOSER:
        fault = _bracket_fault(line, below, stuck)
    elif line.value[0] in "\"'":
        fault = _quote_fault(line)
    else:
        fault = _plain_fault(line, below)
    if fault:
        at, column, code, message = fault
        rewritten = {other.number: "" for other in below} | {line.number: line.text[: line.value_start] + "x"}
        yield Slip(at.number, column, 1, code, message, rewritten)


def _plain_fault(line: Line, below: list[Line]) -> _Fault | None:
    value, at = line.value, line.value_start
    if line.opens:
        return None
    if value[0] in "|>":
        message = f"Nothing may follow '{value[0]}' on its line. Start on the next line, or put the value in quotes."
        return line, at, "needs-quotes", message
    if re.match(r"[@%`*&!,\]}]|[-?]( |$)", value):
        advice = " A list starts on the next line." if value[0] == "-" else ""
        advice = " For the opposite of something write 'not'." if value[0] == "!" else advice
        return line, at, "needs-quotes", f"A value that starts with '{value[0]}' must be in quotes.{advice}"
    colon = re.search(r":( |$)", value)
    if not colon:
        return None
    if value[0] in CURLY:
        return line, at, "curly-quotes", CURLY_QUOTES.format(value[0])
    if fault := _odd_quote(line) or _unpaired_bracket(line, below):
        return fault
    message = (
        f"A second colon on this line is taken for another field. For an effect, {BLOCK}. Put a text in quotes, "
        "and another field on a line of its own."
    )
    return line, at + colon.start(), "colon-in-value", message


def _quote_fault(line: Line) -> _Fault | None:
    value, at = line.value, line.value_start
    closed = re.match(QUOTED, value)
    if not closed:
        return _unclosed_quote(line, at)
    if closed.end() == len(value):
        return _bad_escape(line)
    if value[0] == "'" and value[closed.end()].isalpha():
        message = 'This apostrophe ends the quoted text. Put the text in double quotes (") instead.'
    else:
        other = "'" if value[0] == '"' else '"'
        message = f"The quotes end here, but the value goes on. Put the whole value in the other kind ({other})."
    return line, at + closed.end() - 1, "needs-quotes", message


def _unclosed_quote(line: Line, column: int) -> _Fault:
    if curly := re.compile(f"[{CURLY}](?=$|[,\\]}}])").search(line.text, column):
        return line, curly.start(), "curly-quotes", CURLY_QUOTES.format(curly[0])
    return line, column, "unclosed-quote", LONE_QUOTE.format(line.text[column])


def _blanked(found: re.Match[str]) -> str:
    return "_" * len(found[0])


def _odd_quote(line: Line) -> _Fault | None:
    text = re.sub(r"\\.", "__", line.text)
    if text.count('"') % 2 == 0:
        return None
    # Blank out the pairs that stand where a value does; the quote that is left is the lone one.
    rest = re.sub(r'(?<=[ \[{])"[^"]*"(?= *([,:\]}]|$))', _blanked, text)
    return _unclosed_quote(line, rest.index('"'))


def _bad_escape(line: Line) -> _Fault | None:
    for found in _BAD_ESCAPE.finditer(line.text, line.value_start):
        if found[1] and '"' in line.text[: found.start()]:
            message = "In double quotes a backslash starts a special character. If you mean a backslash, write two."
            return line, found.start(), "bad-escape", message
    return None


def _unpaired_bracket(line: Line, below: list[Line]) -> _Fault | None:
    brackets = [
        (each, found.start(), found[0])
        for each in (line, *below)
        for found in _BRACKET.finditer(each.text, line.value_start if each is line else 0)
        if len(found[0]) == 1
    ]
    signs = [sign for _, _, sign in brackets]
    unclosed: list[tuple[Line, int, str]] = []
    for each, column, sign in brackets:
        if sign in _CLOSER:
            unclosed.append((each, column, sign))
            if len(unclosed) >= MAX_NESTING:
                return each, column, "nested-too-deep", TOO_DEEP
        elif unclosed and _CLOSER[unclosed[-1][2]] == sign:
            unclosed.pop()
        elif signs.count(sign) > signs.count(opener := "[" if sign == "]" else "{"):
            return each, column, "unpaired-bracket", f"This '{sign}' has no '{opener}' before it."
        else:
            break
    if not unclosed:
        return None
    each, column, sign = unclosed[-1]
    return each, column, "unpaired-bracket", f"This '{sign}' is never closed. Add the missing '{_CLOSER[sign]}'."


def _bracket_fault(line: Line, below: list[Line], stuck: tuple[int, int]) -> _Fault | None:
    for each in (line, *below):
        if fault := _odd_quote(each) or _bad_escape(each):
            return fault
    if fault := _unpaired_bracket(line, below):
        return fault
    at = next((each for each in (line, *below) if each.number == stuck[0]), None)
    if at is None or (at is not line and _closed_at(line) is not None):
        return None
    column, closed = stuck[1], _closed_at(line)
    if closed is not None and column >= closed:
        if line.text[closed:] == ",":
            return line, closed, "yaml-syntax", "No comma is needed at the end of this line. Delete it."
        message = f"A value that starts with '{line.value[0]}' ends at its closing bracket. Put all of it in quotes."
        return line, line.value_start, "needs-quotes", message
    if curly := re.search(f"[:\\[,] *([{CURLY}])", at.text[:column]):
        return at, curly.start(1), "curly-quotes", CURLY_QUOTES.format(curly[1])
    if tight := re.compile(r"\w(:)[^\s/]").search(re.sub(QUOTED, _blanked, at.text), 0, column + 1):
        return at, tight.start(1), "missing-space", NO_SPACE
    earlier = [each for each in (line, *below) if each.number < at.number]
    if earlier and not earlier[-1].text.endswith((",", "[", "{", ":")):
        return earlier[-1], len(earlier[-1].text) - 1, "missing-comma", "A comma is missing at the end of this line."
    message = (
        "A comma or a colon is missing near here, or there is one too many. Between brackets, a text that holds "
        "any of , : ? [ ] { } must be in quotes."
    )
    return at, column, "missing-comma", message


def _closed_at(line: Line) -> int | None:
    """The column after the partner of the value's first bracket, if that is on the line."""
    depth = 0
    for found in _BRACKET.finditer(line.text, line.value_start):
        depth += (found[0] in ("[", "{")) - (found[0] in ("]", "}"))
        if depth == 0:
            return found.end()
    return None
