"""Moves a network's forecasts towards how games went: TD(λ) (Sutton, 1988) on a memory of recent games."""

from __future__ import annotations

import math

from zasady.bots.learning.features import Features
from zasady.bots.learning.network import ALWAYS, EARLY, HIDDEN, LEFT, UNTIL_LATE, Network, share_left, until_late
from zasady.bots.learning.practice import Story, size_of
from zasady.bots.learning.sight import ROW, ROW_BITS, Noticed
from zasady.bots.learning.vectors import WIDTH, add_row
from zasady.bots.luck import Luck
from zasady.wasm import tidy

_TRACE, _TRACE_WITHOUT_A_SCORE = 0.5, 0.3
"""λ: how much a state's target rests on what came after the next state, and not on that state's forecast."""
_HASTE = 0.995
"""Without a score, a result counts for this much less with each action, so that games are brought to an end."""
_REHEARSALS = 2
"""Earlier stories that are gone through again, for each new one."""
_MEMORY = 6_000_000
"""In features."""
_STEP = 0.15
_HIDDEN_STEP = 1.0
_OUTPUT_STEP = 0.02
_CLOCK_STEP = 0.05
_FIRST_WEIGHTS = 0.02
_RARE = 0.05
_WIDEST = 4.0
"""No feature takes a larger part of a step than one whose amounts spread this much."""
_BIAS = 3.0

Example = tuple[Noticed, float, float]
"""A state, its target, and the share of the game that was left."""


class Fitter:
    def __init__(self, network: Network, met: list[int], features: Features, seed: int, is_open_ended: bool) -> None:
        """An open-ended game has no stages, and real ones last longer than any that it practises on."""
        self._has_stages: bool = not is_open_ended
        self.network, self._features = network, features
        self.met = met
        """By row: in how many stories it came up."""
        self._luck: Luck = Luck(seed)
        self._memory: list[Story] = []
        self._remembered = 0
        self._states = 0
        self._times: list[int] = [0] * len(met)
        self._totals: list[float] = [0.0] * len(met)
        self._squares: list[float] = [0.0] * len(met)
        self._rates: list[float] = [0.0] * len(met)
        """By row: its share of a step, less for a feature whose amount varies much."""
        self._pulls: list[float] = [0.0] * len(met)
        """By row: its rate times its mean amount."""
        self._clock_rates: list[float] = [0.0] * len(met)
        self._size_of_means = 0.0
        self._owed: list[float] = [0.0] * WIDTH
        """Each row is yet to lose this, times its pull. Putting that off keeps a step to the features of its state."""
        self._bias: list[float] = [0.0] * WIDTH
        """What every state's sums are yet to gain."""

    def learn(self, stories: list[Story], pace: float) -> None:
        self._survey(stories)
        self._memory += stories
        self._remembered += sum([size_of(story) for story in stories])
        while self._remembered > _MEMORY and len(self._memory) > len(stories):
            self._remembered -= size_of(self._memory.pop(0))
        for rehearsal in range(_REHEARSALS + 1):
            examples: list[Example] = []
            for story in stories:
                self._add_examples(examples, self._memory[self._below(len(self._memory))] if rehearsal else story)
                tidy()
            while examples:
                index = self._below(len(examples))
                (state, target, left), examples[index] = examples[index], examples[-1]
                examples.pop()
                self._step(state, target, left, pace)
                tidy()
            self._settle()

    def _settle(self) -> None:
        rows = self.network.rows
        for row, pull in enumerate(self._pulls):
            if pull != 0.0:
                add_row(rows, row * WIDTH, self._owed, 0, -pull)
        for outlook in self._features.outlooks:
            add_row(rows, outlook.bias * WIDTH, self._bias, 0, 1.0)
        self._owed, self._bias = [0.0] * WIDTH, [0.0] * WIDTH

    def _below(self, count: int) -> int:
        return int(self._luck.fraction() * count)

    def _survey(self, stories: list[Story]) -> None:
        last_story, was_met = [-1] * len(self.met), [times > 0 for times in self.met]
        for number, story in enumerate(stories):
            for state in story[0]:
                self._states += 1
                for index in range(len(state) - 1):
                    row, amount = state[index] & ROW, float(state[index] >> ROW_BITS)
                    self._times[row] += 1
                    self._totals[row] += amount
                    self._squares[row] += amount * amount
                    self.met[row] += last_story[row] != number
                    last_story[row] = number
        self._size_of_means = 0.0
        for row, times in enumerate(self._times):
            if times and (self._has_stages or row not in self._features.rounds):
                square = self._squares[row] / times
                mean = self._totals[row] / self._states
                deviation = math.sqrt(max(0.0, self._squares[row] / self._states - mean * mean) + _RARE)
                self._rates[row] = min(deviation, _WIDEST) / (deviation * deviation)
                self._pulls[row] = self._rates[row] * mean
                self._size_of_means += self._pulls[row] * mean
                if self._has_stages and row in self._features.clocks:
                    self._clock_rates[row] = 1.0 / square / math.sqrt(times / self._states + _RARE)
                if not was_met[row]:
                    for column in range(HIDDEN, WIDTH):
                        spread = _FIRST_WEIGHTS / math.sqrt(square)
                        self.network.rows[row * WIDTH + column] = (self._luck.fraction() - 0.5) * spread

    def _sums(self, state: Noticed) -> list[float]:
        sums = [0.0] * WIDTH
        self.network.add(sums, state[:-1])
        return sums

    def _add_examples(self, examples: list[Example], story: Story) -> None:
        states, surprises, target = story
        trace = _TRACE if self.network.unit else _TRACE_WITHOUT_A_SCORE
        for index in range(len(states) - 1, -1, -1):
            state, target = states[index], target - surprises[index + 1]
            examples.append((state, target, 1.0 - (index + 1) / len(states)))
            target = trace * target + (1.0 - trace) * self.network.forecast(self._sums(state), state[-1])
            if not self.network.unit:
                target *= _HASTE

    def _step(self, state: Noticed, target: float, truly_left: float, pace: float) -> None:
        """A step of normalised least mean squares, so that its size suits any game.

        It is taken in amounts less their means. Otherwise all that is always there would pull the same way, and what
        one more pawn is worth would be learned last.
        """
        network, sums = self.network, self._sums(state)
        size, clock_size, pull = 0.0, 0.0, 0.0
        for index in range(len(state) - 1):
            row, amount = state[index] & ROW, float(state[index] >> ROW_BITS)
            size += amount * amount * self._rates[row]
            clock_size += amount * amount * self._clock_rates[row]
            pull += amount * self._pulls[row]
        size += _BIAS + self._size_of_means - 2.0 * pull
        add_row(sums, 0, self._owed, 0, -pull)
        add_row(sums, 0, self._bias, 0, 1.0)
        rows, outputs, left = network.rows, network.outputs, share_left(sums)
        slopes = [0.0] * WIDTH
        slopes[ALWAYS], slopes[EARLY], slopes[UNTIL_LATE] = (
            0.5 if self._has_stages else 1.2,
            left,
            0.5 * until_late(left),
        )
        steepness, activity = 1.0, 1.0
        for column in range(HIDDEN, WIDTH):
            if sums[column] > 0.0:
                slopes[column] = _HIDDEN_STEP * outputs[column]
                steepness += slopes[column] * outputs[column]
                activity += sums[column] * sums[column]
        error = pace * (target - network.forecast(sums, state[-1]))
        for column in range(HIDDEN, WIDTH):
            if sums[column] > 0.0:
                outputs[column] += _OUTPUT_STEP * error * sums[column] / activity
        step = _STEP * error / size / steepness
        clock_step = _CLOCK_STEP * pace * (truly_left - sums[LEFT]) / clock_size if self._has_stages else 0.0
        for index in range(len(state) - 1):
            row, amount = state[index] & ROW, float(state[index] >> ROW_BITS)
            add_row(rows, row * WIDTH, slopes, 0, amount * self._rates[row] * step)
            if self._clock_rates[row] > 0.0:
                rows[row * WIDTH + LEFT] += amount * self._clock_rates[row] * clock_step
        add_row(self._owed, 0, slopes, 0, step)
        add_row(self._bias, 0, slopes, 0, step * (_BIAS + self._size_of_means - pull))
