"""Information-set Monte Carlo tree search."""

from __future__ import annotations

import math

from attrs import define, field

from zasady import Move, State
from zasady.bots.greedy import Line, Planner
from zasady.bots.judge import Judge
from zasady.bots.luck import Luck
from zasady.bots.protocol import Decision
from zasady.bots.reading import Reader, whose_turn

ITERATIONS = 200
P = dict(K=8, H=3, eps=0.05, rate=0.3, lines=60, c=0.7, wide=0.5, later=1.0)

Habits = dict[tuple[int, str], dict[Move, float]]


@define
class Edge:
    node: dict[Move, Edge] = field(factory=dict)
    visits: int = 0
    offered: int = 0
    total: float = 0.0


@define
class Candidate:
    moves: list[Move]
    node: dict[Move, Edge] = field(factory=dict)
    total: float = 0.0


class Search:
    def __init__(self, decision: Decision, world: State, reader: Reader, luck: Luck, habits: Habits, p) -> None:
        self._decision, self._world, self._reader, self._luck, self._habits = decision, world, reader, luck, habits
        self._judge = Judge(world)
        self.p = p

    def best(self, iterations: int) -> Move:
        firsts: dict[Move, Line] = {}
        for line in Planner(self._decision, self._world, self._reader, self._luck).explore(self.p["lines"]):
            firsts.setdefault(line.steps[0][1], line)
        candidates = [Candidate([move for _, move in line.steps]) for line in firsts.values()][: self.p["K"]]
        rounds = math.ceil(math.log2(len(candidates)))
        share = iterations * min(1, rounds / 3) / rounds
        while len(candidates) > 1:
            for _ in range(max(1, int(share / len(candidates)))):
                world = self._decision.sample(self._luck.seed())
                for candidate in candidates:
                    candidate.total += self._iterate(world.clone(), candidate)
            candidates.sort(key=lambda candidate: -candidate.total)
            del candidates[(len(candidates) + 1) // 2 :]
        return candidates[0].moves[0]

    def _iterate(self, state: State, candidate: Candidate) -> float:
        seat, reader, habits, p = self._decision.seat, self._reader, self._habits, self.p
        turn = whose_turn(state)
        for move in candidate.moves:
            if state.player != seat or move not in state.legal():
                break
            state.apply(move)
        leads = self._judge.leads(state)
        ends = []
        made, last = [], ""
        fraction = self._luck.fraction
        for _ in range(200):
            if whose_turn(state) != turn:
                turn = whose_turn(state)
                ends.append(leads[seat])
            if state.over or len(ends) >= p["H"]:
                break
            player, moves = state.player, state.legal()
            gains = habits.get((player, last))
            if gains is None:
                gains = habits[player, last] = {}
            out = reader.way_out(state)
            if out:
                gains[out] = 0
            if fraction() < p["eps"]:
                move = self._luck.pick(moves)
            else:
                move = max(moves, key=lambda move: gains.get(move, math.inf))
            state.apply(move)
            made.append((player, gains, move))
            last = move
            if state.over or state.player != player or reader.offers_actions(state):
                if not out or move != out or whose_turn(state) != turn:
                    before, leads = leads, self._judge.leads(state)
                    for mover, gains, move in made:
                        gain = leads[mover] - before[mover]
                        old = gains.get(move, gain)
                        gains[move] = old + p["rate"] * (gain - old)
                made, last = [], ""
        ends += [leads[seat]] * (p["H"] - len(ends))
        return ends[0] + p["later"] * sum(ends[1:])


class MctsBot:
    def __init__(self, seed: int, iterations: int = ITERATIONS) -> None:
        self._luck, self._iterations = Luck(seed), iterations
        self._reader: Reader | None = None
        self._habits: Habits = {}

    def choose(self, decision: Decision) -> Move:
        moves = decision.legal()
        if len(moves) == 1:
            return moves[0]
        world = decision.sample(self._luck.seed())
        if not (self._reader and self._reader.reads(world)):
            self._reader = Reader(world)
        return Search(decision, world, self._reader, self._luck, self._habits, P).best(self._iterations)
