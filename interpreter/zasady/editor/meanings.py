"""What each word of a file means. Colours, hover, definitions and references all read this."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import Literal

from attrs import define, field, frozen

from zasady.authoring.json_schemas import slots
from zasady.authoring.json_schemas.known import NAMED_BY, UNNAMED
from zasady.authoring.json_schemas.slots import Slot
from zasady.editor.recheck import CHOICE_WORDS, Local, Rechecker, Trace, phrases_in, verbs_begun
from zasady.editor.yaml_pieces import Piece, piece_at, pieces
from zasady.errors import Source, Span
from zasady.language.check.builtins import FUNCTIONS, Function
from zasady.language.check.context import ALWAYS_MEANS, Context, Definition
from zasady.language.check.signatures import Signature, signature_id
from zasady.language.check.verbs import Verb
from zasady.language.parse import RESERVED
from zasady.language.parse import syntax as s
from zasady.language.parse.recovery import Recovered, recover, words_of
from zasady.language.read.nodes import Scalar

Meaning = Definition | Verb | Function | Local | Literal["keyword", "number", "label"]

ABILITIES = ("when", "changes", "instead")
AUDIENCES = ("anyone", "opponent")
_KEYWORDS = ("let", "for", "each", "from", "as", "forever")
_NO_NAMES = ("choices", "one", "game", "extends", "requires", "excludes")


@frozen
class Word:
    span: Span
    meaning: Meaning
    leads: bool = True
    """False for the later words of a verb, so that one use counts once."""


@define
class Reading:
    """A text, read with the names of a game that may have been checked a few edits ago."""

    source: Source
    game: Context | None
    schema: Slot
    _slots: dict[Piece, Slot] = field(factory=dict, init=False)

    @cached_property
    def rechecker(self) -> Rechecker | None:
        return Rechecker(self.game, os.path.realpath(self.source.path)) if self.game and self.game.outline else None

    def scalar(self, piece: Piece) -> Scalar:
        is_block = self.source.text[piece.start - 1 : piece.start] == "\n"
        return Scalar(
            piece.text if is_block else piece.text.replace("\n", " "), Span(self.source, piece.start, piece.end)
        )

    def slot(self, piece: Piece) -> Slot:
        """What may stand where this piece does."""
        if piece.parent is None:
            return self.schema
        if piece.parent not in self._slots:
            self._slots[piece.parent] = self.slot(piece.parent).under(piece.parent.text)
        return self._slots[piece.parent]

    def form(self, piece: Piece) -> Literal["effect", "formula", "ability", "prose", "data"]:
        slot, path = self.slot(piece), piece.game_path
        if piece.is_key:
            return "ability" if path and path[-1] in ABILITIES and len(path) > 2 else "data"
        if slot.language == slots.EFFECT:
            return "effect"
        if slot.language == slots.FORMULA or path[-3:-2] + path[-1:] == ("actions", "for"):
            return "formula"
        if self.game and path[-3:-2] + path[-1:] == ("fields", "default"):
            declared = self.game.fields.get(signature_id(path[-2]))
            return declared.role if declared else "data"
        return "prose" if slot.language == slots.PROSE else "data"

    def all_words(self, *, in_data_too: bool = True) -> Iterator[Word]:
        for piece in pieces(self.source.text):
            if in_data_too or self.form(piece) != "data":
                yield from self.words(piece)

    def word_at(self, offset: int) -> Word | None:
        piece = piece_at(self.source.text, offset)
        return next((it for it in self.words(piece) if it.span.start <= offset <= it.span.end), None) if piece else None

    def words(self, piece: Piece) -> list[Word]:
        form = self.form(piece)
        if form in ("prose", "data"):
            return list(self._data(piece)) if self.game and form == "data" else []
        code = self.code(piece)
        if form == "effect":
            found = list(code.verb_words())
        else:
            found = list(code.ability_words(piece.path[-1]) if form == "ability" else ())
        if piece.path[-1:] == ("for",):
            later = [it for it, following in pairwise(code.tokens[1:]) if following.text == "from"]
            items = {it.text: it.span.start for it in (*code.tokens[:1], *later)}
            after_dot = {it.span for dot, it in pairwise(code.tokens) if dot.text == "."}
            named = [it for it in code.tokens if it.span.start >= items.get(it.text, it.span.end)]
            found += [Word(it.span, Local(it.text, items[it.text])) for it in named if it.span not in after_dot]
        taken = {word.span for word in found}
        return [*found, *(word for word in code.names() if word.span not in taken)]

    def code(self, piece: Piece, cursor: int | None = None) -> Code:
        scalar, form = self.scalar(piece), self.form(piece)
        # These two are written like a step, but are none.
        is_heading = form == "ability" or piece.path[-1:] == ("for",)
        start = "effect" if form == "effect" or is_heading else "formula"
        parsed = recover(scalar, start, None if cursor is None else cursor - piece.start)
        tree = None if is_heading else parsed.tree
        trace = self.rechecker.check(piece, scalar.span, tree) if self.rechecker else None
        return Code(self.game, words_of(scalar), parsed, trace)

    def _data(self, piece: Piece) -> Iterator[Word]:
        assert self.game
        slot, key = self.slot(piece), piece.path[-1] if piece.path else ""
        fixed = piece.is_key and piece.text in slot.keys and "title" not in slot.keys[piece.text]
        if fixed or (not piece.is_key and slot.get("enum")) or key in (UNNAMED if piece.is_key else _NO_NAMES):
            return
        category = NAMED_BY.get(key, "")
        table = self.game.table(category)
        whole = table.get(signature_id(piece.text)) if piece.is_key or category == "verb" else None
        is_type = not piece.is_key and (key in ("type", "per") or piece.game_path[-2:-1] == ("fields",))
        row, inside, leads = words_of(self.scalar(piece)), False, True
        for at, token in enumerate(row):
            inside = token.text == "(" or (inside and token.text != ")")
            if is_type or inside:
                meaning = self._catalogue_of(token.text) if is_type or row[at - 1].text in ("(", "of") else None
                if meaning:
                    yield Word(token.span, meaning)
            elif token.text.isidentifier() and (meaning := whole or table.get(token.text)):
                yield Word(token.span, meaning, leads=leads)
                leads = not whole

    def _catalogue_of(self, type_name: str) -> Definition | None:
        assert self.game
        found = self.game.types.get(type_name)
        return self.game.names.get((found.item or found).catalogue or "") if found else None


@frozen
class Code:
    """One effect or formula, with what the parser and the checker made of it."""

    game: Context | None
    tokens: list[s.Name]
    parsed: Recovered
    trace: Trace | None

    def phrases(self) -> Iterator[Sequence[s.Expr]]:
        return phrases_in(self.parsed.tree if isinstance(self.parsed.tree, tuple) else ())

    def locals_at(self, offset: int) -> dict[str, Local]:
        return self.trace.locals_at(offset) if self.trace else {}

    def verb_words(self) -> Iterator[Word]:
        used = dict(self.trace.game.references) if self.trace else {}
        labels = self.trace.game.labels.values() if self.trace else ()
        for items in self.phrases():
            if best := max(verbs_begun(items, self.game), key=partial(_likelihood, items, used), default=None):
                verb, signature = best
                if items[0].span in labels and len(items) < len(signature.parts):
                    continue  # A line of a menu.
                words = [item for part, item in zip(signature.parts, items, strict=False) if isinstance(part, str)]
                if isinstance(verb, Verb) and signature.id == "choose":
                    words += [item for item in items if s.word(item) in CHOICE_WORDS]
                yield from (Word(item.span, verb, leads=item is items[0]) for item in words)

    def ability_words(self, section: str) -> Iterator[Word]:
        """In a key such as `opponent played tool if ...`."""
        items = next(self.phrases(), ())
        if len(items) > 1 and s.word(items[0]) in (*AUDIENCES, "you"):
            yield Word(items[0].span, "keyword")
            items = items[1:]
        if len(items) > 2 and s.word(items[-2]) == "until" and not isinstance(items[-1], s.Name):
            yield Word(items[-2].span, "keyword")
            items = items[:-2]
        head = [it for it in items[: None if section == "instead" else 1] if isinstance(it, s.Name)]
        if self.game and (found := self.game.table(NAMED_BY[section]).get(" ".join(it.text for it in head))):
            yield from (Word(it.span, found, leads=it is head[0]) for it in head)

    def names(self) -> Iterator[Word]:
        noted: dict[Span, Meaning] = {}
        if self.trace:
            game = self.trace.game
            noted |= dict.fromkeys(game.labels.values(), "label")
            # The checker notes the game's own word even where a built-in of that name wins.
            noted |= {span: it for span, it in game.references if span.text not in FUNCTIONS or it.category == "event"}
            noted |= {span: Local(span.text, span.start) for span in game.bindings.values()}
        for at, token in enumerate(self.tokens):
            if meaning := noted.get(token.span) or self._by_name(at):
                yield Word(token.span, meaning)

    def _by_name(self, at: int) -> Meaning | None:
        """For a local or a built-in, and for the words of a step that the checker gave up on."""
        name, span = self.tokens[at].text, self.tokens[at].span
        before = self.tokens[at - 1].text if at else ""
        after = self.tokens[at + 1].text if at + 1 < len(self.tokens) else ""
        if not name.isidentifier():
            return "number" if name[0].isdigit() else None
        if name in RESERVED or name in ALWAYS_MEANS:
            return "keyword"
        own = self.game.names.get(name) if self.game else None
        built_in = FUNCTIONS[name][0] if name in FUNCTIONS else None
        has_owner = before in (".", "your", "its") or after == "of"
        has_arguments = has_owner or span.source.text.startswith("(", span.end)
        local = None if has_owner else self.locals_at(span.start).get(name)
        if local and not (has_arguments and (own or built_in)):
            return local
        if built_in and own and has_arguments and own.category in ("kind", "tag", "option", "phase"):
            return built_in
        if own or built_in:
            return own or built_in
        if name in _KEYWORDS or before in ("let", "each"):
            return "keyword"
        is_label = self.game and (
            name in self.game.labels or any(name in it.choices for it in self.game.options.values())
        )
        return "label" if is_label else None


def _likelihood(
    items: Sequence[s.Expr], used: dict[Span, Definition], candidate: tuple[Definition | Verb, Signature]
) -> tuple[bool, bool, int]:
    """The verb that the checker took comes first, then one that is complete, then the one with the most words."""
    verb, signature = candidate
    rest = [s.word(item) for item in items[len(signature.parts) :]]
    is_complete = len(items) >= len(signature.parts) and rest[:1] in ([], ["as"])
    return used.get(items[0].span) is verb, is_complete, len(signature.id.split())
