"""What a learning library must know about a game before play. Only this module looks below the public API."""

from __future__ import annotations

from typing import Any

from zasady import Game, UsageError
from zasady.engine.queries.numbering import MOST_MOVES, WINDOW, Numbering
from zasady.engine.queries.view import Viewer, answers_in_views
from zasady.engine.tables.moves import parts_of, singles_of
from zasady.errors import printable
from zasady.files.untrusted import brief
from zasady.game import loaded_of
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.rules import Rules
from zasady.model.types import Type

NUMBERS = (WINDOW[0], WINDOW[-1])
MAX_DECISIONS = limits.DECISIONS


class Outline:
    def __init__(self, game: Game, players: int | None, numbers: tuple[int, int]) -> None:
        self.game = game
        self.players = game.players.start if players is None else loaded_of(game).check_players(players)
        self.rules: Rules = loaded_of(game).rules
        low, high = check_range(numbers, "numbers")
        if high - low >= MOST_MOVES:
            raise UsageError(f"'numbers' may span at most {MOST_MOVES:,} numbers.")
        self._engine = loaded_of(game).engine(self.players)
        self.numbering = Numbering(self._engine, range(low, high + 1))
        steps = self.numbering.steps
        asks = [step for step in steps if isinstance(step, code.Ask)]
        self.labels = list(dict.fromkeys(offer.label for ask in asks for offer in ask.offers))
        self.asks_about = any(ask.subject for ask in asks)
        self.picked_types = list(
            dict.fromkeys(ask.picks.type.item for ask in asks if ask.picks and ask.picks.type.item)
        )
        self.answers = self._answers()
        """For each name that a view may have under `so_far`: the types of its items, and the numbers on its dice."""
        self.has_score = bool(loaded_of(game).program.parts)
        self.has_secrets = any(store.seen_by != "all" for store in self._engine.layout.stores) or any(
            isinstance(step, code.Ask | code.Roll) and step.secret for step in steps
        )
        self.all_can_lose = any(map(_declares_nobody, steps))
        self.all_can_win = len(set(self._engine.layout.teams)) == 1 or any(map(_declares_everyone, steps))
        self.has_owned_things = any(owner is not None for owner in self._engine.layout.owner)

    def _answers(self) -> dict[str, tuple[list[Type], list[int]]]:
        found = dict[str, tuple[list[Type], list[int]]]()
        for local, answer in answers_in_views(self._engine):
            types, pips = found.setdefault(local.name, ([], []))
            types.append(local.type.item or local.type)
            if (
                isinstance(answer.step, code.Roll)
                and isinstance(answer.step.faces, code.Const)
                and types[-1] == t.NUMBER
            ):
                pips += answer.step.faces.value
        return {name: (sorted(set(types), key=str), sorted(set(pips))) for name, (types, pips) in sorted(found.items())}

    def looks(self) -> list[dict[str, Any]]:
        """Each way that a thing can appear in a view."""
        viewer = Viewer(self._engine, self._engine.blank, None)
        return [viewer.look(number) for number in self.numbering.looks()]

    def items(self, type_: Type) -> list[str | int]:
        """The same as `members`, and for numbers, zones and placements, those that moves can name."""
        if type_ not in (t.NUMBER, t.ZONE, t.PLACEMENT):
            return self.members(type_)
        viewer = Viewer(self._engine, self._engine.blank, None)
        named = dict.fromkeys(parts_of(single) for move in self.numbering.moves for single in singles_of(move))
        return [viewer.value(type_, parts.item) for parts in named if parts.type == type_]

    def members(self, type_: Type) -> list[str | int]:
        """Every player, region, space or kind, as a view names it."""
        members = self._engine.layout.members(type_)
        return [it if type_ in (t.PLAYER, t.REGION) else self._engine.names.key(type_, it) for it in members]


def _declares_nobody(step: code.Statement) -> bool:
    if not isinstance(step, code.Do) or step.op is not op.DECLARE:
        return False
    return any(isinstance(node, code.Const) and node.value == () for node in code.walk(*step.args))


def _declares_everyone(step: code.Statement) -> bool:
    if not isinstance(step, code.Do) or step.op is not op.DECLARE:
        return False
    return isinstance(step.args[0], code.Apply) and step.args[0].op in (op.SEATS, op.PLAYERS)


def is_whole(value: Any) -> bool:
    return hasattr(value, "__index__") and not isinstance(value, bool)


def check_range(pair: Any, name: str) -> tuple[int, int]:
    if not (isinstance(pair, tuple | list) and len(pair) == 2 and all(map(is_whole, pair)) and pair[0] <= pair[1]):
        raise UsageError(printable(f"'{name}' is two whole numbers, (lowest, highest), not {brief(pair, 60)}."))
    return int(pair[0]), int(pair[1])


def check_max_decisions(value: Any) -> int:
    if not is_whole(value) or not 1 <= value <= 10**9:
        raise UsageError(printable(f"'max_decisions' is a whole number from 1 to 1,000,000,000, not {brief(value)}."))
    return int(value)
