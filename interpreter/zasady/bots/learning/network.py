"""From features to a forecast of how the game will end for a seat.

Each feature adds its row of weights to a few sums. The first sum tells how much of the game is left. The next three are
worth what they say: always, in step with what is left, and until shortly before the end. The others are the hidden
layer of a small network, for what features are worth only together.
"""

from __future__ import annotations

import math

from zasady.bots.learning.sight import ROW, ROW_BITS, Noticed
from zasady.bots.learning.vectors import WIDTH, add_row

LEFT, ALWAYS, EARLY, UNTIL_LATE, HIDDEN = range(5)
_ENDGAME = 0.2


class Network:
    def __init__(self, rows: list[float], outputs: list[float], unit: int) -> None:
        self.rows = rows
        """`WIDTH` weights for each feature."""
        self.outputs = outputs
        """One for each sum; only those of the hidden layer count."""
        self.unit = unit
        """The points that count as 1 in a forecast. It is 0 in a game without a score."""

    def add(self, sums: list[float], noticed: Noticed) -> None:
        rows = self.rows
        for item in noticed:
            add_row(sums, 0, rows, (item & ROW) * WIDTH, float(item >> ROW_BITS))

    def forecast(self, sums: list[float], lead: int) -> float:
        left = share_left(sums)
        total = sums[ALWAYS] + left * sums[EARLY] + until_late(left) * sums[UNTIL_LATE]
        for column in range(HIDDEN, WIDTH):
            if sums[column] > 0.0:
                total += sums[column] * self.outputs[column]
        # Without a score, nothing may look better than a win.
        return total + lead / self.unit if self.unit else total / math.sqrt(1.0 + total * total)


def share_left(sums: list[float]) -> float:
    return max(0.0, min(sums[LEFT], 1.0))


def until_late(left: float) -> float:
    return min(left / _ENDGAME, 1.0)
