"""Semantic tokens: the colours of words inside effects and formulas."""

from __future__ import annotations

from lsprotocol import types as lsp

from zasady.editor.meanings import Meaning, Reading
from zasady.editor.recheck import Local
from zasady.editor.text import Text
from zasady.language.check.builtins import Function
from zasady.language.check.context import Definition
from zasady.language.check.verbs import Verb

# Standard token types only, so that every theme has a colour for them.
_TYPES = {
    "keyword": "keyword",
    "number": "number",
    "label": "string",
    "local": "parameter",
    "verb": "function",
    "value": "method",
    "kind": "enumMember",
    "tag": "type",
    "catalogue": "enum",
    "zone": "namespace",
    "field": "property",
    "event": "event",
    "phase": "class",
    "option": "macro",
}
_OTHER = "variable"
LEGEND = lsp.SemanticTokensLegend([*_TYPES.values(), _OTHER], ["defaultLibrary"])


def colours(text: Text, reading: Reading) -> lsp.SemanticTokens:
    data: list[int] = []
    last = lsp.Position(0, 0)
    for word in sorted(reading.all_words(in_data_too=False), key=lambda it: it.span.start):
        start, end = text.position(word.span.start), text.position(word.span.end)
        column = start.character - (last.character if start.line == last.line else 0)
        type_ = LEGEND.token_types.index(_TYPES.get(_category(word.meaning), _OTHER))
        built_in = isinstance(word.meaning, Verb | Function)
        data += [start.line - last.line, column, end.character - start.character, type_, int(built_in)]
        last = start
    return lsp.SemanticTokens(data)


def _category(meaning: Meaning) -> str:
    if isinstance(meaning, Definition):
        return meaning.category
    if isinstance(meaning, Local):
        return "local"
    return meaning if isinstance(meaning, str) else "verb" if isinstance(meaning, Verb) else "value"
