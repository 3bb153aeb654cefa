"""The numbers that may be changed: by default a card's cost and points, or else those that `--vary` names."""

from __future__ import annotations

import re
import statistics
from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from zasady import UsageError
from zasady.errors import no_such, printable
from zasady.lab.worth.cards import amounts_of, cost_field
from zasady.loading.loaded import Loaded
from zasady.loading.written import default_of, words_of_score
from zasady.model.rules import Field, Kind, Option

_LEADING_NUMBER = re.compile(r"\s*(-?\d{1,9})(\s*$|\s+(?:per|if)\b.*|\s*\*.*)", re.DOTALL)
_VARIED = re.compile(r"\s*(\w+(?:\.\w+){0,2})\s*(?:=\s*(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})\s*)?")
_USAGE = "--vary takes FIELD, CARD.FIELD or OPTION, perhaps with limits, as in cost or cost=0..3"


@frozen
class Knob:
    path: tuple[str, ...]
    """An option; or a card, its field, and perhaps one resource of a price."""
    value: int
    least: int
    most: int
    stride: float = 1.0
    """A change of ordinary size, by which changes to different numbers are compared."""
    helps: int = 0
    """Whether more of it makes the card better (1) or worse (-1), if that is known."""
    rest: str = ""
    """Of a formula, after the number."""
    mix: tuple[tuple[str, int], ...] = ()
    """Of a price in several resources, whose sum is varied: their proportions."""

    @property
    def card(self) -> str | None:
        return self.path[0] if len(self.path) > 1 else None

    def written(self, value: int) -> int | str | dict[str, int]:
        if not self.mix:
            return f"{value}{self.rest}" if self.rest else value
        shares, amounts = dict(self.mix), dict.fromkeys(dict(self.mix), 0)
        for _ in range(value):
            amounts[max(shares, key=lambda it: shares[it] / (amounts[it] + 0.5))] += 1
        return amounts


def knobs_for(loaded: Loaded, cards: Sequence[str], varied: Sequence[str]) -> list[Knob]:
    kinds = {kind.id: kind for kind in loaded.rules.kinds if kind.catalogue in loaded.rules.catalogues}
    if not varied:
        return [knob for card in cards for knob in _usual_knobs(loaded, kinds[card])]
    return list({knob.path: knob for text in varied for knob in _named(loaded, kinds, cards, text)}.values())


def _usual_knobs(loaded: Loaded, kind: Kind) -> Iterator[Knob]:
    scoring = _scoring_fields(loaded, kind)
    points = [field for field in scoring if field.id in kind.code or kind.values.get(field.id)] or scoring[:1]
    for field in dict.fromkeys([cost_field(loaded.rules, kind.catalogue), *points]):
        if field and (knob := _of_field(loaded, kind, field)):
            yield knob


def _scoring_fields(loaded: Loaded, kind: Kind) -> list[Field]:
    """The number fields that the game's score names."""
    words, cost = words_of_score(loaded), cost_field(loaded.rules, kind.catalogue)
    fields = loaded.rules.catalogues[kind.catalogue].fields.values()
    return [field for field in fields if field.id in words and field.type.base == "number" and field is not cost]


def _number(loaded: Loaded, kind: Kind, field: Field, resource: str | None) -> tuple[int, str] | None:
    """With the rest of its formula."""
    if field.type.base == "amounts":
        amounts = amounts_of(loaded.rules, kind, field)
        return amounts.get(resource, 0) if resource else sum(amounts.values()), ""
    if field.type.base != "number" or field.role == "effect":
        return None
    written = kind.code.get(field.id) or default_of(loaded, kind.catalogue, field.id)
    found = _LEADING_NUMBER.fullmatch(str(kind.values.get(field.id, written)))
    return (int(found[1]), found[2].rstrip()) if found else None


def _of_field(loaded: Loaded, kind: Kind, field: Field, resource: str | None = None) -> Knob | None:
    """Its limits and its stride come from what the catalogue's other cards have there."""
    rules, catalogue = loaded.rules, loaded.rules.catalogues[kind.catalogue]
    if field.id in catalogue.printed or (own := _number(loaded, kind, field, resource)) is None:
        return None
    (value, rest), is_cost = own, field is cost_field(rules, kind.catalogue)
    found = (_number(loaded, rules.kinds[other], field, resource) for other in catalogue.kinds)
    alike = [it[0] for it in found if it and _is_rate(it[1]) == _is_rate(rest) and (it[0] or is_cost)] or [value]
    least = min(value, *alike, 1 if rest else 0)
    most = max(alike) + max(2, max(alike) // 2) if is_cost else max(2 * value, *alike, 2)
    helps = -1 if is_cost else int(field in _scoring_fields(loaded, kind) and not rules.lowest_wins)
    mix: dict[str, int] = {}
    if field.type.base == "amounts" and not resource:
        anything = {rules.kinds[it].id: 1 for it in rules.kinds_of(field.type.catalogue)}
        mix = amounts_of(rules, kind, field) or anything
    path = (kind.id, field.id, *([resource] if resource else []))
    return Knob(path, value, least, most, max(1, statistics.pstdev(alike)), helps, rest, tuple(mix.items()))


def _is_rate(rest: str) -> bool:
    return rest.strip().startswith(("per", "*"))


def _of_option(option: Option) -> Knob:
    if type(option.value) is not int:
        raise UsageError(f"--vary: the option {option.id} is not a number.")
    reach = max(3, abs(option.value))
    least = max(option.value - reach, min(0, option.value) if option.least is None else option.least)
    most = option.value + reach if option.most is None else min(option.most, option.value + reach)
    return Knob((option.id,), option.value, least, most, max(1, reach / 4))


def _named(loaded: Loaded, kinds: dict[str, Kind], cards: Sequence[str], text: str) -> list[Knob]:
    if not (found := _VARIED.fullmatch(text)):
        raise UsageError(printable(f"{_USAGE}; not {text!r:.100}."))
    rules, (first, *rest) = loaded.rules, found[1].split(".")
    if first in rules.options and not rest:
        knobs = [_of_option(rules.options[first])]
    elif first in kinds and rest:
        knobs = _of_cards(loaded, [kinds[first]], *rest)
    elif len(rest) > 1 or (rest and not any(first in it.fields for it in rules.catalogues.values())):
        raise UsageError(printable(f"--vary: {no_such('card', first, kinds)[0]}"))
    else:
        knobs = _of_cards(loaded, [kinds[card] for card in cards], first, *rest)
    if found[2] is None:
        return knobs
    least, most = int(found[2]), int(found[3])
    if least > most:
        raise UsageError(f"--vary: the range {least}..{most} is empty. Put the smaller number first.")
    if any(knob.mix for knob in knobs) and not 0 <= least <= most <= 10_000:
        raise UsageError("--vary: a price in several resources is varied within 0..10000.")
    return [evolve(knob, least=least, most=most) for knob in knobs]


def _of_cards(loaded: Loaded, kinds: Sequence[Kind], name: str, resource: str | None = None) -> list[Knob]:
    rules = loaded.rules
    having = [(kind, field) for kind in kinds if (field := rules.catalogues[kind.catalogue].fields.get(name))]
    if not having:
        known = [*(field for kind in kinds for field in rules.catalogues[kind.catalogue].fields), *rules.options]
        raise UsageError(printable(f"--vary: {no_such('field or option', name, dict.fromkeys(known))[0]}"))
    for _, field in having if resource else ():
        parts = rules.kinds_of(field.type.catalogue) if field.type.base == "amounts" else ()
        if resource not in (resources := [rules.kinds[it].id for it in parts]):
            raise UsageError(printable(f"--vary: {no_such(f'part of {name}', resource or '', resources)[0]}"))
    if knobs := [knob for kind, field in having if (knob := _of_field(loaded, kind, field, resource))]:
        return knobs
    raise UsageError(printable(f"--vary: {name} is not a number there, nor a formula that begins with one."))
