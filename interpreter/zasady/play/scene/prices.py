"""What a move would cost the seat that makes it, found by trying it."""

from __future__ import annotations

from collections.abc import Sequence

from zasady import Error, Move, State
from zasady.engine.queries.events import Changed, events
from zasady.engine.state import machine_of
from zasady.model import types as t
from zasady.model.rules import Counter, Store

_MOST_TRIED = 40
_GUESSES = 3


def prices(state: State, moves: Sequence[Move], lang: str) -> list[str]:
    """For each move: what it takes from the seat's own counters before it does anything else, or nothing."""
    if len(moves) > _MOST_TRIED or not any(map(_is_purse, machine_of(state).engine.rules.counters)):
        return [""] * len(moves)
    try:
        # Trying on the true state could give away what is hidden. A price that differs between guesses is not told.
        guess = state.sample(state.player, 0)
        found = [_price(guess, move, lang) for move in moves]
        for seed in range(1, _GUESSES):
            if not any(found):
                break
            guess = state.sample(state.player, seed)
            for at, move in enumerate(moves):
                if found[at] and found[at] != _price(guess, move, lang):
                    found[at] = ""
    except Error:
        return [""] * len(moves)
    return found


def _is_purse(store: Store) -> bool:
    if not isinstance(store, Counter) or store.quiet or store.role != "counter" or store.type != t.NUMBER:
        return False
    return [it.base for it in store.per] in (["player"], ["player", "kind"])


def _price(guess: State, move: Move, lang: str) -> str:
    trial, engine, parts = guess.clone(), machine_of(guess).engine, []
    trial.apply(move)
    for event in events(trial, since=guess)[1:]:
        if not isinstance(event, Changed):
            break
        (counter, owners), new, old = engine.layout.describe(event.target), event.new, event.old
        if not _is_purse(counter) or owners[0] != guess.player or new > old:
            break
        if new < old:
            parts.append(f"{(engine.rules.kinds[owners[1]] if owners[1:] else counter).title(lang)} {old - new}")
    return ", ".join(parts)
