"""An interpreter for tabletop games written as data. Start with `load`."""

from zasady.engine.queries.log import LogLine
from zasady.engine.state import State
from zasady.engine.tables.moves import Move
from zasady.engine.tables.slots import CHANCE
from zasady.errors import Error, Finding, IllegalMoveError, PlayError, RulesError, UsageError
from zasady.game import Game, load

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
