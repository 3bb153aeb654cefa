"""JSON, which YAML parsers read only in part: they stumble on tabs, long keys and escaped emoji."""

from __future__ import annotations

import json
import re

from zasady.errors import Span
from zasady.language.read.nodes import Scalar
from zasady.language.read.tree import Tree

_TOKEN = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"|[][{}]|[^][{}",:\s]+')
_ADVICE = {
    "Expecting ','": "A comma or a closing bracket is missing before this.",
    "Expecting ':'": "A colon is missing before this.",
    "Expecting property": 'A name in straight double quotes (") belongs here. JSON allows no comma before a closing '
    "bracket, and no comments.",
    "Expecting value": 'A value belongs here: a number, true, false, or text in straight double quotes ("). JSON '
    "allows no comma before a closing bracket, and no comments.",
    "Illegal trailing": "JSON allows no comma before a closing bracket.",
    "Unterminated": "This quote is never closed.",
    "Invalid control": "A text in quotes must end on its line and hold no tab. Is the closing quote missing?",
    "Invalid \\": "A backslash in quotes starts a special character. If you mean a backslash, write two.",
    "Extra data": "The data ends before this. Is there a closing bracket too many?",
}


def json_mistake(text: str) -> tuple[int, str] | None:
    """Where and why the text is not JSON."""
    try:
        json.loads(text, parse_int=str, parse_float=str)
    except RecursionError:
        return None  # building it will meet the limit on nesting
    except json.JSONDecodeError as error:
        advice = (words for start, words in _ADVICE.items() if error.msg.startswith(start))
        return error.pos, next(advice, "This cannot be read as JSON.")
    return None


def build_json(tree: Tree) -> None:
    """Read a source that is known to be JSON."""
    source = tree.source
    for token in _TOKEN.finditer(source.text):
        written = token[0]
        first = written[0]
        if first == '"':
            text = json.loads(written) if "\\" in written else written[1:-1]
            tree.add_quoted(Scalar(text, Span(source, *token.span()), '"'))
        elif first in "[{":
            tree.open(token.start(), first == "{", in_brackets=True)
        elif first in "]}":
            tree.close(token.end())
        else:
            tree.add(Scalar("none" if written == "null" else written, Span(source, *token.span())))
