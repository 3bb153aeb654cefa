"""Values without quotes that YAML accepts, but not as they were meant."""

from __future__ import annotations

import re

from zasady.errors import Span
from zasady.language.read.nodes import Scalar
from zasady.language.read.tree import Tree

REUSE = "To reuse the fields of another kind, write 'like:' and its name."
BLOCK = "put '|' after the colon and the lines below it, indented"
NO_SPACE = "A space is missing after the colon."
NO_COLON = "A colon is missing after the name on this line."
LONE_QUOTE = "A quote ({}) on this line has no partner."
CURLY_QUOTES = 'Curly quotes ({}) do not work as quotes. Type straight ones (") in their place, or around them.'
CURLY = "“”„‘’‚«»"
DASHES = "‐‑‒–—―−"

_WRAP_COLUMN = 80
_CURLY_PAIR = re.compile("[“”„«»][^“”„«»]*[“”«»\"]|[‘’‚][^‘’‚]*[‘’']")
_DASHED = re.compile(rf"[{DASHES}](?=\d+$)")
_BULLET = re.compile(rf"[{DASHES}•](?= )")
_TIGHT_COLON = re.compile(r"[^\W\d][\w ]*(:)(?!//)\S")
_BEFORE_BRACE = re.compile(r"\w+(?= \{)")
_HASHED_WORD = re.compile(r" +(#\w+)$", re.MULTILINE)
_COLON_NEXT = re.compile(r"\s*:")
_COMMA_NEXT = re.compile(r"\s*,")


def checked_plain(scalar: Scalar, tree: Tree) -> Scalar:
    """Report what is wrong with a value that has no quotes. Where its meaning is evident, return that."""
    text, span = scalar.text, scalar.span
    parent = tree.stack[-1]
    is_key = parent.is_mapping and len(parent.children) % 2 == 0
    if parent.in_brackets and (parent.split or _split_by_comma(scalar, tree, is_key)):
        parent.split = True
    elif text.isidentifier():
        pass
    elif not text:
        _check_missing(scalar, tree)
    elif is_key and text == "<<":
        tree.refuse(span, "yaml-merge", f"'<<' is not supported. {REUSE}")
    elif is_key and (name := _BEFORE_BRACE.match(text)):
        tree.refuse(scalar.locate(*name.span()), "missing-colon", NO_COLON)
    elif _BULLET.match(text) and _starts_line(span):
        message = f"A list's items start with a plain hyphen (-), not with '{text[0]}'."
        tree.refuse(scalar.locate(0, 1), "long-dash", message, "-")
    elif not is_key and (tight := _TIGHT_COLON.match(text)) and not parent.in_brackets and _starts_line(span):
        tree.refuse(scalar.locate(*tight.span(1)), "missing-space", NO_SPACE, ": ")
    elif "\n" in span.text:
        _report_line_break(scalar, tree)
    elif _CURLY_PAIR.fullmatch(text):
        tree.error(span, "curly-quotes", CURLY_QUOTES.format(text[0] + text[-1]), quoted(text[1:-1]))
        return Scalar(text[1:-1], span, "'")
    elif _DASHED.match(text):
        message = f"This is a long dash ({text[0]}). Type a plain hyphen (-) in its place."
        tree.error(scalar.locate(0, 1), "long-dash", message, "-")
        return Scalar("-" + text[1:], span)
    return scalar


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _starts_line(span: Span) -> bool:
    before = span.source.text[max(0, span.start - 200) : span.start]
    return not before.rpartition("\n")[2].strip()


def _check_missing(scalar: Scalar, tree: Tree) -> None:
    if hashed := _HASHED_WORD.match(tree.source.text, scalar.span.end):
        message = f"'#' starts a comment, so there is no value here. If it is the value, write {quoted(hashed[1])}."
        tree.refuse(Span(tree.source, *hashed.span(1)), "needs-quotes", message, quoted(hashed[1]))


def _split_by_comma(scalar: Scalar, tree: Tree, is_key: bool) -> bool:
    """Between brackets: report a piece that is not a whole item."""
    text, span, file = scalar.text, scalar.span, tree.source.text
    if not text:
        return False
    if text.count("(") > text.count(")") and _COMMA_NEXT.match(file, span.end):
        message = "The comma after this ends the item, although its '(' is still open. Put the whole item in quotes."
        tree.refuse(span, "comma-splits-value", message)
    elif text[0] in "“„«" and not any(mark in text[1:] for mark in '“”»"'):
        tree.refuse(scalar.locate(0, 1), "curly-quotes", CURLY_QUOTES.format(text[0]), '"')
    elif not is_key or _COLON_NEXT.match(file, span.end):
        return False
    elif text.count('"') == 1:
        at = text.index('"')
        tree.refuse(scalar.locate(at, at + 1), "unclosed-quote", LONE_QUOTE.format('"'))
    elif tight := re.search(r":(?!//)", text):
        tree.refuse(scalar.locate(*tight.span()), "missing-space", NO_SPACE, ": ")
    elif tree.stack[-1].children:
        message = (
            "This has no name and colon before it. If it belongs to the value before the comma, put that whole "
            "value in quotes, or in [ ] if it is a list; otherwise add the colon."
        )
        tree.refuse(span, "comma-splits-value", message)
    elif " " in text:
        tree.refuse(span, "missing-colon", "A colon is missing: curly brackets hold 'name: value' pairs.")
    else:
        message = (
            "Curly brackets hold 'name: value' pairs, and this has no colon. If the brackets are part of a text, "
            "put the whole text in quotes. A list takes square brackets."
        )
        tree.refuse(span, "needs-quotes", message)
    return True


def _report_line_break(scalar: Scalar, tree: Tree) -> None:
    span = scalar.span
    lines = span.text.split("\n")
    first = lines[0]
    second = next(line for line in lines[1:] if line).lstrip()
    second_at = span.source.text.index(second, span.start + len(first))
    place = Span(span.source, second_at, second_at + len(second))
    column = span.column - 1
    heads_block = _starts_line(span) and place.column - 1 > column and not tree.stack[-1].in_brackets
    if heads_block and (first.endswith((" |", " >")) or second.startswith("- ") or " " not in first):
        tree.refuse(Span(span.source, span.start, span.start + len(first)), "missing-colon", NO_COLON)
    elif second.startswith("- "):
        message = "This item is joined to the line above. Line its '-' up with those of the other items."
        tree.refuse(place, "bad-indent", message)
    elif column + len(first) >= _WRAP_COLUMN and not _starts_line(span):
        # Programs that write YAML wrap long values so.
        message = "This is read as the rest of the line above. If that is meant, put '>' after the colon."
        tree.doubt(place, "value-spans-lines", message)
    elif tree.stack[-1].in_brackets:
        message = "This is joined to the line above. Put a comma between them, or the whole value in quotes."
        tree.refuse(place, "value-spans-lines", message)
    else:
        message = f"This is joined to the line above. Check its indent. For several lines, {BLOCK}."
        tree.refuse(place, "value-spans-lines", message)
