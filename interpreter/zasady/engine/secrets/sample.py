"""Another state that a seat cannot tell from this one.

Every step depends only on what the seat knows and on the seed, so two states that look alike give the same sample.
"""

from __future__ import annotations

import functools

from zasady.engine.kernel import journal, luck
from zasady.engine.machine import Machine
from zasady.engine.secrets.dealing import dealer_of, guess
from zasady.engine.secrets.knowledge import knowledge_of
from zasady.engine.secrets.replay import Replay, has_hidden_values
from zasady.engine.tables.slots import JOURNAL, KNOWLEDGE, LUCK


def sample(machine: Machine, seat: int, seed: int) -> Machine:
    dealer = dealer_of(machine.engine, machine.slots, machine.frames, seat)
    if not dealer.is_surveyed:
        dealer.is_surveyed = True
        if has_hidden_values(machine, dealer.known, dealer.paused):
            dealer.replay = _lender(machine, seat) or Replay(machine, seat)
    replay = dealer.replay
    if not isinstance(replay, Replay) or not (strides := replay.run(seed)):
        return guess(machine, seat, seed, {})
    last = strides[-1].after
    if not replay.is_whole:
        twin = guess(machine, seat, seed, {slot: last.slots[slot] for slot in replay.borrowed})
        if twin.slots[JOURNAL] is not machine.slots[JOURNAL]:
            journal.since(twin.slots[JOURNAL])[0][4].lender = replay
        return twin
    twin = last.clone()
    slots = twin.slots
    slots[LUCK], slots[JOURNAL], slots[KNOWLEDGE] = luck.spread(seed), None, None
    start = journal.Start(journal.PAUSED, twin.frames, slots[LUCK])
    start.earlier = strides
    slots[JOURNAL] = (None, journal.ROOT, slots[:], functools.partial(knowledge_of, last.slots), start)
    return twin


def _lender(machine: Machine, seat: int) -> Replay | None:
    """Until a move is made in a sample, its own samples are drawn as it was."""
    entries = journal.since(machine.slots[JOURNAL])
    start: journal.Start | None = entries[0][4]
    lender: Replay | None = start.lender if start else None
    return lender if lender and lender.seat == seat and all(it[1] != journal.CHOSE for it in entries) else None
