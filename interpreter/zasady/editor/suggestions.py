"""Which words fit at the cursor, inside an effect or a formula."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import frozen

from zasady.authoring.json_schemas.known import NAMED_BY
from zasady.editor.meanings import AUDIENCES, Code
from zasady.editor.recheck import Local, verbs_begun, verbs_of
from zasady.language.check.builtins import FUNCTIONS, Function
from zasady.language.check.context import Definition
from zasady.language.check.definitions import Defined
from zasady.language.check.legality import action_labels
from zasady.language.check.signatures import Parameter, Signature
from zasady.language.check.verbs import Verb
from zasady.language.parse import syntax as s
from zasady.model import code
from zasady.model import types as t
from zasady.model.rules import Board, Counter, Field, Link, Option, Zone

_VALUE_WORDS = ("you", "it", "this", "none", "true", "false", "empty")
_PREFIXES = ("not", "your", "its")
_Named = Definition | Function | Local


@frozen
class Offer:
    text: str
    meaning: _Named | Verb | None = None
    rank: int = 1
    """Lower comes first."""
    signature: Signature | None = None


class Suggestions:
    """For the word that starts at `cursor`."""

    def __init__(self, typed: Code, cursor: int) -> None:
        self.game, self._typed, self._cursor = typed.game, typed, cursor
        self.before = [token.text for token in typed.tokens if token.span.start < cursor]
        word = typed.tokens[len(self.before)].text
        self._locals = {name: it for name, it in typed.locals_at(cursor).items() if name != word}

    def in_effect(self) -> Iterator[Offer]:
        if "VERB" in self._typed.parsed.expected:
            yield from self._verbs()
            yield from (Offer(word, rank=2) for word in (*self._keywords(), "let"))
            yield from (Offer(name, it, 3) for name, it in (self._own("counter") | self._locals).items())
            return
        phrases = self._typed.phrases()
        begun = [items[:at] for items in phrases for at, it in enumerate(items) if it.span.start == self._cursor]
        yield from self._in_phrase(begun[-1]) if begun else self.in_formula()

    def in_ability(self, section: str) -> Iterator[Offer]:
        """In a key under `when`, `changes` or `instead`."""
        row = self.before
        head = row[1:] if row and row[0] in AUDIENCES else row
        if not head:
            yield from (Offer(name, it, 0) for name, it in self._own(NAMED_BY[section]).items())
            yield from map(Offer, () if row else AUDIENCES)
        elif len(head) == 1:
            yield Offer("if")
            yield from self._operands(t.SORT) if section == "when" else ()
        else:
            yield from self.in_formula()

    def in_formula(self) -> Iterator[Offer]:
        third, second, last = ["", "", "", *self.before][-3:]
        option = self.game.options.get(third if last == "not" else second) if self.game else None
        if last in (".", "your", "its"):
            yield from (Offer(name, it) for name, it in self._names() if _has_owner(it))
        elif (second, last) == ("can", "(") and self.game and "can" not in self.game.names:
            yield from (Offer(action, rank=0) for action in action_labels(self.game))
        elif last in ("is", "not", "==", "!=") and option and option.choices:
            yield from map(Offer, option.choices)
        elif last in ("for", "each"):
            yield from map(Offer, ["each"] if last == "for" else ["player", "opponent"])
        elif last in ("in", "from"):
            yield from self._operands(t.ANY_LIST)
        elif "NUMBER" in self._typed.parsed.expected and "AND" not in self._typed.parsed.expected:
            yield from self._operands(None)
        else:
            yield from (Offer(word, rank=2) for word in self._keywords())

    def _keywords(self) -> list[str]:
        return [word for word in self._typed.parsed.keywords if word not in _PREFIXES]

    def _in_phrase(self, items: Sequence[s.Expr]) -> Iterator[Offer]:
        """After these words and arguments of a step."""
        words = [s.word(item) for item in items]
        if not items:
            yield from self._verbs()
        elif words[0] == "let":
            yield from map(Offer, self.game.types if self.game and len(items) == 1 else ())
        elif words == ["announce"]:
            yield from (Offer(name, it) for name, it in self._own("event").items())
        elif words[0] == "choose":
            yield from self._in_choice(words)
        elif words[0] == "announce":
            yield from (*self._operands(None), *self.in_formula())
        elif begun := [it for it in verbs_begun(items, self.game) if len(items) <= len(it[1].parts)]:
            for verb, signature in begun:
                yield from self._in_verb(verb, signature.parts[len(items) - 1 :])
        else:
            yield from self.in_formula()

    def _in_verb(self, verb: Definition | Verb, parts: Sequence[str | Parameter]) -> Iterator[Offer]:
        """`parts` starts with the last one that is written."""
        last, awaited = parts[0], parts[1] if len(parts) > 1 else None
        if isinstance(last, Parameter):
            yield from self.in_formula()
        if isinstance(awaited, str):
            yield Offer(awaited, verb, 0)
        elif awaited is None:
            yield from (Offer(word, rank=2) for word in ("if", "as"))
        elif isinstance(verb, Verb) and awaited.name in ("phase", "die", "link"):
            yield from (Offer(name, it, 0) for name, it in self._own(awaited.name).items())
        else:
            yield from self._operands(None if awaited.type == t.NONE else awaited.type)

    def _in_choice(self, words: list[str | None]) -> Iterator[Offer]:
        if "from" not in words:
            yield from (Offer(word, rank=0) for word in (["from"] if words[1:] else ["one", "any", "up to"]))
        elif words[-1] in ("from", "for"):
            yield from self._operands(t.ANY_LIST if words[-1] == "from" else None)
        elif words[-1] not in ("to", "as"):
            yield from self.in_formula()
            yield from (Offer(word, rank=0) for word in ("to", "for", "as"))

    def _verbs(self) -> Iterator[Offer]:
        for verb, signature in verbs_of(self.game):
            is_free = isinstance(verb, Verb) and verb.form == "free"
            rank = 0 if isinstance(verb, Definition) else 1
            yield Offer(signature.id, verb, rank, None if is_free else signature)

    def _operands(self, wanted: t.Type | None) -> Iterator[Offer]:
        yield from (Offer(name, it, 0) for name, it in self._locals.items())
        for name, it in self._names():
            gives = _type_of(it)
            if wanted and _fits(gives, wanted):
                yield Offer(name, it, 1 if isinstance(it, Function) else 0)
            elif wanted is None or _may_lead_to(it, gives, wanted):
                yield Offer(name, it, 3 if isinstance(it, Function) else 2)
        yield from (Offer(word, rank=4) for word in (*_VALUE_WORDS, *_PREFIXES))

    def _names(self) -> Iterator[tuple[str, Definition | Function]]:
        yield from self.game.names.items() if self.game else ()
        board = self.game.board if self.game else Board()
        for name, functions in FUNCTIONS.items():
            for function in functions:
                if {"Grids": board.grid, "Boards": board.kinds, "Tiles": board.tiles}.get(function.group, True):
                    yield name, function

    def _own(self, category: str) -> dict[str, Definition]:
        return self.game.definitions(category) if self.game else {}


def _type_of(named: Definition | Function) -> t.Type | None:
    if isinstance(named, Function):
        return named.result
    target = named.target
    if isinstance(target, code.Const | Option | Counter | Field):
        return target.type
    if isinstance(target, Defined):
        return target.routine.result
    return t.ZONE if isinstance(target, Zone) else t.list_of(t.SPACE) if isinstance(target, Link) else None


def _fits(gives: t.Type | None, wanted: t.Type) -> bool:
    if gives is None or gives == wanted:
        return gives is not None
    if wanted.is_list:
        many = gives.is_list and (None in (wanted.item, gives.item) or gives.item == wanted.item)
        return many or (gives == t.ZONE and wanted.item in (None, t.THING)) or gives == wanted.item
    return gives.base == "kind" and (wanted in (t.SORT, t.KIND) or (wanted.base == "kind" and not gives.catalogue))


def _may_lead_to(named: Definition | Function, gives: t.Type | None, wanted: t.Type) -> bool:
    """A formula may start with something else than it gives, as `first(hand).zone` and `tree in hand` do."""
    if gives is None or wanted in (t.NUMBER, t.FLAG) or wanted.base == "amounts":
        return wanted != t.NUMBER or gives != t.SORT
    if isinstance(named, Definition) and named.category in ("kind", "tag"):
        return wanted.item is not None
    if gives.base in ("number", "flag", "choice", "none", "amounts"):
        return False
    return gives != t.ZONE or wanted.base not in ("kind", "sort")


def _has_owner(named: Definition | Function) -> bool:
    if isinstance(named, Function):
        return bool(named.parameters)
    target = named.target
    return bool(target.per) if isinstance(target, Zone | Counter) else isinstance(target, Field | Defined | Link)
