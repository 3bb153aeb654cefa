"""What a card does, as the lines of its text."""

from __future__ import annotations

from collections.abc import Iterator

from zasady.errors import Report, Source, Span
from zasady.language.check.abilities import Head, read_head
from zasady.language.check.context import Context
from zasady.language.check.signatures import Signature
from zasady.language.describe.effects import Effects
from zasady.language.describe.formulas import Formulas, Names, number
from zasady.language.describe.nouns import as_object
from zasady.language.parse import parse_effect, parse_formula
from zasady.language.parse import syntax as s
from zasady.language.read.nodes import Scalar
from zasady.model import types as t
from zasady.model.rules import Field, Kind, translate
from zasady.text.phrases import Phrase, fill
from zasady.text.wording import capital


def _scalar(text: str) -> Scalar:
    return Scalar(text, Span(Source("card", text), 0, len(text)))


class Describer:
    """It is `Rules.describer`."""

    def __init__(self, game: Context) -> None:
        self._game = game
        self._made: dict[tuple[int, str], tuple[list[str], str]] = {}

    def formula(self, text: str, lang: str) -> str:
        card = CardWords(self._game, lang)
        parsed = parse_formula(_scalar(text), Report())
        return card.formulas.as_number(card.formulas.phrase(parsed, card.names)).text if parsed else text

    def field(self, kind: Kind, name: str, lang: str) -> str:
        return CardWords(self._game, lang).quotable(kind)[name].text

    def card(self, kind: Kind, lang: str) -> tuple[list[str], str]:
        if (kind.index, lang) not in self._made:
            card = CardWords(self._game, lang)
            lines = [capital(line) for line in card.lines(kind)]
            is_readable = kind.text and (lang in kind.text or "en" in kind.text or not lines)
            own = translate(kind.text, lang, "") if is_readable else ""
            if "{" in own:
                own = fill(own, card.quotable(kind) | {"rules": Phrase(" ".join(lines))})
            self._made[kind.index, lang] = lines, own or "\n".join(lines)
        return self._made[kind.index, lang]


class CardWords:
    def __init__(self, game: Context, lang: str) -> None:
        self._game, self._lang, self.formulas = game, lang, Formulas(game, lang)
        self._effects, self._say, subject = Effects(self.formulas), self.formulas.say, self.formulas.subject
        self.names: Names = {"it": subject("it"), "this": subject("this"), "you": subject("you")}

    def _fields(self, kind: Kind) -> dict[str, Field]:
        catalogue = self._game.catalogues.get(kind.catalogue)
        return dict(catalogue.fields) if catalogue else {}

    def quotable(self, kind: Kind) -> dict[str, Phrase]:
        found = {}
        for field in self._fields(kind).values():
            value = kind.values.get(field.id)
            if field.id in kind.code:
                found[field.id] = self._code(field, kind.code[field.id])
            elif field.type == t.NUMBER and value is not None:
                found[field.id] = number(value)
            elif field.type.base == "kind" and value is not None:
                found[field.id] = self.formulas.nouns.sort(self._game.kinds[value])
            elif field.type.item == t.NUMBER and value is not None:
                found[field.id] = Phrase("/".join(map(str, value)))
        return found

    def lines(self, kind: Kind) -> Iterator[str]:
        fields, say = self._fields(kind), self._say
        for name in kind.counts_as:
            yield say("counts as", self.formulas.nouns.sort(self._game.kinds[self._game.kind_ids[name]]))
        for key, text in kind.code.items():
            section, _, head = key.partition(" ")
            if section == "fits_in" and head:
                yield f"{self._placing(head, text)}."
            elif head:
                yield f"{self._ability(section, head, text)}."
        for field in fields.values():
            words = self.formulas.own_words(field.words)
            if field.id in kind.code:
                said = self._code(field, kind.code[field.id])
                yield fill(words, {field.id: said}) if words else f"{self.formulas.title(field)}: {said.text}."
            elif words and kind.values.get(field.id):
                yield fill(words, self.quotable(kind))
        for part in (it.value for it in self._game.draft.game.score.values()):
            if (words := self.formulas.own_words(part.words)) and self._names_sort(part.points, kind):
                yield f"{say('word points')}: {words}."

    def _names_sort(self, formula: Scalar, kind: Kind) -> bool:
        formulas = Formulas(self._game, self._lang)
        if parsed := parse_formula(formula, Report()):
            formulas.phrase(parsed, self.names)
        return not formulas.mentioned.isdisjoint((kind.id, *kind.tags))

    def _code(self, field: Field, text: str) -> Phrase:
        names = {**self.names, **{name: Phrase(name.replace("_", " ")) for name, _ in field.parameters}}
        self.formulas.spelt_out = 0
        if field.role == "effect":
            return Phrase(self.steps(text, names))
        parsed = parse_formula(_scalar(text), Report())
        if parsed and field.type == t.FLAG:
            return Phrase(self.formulas.clause(parsed, names))
        return self.formulas.phrase(parsed, names) if parsed else Phrase("")

    def steps(self, text: str, names: Names) -> str:
        return self._effects.block(parse_effect(_scalar(text), Report()) or (), names)

    def _placing(self, zone: str, text: str) -> str:
        place, test = self.formulas.nouns.zone(self._game.zones[zone], None), parse_formula(_scalar(text), Report())
        names = {**self.names, "zone": Phrase(self._say("word zone"), place.forms)}
        return self._say("fits in", place, self.formulas.clause(test, names) if test else "")

    def _ability(self, section: str, key: str, text: str) -> str:
        formulas, game = self.formulas, self._game
        head = read_head(game, _scalar(key), section)
        target = {"when": game.events, "changes": game.names, "instead": game.verbs}[section][head.name].target
        parameters = target.signature.parameters
        names = {**self.names, "actor": formulas.subject("you" if head.audience == "you" else "they")}
        for it in parameters:
            is_thing = it.type in (t.THING, t.FACE) and it is parameters[0]
            names[it.name] = formulas.subject("that") if is_thing else Phrase(it.name.replace("_", " "))
        if section == "changes":
            said = self._change(target.signature, head, text, names)
        else:
            said = self._say(section, self._moment(section, target.signature, head, names), self.steps(text, names))
        if head.place:
            return self._say("while in", formulas.as_place(formulas.phrase(head.place, names)), said)
        until = "until next" if head.is_next else "until"
        return self._say(until, formulas.phrase(head.until, names), said) if head.until else said

    def _moment(self, section: str, signature: Signature, head: Head, names: Names) -> str:
        formulas, say, written = self.formulas, self._say, self._game.draft.game
        entry = (written.events if section == "when" else written.verbs)[signature.text].value
        blanks, about = self._unnamed(signature), []
        if head.pattern and signature.parameters:
            about = [formulas.phrase(head.pattern, names)]
            blanks[signature.parameters[0].name] = as_object(about[0])
        if words := formulas.own_words(entry.words):
            ways = words.split(" / ")
            is_own = head.audience == "you" or section == "instead"
            moment = fill(ways[0], blanks) if is_own else say(f"by {head.audience}", fill(ways[-1], blanks))
        else:
            title = formulas.owned(head.name.replace("_", " "), [Phrase(it.form("name")) for it in about])
            moment = say(f"event of {head.audience}" if section == "when" else "verb", title)
        return say("and if", moment, formulas.clause(head.condition, names)) if head.condition else moment

    def _unnamed(self, signature: Signature) -> dict[str, Phrase]:
        card = as_object(self.formulas.card)
        return {it.name: card if it.type.has_kind or it.type == t.SORT else Phrase("…") for it in signature.parameters}

    def _change(self, signature: Signature, head: Head, text: str, names: Names) -> str:
        formulas, say = self.formulas, self._say
        words = formulas.own_words(self._game.draft.game.values[signature.text].value.words)
        blanks = self._unnamed(signature)
        node, tests = parse_formula(_scalar(text), Report()), [head.condition] if head.condition else []
        if isinstance(node, s.Conditional) and node.otherwise is None:
            tests.append(node.test)
            node = node.then
        for test in list(tests):
            # 'The price of a card, if it is this card' is said as 'the price of this card'.
            match test:
                case s.Binary(operator="is", left=s.Name(text=name), right=s.Name(text="this")) if name in blanks:
                    blanks[name] = as_object(names["this"])
                    tests.remove(test)
        title = fill(words, blanks) if words else signature.id.replace("_", " ")
        title = title if head.audience == "you" else say(f"for {head.audience}", title)
        names = {**names, "value": Phrase(say("usual"))}
        if isinstance(node, s.Binary) and node.operator in "+-" and s.word(node.left) == "value":
            said = say(
                "more" if node.operator == "+" else "less",
                title,
                formulas.as_number(formulas.phrase(node.right, names)),
            )
        else:
            said = say("becomes", title, formulas.phrase(node, names) if node else "")
        clauses = [formulas.clause(it, names) for it in tests]
        return say("if", said, say("and", *clauses) if len(clauses) > 1 else clauses[0]) if clauses else said
