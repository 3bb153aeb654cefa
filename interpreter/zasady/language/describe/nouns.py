"""The forms of a game's own names. Where the author gave none, they are put so that they need no declension."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from attrs import frozen

from zasady.model import types as t
from zasady.model.rules import Named, Words, Zone
from zasady.text.phrases import Phrase, worded

FORMS = ("one", "a", "each", "many")
"""As a subject, as an object, after 'for', and after 'the number of'."""
PLACES = ("in", "to", "from")


@frozen
class Noun(Phrase):
    """A sort of things, or a list of them."""

    source: Phrase | None = None
    """The same as taken from its zone."""
    of_players: bool = False

    def changed(self, change: Callable[[str], str]) -> Noun:
        def apply(phrase: Phrase) -> dict[str, str]:
            return {form: change(phrase.form(form)) for form in FORMS}

        source = self.source and Phrase(change(self.source.text), apply(self.source))
        return Noun(change(self.text), apply(self), source=source, of_players=self.of_players)


@frozen
class Place(Phrase):
    """A zone."""


class Nouns:
    def __init__(self, words: Mapping[str, Words], lang: str) -> None:
        self._words, self._lang = words, lang

    def given(self, form: str, name: str) -> str | None:
        return self._words.get(f"{form} {name}", {}).get(self._lang)

    def built_in(self, name: str, *, of_players: bool = False) -> Noun:
        forms = dict(zip(FORMS, worded(f"noun {name}", self._lang).split(" / "), strict=True))
        return Noun(forms["many"], forms, of_players=of_players)

    def sort(self, named: Named) -> Noun:
        title, lang = named.title(self._lang), self._lang
        if lang == "en":
            each = self.given("each", named.id) or f"each {title}"
            one = a = _with_article(each.partition(" ")[2])
            many = self.given("many", named.id) or _english_plural(each.partition(" ")[2])
        else:
            each = self.given("each", named.id) or worded("each sort", lang, title)
            one, a = title, each.partition(" ")[2]
            many = self.given("many", named.id) or worded("many sort", lang, title)
        return Noun(
            title,
            {
                "one": one,
                "a": a,
                "each": each,
                "many": many,
                "name": title,
                "count": self.given("count", named.id) or "",
            },
        )

    def zone(self, zone: Zone, owner: Phrase | None) -> Place:
        title, lang = zone.title(self._lang), self._lang
        whose = "shared" if t.PLAYER not in zone.per else "own"
        forms = {it: self.given(it, zone.id) or worded(f"{it} {whose} zone", lang, title) for it in PLACES}
        if owner:
            forms = {it: worded(f"{it} other zone", lang, title, owner) for it in PLACES}
        return Place(title, forms)

    def within(self, sort: Phrase, place: Phrase) -> Noun:
        inside, taken = ({it: f"{sort.form(it)} {place.form(where)}" for it in FORMS} for where in ("in", "from"))
        return Noun(inside["many"], inside, source=Phrase(taken["many"], taken))

    def either(self, one: Phrase, other: Phrase) -> Noun:
        joiners = {"one": "or", "a": "or", "each": "and", "many": "and"}
        forms = {form: worded(joiner, self._lang, one.form(form), other.form(form)) for form, joiner in joiners.items()}
        name = worded("or", self._lang, one.form("name"), other.form("name"))
        return Noun(name, forms | {"name": name})


def as_object(found: Phrase) -> Phrase:
    """It reads as 'a tree' unless a template asks for another form."""
    return Phrase(found.form("a"), found.forms, found.number)


def _with_article(name: str) -> str:
    return f"{'an' if name[:1].lower() in 'aeio' else 'a'} {name}"


def _english_plural(name: str) -> str:
    if name.endswith("y") and name[-2:-1] not in "aeiou":
        return f"{name[:-1]}ies"
    if name.lower().endswith(tuple(worded("endings without plural", "en").split())):
        return name
    if name.lower().endswith(("lf", "leaf", "thief", "arf")):
        return f"{name[:-1]}ves"
    return f"{name}es" if name.endswith(("s", "x", "ch", "sh")) else f"{name}s"
