"""Measures one family in rounds, each of which goes mostly to the cards that are still in doubt."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations

from attrs import evolve, frozen

from zasady.bots.seeds import game_seed
from zasady.lab.distributions import normal_bound
from zasady.lab.estimates import ALPHA
from zasady.lab.worth import verdicts
from zasady.lab.worth.bench import Bench
from zasady.lab.worth.evidence import Effect, Evidence
from zasady.lab.worth.judges import Judge
from zasady.lab.worth.rounds import Arm, Pair, Round, free, urged
from zasady.lab.worth.verdicts import LOOKS, Reading, Ruling, Usual
from zasady.lab.worth.workshop import Workshop

_FEWEST_LOOKS = 4
_FOR_PAIRS = 0.12
"""The share of the games."""
_MOST_HUNCHES, _LEAST_HUNCH = 6, 2.5
_MOST_PAIRS = 28
"""Where cards never meet by chance, and pairs must be tried blindly."""
_PLAIN, _KEENEST = 4, 48
"""Weights in the draw of the cards to try."""


@frozen
class Synergy:
    places: tuple[int, int]
    bonus: Effect
    errors: float
    """Half the width of its interval, in standard errors."""


class Inquiry:
    """Kinds are named by their places in the family. What it has found is there to read whenever it is stopped."""

    def __init__(
        self,
        bench: Bench,
        judges: tuple[Judge, ...],
        seed: int,
        asked: Sequence[int],
        ordinary: Sequence[int],
        usual: Usual | None = None,
    ) -> None:
        """If the usual range is known already, no games are spent on it."""
        self.bench, self.asked, self.ordinary = bench, asked, ordinary
        self._judges, self._seed, self._given = judges, seed, usual
        family, teams = bench.family, len(set(bench.teams))
        self._evidence = Evidence(len(family.kinds), is_dealt=family.is_dealt, in_points=bench.has_score, teams=teams)
        self.usual = usual
        self.readings: dict[int, Reading] = {}
        self.synergies: list[Synergy] = []
        self.pairs_tried = 0

    @property
    def games(self) -> int:
        return self._evidence.games

    def ruling(self, place: int) -> Ruling:
        return verdicts.rule(self.readings.get(place), self.usual)

    def measure(self, workshop: Workshop, games: int, *, with_pairs: bool = True) -> None:
        twins = games // 2
        for_pairs = int(_FOR_PAIRS * twins) if with_pairs else 0
        for look in range(LOOKS):
            size = (twins - for_pairs + look) // LOOKS
            try:
                self._play(workshop, look, size, self._interest(), ())
            finally:
                self._read()
            if look + 1 >= _FEWEST_LOOKS and not self._in_doubt():
                break
        if for_pairs and self.usual and (pairs := self._promising_pairs()):
            singles = {free(place): self._plain(place) for place in range(len(self.bench.family.kinds))}
            self._play(workshop, LOOKS, for_pairs, singles, pairs)
            self._read_pairs(pairs, self.usual)

    def _play(self, workshop: Workshop, look: int, size: int, interest: dict[Arm, int], pairs: Sequence[Pair]) -> None:
        round_ = Round(self.bench, self._judges, game_seed(self._seed, look), size, interest, tuple(pairs))
        workshop.play(round_, self._evidence.add)

    def _in_doubt(self) -> list[int]:
        return [place for place in self.asked if self.ruling(place).verdict == "unknown"]

    def _read(self) -> None:
        fit, places = self._evidence.fit(self.ordinary), range(len(self.bench.family.kinds))
        self.readings = {place: it for place in places if (it := verdicts.read(self._evidence, fit, place))}
        are_played = any(it.use and it.use.value for it in self.readings.values())
        if self.bench.family.is_drafted or not are_played:
            self.readings = {place: evolve(it, use=None) for place, it in self.readings.items()}
        ordinary = [self.readings[place] for place in self.ordinary if place in self.readings]
        self.usual = self._given or verdicts.usual_among(ordinary, self._evidence.luck)

    def _plain(self, place: int) -> int:
        """Common kinds are handed out more, so that the games stay like real ones."""
        return max(_PLAIN - 1, round(_PLAIN * min(self.bench.commonness[place], _PLAIN)))

    def _interest(self) -> dict[Arm, int]:
        """The cards in doubt get about half of the tries, and more if the usual range is known."""
        is_needed = not self._given or self.bench.family.is_dealt
        interest = {free(place): self._plain(place) if is_needed else 0 for place in self.ordinary}
        doubtful = self._in_doubt() or self.asked
        idle = [] if self._given else list(filter(self._is_seldom_used, self.ordinary))
        if verdicts.is_common(len(idle), len(self.ordinary)) and any(map(self._is_seldom_used, self.asked)):
            # They are the yardstick of a seldom used card. Only their mean counts, so a few tries of each will do.
            interest |= dict.fromkeys(map(urged, idle), 1)
        keen = max(_PLAIN + 2, min(_PLAIN * len(self.ordinary) // len(doubtful) // 2, _KEENEST))
        keen *= 2 if self._given else 1
        for place in self.asked:
            weight = max(keen, self._plain(place)) if place in doubtful else self._plain(place)
            interest[free(place)] = weight
            reading = self.readings.get(place)
            if self.bench.family.is_drafted:
                continue
            if self._given or self._is_seldom_used(place) or (reading and reading.is_underrated):
                interest[urged(place)] = weight
            elif place not in self.ordinary and not (reading and reading.urging and reading.urging.within(1)[1] < 0):
                # Bots may also use a new card often, and yet too late.
                interest[urged(place)] = weight // 2
        return interest

    def _is_seldom_used(self, place: int) -> bool:
        reading = self.readings.get(place)
        return bool(reading and self.usual and verdicts.is_seldom_used(reading, self.usual))

    def _promising_pairs(self) -> list[Pair]:
        asked = set(map(free, self.asked))
        if self.bench.family.is_dealt and self.bench.list_length > 1:
            hunches = self._evidence.hunches(self._evidence.fit(self.ordinary))
            found = [pair for pair, errors in hunches.items() if errors >= _LEAST_HUNCH and asked.intersection(pair)]
            return sorted(found, key=lambda pair: -hunches[pair])[:_MOST_HUNCHES]
        pairs = [pair for pair in combinations(map(free, sorted(self.readings)), 2) if asked.intersection(pair)]
        return sorted(pairs, key=lambda pair: -len(asked.intersection(pair)))[:_MOST_PAIRS]

    def _read_pairs(self, pairs: Sequence[Pair], usual: Usual) -> None:
        """Only games after the hunch count towards a pair, so picking the best of many does not flatter it."""
        fit, errors = self._evidence.fit(self.ordinary), normal_bound(ALPHA / len(pairs))
        self.pairs_tried = len(pairs)
        for pair in pairs:
            bonus = fit.bonus(pair)
            if bonus and math.isfinite(bonus.error) and bonus.within(errors)[0] > 0 and bonus.value > usual.slack:
                self.synergies.append(Synergy((pair[0] >> 1, pair[1] >> 1), bonus, errors))
