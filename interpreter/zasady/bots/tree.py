"""The search tree. A node is what its player knows there; an edge is an action."""

from __future__ import annotations

import math

from attrs import define, field

from zasady.bots.reading import Moves
from zasady.engine.tables.moves import Move

Action = Moves
Nodes = dict[object, "Node"]

_CURIOSITY = 0.5


@define
class Edge:
    below: Nodes
    visits: int = 0
    total: float = 0.0


@define
class Node:
    shared: Nodes | None
    """For a secret choice: the nodes below all its edges, since the others cannot tell which was taken."""
    edges: dict[Action, Edge] = field(factory=dict)
    visits: int = 0

    def edge(self, action: Action) -> Edge:
        if action not in self.edges:
            self.edges[action] = Edge({} if self.shared is None else self.shared)
        return self.edges[action]

    def untried(self, moves: Moves) -> list[Move]:
        tried = {action[0] for action in self.edges}
        return [move for move in moves if move not in tried]

    def most_promising(self, spread: float) -> Action:
        """By UCB1, for results that lie within this spread."""
        # The length in bits stands in for the logarithm, whose last digit may differ between machines.
        bonus = _CURIOSITY * spread * math.sqrt(0.7 * self.visits.bit_length())
        return max(self.edges.items(), key=lambda it: it[1].total / it[1].visits + bonus / math.sqrt(it[1].visits))[0]
