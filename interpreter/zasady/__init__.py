"""An interpreter for tabletop games written as data. Start with `load`."""

from zasady.errors import Error, Finding, IllegalMoveError, PlayError, RulesError, UsageError
from zasady.game import Game, load
from zasady.runtime.log import LogLine
from zasady.runtime.moves import Move
from zasady.runtime.slots import CHANCE
from zasady.runtime.state import State

__all__ = [
    "CHANCE",
    "Error",
    "Finding",
    "Game",
    "IllegalMoveError",
    "LogLine",
    "Move",
    "PlayError",
    "RulesError",
    "State",
    "UsageError",
    "load",
]
