"""Games that a learner plays against itself, written down for fitting."""

from __future__ import annotations

from zasady.bots.learning.appraisal import Appraisal, lead_of, outcome
from zasady.bots.learning.features import Features
from zasady.bots.learning.learner import Learner
from zasady.bots.learning.lines import Effort, is_within_action
from zasady.bots.learning.network import Network
from zasady.bots.learning.sight import ROW, ROW_BITS, Noticed
from zasady.bots.luck import Luck
from zasady.bots.planner import Line
from zasady.bots.reading import Reader, legal
from zasady.bots.searcher import Task
from zasady.engine.machine import Machine, new_game
from zasady.engine.tables.moves import Move
from zasady.errors import PlayError
from zasady.wasm import tidy

Story = tuple[list[Noticed], list[float], float]
"""One seat's game: the state after each of its actions, with the lead last; the surprises; and how it ended.

There is a surprise before each state and one before the end. It is what dice and whims added to the forecast, which is
taken out of the targets, since it teaches nothing.
"""

_EFFORT = Effort(variations=16, rolls=3)
_WHIMS, _WHIMS_WITHOUT_A_SCORE = 0.04, 0.02
"""The share of actions that are chosen at random."""
_FITTING, _SETTING_UP = 250, 80_000
"""The work of one feature in a story, and of a new game."""
_LONGEST_GAME = 5_000
_PATIENCE = 600
"""Decisions of an open-ended game. Longer ones would take the time and teach little."""


class Pupil(Learner):
    def __init__(self, seed: int, features: Features, network: Network) -> None:
        super().__init__(seed, features, network)
        self._effort = _EFFORT
        self.appraisal: Appraisal | None = None
        """From the real table, as it was at its last search. A sample would have face-down cards mixed up."""
        self.expected = 0.0
        self._has_searched = False

    def move(self, reader: Reader, machine: Machine) -> Move:
        self._has_searched = False
        move = super().move(reader, machine)
        if self._has_searched:
            self.appraisal = Appraisal(self._features, self._network, machine.clone(), machine.player)
        return move

    def _chosen(self, task: Task, lines: list[Line]) -> Line:
        self.expected, self._has_searched = lines[0].worth, True
        if self._luck.fraction() >= (_WHIMS if self._network.unit else _WHIMS_WITHOUT_A_SCORE):
            return super()._chosen(task, lines)
        return self._luck.pick(lines)


def size_of(story: Story) -> int:
    return sum([len(state) for state in story[0]])


def random_play(reader: Reader, seed: int, games: int) -> tuple[int, bool]:
    """The mean distance between a seat and its rivals at its end, and whether the game is open-ended.

    Such a game has no score and goes on until somebody wins, which random play seldom does.
    """
    luck, total, decided = Luck(seed), 0, 0
    for _ in range(games):
        try:
            machine = new_game(reader.engine, luck.seed())
            for _ in range(_LONGEST_GAME):
                if not machine.over:
                    machine.apply(luck.pick(legal(machine)))
                tidy()
            total += abs(lead_of(machine, machine.scores(), 0))
            decided += machine.over and not machine.is_draw()
        except PlayError:
            pass
    return total // games, not reader.has_score and 2 * decided <= games


def practise(
    reader: Reader, features: Features, network: Network, seed: int, work: int, most_games: int, is_open_ended: bool
) -> tuple[list[Story], int, int]:
    """Play until the work is done. Gives the stories, the number of games and the work that they took."""
    luck, games, done = Luck(seed), 0, 0
    longest = _PATIENCE if is_open_ended else _LONGEST_GAME
    stories: list[Story] = []
    while done < work and games < most_games:
        pupils = [Pupil(luck.seed(), features, network) for _ in range(reader.engine.layout.players)]
        try:
            for story in _play(reader, features, pupils, luck.seed(), network.unit, longest):
                stories.append(story)
                done += _FITTING * size_of(story)
        except PlayError:
            # Real play will report it, with its place.
            pass
        games, done = games + 1, done + _SETTING_UP + sum([pupil.work for pupil in pupils])
        tidy()
    return stories, games, done


def _play(reader: Reader, features: Features, pupils: list[Pupil], seed: int, unit: int, longest: int) -> list[Story]:
    machine = new_game(reader.engine, seed)
    states: list[list[Noticed]] = [[] for _ in pupils]
    surprises = [[0.0] for _ in pupils]
    for _ in range(longest):
        if machine.over:
            break
        seat = machine.player
        pupil = pupils[seat]
        machine.apply(pupil.move(reader, machine))
        appraisal = pupil.appraisal
        if appraisal is not None and (machine.over or not is_within_action(machine, seat)):
            pupil.appraisal = None
            # With secrets, what it expected rests on one guess at them.
            if not reader.has_secrets:
                _share_out(reader, surprises, seat, appraisal.worth(machine) - pupil.expected)
            if not machine.over:
                states[seat].append(_merged(appraisal.described(machine)))
                surprises[seat].append(0.0)
        tidy()
    return [
        (own, surprises[seat], outcome(machine, seat, unit) if machine.over or unit else _verdict(features, own[-1]))
        for seat, own in enumerate(states)
        if own
    ]


def _share_out(reader: Reader, surprises: list[list[float]], seat: int, surprise: float) -> None:
    """One player's good luck is the other's bad luck."""
    surprises[seat][-1] += surprise
    teams = reader.engine.layout.teams
    if len(teams) == 2 and teams[0] != teams[1]:
        surprises[1 - seat][-1] -= surprise


def _verdict(features: Features, state: Noticed) -> float:
    """A game that is broken off goes to whoever has more on the board, but counts for less than a win."""
    lead, total = 0, 1
    for item in state[:-1]:
        amount = features.holdings.get(item & ROW, 0) * (item >> ROW_BITS)
        lead, total = lead + amount, total + abs(amount)
    return lead / total


def _merged(described: Noticed) -> Noticed:
    """With each row only once."""
    lead = described.pop()
    amounts: dict[int, int] = {}
    for item in described:
        amounts[item & ROW] = amounts.get(item & ROW, 0) + item - (item & ROW)
    return [*[row + amount for row, amount in amounts.items() if amount], lead]
