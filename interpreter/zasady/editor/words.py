"""What each word of a file means. Colours, hover, definitions and references all read this."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import define, field, frozen

from zasady.authoring.json_schemas import slots
from zasady.authoring.json_schemas.known import NAMED_BY, UNNAMED, table_of
from zasady.authoring.json_schemas.slots import Slot
from zasady.editor.layout import Piece, piece_at, pieces
from zasady.editor.locals import Local, given_locals
from zasady.editor.steps import Step, Token, fits, formula_end, steps, tokens
from zasady.language.check.builtins import FUNCTIONS, Function
from zasady.language.check.context import ALWAYS_MEANS, Context, Definition
from zasady.language.check.signatures import signature_id
from zasady.language.check.verbs import Verb
from zasady.language.parse import RESERVED

Meaning = Definition | Verb | Function | Local | Literal["keyword", "number", "label"]

ABILITIES = ("when", "changes", "instead")
AUDIENCES = ("anyone", "opponent")
_NO_NAMES = ("choices", "one", "game", "extends", "requires", "excludes")


@frozen
class Word:
    token: Token
    meaning: Meaning
    in_code: bool = True
    leads: bool = True
    """False for the later words of a verb, so that one use counts once."""


@define
class Reading:
    """A text, read with the names of a game that may have been checked a few edits ago."""

    text: str
    game: Context | None
    schema: Slot
    _slots: dict[Piece, Slot] = field(factory=dict, init=False)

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

    def all_words(self) -> Iterator[Word]:
        for piece in pieces(self.text):
            yield from self.words(piece)

    def word_at(self, offset: int) -> Word | None:
        piece = piece_at(self.text, offset)
        return (
            next((it for it in self.words(piece) if it.token.start <= offset <= it.token.end), None) if piece else None
        )

    def words(self, piece: Piece) -> list[Word]:
        form = self.form(piece)
        if form in ("prose", "data"):
            return list(self._data(piece)) if self.game and form == "data" else []
        return self.code(piece).words

    def code(self, piece: Piece, until: int | None = None) -> Code:
        """Reads up to the step that holds the offset `until`."""
        code, form = Code(self.game, [(-1, given_locals(piece, self.game))]), self.form(piece)
        row = [token for token in tokens(piece) if token.text != "\n"]
        if form == "effect":
            for step in steps(piece):
                code.step(step)
                if until is not None and step.tokens[-1].end >= until:
                    break
                code.close_step()
        elif form == "ability":
            code.ability(row, piece.path[-1])
        else:
            code.bind_in(row)
            code.formula(row)
        return code

    def _data(self, piece: Piece) -> Iterator[Word]:
        assert self.game
        slot, key = self.slot(piece), piece.path[-1] if piece.path else ""
        fixed = piece.is_key and piece.text in slot.keys and "title" not in slot.keys[piece.text]
        if fixed or (not piece.is_key and slot.get("enum")) or key in (UNNAMED if piece.is_key else _NO_NAMES):
            return
        category = NAMED_BY.get(key, "")
        table = table_of(self.game, category)
        whole = table.get(signature_id(piece.text)) if piece.is_key or category == "verb" else None
        is_type = not piece.is_key and (key in ("type", "per") or piece.game_path[-2:-1] == ("fields",))
        row, inside, leads = tokens(piece), False, True
        for at, token in enumerate(row):
            inside = token.text == "(" or (inside and token.text != ")")
            if is_type or inside:
                meaning = self._catalogue_of(token.text) if is_type or row[at - 1].text in ("(", "of") else None
                if meaning:
                    yield Word(token, meaning, in_code=False)
            elif token.is_name and (meaning := whole or table.get(token.text)):
                yield Word(token, meaning, in_code=False, leads=leads)
                leads = not whole

    def _catalogue_of(self, type_name: str) -> Definition | None:
        assert self.game
        found = self.game.types.get(type_name)
        return self.game.names.get((found.item or found).catalogue or "") if found else None


@define
class Code:
    """Reads one effect or formula, keeping the names that its steps bind."""

    game: Context | None
    scopes: list[tuple[int, dict[str, Local]]]
    """Innermost last, each with the indent of the step that opened it."""
    words: list[Word] = field(factory=list)
    menus: list[int] = field(factory=list)
    _bound: dict[str, Local] = field(factory=dict)
    """By the present step, for those after it."""
    _outer: dict[str, Local] = field(factory=dict)
    _marked: set[Token] = field(factory=set)

    @property
    def locals(self) -> dict[str, Local]:
        return {name: local for _, scope in self.scopes for name, local in scope.items()}

    def step(self, step: Step) -> None:
        while self.scopes[-1][0] >= step.indent:
            self.scopes.pop()
        self.menus = [indent for indent in self.menus if indent < step.indent]
        in_menu = self.menus[-1:] == [self.scopes[-1][0]]
        row, self._outer = step.tokens, self.scopes[-1][1]
        texts = [token.text for token in row]
        # Names bound under `as PLAYER:` stay in reach after it.
        self.scopes.append((step.indent, self._outer if texts[0] == "as" else {}))
        if texts[-2:] == ["choose", "one"]:
            self.menus.append(step.indent)
        if in_menu:
            self._mark(row[0], "label")
        elif texts[0] == "let" and "=" in texts[2:4]:
            self._mark(row[0], "keyword")
            *type_, name = row[1 : texts.index("=", 2)]
            for token in type_:
                self._mark(token, "keyword")
            self._bind(name, self._bound)
        elif not {"=", "+=", "-="} & set(texts):
            self._phrase(row, step.opens)
        self.bind_in(row[1:] if in_menu else row)
        self.formula(row)

    def close_step(self) -> None:
        self._outer.update(self._bound)
        self._bound = {}

    def _phrase(self, row: Sequence[Token], opens: bool) -> None:
        fit = next(iter(fits(row, self.game)), None)
        if fit is None:
            return
        for token in fit.words:
            self._mark(token, fit.verb, leads=token is row[0])
        first = row[0].text if isinstance(fit.verb, Verb) else ""
        if first == "may" and len(row) == 2 and opens:
            self._mark(row[1], "label")
        elif first in ("may", "secretly") and len(row) > 1:
            self._phrase(row[1:], opens)
        elif first == "choose":
            self._choose(row, fit.verb)
        elif first in ("announce", "end") and len(row) > 1 and self.game:
            found = (self.game.events if first == "announce" else self.game.phases).get(row[1].text)
            if found:
                self._mark(row[1], found)
        elif len(fit.rest) > 1 and fit.rest[0].text == "as":
            self._mark(fit.rest[0], "keyword")
            self._bind(fit.rest[1], self._bound)

    def _choose(self, row: Sequence[Token], verb: Definition | Verb) -> None:
        texts = [token.text for token in row]
        for token in row[1:3]:
            if token.text in ("one", "any", "up", "to") and texts[2:3] != ["("]:
                self._mark(token, verb, leads=False)
        if "from" not in texts[2:]:
            return
        split = texts.index("from", 2)
        self._mark(row[split], verb, leads=False)
        name, at = row[split - 1], formula_end(row, split + 1)
        while at < len(row) and texts[at] in ("to", "for", "as"):
            self._mark(row[at], verb, leads=False)
            if at + 1 < len(row) and texts[at] != "for":
                self._mark(row[at + 1] if texts[at] == "to" else name, "label")
                name = row[at + 1] if texts[at] == "as" else name
            at = formula_end(row, at + 1)
        self._bind(name, self._bound)
        if "where" in texts:
            self.scopes[-1][1].update(self._bound)

    def bind_in(self, row: Sequence[Token]) -> None:
        """`for each NAME` anywhere, and `NAME from` at the start, bind a name for this step and its block."""
        for at, token in enumerate(row):
            if token.text == "each" and at and row[at - 1].text == "for":
                self._mark(row[at - 1], "keyword")
                self._mark(token, "keyword")
                if at + 1 < len(row):
                    self._bind(row[at + 1], self.scopes[-1][1])
        if len(row) > 1 and row[1].text == "from" and row[0] not in self._marked:
            self._bind(row[0], self.scopes[-1][1])
            self._mark(row[1], "keyword")

    def ability(self, row: Sequence[Token], section: str) -> None:
        """A key such as `opponent played tool if ...`."""
        if len(row) > 1 and row[0].text in (*AUDIENCES, "you"):
            self._mark(row[0], "keyword")
            row = row[1:]
        head = row[: next((at for at, token in enumerate(row) if token.text == "if"), len(row))]
        head = head if section == "instead" else head[:1]
        if self.game and head:
            name = signature_id(" ".join(token.text for token in head))
            found = table_of(self.game, NAMED_BY[section]).get(name)
            for token in head:
                if found and token.text in name.split():
                    self._mark(token, found, leads=token is head[0])
        self.formula(row[len(head) :])

    def formula(self, row: Sequence[Token]) -> None:
        names = self.locals
        for at, token in enumerate(row):
            if token in self._marked:
                continue
            before, after = row[at - 1].text if at else "", row[at + 1] if at + 1 < len(row) else None
            has_owner = before in (".", "your", "its") or bool(after and after.text == "of")
            called = bool(after and after.text == "(" and after.start == token.end)
            meaning = self._meaning(token.text, None if has_owner else names.get(token.text), has_owner, called)
            if meaning:
                self._mark(token, meaning)

    def _meaning(self, name: str, local: Local | None, has_owner: bool, called: bool) -> Meaning | None:
        if name[0].isdigit():
            return "number"
        if name in RESERVED or name in ALWAYS_MEANS or name == "forever":
            return "keyword"
        own = self.game.names.get(name) if self.game else None
        built_in = FUNCTIONS[name][0] if name in FUNCTIONS else None
        if local and not (called and (own or built_in)):
            return local
        if built_in and own and (has_owner or called) and own.category in ("kind", "tag", "option", "phase"):
            return built_in
        if not own and not built_in and self.game and any(name in it.choices for it in self.game.options.values()):
            return "label"
        return own or built_in

    def _bind(self, token: Token, scope: dict[str, Local]) -> None:
        if token.is_name and token.text not in RESERVED:
            scope[token.text] = Local(token.text, token.start)
            self._mark(token, scope[token.text])

    def _mark(self, token: Token, meaning: Meaning, *, leads: bool = True) -> None:
        if token not in self._marked:
            self._marked.add(token)
            self.words.append(Word(token, meaning, leads=leads))
