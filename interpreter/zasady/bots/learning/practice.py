"""Games that a learner plays against itself, written down for fitting."""

from __future__ import annotations

from zasady.bots.learning.appraisal import lead_of, outcome
from zasady.bots.learning.features import Features
from zasady.bots.learning.learner import Learner
from zasady.bots.learning.lines import is_within_action
from zasady.bots.learning.network import Network
from zasady.bots.learning.sight import ROW, Noticed
from zasady.bots.luck import Luck
from zasady.bots.planner import Line
from zasady.bots.reading import Reader, legal
from zasady.engine.machine import new_game
from zasady.errors import PlayError
from zasady.wasm import tidy

Story = tuple[list[Noticed], float]
"""One seat's game: the state after each of its actions, with the lead last; and how it ended."""

_WHIMS = 0.04
"""The share of actions that are chosen at random."""
_LONGEST_GAME = 1_500


class Pupil(Learner):
    def _chosen(self, lines: list[Line]) -> Line:
        if self._luck.fraction() >= _WHIMS:
            return super()._chosen(lines)
        return self._luck.pick(lines)


def usual_lead(reader: Reader, seed: int, games: int) -> int:
    """The mean distance between a seat and its rivals at the end of random play."""
    luck, total = Luck(seed), 0
    for _ in range(games):
        try:
            machine = new_game(reader.engine, luck.seed())
            for _ in range(_LONGEST_GAME):
                if not machine.over:
                    machine.apply(luck.pick(legal(machine)))
                tidy()
            total += abs(lead_of(machine, machine.scores(), 0))
        except PlayError:
            pass
    return total // games


def practise(
    reader: Reader, features: Features, network: Network, seed: int, work: int, most_games: int
) -> tuple[list[Story], int, int]:
    """Play until the work is done. Gives the stories, the number of games and the work that they took."""
    luck, games, done = Luck(seed), 0, 0
    stories: list[Story] = []
    while done < work and games < most_games:
        pupils = [Pupil(luck.seed(), features, network, 0) for _ in range(reader.engine.layout.players)]
        try:  # noqa: SIM105 (the subset has no `with`)
            stories += _play(reader, pupils, luck.seed(), network.unit)
        except PlayError:
            # Real play will report it, with its place.
            pass
        games, done = games + 1, done + 20_000 + sum([pupil.work for pupil in pupils])
        tidy()
    return stories, games, done


def _play(reader: Reader, pupils: list[Pupil], seed: int, unit: int) -> list[Story]:
    machine = new_game(reader.engine, seed)
    states: list[list[Noticed]] = [[] for _ in pupils]
    for _ in range(_LONGEST_GAME):
        if machine.over:
            break
        seat = machine.player
        pupil = pupils[seat]
        machine.apply(pupil.move(reader, machine))
        appraisal = pupil.appraisal
        if appraisal is not None and not machine.over and not is_within_action(machine, seat):
            states[seat].append(_merged(appraisal.described(machine)))
            pupil.appraisal = None
        tidy()
    return [(own, outcome(machine, seat, unit)) for seat, own in enumerate(states) if own]


def _merged(described: Noticed) -> Noticed:
    """With each row only once."""
    lead = described.pop()
    amounts: dict[int, int] = {}
    for item in described:
        amounts[item & ROW] = amounts.get(item & ROW, 0) + item - (item & ROW)
    return [*[row + amount for row, amount in amounts.items() if amount], lead]
