"""Completion: keys and plain values from the schema, and inside effects the words that fit."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from attrs import evolve
from lsprotocol import types as lsp

from zasady.editor.documents import Document, Documents
from zasady.editor.hover import summary
from zasady.editor.meanings import Reading
from zasady.editor.recheck import Local
from zasady.editor.suggestions import Offer, Suggestions
from zasady.editor.yaml_pieces import Piece, piece_at, top_keys
from zasady.errors import Source, printable
from zasady.language.check.context import Definition
from zasady.language.check.signatures import Signature
from zasady.language.check.verbs import Verb
from zasady.language.merge import EXPANSION_KEYS
from zasady.language.parse.recovery import words_of
from zasady.language.pipeline import Analysis

# A letter that is put at the cursor, so that an empty place reads like one with a word.
_CURSOR = "ǂ"
_Kind = lsp.CompletionItemKind
_KINDS = {
    "verb": _Kind.Function,
    "value": _Kind.Method,
    "kind": _Kind.EnumMember,
    "tag": _Kind.Class,
    "catalogue": _Kind.Enum,
    "zone": _Kind.Folder,
    "field": _Kind.Field,
    "event": _Kind.Event,
    "option": _Kind.Constant,
}


def completions(
    documents: Documents, document: Document, position: lsp.Position, *, snippets: bool
) -> list[lsp.CompletionItem]:
    marked = document.text.with_inserted(position, _CURSOR)
    cursor = marked.offset(position)
    reading = evolve(documents.reading(document), source=Source(document.path, marked.tidied))
    piece = piece_at(marked.tidied, cursor)
    tokens = words_of(reading.scalar(piece)) if piece else []
    word = next((it.span for it in tokens if it.span.start <= cursor < it.span.end), None)
    if piece is None or word is None:
        return []
    if reading.form(piece) not in ("data", "prose") and reading.rechecker and not reading.rechecker.has_met(piece):
        # The checker passes over a key with no value, but with the cursor's letter there is one.
        filled = documents.reading(evolve(document, text=marked, findings=None, analysis=Analysis(), schema=None))
        reading = filled if filled.rechecker and filled.rechecker.has_met(piece) else reading
    typed = marked.range(word.start, cursor)
    items = [*_keys(reading, piece)] if word.start == piece.start else []
    items += [_item(offer, snippets) for offer in _once(_words(reading, piece, word.start))]
    # After a key that has its colon, only the word is replaced.
    for item in items:
        new = item.insert_text or item.label
        item.text_edit = lsp.TextEdit(typed, new.removesuffix(": ") if piece.is_key else new)
    return list({item.label: item for item in items}.values())


def _keys(reading: Reading, piece: Piece) -> Iterator[lsp.CompletionItem]:
    if not (piece.is_key or piece.may_be_key):
        return
    keys = reading.slot(piece).keys
    siblings = piece.parent.children if piece.parent else top_keys(reading.source.text).values()
    present = {it.text for it in siblings if it.is_key}
    if piece.parent is None and not present & {"game", "expansion", "extends"}:
        keys = {key: {"description": about} for key, about in EXPANSION_KEYS} | keys
    for name, schema in keys.items():
        if name not in present:
            yield lsp.CompletionItem(
                printable(name),
                kind=_Kind.Property,
                detail=printable(schema.get("title", "")) or None,
                documentation=printable(schema.get("description", "")) or None,
                insert_text=f"{name}: ",
            )


def _words(reading: Reading, piece: Piece, start: int) -> Iterable[Offer]:
    slot, form = reading.slot(piece), reading.form(piece)
    if piece.may_be_key and reading.form(as_key := evolve(piece, is_key=True)) == "ability":
        piece, form = as_key, "ability"
    elif piece.may_be_key and (slot.keys or slot.get("additionalProperties")):
        return ()
    if form == "data" and not piece.is_key:
        return _plain_values(reading, piece)
    if form in ("data", "prose"):
        return ()
    fitting = Suggestions(reading.code(piece, start), start)
    if form == "ability":
        # The first word is offered as a key, with its colon.
        return [it for it in fitting.in_ability(piece.path[-1]) if fitting.before or it.meaning is None]
    if form == "effect":
        return fitting.in_effect()
    if piece.path[-1] == "for" and len(heading := _last_part(fitting.before)) < 2:
        return [Offer("from")] if heading else []
    return [*fitting.in_formula(), *([Offer("forever", rank=0)] if piece.path[-1] == "repeat" else [])]


def _last_part(words: list[str]) -> list[str]:
    """The words after the last comma that is outside brackets."""
    depth = start = 0
    for place, word in enumerate(words):
        depth += (word in ("(", "[")) - (word in (")", "]"))
        start = place + 1 if word == "," and not depth else start
    return words[start:]


def _plain_values(reading: Reading, piece: Piece) -> Iterable[Offer]:
    slot, game = reading.slot(piece), reading.game
    if slot.choices or game is None:
        return [Offer(word, game.names.get(word) if game and not slot.get("enum") else None) for word in slot.choices]
    if piece.game_path[-1:] == ("per_position",):
        return [Offer(*named) for category in ("zone", "counter") for named in game.definitions(category).items()]
    names_kinds = not {"between", "edges", "terrain", "legend", "holes"}.isdisjoint(piece.game_path)
    if piece.game_path[:1] in (("things",), ("dice",)) or names_kinds:
        return [Offer(name, it) for name, it in game.definitions("kind").items()]
    # No schema describes this file, so any name may stand here.
    return [Offer(name, it) for name, it in game.names.items()] if not reading.schema.keys else []


def _once(offers: Iterable[Offer]) -> list[Offer]:
    best: dict[str, Offer] = {}
    for offer in sorted(offers, key=lambda it: it.rank):
        best.setdefault(offer.signature.text if offer.signature else offer.text, offer)
    return list(best.values())


def _item(offer: Offer, snippets: bool) -> lsp.CompletionItem:
    meaning = offer.meaning
    label = offer.signature.text if offer.signature else offer.text
    item = lsp.CompletionItem(printable(label), kind=_Kind.Keyword, sort_text=f"{offer.rank}{label}")
    if meaning is not None:
        note = summary(meaning)
        item.detail, item.documentation = printable(note.heading), printable(note.about) or None
        if isinstance(meaning, Definition):
            item.kind = _KINDS.get(meaning.category, _Kind.Variable)
        else:
            item.kind = {Local: _Kind.Variable, Verb: _Kind.Function}.get(type(meaning), _Kind.Method)
    if offer.signature:
        item.filter_text = offer.text
        item.insert_text = _snippet(offer.signature) if snippets else re.split(r" *\(", offer.signature.text)[0]
        item.insert_text_format = lsp.InsertTextFormat.Snippet if snippets else None
    return item


def _snippet(signature: Signature) -> str:
    """`gain ${1:n} ${2:resource}`."""
    numbers = {parameter.name: number for number, parameter in enumerate(signature.parameters, 1)}
    return " ".join(it if isinstance(it, str) else f"${{{numbers[it.name]}:{it.name}}}" for it in signature.parts)
