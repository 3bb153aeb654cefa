"""`--sweep`: one version of a game for each value of an option, or of a card's field."""

from __future__ import annotations

import json
import re

from attrs import frozen

from zasady import Game, RulesError, UsageError
from zasady.errors import no_such, printable
from zasady.game import load_carried, loaded_of
from zasady.lab.speech import tell
from zasady.lab.study import Version, texts_of
from zasady.loading.futility import why_futile

MOST_VALUES = 30
_USAGE = "--sweep takes OPTION=VALUES or CARD.FIELD=VALUES, where the values are like 0..4, 0..20:5 or 1,2,5"
_RANGE = re.compile(r"(-?\d{1,13})\s*\.\.\s*(-?\d{1,13})(?:\s*:\s*(\d{1,13}))?")
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^(\[]*[)\]])")


@frozen
class Sweep:
    path: tuple[str, ...]
    """An option; or a card, its field, and for a price the resource."""
    values: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> Sweep:
        name, _, written = (part.strip() for part in text.partition("="))
        path = tuple(part.strip() for part in name.split("."))
        values = _values(written)
        if not all(path) or not all(values):
            raise UsageError(printable(f"{_USAGE}, not {text!r:.100}."))
        return cls(path, values)

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def card(self) -> str | None:
        return self.path[0] if len(self.path) > 1 else None

    def versions(self, game: Game) -> tuple[list[Version], list[int]]:
        """The game as written and then its changed versions; and for each value, which of those it is."""
        versions, places = [Version(tell("as written"), game)], []
        for value in self.values:
            changed, label = self._with(game, value), f"{self.name}={value}"
            if self._is_same(game, changed):
                versions[0] = Version(tell("value as written", label), game)
                places.append(0)
            else:
                places.append(len(versions))
                versions.append(Version(label, changed))
        if len(versions) == 1:
            raise UsageError(printable(f"{self.name} has this value already. Give --sweep others to try."))
        return versions, places

    def _is_same(self, game: Game, changed: Game) -> bool:
        if game.options != changed.options:
            return False
        if loaded_of(game).identity["rules"] == loaded_of(changed).identity["rules"]:
            return True
        # A field that was left to its default is now written out, so the text differs.
        one, other = (
            next((kind for kind in loaded_of(it).rules.kinds if kind.id == self.card), None) for it in (game, changed)
        )
        return bool(one and other and self.path[1] in one.values and one.values == other.values)

    def _with(self, game: Game, value: str) -> Game:
        if self.card is None:
            return load_carried(texts_of(game), {**game.options, self.name: value})
        catalogues = loaded_of(game).rules.catalogues
        cards = {kind.id: kind.catalogue for kind in loaded_of(game).rules.kinds if kind.catalogue in catalogues}
        if self.card not in cards:
            raise UsageError(printable(f"--sweep: {no_such('card', self.card, cards)[0]}"))
        patch: object = value
        for key in reversed((cards[self.card], *self.path)):
            patch = {key: patch}
        name = "sweep"
        while name in (game.id, *game.expansions):
            name += "_"
        # Written as JSON, so that whatever the user typed stays one value.
        file = {"format": 1, "expansion": name, "extends": game.id, "requires": game.expansions, "patch": patch}
        try:
            changed = load_carried([*texts_of(game), (f"{name}.json", json.dumps(file))], game.options)
        except RulesError as error:
            raise UsageError(printable(f"--sweep {self.name}={value}: {error.findings[0].message}")) from None
        if reason := why_futile(loaded_of(game), loaded_of(changed), self.path[0], self.path[1]):
            raise UsageError(printable(f"--sweep cannot set {self.name}={value}. {reason}"))
        return changed


def _values(text: str) -> tuple[str, ...]:
    values: list[str] | range
    if found := _RANGE.fullmatch(text):
        first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
        if first > last or not step:
            raise UsageError(f"--sweep: the range {text} is empty. Put the smaller number first, as in 0..4.")
        values = range(first, last + 1, step)
    else:
        values = list(dict.fromkeys(value.strip() for value in _COMMA_OUTSIDE_BRACKETS.split(text)))
    if len(values) > MOST_VALUES:
        advice = "Take steps, as in 0..100:10."
        raise UsageError(f"--sweep tries at most {MOST_VALUES} values, and this is {len(values):,}. {advice}")
    return tuple(map(str, values))
