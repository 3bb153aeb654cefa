"""Which words fit at the cursor, inside an effect or a formula."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import frozen

from zasady.authoring.json_schemas.known import NAMED_BY, definitions
from zasady.editor.locals import Local
from zasady.editor.steps import Fit, Token, fits, verbs_of
from zasady.editor.words import AUDIENCES
from zasady.language.check.builtins import FUNCTIONS, Function
from zasady.language.check.context import Context, Definition
from zasady.language.check.definitions import Defined
from zasady.language.check.signatures import Parameter, Signature
from zasady.language.check.verbs import Verb
from zasady.model import code
from zasady.model import types as t
from zasady.model.rules import Board, Counter, Field, Link, Option, Zone

_STEP_WORDS = ("if", "else", "for each", "let")
_VALUE_WORDS = ("you", "it", "this", "not", "none", "true", "false", "empty", "your", "its")
_JOINING_WORDS = ("if", "else", "in", "not in", "is", "is not", "and", "or", "per", "where", "of", "for each")
_Named = Definition | Function | Local


@frozen
class Offer:
    text: str
    meaning: _Named | Verb | None = None
    rank: int = 1
    """Lower comes first."""
    signature: Signature | None = None


@frozen
class Fitting:
    game: Context | None
    locals: dict[str, Local]

    def in_step(self, row: Sequence[Token]) -> Iterator[Offer]:
        """After these tokens of a step."""
        texts = [token.text for token in row]
        if not row:
            yield from self._verbs()
            yield from (Offer(word, rank=2) for word in _STEP_WORDS)
            yield from (Offer(name, it, 3) for name, it in self._own("counter").items())
            yield from (Offer(name, it, 3) for name, it in self.locals.items())
        elif texts[0] in ("may", "secretly"):
            yield from self.in_step(row[1:]) if row[1:] else self._verbs()
        elif texts in (["for"], ["for", "each"], ["else"]):
            yield from map(Offer, {"for": ["each"], "each": ["player", "opponent"], "else": ["if"]}[texts[-1]])
        elif texts[0] == "let" and "=" not in texts:
            yield from map(Offer, self.game.types if self.game and len(row) == 1 else ())
        elif texts == ["announce"]:
            yield from (Offer(name, it) for name, it in self._own("event").items())
        elif texts[0] == "choose":
            yield from self._in_choice(row)
        elif (found := fits(row, self.game)) and not {"if", "="} & set(texts) and texts[0] != "announce":
            for fit in found:
                if not fit.rest:
                    yield from self._in_phrase(row, fit)
        else:
            yield from self.in_formula(row)

    def in_ability(self, row: Sequence[Token], section: str) -> Iterator[Offer]:
        """In a key under `when`, `changes` or `instead`."""
        head = row[1:] if row and row[0].text in AUDIENCES else row
        if not head:
            yield from (Offer(name, it, 0) for name, it in self._own(NAMED_BY[section]).items())
            yield from map(Offer, () if row else AUDIENCES)
        elif len(head) == 1:
            yield Offer("if")
            yield from self._operands(t.SORT) if section == "when" else ()
        else:
            yield from self.in_formula(row)

    def in_formula(self, row: Sequence[Token], wanted: t.Type | None = None) -> Iterator[Offer]:
        last = row[-1].text if row else ""
        compared = row[-3].text if last == "not" and len(row) > 2 else row[-2].text if len(row) > 1 else ""
        option = self.game.options.get(compared) if self.game else None
        if last in (".", "your", "its"):
            yield from (Offer(name, it) for name, it in self._names() if _has_owner(it))
        elif last in ("is", "not", "==", "!=") and option and option.choices:
            yield from map(Offer, option.choices)
        elif last in ("for", "each"):
            yield from [Offer("each")] if last == "for" else ()
        elif row and row[-1].ends_operand:
            yield from (Offer(word, rank=2) for word in _JOINING_WORDS)
        else:
            yield from self._operands(t.ANY_LIST if last in ("in", "from") else wanted)

    def _in_phrase(self, row: Sequence[Token], fit: Fit) -> Iterator[Offer]:
        in_brackets = sum((it.text in "([") - (it.text in ")]") for it in row) > 0
        in_argument = isinstance(fit.signature.parts[fit.parts - 1], Parameter)
        if in_argument:
            yield from self.in_formula(row)
            if in_brackets or not row[-1].ends_operand:
                return
        if isinstance(fit.awaited, str):
            yield Offer(fit.awaited, fit.verb, 0)
        elif fit.awaited is None:
            yield from (Offer(word, rank=2) for word in ("if", "as"))
        elif isinstance(fit.verb, Verb) and fit.awaited.name in ("phase", "die", "link"):
            yield from (Offer(name, it, 0) for name, it in self._own(fit.awaited.name).items())
        else:
            yield from self._operands(None if fit.awaited.type == t.NONE else fit.awaited.type)

    def _in_choice(self, row: Sequence[Token]) -> Iterator[Offer]:
        if "from" not in (token.text for token in row):
            yield from (Offer(word, rank=0) for word in (["from"] if row[1:] else ["one", "any", "up to"]))
        elif row[-1].text not in ("to", "as"):
            yield from self.in_formula(row) if row[-1].text != "for" else self._operands(None)
            if row[-1].text != "for" and row[-1].ends_operand:
                yield from (Offer(word, rank=0) for word in ("to", "for", "as"))

    def _verbs(self) -> Iterator[Offer]:
        for verb, signature in verbs_of(self.game):
            is_free = isinstance(verb, Verb) and verb.form == "free"
            rank = 0 if isinstance(verb, Definition) else 1
            yield Offer(signature.id, verb, rank, None if is_free else signature)

    def _operands(self, wanted: t.Type | None) -> Iterator[Offer]:
        yield from (Offer(name, it, 0) for name, it in self.locals.items())
        for name, it in self._names():
            gives = _type_of(it)
            if wanted and _fits(gives, wanted):
                yield Offer(name, it, 1 if isinstance(it, Function) else 0)
            elif wanted is None or _may_lead_to(it, gives, wanted):
                yield Offer(name, it, 3 if isinstance(it, Function) else 2)
        yield from (Offer(word, rank=4) for word in _VALUE_WORDS)

    def _names(self) -> Iterator[tuple[str, Definition | Function]]:
        yield from self.game.names.items() if self.game else ()
        board = self.game.board if self.game else Board()
        for name, functions in FUNCTIONS.items():
            for function in functions:
                if {"Grids": board.grid, "Boards": board.kinds}.get(function.group, True):
                    yield name, function

    def _own(self, category: str) -> dict[str, Definition]:
        return definitions(self.game, category) if self.game else {}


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
