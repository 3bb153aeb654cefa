"""All that `worth` found, as data and in plain words. The terminal and the report say the same things."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import asdict, frozen

from zasady.errors import one_line
from zasady.lab import phrasing
from zasady.lab.speech import LANGUAGE, count, digits, listing, tell
from zasady.lab.worth.appraisal import Appraisal, Card, Group, Interval, Setting, Together
from zasady.lab.worth.workshop import Workshop

FORMAT = 1
_MOST_NAMED = 12


@frozen
class Findings:
    game: str
    title: str
    command: str
    setting: Setting
    judges: list[str]
    in_points: bool
    games: int
    complete: bool
    groups: list[Group]
    beyond: list[Card]
    failed: int
    fault: str

    @classmethod
    def of(cls, appraisal: Appraisal, workshop: Workshop, command: str, *, complete: bool) -> Findings:
        loaded = appraisal.loaded
        return cls(
            loaded.rules.id,
            one_line(" + ".join([loaded.rules.title(LANGUAGE.get()), *loaded.expansions])),
            command,
            appraisal.setting,
            [judge.title for judge in appraisal.judges],
            appraisal.in_points,
            appraisal.games,
            complete,
            appraisal.groups(),
            appraisal.beyond,
            workshop.failed,
            workshop.fault,
        )

    @property
    def cards(self) -> list[Card]:
        return [*(card for group in self.groups for card in group.cards), *self.beyond]

    def as_data(self) -> dict[str, Any]:
        data = {
            "format": FORMAT,
            "game": self.game,
            "players": len(self.judges),
            "bots": self.judges,
            "seed": self.setting.seed,
            "games": self.games,
            "complete": self.complete,
            "command": self.command,
            "unit": "points" if self.in_points else "chance of winning",
            "cards": [card_data(card) for card in self.cards],
            "pairs": [_pair_data(pair) for group in self.groups for pair in group.pairs],
            "groups": [_group_data(group) for group in self.groups],
            "failed": self.failed,
            "failure": self.fault or None,
        }
        return {key: rounded(value) for key, value in data.items()}

    def amount(self, value: float | None) -> str:
        return phrasing.NOTHING if value is None else digits(round(value * self.scale, 1) + 0.0, "+,.1f")

    @property
    def scale(self) -> int:
        return 1 if self.in_points else 100

    @property
    def unit(self) -> str:
        return tell("worth in points" if self.in_points else "worth in wins")

    def span(self, low: float | None, high: float | None) -> str:
        return phrasing.NOTHING if low is None else tell("range", self.amount(low), self.amount(high))

    def figure(self, worth: Interval) -> str:
        return self.amount(worth.value) + ("" if worth.low is None else f" ({self.span(worth.low, worth.high)})")

    def described(self) -> str:
        names = list(dict.fromkeys(self.judges))
        bots = tell("all bots", names[0]) if len(names) == 1 else ", ".join(self.judges)
        players = count(len(self.judges), "player")
        return one_line(tell("setting", count(self.games, "game"), players, bots, self.setting.seed))

    def warnings(self) -> Iterator[str]:
        if not self.complete:
            yield tell("worth stopped")
        if self.failed:
            yield tell("many failed", count(self.failed, "game"))
        if "random" in self.setting.bots:
            yield tell("worth random play")

    def meaning(self, group: Group) -> str:
        way = "drafted" if group.is_drafted else "dealt" if group.is_dealt else "chosen"
        what = tell(f"worth of {way}", self.unit)
        return f"{what} {tell('worth usual', self.span(group.usual.low, group.usual.high))}" if group.usual else what

    def headings(self, group: Group) -> list[str]:
        used = "worth played" if group.is_dealt else "worth taken"
        return list(map(tell, ("worth cost", "worth worth", "worth interval", "worth place", used, "verdict")))

    def cells(self, card: Card) -> list[str]:
        return [
            phrasing.NOTHING if card.cost is None else digits(card.cost),
            self.amount(card.worth.value),
            self.span(card.worth.low, card.worth.high),
            tell("worth rank", card.rank, card.ranked) if card.rank else phrasing.NOTHING,
            phrasing.value(card.played, rate=True),
            tell(f"worth {card.verdict}"),
        ]

    def conclusions(self, group: Group) -> Iterator[str]:
        for card in [card for card in group.cards if card.verdict in ("strong", "weak")][:_MOST_NAMED]:
            yield f"{card.name}: {self.reason(card, group)}"
        if all(card.verdict == "fair" for card in group.cards):
            yield tell("worth all fair")
        yield from self.remarks(group)

    def remarks(self, group: Group) -> Iterator[str]:
        if unknown := [card for card in group.cards if card.verdict == "unknown"]:
            most = max(card.games_needed or 0 for card in unknown)
            yield tell("worth in doubt", listing(self._doubt(card) for card in unknown), most)
        if underrated := [card.name for card in group.cards if card.is_underrated]:
            yield tell("worth underrated", listing(underrated))
        if strong := [card.name for card in group.others if card.verdict == "strong" and not card.is_new]:
            yield tell("worth own strong", listing(strong))
        if seldom := [card.name for card in group.cards if card.verdict == "fair" and _is_seldom(card, group)]:
            yield tell("worth seldom", listing(seldom))
        own = [card for card in group.others if not card.is_new]
        neglected = sum(_is_seldom(card, group) for card in own)
        if neglected and any(_is_seldom(card, group) for card in group.cards):
            yield tell("worth own seldom", neglected, len(own))
        for pair in group.pairs:
            yield tell("worth pair", pair.cards[0].name, pair.cards[1].name, self.figure(pair.bonus))

    def _doubt(self, card: Card) -> str:
        games = count(card.games_needed or 0, "game")
        if card.leaning in ("strong", "weak"):
            return tell("worth leaning", card.name, tell(f"worth {card.leaning}"), games)
        return f"{card.name} ({games})"

    def reason(self, card: Card, group: Group) -> str:
        """Why a card is, or seems, strong or weak."""
        assert group.usual and card.worth.value is not None
        side = card.verdict if card.verdict in ("strong", "weak") else card.leaning
        verdict = tell(f"worth {side}") if side == card.verdict else tell("worth probably", tell(f"worth {side}"))
        if side == "strong":
            return tell("worth above", verdict, self.figure(card.worth), self.amount(group.usual.high))
        if card.played and _is_seldom(card, group):
            used = phrasing.percent(card.played.value)
            return tell("worth unplayed" if group.is_dealt else "worth untaken", verdict, used)
        return tell("worth below", verdict, self.figure(card.worth), self.amount(group.usual.low))

    def left_out(self) -> Sequence[str]:
        return [tell("worth beyond", listing(card.name for card in self.beyond))] if self.beyond else []


def _is_seldom(card: Card, group: Group) -> bool:
    return bool(card.played and group.usual and card.played.value < group.usual.seldom and not card.is_underrated)


def card_data(card: Card) -> dict[str, Any]:
    return {
        "id": card.id,
        "name": card.name,
        "new": card.is_new,
        "cost": card.cost,
        "worth": asdict(card.worth),
        "verdict": card.verdict,
        "rank": card.rank,
        "ranked": card.ranked,
        "played": card.played and asdict(card.played),
        "underrated": card.is_underrated,
        "games_needed": card.games_needed,
    }


def _pair_data(pair: Together) -> dict[str, Any]:
    return {"ids": [card.id for card in pair.cards], "bonus": asdict(pair.bonus)}


def _group_data(group: Group) -> dict[str, Any]:
    return {
        "catalogue": group.catalogue,
        "dealt": group.is_dealt,
        "usual": group.usual and {"low": group.usual.low, "high": group.usual.high},
        "ids": [card.id for card in group.cards],
        "others": [card_data(card) for card in group.others],
        "pairs_tried": group.pairs_tried,
    }


def rounded(data: Any) -> Any:
    """Machines may differ in a float's last digits."""
    if isinstance(data, dict):
        return {key: rounded(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(rounded, data))
    return round(data, 4) + 0.0 if isinstance(data, float) else data
