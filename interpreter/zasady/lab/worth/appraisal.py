"""One run of `worth`: which families to measure, with how many games, and all that was found."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping, Sequence

from attrs import evolve, frozen

from zasady import UsageError
from zasady.bots.engines import EngineName
from zasady.bots.seeds import game_seed
from zasady.errors import one_line
from zasady.lab.estimates import Estimate
from zasady.lab.speech import LANGUAGE, tell
from zasady.lab.worth.bench import Bench
from zasady.lab.worth.cards import cost_of
from zasady.lab.worth.evidence import Effect
from zasady.lab.worth.families import Family, families_of
from zasady.lab.worth.inquiry import Inquiry
from zasady.lab.worth.judges import Judge, judges_for
from zasady.lab.worth.verdicts import ERRORS, Usual, Verdict
from zasady.lab.worth.workshop import Workshop
from zasady.loading.loaded import Loaded
from zasady.model.rules import Kind

_FEWEST_ORDINARY = 2


@frozen
class Interval:
    value: float | None = None
    low: float | None = None
    high: float | None = None

    @classmethod
    def of(cls, effect: Effect, errors: float, limit: float) -> Interval:
        ends = effect.within(errors) if math.isfinite(effect.error) else ()
        return cls(*(max(-limit, min(it, limit)) for it in (effect.value, *ends)))


@frozen
class Card:
    id: str
    name: str
    is_new: bool
    cost: int | None = None
    worth: Interval = Interval()
    verdict: Verdict = "unknown"
    leaning: Verdict = "unknown"
    rank: int | None = None
    """Among the ordinary cards of its group and itself, from the best."""
    ranked: int = 0
    played: Estimate | None = None
    urged: float | None = None
    """Its worth to a seat that must use it as soon as it can."""
    is_underrated: bool = False
    games_needed: int | None = None


@frozen
class Together:
    cards: tuple[Card, Card]
    bonus: Interval


@frozen
class Group:
    """What was found of a family."""

    catalogue: str
    name: str
    is_dealt: bool
    is_drafted: bool
    usual: Usual | None
    cards: list[Card]
    """Those that were asked about, from the best."""
    others: list[Card]
    pairs: list[Together]
    pairs_tried: int


@frozen
class Setting:
    """How cards are measured, whichever they are."""

    bots: tuple[str, ...]
    """By seat."""
    engine: EngineName
    games: int
    seed: int


class Appraisal:
    def __init__(
        self,
        loaded: Loaded,
        setting: Setting,
        asked: Collection[str],
        new: Collection[str],
        usuals: Mapping[tuple[str, bool], Usual | None] | None = None,
    ) -> None:
        """With none `asked`, it measures all that it can. `usuals` are by catalogue and by whether it is dealt."""
        self.loaded, self.setting, self._new, self._usuals = loaded, setting, new, usuals or {}
        kinds, families = loaded.rules.kinds, families_of(loaded.playable_engine(len(setting.bots), "seeded"))
        measurable = [kinds[kind].id for family in families for kind in family.kinds]
        self._asked = asked or measurable
        self._families = [it for it in families if any(kinds[kind].id in self._asked for kind in it.kinds)]
        self.beyond = [self._bare(kind) for kind in kinds if kind.id in asked and kind.id not in measurable]
        """Cards that were asked about, and that no player is dealt or can choose."""
        if not self._families:
            raise UsageError(tell("worth none of these" if asked else "worth nothing to measure"))
        self.judges: tuple[Judge, ...] = ()
        self._inquiries: list[Inquiry] = []

    @property
    def in_points(self) -> bool:
        return self._inquiries[0].bench.has_score

    @property
    def games(self) -> int:
        return sum(inquiry.games for inquiry in self._inquiries)

    @property
    def cards(self) -> list[Card]:
        return [*(card for group in self.groups() for card in group.cards), *self.beyond]

    def prepare(self, workshop: Workshop) -> None:
        """Bots that learn do so now."""
        setting, kinds = self.setting, self.loaded.rules.kinds
        self.judges = judges_for(setting.bots, self.loaded, workshop.jobs)
        for number, family in enumerate(self._families):
            ids = [kinds[kind].id for kind in family.kinds]
            asked = [place for place, it in enumerate(ids) if it in self._asked]
            ordinary = [place for place, it in enumerate(ids) if it not in self._new]
            bench = Bench(self.loaded, len(setting.bots), family, setting.engine)
            yardstick = ordinary if len(ordinary) >= _FEWEST_ORDINARY else range(len(ids))
            usual = self._usuals.get((family.catalogue, family.is_dealt))
            self._inquiries.append(
                Inquiry(bench, self.judges, game_seed(setting.seed, number), asked, yardstick, usual)
            )

    def measure(self, workshop: Workshop, *, with_pairs: bool = True) -> None:
        sizes = [len(family.kinds) for family in self._families]
        for inquiry, size in zip(self._inquiries, sizes, strict=True):
            inquiry.measure(workshop, self.setting.games * size // sum(sizes), with_pairs=with_pairs)

    def groups(self) -> list[Group]:
        return [self._group(inquiry, inquiry.bench.family) for inquiry in self._inquiries]

    def _group(self, inquiry: Inquiry, family: Family) -> Group:
        cards = list(self._cards(inquiry))
        ranked = sorted(range(len(cards)), key=lambda it: (cards[it].rank is None, -(cards[it].worth.value or 0)))
        pairs = [
            Together((cards[it.places[0]], cards[it.places[1]]), Interval.of(it.bonus, it.errors, self._limit))
            for it in sorted(inquiry.synergies, key=lambda it: -it.bonus.value)
        ]
        return Group(
            family.catalogue,
            one_line(self.loaded.rules.catalogues[family.catalogue].title(LANGUAGE.get())),
            family.is_dealt,
            family.is_drafted,
            inquiry.usual,
            [cards[place] for place in ranked if place in inquiry.asked],
            [cards[place] for place in ranked if place not in inquiry.asked and place in inquiry.readings],
            pairs,
            inquiry.pairs_tried,
        )

    @property
    def _limit(self) -> float:
        return math.inf if self.in_points else 1.0

    def _bare(self, kind: Kind) -> Card:
        name = one_line(kind.title(LANGUAGE.get()))
        return Card(kind.id, name, kind.id in self._new, cost_of(self.loaded.rules, kind))

    def _cards(self, inquiry: Inquiry) -> Iterator[Card]:
        for place, kind in enumerate(inquiry.bench.family.kinds):
            card, ruling = self._bare(self.loaded.rules.kinds[kind]), inquiry.ruling(place)
            needed = _roughly(ruling.shortfall * max(self.games, 100)) if ruling.verdict == "unknown" else None
            card = evolve(card, verdict=ruling.verdict, leaning=ruling.leaning, games_needed=needed)
            if reading := inquiry.readings.get(place):
                rivals: Sequence[float] = [
                    inquiry.readings[it].worth.value
                    for it in inquiry.ordinary
                    if it != place and it in inquiry.readings
                ]
                card = evolve(
                    card,
                    worth=Interval.of(reading.worth, ERRORS, self._limit),
                    rank=1 + sum(value > reading.worth.value for value in rivals),
                    ranked=1 + len(rivals),
                    played=reading.use,
                    urged=reading.urged.value if reading.urged else None,
                    is_underrated=reading.is_underrated,
                )
            yield card


def _roughly(games: float) -> int:
    step = 10 ** (len(str(int(games))) - 2)
    return int(math.ceil(games / step) * step)
