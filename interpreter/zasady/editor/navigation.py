"""Go to definition, and find references."""

from __future__ import annotations

import os
from collections.abc import Iterator

from lsprotocol import types as lsp

from zasady.editor.documents import Document, Documents
from zasady.editor.meanings import Reading
from zasady.editor.recheck import Local
from zasady.editor.text import Text
from zasady.editor.yaml_pieces import piece_at, pieces
from zasady.errors import Source, Span
from zasady.language.check.context import Context, Definition


def definition(documents: Documents, document: Document, position: lsp.Position) -> list[lsp.Location]:
    word = documents.reading(document).word_at(document.text.offset(position))
    meaning = word.meaning if word else None
    if isinstance(meaning, Local) and meaning.start is not None:
        return [lsp.Location(document.uri, document.text.range(meaning.start, meaning.start + len(meaning.name)))]
    return _locate(documents, meaning.span) if isinstance(meaning, Definition) else []


def references(
    documents: Documents, document: Document, position: lsp.Position, *, with_definition: bool
) -> list[lsp.Location]:
    reading = documents.reading(document)
    word = reading.word_at(document.text.offset(position))
    if word is None or isinstance(word.meaning, str):
        return []
    files = [(document.uri, document.text, reading)]
    if not isinstance(word.meaning, Local):
        files += _other_files(documents, document)
    found = [
        lsp.Location(uri, text.range(it.span.start, it.span.end))
        for uri, text, read in files
        for it in read.all_words()
        if it.leads and _same(it.meaning, word.meaning)
    ]
    homes = [] if with_definition else [(it.uri, it.range.start) for it in definition(documents, document, position)]
    return [place for place in found if (place.uri, place.range.start) not in homes]


def _same(one: object, other: object) -> bool:
    if isinstance(one, Definition) and isinstance(other, Definition):
        return (one.category, one.id) == (other.category, other.id)
    return one == other if isinstance(one, Local) else one is other


def _other_files(documents: Documents, document: Document) -> Iterator[tuple[str, Text, Reading]]:
    """The open documents of the same game, and the files that they build on."""
    game, seen = document.analysis.context, {document.uri}
    family = [document]
    for other in documents.ours():
        if other is not document and game:
            reading = documents.reading(other)
            if reading.game and _home(reading.game) == _home(game):
                family.append(other)
                seen.add(other.uri)
                yield other.uri, other.text, reading
    for member in family:
        for source in _sources(member.analysis.context):
            uri, text = documents.text_of(source)
            if uri not in seen:
                seen.add(uri)
                yield uri, text, documents.reading_beside(member, source)


def _home(game: Context) -> str:
    return os.path.realpath(game.draft.game.game.span.path)


def _sources(game: Context | None) -> list[Source]:
    if game is None:
        return []
    spans = [
        game.draft.game.game.span,
        *(span for span, _ in game.references),
        *(it.span for it in game.names.values()),
    ]
    return list(dict.fromkeys(span.source for span in spans if not span.cell))


def _locate(documents: Documents, span: Span) -> list[lsp.Location]:
    """The span may be from before some edits; its keys then lead to where it is now."""
    uri, text = documents.text_of(span.source)
    if span.cell:
        row = lsp.Position(span.line - 1, 0)
        return [lsp.Location(uri, lsp.Range(row, row))]
    then = piece_at(span.source.text, span.start + 1)
    if then is None:
        return [lsp.Location(uri, text.range(span.start, span.start))]
    now = [piece for piece in pieces(text.tidied) if piece.text == then.text and piece.path == then.path]
    return [lsp.Location(uri, text.range(piece.start, piece.end)) for piece in now[:1]]
