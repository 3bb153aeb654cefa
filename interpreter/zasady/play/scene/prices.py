"""What a move would cost the seat that makes it, found by trying it."""

from __future__ import annotations

from collections import Counter as Tally
from collections.abc import Sequence

from zasady import Error, Move, State
from zasady.engine.queries.events import Announced, Changed, Forced, events
from zasady.engine.queries.question import question_of
from zasady.engine.state import tabletop_of
from zasady.engine.tables.layout import Layout
from zasady.model import types as t
from zasady.model.rules import Counter, Store

_MOST_TRIED = 80
_MOST_WAYS = 40
"""Of going on from one move to the payment."""
_GUESSES = 3


def prices(state: State, moves: Sequence[Move], lang: str) -> list[str]:
    """For each move: what it takes from the seat's own counters before anything else happens, or nothing."""
    if len(moves) > _MOST_TRIED or not any(map(_is_purse, tabletop_of(state).engine.rules.counters)):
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


def _is_purse(store: Store | None) -> bool:
    if not isinstance(store, Counter) or store.quiet or store.role != "counter" or store.type != t.NUMBER:
        return False
    return [it.base for it in store.per] in (["player"], ["player", "kind"])


def purse_name(layout: Layout, address: int, lang: str) -> str | None:
    """What a player has so many of in this counter; None if it is no such counter."""
    counter, owners = layout.describe(address)
    return (layout.rules.kinds[owners[1]] if owners[1:] else counter).title(lang) if _is_purse(counter) else None


def _price(guess: State, move: Move, lang: str) -> str:
    """The payment may come only after further choices, if it is the same whichever are made."""
    pending, found = [(guess, move)], set[str]()
    for _ in range(_MOST_WAYS):
        state, move = pending.pop()
        trial = state.clone()
        trial.apply(move)
        paid = _paid(state, trial, lang)
        if paid is None and trial.player == guess.player and not question_of(trial).is_action:
            pending += [(trial, it) for it in trial.legal()]
        else:
            found.add(paid or "")
        if "" in found or len(found) > 1:
            return ""
        if not pending:
            break
    return "" if pending else found.pop()


def _paid(before: State, after: State, lang: str) -> str | None:
    """None if nothing to be seen has happened yet."""
    layout, paid, has_acted = tabletop_of(before).layout, Tally[str](), False
    for event in events(after, since=before)[1:]:
        if isinstance(event, Changed):
            counter, name = layout.store_at[event.target], purse_name(layout, event.target, lang)
            if name and layout.player_at[event.target] == before.player and event.new <= event.old:
                paid[name] += event.old - event.new
                continue
            if isinstance(counter, Counter) and counter.quiet:
                continue
        if has_acted := not isinstance(event, Announced | Forced):
            break
    return ", ".join(f"{name} {amount}" for name, amount in (+paid).items()) if has_acted or +paid else None
