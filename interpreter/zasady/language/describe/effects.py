"""Effects in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from zasady.errors import Report
from zasady.language.check import phrases, verbs
from zasady.language.check.signatures import Parameter, Signature
from zasady.language.describe.formulas import Formulas, Names, Subject, number
from zasady.language.describe.nouns import Noun, Place, as_object
from zasady.language.parse import parse_effect
from zasady.language.parse import syntax as s
from zasady.model import types as t
from zasady.model.rules import Counter
from zasady.text.phrases import Phrase, counted, fill, has_wording, plural

_LONGEST_SPELT_OUT = 120
_MOST_SPELT_OUT = 20


def _is_disguise(words: Sequence[str | None]) -> bool:
    return list(words[-4:-1]) == ["face", "down", "as"]


class Effects:
    def __init__(self, formulas: Formulas) -> None:
        self._formulas, self._say, self._game = formulas, formulas.say, formulas.game

    def block(self, block: s.Block, outer: Names) -> str:
        names = dict(outer)
        said = [text for step in block if (text := self._step(step, names))]
        if len(said) < 2:
            return said[0] if said else self._say("verb do nothing")
        return self._say("then", ", ".join(said[:-1]), said[-1]) if len(said) == 2 else "; ".join(said)

    def _inner(self, block: s.Block | None, names: Names) -> str:
        text = self.block(block or (), names)
        return f"({text})" if block and len(block) > 1 else text

    def _step(self, step: s.Statement, names: dict[str, Phrase]) -> str:
        formulas = self._formulas
        match step:
            case s.If():
                test, then = formulas.clause(step.test, names), self._inner(step.then, names)
                text = self._say("step if", test, then)
                return self._say("otherwise", text, self._inner(step.otherwise, names)) if step.otherwise else text
            case s.ForEach():
                items, inner = formulas.going_through(step.name.text, step.source, names)
                return self._say("for each" if step.source else "each does", items, self._inner(step.body, inner))
            case s.Assignment():
                return self._assignment(step, names)
        assert isinstance(step, s.Phrase)
        return self._phrase(step, names)

    def _assignment(self, step: s.Assignment, names: dict[str, Phrase]) -> str:
        formulas, name = self._formulas, s.word(step.items[-1])
        if len(step.items) > 1 and name:
            names[name] = formulas.phrase(step.value, names)
            return ""
        target, definition = formulas.phrase(step.items[0], names), self._game.names.get(name or "")
        if step.operator == "=":
            return self._say("set", target, formulas.phrase(step.value, names))
        counter = definition.target if definition and name not in names else None
        amount, per = self._amount(step.value, names)
        verb = "gain" if step.operator == "+=" else "lose"
        if not isinstance(counter, Counter) or amount.number is None or not counter.per:
            return self._repeated(self._say(f"{verb} other", amount, target), per)
        forms = formulas.nouns.given("count", counter.id)
        text = self._say(f"{verb} counted", amount, plural(forms, amount.number)) if forms else None
        return self._repeated(text or self._say(verb, amount, counter.title(formulas.lang)), per)

    def _amount(self, node: s.Expr, names: Names) -> tuple[Phrase, Phrase | None]:
        """`draw 1 per hare` is said as 'draw 1 card for each hare'."""
        if isinstance(node, s.Binary) and node.operator == "per" and isinstance(node.left, s.Number):
            return self._formulas.phrase(node.left, names), self._formulas.phrase(node.right, names)
        return self._formulas.phrase(node, names), None

    def _repeated(self, text: str, per: Phrase | None) -> str:
        return self._formulas.times(text, per).text if per else text

    def _phrase(self, step: s.Phrase, names: dict[str, Phrase]) -> str:
        formulas, words = self._formulas, [s.word(item) for item in step.items]
        for definition in sorted(self._game.verbs_by_start.get(words[0] or "", []), key=lambda it: -len(it.id)):
            if definition.target and (items := phrases.fill(definition.target.signature, step.items)) is not None:
                return self._own_verb(definition.target, items, names)
        if len(words) > 2 and words[-2] == "as" and words[-1] and words[0] != "choose" and not _is_disguise(words):
            text = self._phrase(evolve(step, items=step.items[:-2]), names)
            names[words[-1]] = Phrase(self._say("result"))
            return text
        rest = evolve(step, items=step.items[1:])
        match words:
            case ["may", _] if step.block:
                text = self._say("may", self._inner(step.block, names))
                return self._say("otherwise", text, self._inner(step.otherwise, names)) if step.otherwise else text
            case ["always", _, *_]:
                return self._phrase(rest, names)
            case ["may" | "secretly" as manner, _, *_]:
                return self._say(manner, self._phrase(rest, names))
            case ["choose", "one"]:
                lines = [self._menu_line(line, names) for line in step.block or ()]
                return self._say("choose one", self._say("or", "", "").join(lines))
            case ["choose", *_] if "from" in words:
                return self._choice(step, words, names)
            case ["announce", *_]:
                return ""
            case ["create", *_]:
                return self._creation(step.items[1:], names)
            case ["while", _]:
                return self._say("while", formulas.clause(step.items[1], names), self._inner(step.block, names))
        verb = verbs.match(step)
        items = phrases.fill(verb.signature, step.items) if verb else None
        if verb is None or items is None:
            return " ".join(formulas.phrase(item, names).text for item in step.items)
        given = [formulas.phrase(item, names) for item in items]
        if given and verb.signature.parameters[0].type.is_list:
            given[0] = self._moved(given[0])
        is_numbered = (verb.signature.id, len(given)) in (("repeat", 1), ("roll", 2))
        key = f"verb {verb.signature.id}{' n' * is_numbered}"
        if not has_wording(key):
            return self._as_written(verb.signature, given)
        return self._say(key, *given, *([self._inner(step.block, names)] if step.block else []))

    def _creation(self, items: Sequence[s.Expr], names: Names) -> str:
        formulas, last = self._formulas, items[-1]
        what, zone = (last.left, last.right) if isinstance(last, s.Binary) else (last, last)
        place = formulas.as_place(formulas.phrase(zone, names))
        if isinstance(what, s.Access) and what.name.text == "copy":
            return self._say("verb create copy", formulas.phrase(what.receiver or what.args[0], names), place)
        amount = formulas.phrase(items[0], names) if len(items) > 1 and s.word(items[0]) not in ("a", "an") else None
        return self._say("verb create", counted(amount or number(1), formulas.phrase(what, names)), place)

    def _moved(self, found: Phrase) -> Phrase:
        if not isinstance(found, Noun | Place):
            return Phrase(found.form("a"), {"many": found.text})
        things = self._formulas.as_things(found)
        taken = things.source or things
        if isinstance(found, Place):
            return Phrase(self._say("all cards", found), {"many": taken.form("many")})
        return Phrase(taken.form("each"), {"many": taken.form("many")})

    def _as_written(self, signature: Signature, given: Sequence[Phrase]) -> str:
        arguments = iter(given)
        parts = [next(arguments).form("a") if isinstance(it, Parameter) else it for it in signature.parts]
        return " ".join(parts).replace("_", " ")

    def _own_verb(self, verb: Any, items: Sequence[s.Expr], names: Names) -> str:
        formulas, signature = self._formulas, verb.signature
        amounts = [self._amount(item, names) for item in items]
        amounts = [
            (formulas.as_number(amount) if parameter.type == t.NUMBER else amount, per)
            for parameter, (amount, per) in zip(signature.parameters, amounts, strict=True)
        ]
        given, per = [amount for amount, _ in amounts], next((per for _, per in amounts if per), None)
        inner = {"it": names["it"], "you": names["you"]} | {
            parameter.name: as_object(it) if isinstance(it, Noun) else it
            for parameter, it in zip(signature.parameters, given, strict=True)
        }
        words = formulas.own_words(self._game.draft.game.verbs[signature.text].value.words)
        if words:
            return self._repeated(fill(words, inner), per)
        # A verb's own words are English, so in another language its steps say more.
        if formulas.lang != "en" and len(verb.text.text) <= _LONGEST_SPELT_OUT and formulas.spelt_out < _MOST_SPELT_OUT:
            formulas.spelt_out += 1
            spelt = inner | {parameter.name: it for parameter, it in zip(signature.parameters, given, strict=True)}
            return self._repeated(self.block(parse_effect(verb.text, Report()) or (), spelt), per)
        return self._repeated(self._as_written(signature, given), per)

    def _menu_line(self, line: s.Statement, names: Names) -> str:
        if isinstance(line, s.If):
            return self._say("if", self._menu_line(line.then[0], names), self._formulas.clause(line.test, names))
        assert isinstance(line, s.Phrase)
        if len(line.items) < 4:
            return self._inner(line.block, names)
        choice = evolve(line, items=(s.Name(line.span, "choose"), *line.items[1:]))
        return self._choice(choice, [s.word(item) for item in choice.items], dict(names))

    def _choice(self, step: s.Phrase, words: list[str | None], names: dict[str, Phrase]) -> str:
        formulas, split = self._formulas, words.index("from", 2)
        name = words[words.index("as", split) + 1] if "as" in words[split:] else words[split - 1]
        source = formulas.phrase(step.items[split + 1], {**names, name or "": formulas.subject("it")})
        is_zone, items, amount = isinstance(source, Place), formulas.as_things(source), step.items[1 : split - 1]
        taken = items.source or items
        if not amount:
            text = self._say("choose", taken)
        elif words[1] == "any":
            text = self._say("choose any", taken)
        else:
            key = "choose up to" if words[1] == "up" else "choose n"
            text = self._say(
                f"{key} cards" if is_zone else key, formulas.phrase(amount[-1], names), source if is_zone else taken
            )
        is_plain = isinstance(source, Noun | Place)
        chosen: Subject = formulas.subject("them" if amount else "they" if items.of_players else "it")
        names[name or ""] = chosen if is_plain else Phrase(self._say("chosen"))
        if step.block:
            text = self._say("then", text, self._inner(step.block, names))
        return self._say("otherwise", text, self._inner(step.otherwise, names)) if step.otherwise else text
