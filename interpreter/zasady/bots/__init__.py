"""Players that know no game. docs/bots.md tells how they work, and how to write one."""

from __future__ import annotations

from collections.abc import Sequence

from zasady import Move, PlayError, State, UsageError
from zasady.bots.engines import EngineName, check_engine
from zasady.bots.guest import Guest
from zasady.bots.learning.novice import Learned
from zasady.bots.luck import Luck
from zasady.bots.names import BUILT_IN, is_built_in, player_named
from zasady.bots.protocol import Bot, Decision
from zasady.bots.seated import Seated
from zasady.bots.seeds import seat_seed
from zasady.engine.queries.endless import check_ending
from zasady.engine.state import machine_of

__all__ = ["BUILT_IN", "Bot", "Decision", "decide", "is_built_in", "make_bots", "play_out"]


def make_bots(names: Sequence[str], seed: int, engine: EngineName | None = None) -> list[Bot]:
    """A bot for each seat, each with luck of its own. A name may import Python, so it must come from the user."""
    return bots_knowing(names, seed, engine, {})


def bots_knowing(names: Sequence[str], seed: int, engine: EngineName | None, learned: Learned) -> list[Bot]:
    check_engine(engine)
    seeds = [seat_seed(seed, seat) for seat in range(len(names))]
    players = [player_named(name, own, learned) for name, own in zip(names, seeds, strict=True)]
    company = [player for player in players if player]
    return [
        Seated(player, own, engine, company) if player else Guest(name, own)
        for name, player, own in zip(names, players, seeds, strict=True)
    ]


def decide(bot: Bot, state: State) -> Move:
    """The bot's move for the seat that decides now. The bot is told only what that seat may know."""
    if state.player < 0:
        raise UsageError("No seat decides now: " + ("the game is over." if state.over else "chance does."))
    try:
        move = bot.choose(Decision(state))
    except PlayError:
        if isinstance(bot, Seated):
            raise
        # A bot has only imagined states to try moves on, so the real game is sound.
        move = Luck(len(state.log(state.player))).pick(state.legal())
    if isinstance(move, Move):
        return move
    for legal in state.legal():
        if legal == move:
            return legal
    raise machine_of(state).refusal(move)


def play_out(state: State, bots: Sequence[Bot], moves: list[Move]) -> None:
    """Play to the end, adding each move to `moves` before it is made."""
    while not state.over:
        check_ending(state, len(moves))
        moves.append(decide(bots[state.player], state))
        state.apply(moves[-1])
