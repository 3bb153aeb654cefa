"""Formulas in words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import frozen

from zasady.errors import Report
from zasady.language.check.context import Context
from zasady.language.describe.nouns import PLACES, Noun, Nouns, Place
from zasady.language.parse import parse_formula
from zasady.language.parse import syntax as s
from zasady.model import types as t
from zasady.model.rules import Counter, Field, Named, Option, Words, Zone
from zasady.text.phrases import Phrase, fill, has_wording, worded

Names = Mapping[str, Phrase]
"""What the local names in reach are called."""

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "is": "is not", "is not": "is"}
_COMPARISONS = {"<": "less than", "<=": "at most", ">": "more than", ">=": "no less than"}
_ARITHMETIC = {"+": "+", "-": "−", "*": "×"}
_LONGEST_SPELT_OUT = 60
_MOST_SPELT_OUT = 20
"""Values with no words of their own are described by their formulas, if those are this short, so many times."""
_MOST_PHRASES = 2_000
"""For one card. Some parts are worded twice, so deep formulas would take ever longer."""


@frozen
class Count(Phrase):
    """The number of some things. Its form `many` says of which."""


@frozen
class Subject(Phrase):
    """`it`, `this` or `you`, whose fields need no owner to be named."""

    who: str = "it"


def number(value: int) -> Phrase:
    return Phrase(str(value), number=value)


class Formulas:
    def __init__(self, game: Context, lang: str) -> None:
        self.game, self.lang, self._written = game, lang, game.draft.game
        self.nouns = Nouns({name: it.value for name, it in self._written.words.items() if it.value}, lang)
        self.card = self.nouns.built_in("card")
        self.spelt_out = self._said = 0
        self.mentioned: set[str] = set()

    def say(self, key: str, *blanks: Phrase | str) -> str:
        return worded(key, self.lang, *blanks)

    def subject(self, who: str) -> Subject:
        text, as_object, of = self.say(f"subject {who}").split(" / ")
        return Subject(text, {"a": as_object, "each": as_object, "of": of}, who=who)

    def title(self, named: Named) -> str:
        return named.title(self.lang) if named.name else self._word(named.id)

    def own_words(self, words: Words | None) -> str | None:
        return words.get(self.lang) if words else None

    def phrase(self, node: s.Expr, names: Names) -> Phrase:
        self._said += 1
        if self._said > _MOST_PHRASES:
            return Phrase("…")
        match node:
            case s.Number():
                return number(node.value)
            case s.Brackets():
                inner = self.phrase(node.inner, names)
                is_sum = isinstance(node.inner, s.Binary | s.Conditional) and type(inner) is Phrase
                return Phrase(f"({inner.text})") if is_sum else inner
            case s.Name():
                return self._named(node.text, (), names)
            case s.Access():
                return self._named(node.name.text, [*filter(None, [node.receiver]), *node.args], names)
            case s.ListOf():
                items = [self.phrase(item, names) for item in node.items]
                if len(items) > 1 and all(isinstance(it, Noun) for it in items):
                    return self._any_of(items)
                return Phrase("/".join(it.text for it in items) or self.say("nothing"))
            case s.Unary(operator="-"):
                inner = self.phrase(node.operand, names)
                return Phrase(f"−{inner.text}", number=inner.number and -inner.number)
            case s.Unary() if isinstance(inner := self.phrase(node.operand, names), Noun):
                return self.card.changed(lambda it: self.say("other than", it, inner))
            case s.Where():
                return self._having(self.things(node.source, names), node.test, names)
            case s.Conditional():
                then, test = self.phrase(node.then, names), self.clause(node.test, names)
                if node.otherwise is None:
                    return Phrase(self.say("if", then, test))
                return Phrase(self.say("if else", then, test, self.phrase(node.otherwise, names)))
            case s.Gather():
                source, inner_names = self.going_through(node.name.text, node.source, names)
                return Phrase(self.say("per", self.phrase(node.body, inner_names), source))
            case s.From():
                return self.going_through(node.name.text, node.source, names)[0]
            case s.Binary() if node.operator not in (*_OPPOSITES, "not in"):
                return self._binary(node, names)
        return Phrase(self.clause(node, names))

    def _any_of(self, sorts: Sequence[Phrase]) -> Phrase:
        return sorts[0] if len(sorts) == 1 else self.nouns.either(sorts[0], self._any_of(sorts[1:20]))

    def things(self, node: s.Expr, names: Names) -> Noun:
        return self.as_things(self.phrase(node, names))

    def as_things(self, found: Phrase) -> Noun:
        if isinstance(found, Place):
            return self.nouns.within(self.card, found)
        return (
            found if isinstance(found, Noun) else self.nouns.built_in("item").changed(lambda it: f"{it} ({found.text})")
        )

    def as_number(self, found: Phrase) -> Phrase:
        """A list stands for the number of its items."""
        if not isinstance(found, Noun | Place):
            return found
        things = self.as_things(found)
        return Count(self.say("number of", things.form("many")), {"many": things.form("many")})

    def as_place(self, found: Phrase) -> Phrase:
        if "in" in found.forms:
            return found
        return Phrase(found.text, dict.fromkeys(PLACES, self.say("among", "", self.as_things(found)).strip()))

    def going_through(self, name: str, source: s.Expr | None, names: Names) -> tuple[Noun, Names]:
        if source is None:
            return self.nouns.built_in(name if name == "opponent" else "player"), {**names, "you": self.subject("they")}
        items = self.things(source, {**names, name: self.subject("it")})
        return items, {**names, name: self.subject("they" if items.of_players else "it")}

    def _having(self, items: Noun, test: s.Expr, names: Names) -> Noun:
        clause = self.clause(test, {**names, "it": self.subject("they" if items.of_players else "it")})
        return items.changed(lambda it: self.say("having", it, clause))

    def _binary(self, node: s.Binary, names: Names) -> Phrase:
        sign, left = node.operator, self.phrase(node.left, names)
        if sign == "in":
            right = self.phrase(node.right, names)
            if isinstance(left, Noun) and isinstance(right, Place):
                return self.nouns.within(left, right)
            among = self.as_things(right)
            if left is self.card:
                return among
            return self.as_things(left).changed(lambda it: self.say("among", it, among))
        right = self.phrase(node.right, names)
        if sign == "per":
            return self.times(left, right)
        if sign in ("and", "or") and isinstance(left, Noun) and isinstance(right, Noun):
            if sign == "or":
                return self.nouns.either(left, right)
            if isinstance(node.right, s.Unary):
                unwanted = self.phrase(node.right.operand, names)
                return left.changed(lambda it: self.say("other than", it, unwanted))
            return left.changed(lambda it: self.say("also", it, right))
        if sign in ("and", "or"):
            return Phrase(self.clause(node, names))
        if sign in _ARITHMETIC:
            return Phrase(f"{left.text} {_ARITHMETIC[sign]} {right.text}")
        return Phrase(self.say({"/": "divided", "%": "remainder", "..": "range"}.get(sign, "or else"), left, right))

    def times(self, amount: Phrase | str, per: Phrase) -> Phrase:
        if isinstance(per, Noun | Place) or "each" in per.forms:
            return Phrase(self.say("per", amount, self.as_things(per) if isinstance(per, Place) else per))
        return Phrase(self.say("times", amount, per))

    def clause(self, node: s.Expr, names: Names, holds: bool = True) -> str:
        match node:
            case s.Brackets():
                inner = self.clause(node.inner, names, holds)
                return (
                    f"({inner})" if isinstance(node.inner, s.Binary) and node.inner.operator in ("and", "or") else inner
                )
            case s.Unary(operator="not"):
                return self.clause(node.operand, names, not holds)
            case s.Binary(operator="and" | "or"):
                joiner = node.operator if holds else "or" if node.operator == "and" else "and"
                return self.say(joiner, self.clause(node.left, names, holds), self.clause(node.right, names, holds))
            case s.Binary(operator="not in"):
                return self.clause(s.Binary(node.span, "in", node.left, node.right), names, not holds)
            case s.Binary(operator="in") if not isinstance(item := self.phrase(node.left, names), Noun):
                where = self.as_place(self.phrase(node.right, names)).form("in")
                return self.say("is in" if holds else "is not in", item, where)
            case s.Binary() if node.operator in _OPPOSITES:
                return self._compared(node, node.operator if holds else _OPPOSITES[node.operator], names)
        found = self.phrase(node, names)
        if isinstance(found, Noun | Place):
            return self.say("there is" if holds else "there is no", self.as_things(found))
        return found.text if holds else found.forms.get("not") or self.say("untrue", found)

    def _compared(self, node: s.Binary, sign: str, names: Names) -> str:
        if s.word(node.right) == "empty":
            return self.clause(node.left, names, sign != "is")
        left = self.phrase(node.left, names)
        if s.word(node.right) == "none":
            return self.say("is none" if sign == "is" else "is not none", left)
        right = self.phrase(node.right, names)
        if sign in _COMPARISONS or right.number is not None:
            left, right = self.as_number(left), self.as_number(right)
        if sign == "is" and right.number is not None:
            return self.say("equals", left, right)
        if isinstance(left, Count) and sign == ">=" and (right.number or 0) > 1:
            return self.say("at least", left, right)
        # A field holds a kind itself, where a card is only of one.
        is_field = isinstance(right, Noun) and "field" in left.forms
        return self.say(_COMPARISONS.get(sign, sign), left, right.form("name" if is_field else "one"))

    def _named(self, name: str, written: Sequence[s.Expr], names: Names) -> Phrase:
        if name in names and not written:
            return names[name]
        definition = self.game.names.get(name)
        if definition is None or definition.target is None:
            return self._built_in(name, written, names)
        given, target = [self.phrase(it, names) for it in written], definition.target
        self.mentioned.add(name)
        whose = names["it"] if _is(names["it"], "they") else names["you"]
        match definition.category:
            case "kind":
                return self.nouns.sort(self.game.kinds[target.value])
            case "tag":
                declared = self._written.tags.get(name)
                return self.nouns.sort(Named(name, definition.span, declared.value if declared else None))
            case "catalogue" if name in self.game.catalogues:
                catalogue = self.game.catalogues[name]
                return self.nouns.sort(Named(catalogue.one, catalogue.span, catalogue.name))
            case "value":
                return self._value(name, given, {**names, "you": whose})
        match target:
            case Option():
                return number(target.value) if type(target.value) is int else Phrase(target.title(self.lang))
            case Zone():
                owners = [it for it in given or [whose] * (t.PLAYER in target.per) if not _is(it, "you")]
                return self.nouns.zone(target, Phrase(", ".join(it.text for it in owners)) if owners else None)
            case Counter() | Field():
                is_own = isinstance(target, Counter) and t.PLAYER in target.per
                has_owner, title = isinstance(target, Field) or target.per, self.title(target)
                owners = given or ([whose if is_own else names["it"]] if has_owner else [])
                return Phrase(self.owned(title, owners), {"field": "", "name": title})
        return Phrase(self.owned(target.title(self.lang) if isinstance(target, Named) else _spaced(name), given))

    def owned(self, noun: str, owners: Sequence[Phrase]) -> str:
        first, rest = (owners[0], owners[1:]) if owners and isinstance(owners[0], Subject) else (None, owners)
        text = self.say(f"own of {first.who}", noun, first) if isinstance(first, Subject) else noun
        return f"{text} ({', '.join(it.text for it in rest)})" if rest else text

    def _value(self, name: str, given: list[Phrase], names: Names) -> Phrase:
        defined = self.game.names[name].target
        parameters, entry = defined.signature.parameters, self._written.values[defined.signature.text].value
        if len(given) > len(parameters):
            names, given = {**names, "you": given[0]}, given[1:]
        given = [names["it"]] * (len(parameters) - len(given)) + given
        inner = {"it": self.subject("it"), "you": names["you"]}
        inner |= {it.name: argument for it, argument in zip(parameters, given, strict=False)}
        formula, result = parse_formula(defined.text, Report()), defined.routine.result or t.NONE
        words = self.own_words(entry.words)
        if (
            words is None
            and formula
            and len(defined.text.text) <= _LONGEST_SPELT_OUT
            and self.spelt_out < _MOST_SPELT_OUT
        ):
            self.spelt_out += 1
            if result == t.FLAG:
                return Phrase(self.clause(formula, inner), {"not": self.clause(formula, inner, False)})
            return self.phrase(formula, inner)
        text, _, of = (fill(words, inner) if words else self._word(name)).partition(" / ")
        if words and isinstance(formula, s.Access) and formula.name.text == "count":
            return Count(self.say("number of", text), {"many": text})
        if result.is_list and result.item != t.NUMBER:
            return self.card.changed(lambda it: f"{it} {text}" if words else f"{it} ({self.owned(text, given)})")
        if words and (result == t.FLAG or "{" in words):
            return Phrase(text)
        return Phrase(self.owned(text, given), {"of": self.owned(of or text, given)})

    def _built_in(self, name: str, written: Sequence[s.Expr], names: Names) -> Phrase:
        if written and isinstance(written[0], s.From):
            names = self.going_through(written[0].name.text, written[0].source, names)[1]
        if name in ("any", "all") and len(written) == 2:
            test = written[1] if name == "any" else s.Unary(written[1].span, "not", written[1])
            found = self._having(self.things(written[0], names), test, names)
            there, missing = self.say("there is", found), self.say("there is no", found)
            return Phrase(there, {"not": missing}) if name == "any" else Phrase(missing, {"not": there})
        given = [self.phrase(it, names) for it in written]
        match name, given:
            case "card" | "thing" | "things", []:
                return self.card
            case "players" | "seats" | "opponents", []:
                return self.nouns.built_in("opponent" if name == "opponents" else "player", of_players=True)
            case "any", [items]:
                return self.as_things(items)
            case "count", [items]:
                return self.as_number(self.as_things(items))
            case "table", [Count() as count, points] if isinstance(written[1], s.ListOf):
                return Phrase(self.say("table", points, number(len(written[1].items)), count))
            case ("first" | "last", [Noun() | Place() as items]) | ("top", [Place() as items]):
                among = items if name == "top" else self.as_things(items)
                return Subject(self.say(name, among), {"a": self.say(f"{name} as object", among)}, who="other")
            case "spaces", []:
                return self.nouns.built_in("space")
        key = f"{name} {len(given)}"
        if has_wording(key):
            return Phrase(self.say(key, *given))
        return Phrase(self.owned(self._word(name), given))

    def _word(self, name: str) -> str:
        """A few ids are so common that they need no name from the author."""
        return self.say(f"word {name}") if has_wording(f"word {name}") else _spaced(name)


def _is(phrase: Phrase, who: str) -> bool:
    return isinstance(phrase, Subject) and phrase.who == who


def _spaced(name: str) -> str:
    return name.replace("_", " ")
