"""Information-set Monte Carlo tree search. Each iteration plays on in a sample of what the seat does not know."""

from __future__ import annotations

import math

from attrs import define, field

from zasady.bots.judge import Yardstick
from zasady.bots.planner import Line, Planner, Step
from zasady.bots.player import Player
from zasady.bots.playout import Playout, Preview
from zasady.bots.reading import Reader, asks_in_secret, legal, may_make, moment_of, other_dice, took_a_risk
from zasady.bots.searcher import Searcher, Task
from zasady.bots.tactics import sound_moves
from zasady.bots.tree import Action, Edge, Node, Nodes
from zasady.engine.machine import Machine
from zasady.engine.tables.moves import Move
from zasady.wasm import tidy

ITERATIONS = 400

_CANDIDATES = 8
_VARIANTS = 2
_LINES = 60
_ROLLS = 12
_ROLLS_AHEAD = 5
"""Tries of an action with dice: in the planning, and inside an iteration."""
_TRUST = 4
"""A candidate's worth at the end of the turn counts as this many iterations."""
_FADING = 0.8
"""What each further turn counts for, against the one before."""
_RIPE = 16
"""Visits after which a node's own results choose its actions."""
_MOST_ACTIONS = 40
_LONGEST_GAME = 200
_TACTICS = 60
"""Moves that the search for forced wins may make, for each iteration."""


def _total(numbers: list[float]) -> float:
    """`sum` rounds differently in different Pythons."""
    total = 0.0
    for number in numbers:
        total += number
    return total


@define(eq=False)
class _Candidate:
    line: Line
    below: Nodes
    results: list[float] = field(factory=list)

    def edge_over(self, favourite: _Candidate) -> float:
        """How much better it is. If the planner thinks it worse, one standard error of doubt counts against it."""
        gaps = [own - other for own, other in zip(self.results, favourite.results, strict=True)]
        count, total, planned = len(gaps), _total(gaps), self.line.worth - favourite.line.worth
        squares = _total([gap * gap for gap in gaps]) - total * total / count
        doubt = math.sqrt(max(squares, 0.0)) if planned < 0 else 0.0
        return (total - doubt + _TRUST * planned) / (count + _TRUST)


class Mcts(Searcher):
    def __init__(self, seed: int, yardstick: Yardstick, iterations: int) -> None:
        super().__init__(seed, yardstick)
        self._iterations = iterations
        self._playout: Playout = Playout()
        self._plan: list[Step] = []

    def fresh(self, seed: int) -> Player:
        return Mcts(seed, self._yardstick, self._iterations)

    def is_slow(self) -> bool:
        return self._iterations >= ITERATIONS // 2

    def _search(self, task: Task) -> Move:
        """Sequential halving: the candidates meet the same samples, and after each round the worse half is dropped."""
        root, search = Node({} if asks_in_secret(task.world) else None), _Search(task, self._playout)
        lines = self._planned_lines(task) if task.looks_ahead else self._sound_lines(task)
        candidates = [_Candidate(line, root.edge(line.moves).below) for line in lines]
        rounds = ((_CANDIDATES if task.looks_ahead else len(lines)) - 1).bit_length()
        favourite = candidates[0]
        while len(candidates) > 1:
            for _ in range(max(1, self._iterations // rounds // len(candidates))):
                world, dice = task.sample(), task.luck.seed()
                for candidate in candidates:
                    candidate.results.append(search.iterate(world, candidate, dice))
                    tidy()
            candidates.sort(key=lambda candidate: -candidate.edge_over(favourite))
            candidates = candidates[: (len(candidates) + 1) // 2]
            if not task.looks_ahead:
                favourite = candidates[0]
            elif len(candidates) > 1 and favourite not in candidates:
                candidates[-1] = favourite
        self._plan = candidates[0].line.plan(task)
        return candidates[0].line.moves[0]

    def _planned_lines(self, task: Task) -> list[Line]:
        """The lines that are best by the end of the turn. Inside an action, only the plan's and those as good."""
        by_move: dict[Move, list[Line]] = {}
        for line in Planner(task, _ROLLS).explore(legal(task.world), _LINES):
            kept = by_move.setdefault(line.moves[0], [])
            if not kept or (len(kept) < _VARIANTS and line.worth < kept[-1].worth):
                kept.append(line)
        if self._plan and self._plan[0][0] == legal(task.world):
            planned = by_move.pop(self._plan[0][1])[0]
            equals = [kept[0] for kept in by_move.values() if kept[0].worth == planned.worth]
            return [Line(self._plan, planned.worth, 1), *equals][:_CANDIDATES]
        # Search is for finding what the planner misjudges, so other moves come before other ways to make one.
        firsts, others = [kept[0] for kept in by_move.values()], [it for kept in by_move.values() for it in kept[1:]]
        return [*firsts[: _CANDIDATES - 2], *others[:2], *firsts[_CANDIDATES - 2 :], *others[2:]][:_CANDIDATES]

    def _sound_lines(self, task: Task) -> list[Line]:
        question, moves = legal(task.world), sound_moves(task, _TACTICS * self._iterations)
        return [Line([(question, move)], 0.0, 1) for move in task.luck.shuffled(moves)]


class _Search:
    def __init__(self, task: Task, playout: Playout) -> None:
        self._task, self._playout = task, playout
        self._reader: Reader = task.reader
        self._state: Machine = task.world.clone()
        self._start: Machine = task.world.clone()
        """The iteration's state, and that before its latest action."""
        self._preview: Preview = Preview(task)
        self._worst: float = math.inf
        self._best: float = -math.inf
        self._below: Nodes | None = None
        """Where the iteration is in the tree; None once it has left it."""
        self._path: list[tuple[int, Node, Edge]] = []

    def iterate(self, world: Machine, candidate: _Candidate, dice: int) -> float:
        state = self._state.become(world)
        self._below, self._path, self._preview.leads = candidate.below, [], []
        if self._task.looks_ahead:
            results = self._play_some_turns(state, candidate.line.moves, dice)
        else:
            results = self._play_to_the_end(state, candidate.line.moves[0])
        for seat, node, edge in self._path:
            node.visits += 1
            edge.visits += 1
            edge.total += results[seat]
        result = results[self._task.seat]
        self._worst, self._best = min(self._worst, result), max(self._best, result)
        return result

    def _play_to_the_end(self, state: Machine, move: Move) -> list[float]:
        luck = self._task.luck
        state.apply(move)
        for _ in range(_LONGEST_GAME):
            if state.over:
                break
            node, moves = self._node(state), legal(state)
            if node:
                untried = node.untried(moves)
                action = (luck.pick(untried),) if untried else self._most_promising(node)
                self._descend(state.player, node, action)
                state.apply(action[0])
            else:
                state.apply(luck.pick(moves))
        return self._task.judge.leads(state)

    def _play_some_turns(self, state: Machine, action: Action, dice: int) -> list[float]:
        """To the end of the seat's next turn. The result is a fading mean of the leads after each."""
        players = state.engine.layout.players
        results, fortune, weight, turns, risks = [0.0] * players, [0.0] * players, 1.0, 0, 0
        for _ in range(_MOST_ACTIONS):
            # Each turn has the same dice for all candidates, however many actions came before it.
            state.set_luck(other_dice(dice + 100 * turns + (action[0] != self._reader.way_out(state)) * risks))
            start = self._start.become(state)
            leads = self._preview.take(state) if self._preview.leads else self._make(state, action)
            if took_a_risk(moment_of(start), state):
                risks += 1
                fortune = [had + new for had, new in zip(fortune, self._fortune(start, action, leads), strict=True)]
            earned = [lead - luck for lead, luck in zip(leads, fortune, strict=True)]
            has_ended = state.player != start.player or players == 1
            turns += has_ended
            if state.over or turns == players + 1:
                break
            if has_ended:
                results = [sum_ + weight * (1 - _FADING) * lead for sum_, lead in zip(results, earned, strict=True)]
                weight, risks = weight * _FADING, 0
            action = self._action(state, leads[state.player])
        return [sum_ + weight * lead for sum_, lead in zip(results, earned, strict=True)]

    def _make(self, state: Machine, action: Action) -> list[float]:
        """Make as much of the action as is legal here, and give the leads."""
        seat = state.player
        for move in action:
            if not may_make(state, seat, move):
                break
            state.apply(move)
        return self._task.judge.leads(state)

    def _fortune(self, start: Machine, action: Action, leads: list[float]) -> list[float]:
        """How much better the dice fell than in other rolls. Taking this out leaves the mean, with far less noise."""
        rolls = [leads]
        for number in range(1, _ROLLS_AHEAD):
            state = self._task.trial.become(start)
            state.set_luck(other_dice(start.luck() + number))
            rolls.append(self._make(state, action))
        return [lead - _total([roll[seat] for roll in rolls]) / len(rolls) for seat, lead in enumerate(leads)]

    def _action(self, state: Machine, lead: float) -> Action:
        node = self._node(state)
        if node is None or node.visits < _RIPE:
            action = self._playout.action(self._task, state, lead, self._preview)
        elif len(node.edges) ** 2 < node.visits // 4 and (untried := node.untried(legal(state))):
            action = (self._playout.ranked(state.player, untried)[0],)
        else:
            action = self._most_promising(node)
        if node:
            self._descend(state.player, node, action)
        return action

    def _most_promising(self, node: Node) -> Action:
        return node.most_promising(self._best - self._worst or 1.0)

    def _node(self, state: Machine) -> Node | None:
        if self._below is None:
            return None
        reader = self._reader
        known = (state.player, legal(state), reader.outline(state), reader.own_secrets(state))
        if known not in self._below:
            self._below[known] = Node({} if asks_in_secret(state) else None)
        return self._below[known]

    def _descend(self, seat: int, node: Node, action: Action) -> None:
        """The tree grows by one edge in each iteration."""
        edge = node.edge(action)
        self._path.append((seat, node, edge))
        self._below = edge.below if edge.visits else None
