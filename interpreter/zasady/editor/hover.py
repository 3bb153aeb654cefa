"""What the editor says about a word: its signature, its description, and its entry as merged."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Iterator

from attrs import frozen
from lsprotocol import types as lsp

from zasady.editor.documents import Document, Documents
from zasady.editor.meanings import Meaning
from zasady.editor.recheck import Local
from zasady.editor.yaml_pieces import piece_at
from zasady.errors import printable
from zasady.language.check.builtins import FUNCTIONS, Function
from zasady.language.check.context import Definition
from zasady.language.check.definitions import Defined
from zasady.language.check.verbs import Verb
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence
from zasady.model.rules import translate

_MOST_LINES = 40


@frozen
class Note:
    heading: str = ""
    about: str = ""
    code: str = ""

    def markdown(self) -> str:
        """Users' text stays text: it brings no link, picture or markup."""
        parts = [_fenced(self.heading, "text"), _escaped(self.about), _fenced(self.code, "yaml")]
        return "\n\n".join(filter(None, parts))

    def plain(self) -> str:
        return "\n\n".join(filter(None, [self.heading, self.about, self.code]))


def hover(documents: Documents, document: Document, position: lsp.Position, kind: lsp.MarkupKind) -> lsp.Hover | None:
    reading, offset = documents.reading(document), document.text.offset(position)
    word, piece = reading.word_at(offset), piece_at(reading.source.text, offset)
    if word:
        notes, start, end = _notes(word.meaning, document.analysis.merged), word.span.start, word.span.end
    elif piece and piece.is_key and (about := reading.slot(piece).keys.get(piece.text, {}).get("description")):
        notes, start, end = [Note(piece.text, about)], piece.start, piece.end
    else:
        return None
    text = "\n\n".join(note.markdown() if kind == lsp.MarkupKind.Markdown else note.plain() for note in notes)
    return lsp.Hover(lsp.MarkupContent(kind, printable(text)), document.text.range(start, end)) if text else None


def summary(meaning: Definition | Verb | Function | Local) -> Note:
    if isinstance(meaning, Local):
        return Note(f"local {meaning.name}", meaning.about)
    if isinstance(meaning, Definition):
        result = meaning.target.routine.result if isinstance(meaning.target, Defined) else None
        heading = f"{meaning.category} {meaning.signature}" + (f" → {result}" if result else "")
        return Note(heading, translate(meaning.about, "en", ""))
    heading = meaning.signature.text + (f" → {meaning.result}" if isinstance(meaning, Function) else "")
    return Note(heading, meaning.about, f"# For example:\n{meaning.example}")


def _notes(meaning: Meaning, merged: Mapping | None) -> list[Note]:
    if isinstance(meaning, str):
        return []
    if isinstance(meaning, Function):
        return [summary(function) for function in FUNCTIONS[meaning.signature.id]]
    note = summary(meaning)
    if isinstance(meaning, Definition) and merged:
        entry = next((it for it in _entries(merged) if it.key.span == meaning.span), None)
        lines = _written(entry).split("\n") if entry else []
        note = Note(note.heading, note.about, "\n".join(lines[:_MOST_LINES] + ["# ..."] * (len(lines) > _MOST_LINES)))
    return [note]


def _entries(node: Node) -> Iterator[Entry]:
    for entry in node.entries.values() if isinstance(node, Mapping) else ():
        yield entry
        yield from _entries(entry.value)


def _written(entry: Entry) -> str:
    """An entry as YAML. It is made from the merged nodes, as parts of it may come from several files."""
    key, node = entry.key.text, entry.value
    if isinstance(node, Mapping) and node.entries and not node.span.text.startswith("{"):
        below = "\n".join(_written(it) for name, it in node.entries.items() if name != "about")
        return f"{key}:\n{textwrap.indent(below, '  ')}"
    if isinstance(node, Scalar) and "\n" in node.text.strip():
        return f"{key}: |\n{textwrap.indent(node.text.strip(), '  ')}"
    return f"{key}: {_inline(node)}"


def _inline(node: Node) -> str:
    if isinstance(node, Mapping):
        return (
            "{" + ", ".join(f"{key}: {_inline(it.value)}" for key, it in node.entries.items() if key != "about") + "}"
        )
    if isinstance(node, Sequence):
        return "[" + ", ".join(map(_inline, node.items)) + "]"
    return json.dumps(node.text, ensure_ascii=False) if node.style in ("'", '"') else node.text.strip()


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return text and f"{fence}{language}\n{text}\n{fence}"


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>&#|~]|(?<!\w)_|:(?=//)", r"\\\g<0>", " ".join(text.split()))
