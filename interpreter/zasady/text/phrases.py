"""Phrases that have several grammatical forms, and the templates that pick among them."""

from __future__ import annotations

import re
from collections.abc import Mapping

from attrs import field, frozen

from zasady.text.wording import LANGUAGES, catalogue

BLANK = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
"""`{NAME}`, `{NAME:FORM}`, `{NUMBER:card|cards}` for the word that goes with a number, or `{NUMBER:NAME}` for both."""
_LONGEST = 2_000


@frozen
class Phrase:
    text: str
    forms: Mapping[str, str] = field(factory=dict)
    number: int | None = None

    def form(self, name: str) -> str:
        return plural(name, self.number) if "|" in name else self.forms.get(name, self.text)


def plural(choices: str, number: int | None) -> str:
    """Two forms are for one and for more. Three are for 1, for 2 to 4, and for the rest, as in Polish."""
    forms = [form.strip() for form in choices.split("|")]
    size = None if number is None else abs(number)
    is_few = size is not None and size % 10 in (2, 3, 4) and size % 100 not in (12, 13, 14)
    return forms[0] if size == 1 else forms[1] if is_few and len(forms) > 2 else forms[-1]


def counted(amount: Phrase, noun: Phrase) -> str:
    """'4 clones' where the author gave the forms that go with numbers, and otherwise '4 × Clone'."""
    forms = noun.forms.get("count")
    return f"{amount.text} {plural(forms, amount.number)}" if forms else f"{amount.text} × {noun.form('name')}"


def fill(template: str, blanks: Mapping[str, Phrase]) -> str:
    """A blank that is not known stays as it is written."""

    def blank(found: re.Match[str]) -> str:
        name, form = found[1], found[2] or ""
        if name not in blanks:
            return found[0]
        return counted(blanks[name], blanks[form]) if form in blanks else blanks[name].form(form)

    filled = BLANK.sub(blank, template)
    return filled if len(filled) <= _LONGEST else f"{filled[:_LONGEST]}…"


def worded(key: str, lang: str, *blanks: Phrase | str) -> str:
    """By the interpreter's own catalogue, whose blanks are numbered."""
    given = {str(place): Phrase(it) if isinstance(it, str) else it for place, it in enumerate(blanks)}
    return fill(catalogue(lang if lang in LANGUAGES else "en")[f"card.{key}"], given)


def has_wording(key: str) -> bool:
    return f"card.{key}" in catalogue("en")
