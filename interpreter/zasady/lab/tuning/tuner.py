"""Measures the cards, tries changes to all the unfair ones in the same games, and checks the result on fresh seeds."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager

from attrs import evolve, frozen

from zasady.bots.seeds import game_seed
from zasady.lab.speech import tell
from zasady.lab.tuning import expansion
from zasady.lab.tuning.knobs import Knob
from zasady.lab.tuning.search import Change, Outcome, Search
from zasady.lab.worth.appraisal import Appraisal, Card, Setting
from zasady.lab.worth.verdicts import ERRORS, Usual, Verdict
from zasady.lab.worth.workshop import Workshop
from zasady.loading.loaded import Loaded

Stage = Callable[[str, int], AbstractContextManager[None]]
"""Is told what is measured next, and in how many games at most."""

_TRIALS = (7, 3)
"""Before the first check; and before the second, if the first finds fault."""
_TRIALS_A_CHECK = 5
"""A check has the games of so many trials."""
_FEWEST_GAMES = 200
_SURELY_USED = 2.5
"""Times the rate that counts as seldom."""


@frozen(eq=False)
class Case:
    """Cards that are not fair, and the search for what mends them."""

    sides: dict[str, Verdict]
    search: Search


def side_of(card: Card) -> Verdict:
    return card.leaning if card.verdict == "unknown" else card.verdict


class Tuner:
    def __init__(
        self, loaded: Loaded, setting: Setting, cards: Sequence[str], new: Collection[str], knobs: Sequence[Knob]
    ) -> None:
        self.loaded, self._setting, self._cards, self._new, self._knobs = loaded, setting, cards, new, knobs
        self.before = self.after = Appraisal(loaded, setting, cards, new)
        self.cases: list[Case] = []
        self.faulted: dict[str, Appraisal] = {}
        """For each card that has a case: the measurement that found it unfair."""
        self.trials = 0
        self._measurements = 0

    @property
    def values(self) -> dict[Knob, int]:
        return {knob: it for case in self.cases for knob, it in case.search.values(case.search.best).items()}

    def run(self, workshop: Workshop, stage: Stage) -> None:
        self._measure(self.before, workshop, stage, tell("tune measuring"))
        checked: dict[Knob, int] = {}
        for trials in _TRIALS:
            self._take_up_unfair(workshop, stage, trials)
            if self.values == checked:
                break
            checked = self.values
            self.after = Appraisal(expansion.changed(self.loaded, checked), self._fresh(1), self._cards, self._new)
            self._measure(self.after, workshop, stage, tell("tune checking"))

    def _take_up_unfair(self, workshop: Workshop, stage: Stage, trials: int) -> None:
        sides = {card.id: side_of(card) for card in self.after.cards}
        unfair = {card: side for card, side in sides.items() if side in ("strong", "weak")}
        for case in self.cases:
            if best := case.search.best:
                case.search.note(best, _outcome(case, {card: unfair.get(card, "fair") for card in case.sides}))
        fresh = {card: side for card, side in unfair.items() if card not in self.faulted}
        self.faulted |= dict.fromkeys(fresh, self.after)
        # An option bears on every card, so its trials cannot share their games with others.
        if fresh and not self.cases and (options := [knob for knob in self._knobs if not knob.card]):
            self.cases.append(Case({card: fresh.get(card, "fair") for card in sides}, Search(options, 0)))
            self._search(self.cases, workshop, stage, trials)
            if self.values:
                return
        for card, side in fresh.items():
            search = Search([knob for knob in self._knobs if knob.card == card], 1 if side == "weak" else -1)
            self.cases.append(Case({card: side}, search))
        self._search([case for case in self.cases if unfair.keys() & case.sides], workshop, stage, trials)

    def _search(self, cases: Sequence[Case], workshop: Workshop, stage: Stage, trials: int) -> None:
        for left in range(trials, 0, -1):
            tried: dict[Case, Change] = {case: change for case in cases if (change := case.search.next(left))}
            if not tried:
                break
            values = {
                knob: value
                for case in self.cases
                for knob, value in case.search.values(tried.get(case, case.search.best)).items()
            }
            self.trials += 1
            sides = self._try(values, {card for case in tried for card in case.sides}, workshop, stage)
            for case, change in tried.items():
                case.search.note(change, _outcome(case, sides))
        for case in cases:
            case.search.guess()

    def _try(self, values: dict[Knob, int], cards: set[str], workshop: Workshop, stage: Stage) -> dict[str, Verdict]:
        usuals = {(group.catalogue, group.is_dealt): group.usual for group in self.after.groups()}
        known = usuals if all(knob.card for knob in values) else {}
        setting = self._fresh(_TRIALS_A_CHECK if known else 2)
        trial = Appraisal(expansion.changed(self.loaded, values), setting, cards, self._new, known)
        tried = expansion.described(values)
        self._measure(trial, workshop, stage, tell("tune trying", self.trials, tried), with_pairs=False)
        return {card.id: _with_margin(card, group.usual) for group in trial.groups() for card in group.cards}

    def _fresh(self, fraction: int) -> Setting:
        """With a seed that no earlier measurement had."""
        self._measurements += 1
        games = min(self._setting.games, max(_FEWEST_GAMES, self._setting.games // fraction))
        return evolve(self._setting, games=games, seed=game_seed(self._setting.seed, self._measurements, 1))

    def _measure(self, it: Appraisal, workshop: Workshop, stage: Stage, title: str, *, with_pairs: bool = True) -> None:
        it.prepare(workshop)
        with stage(title, it.setting.games):
            it.measure(workshop, with_pairs=with_pairs)


def _with_margin(card: Card, usual: Usual | None) -> Verdict:
    """A trial must be inside the usual range by a standard error, or half of the checks would find it outside."""
    value, high = card.worth.value, card.worth.high
    if usual is None or value is None or high is None:
        return "unknown"
    margin = min((high - value) / ERRORS, usual.slack)
    if value > usual.high - margin:
        return "strong"
    if card.played and card.played.value < _SURELY_USED * usual.seldom and card.urged is not None:
        # Bots are slow to take up a mended card or to drop a bad one, so it is judged by what playing it brings.
        value = card.urged
    return "strong" if value > usual.high else "weak" if value < usual.low + margin else "fair"


def _outcome(case: Case, found: dict[str, Verdict]) -> Outcome:
    sides = [(before, found.get(card, "fair")) for card, before in case.sides.items()]
    if any(now not in (before, "fair", "unknown") for before, now in sides):
        return "over"
    return "fair" if all(now == "fair" for _, now in sides) else "short"
