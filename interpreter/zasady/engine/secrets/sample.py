"""Another state that a seat cannot tell from this one.

Every step depends only on what the seat knows and on the seed, so two states that look alike give the same sample.
"""

from __future__ import annotations

from collections.abc import Callable

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal
from zasady.engine.machine import Machine
from zasady.engine.secrets.dealing import dealer_of, guess
from zasady.engine.secrets.knowledge import Knowledge, Outset, knowledge_of
from zasady.engine.secrets.replay import Replay, has_hidden_values
from zasady.engine.tables.slots import JOURNAL, KNOWLEDGE, LUCK, Slots
from zasady.wasm import Word

Sampler = Callable[[Machine, int, Word], Machine]


def sampler_for(engine: Engine) -> Sampler:
    """It does what `sample` does. Most games need no replay, and their native code is quicker to make without."""
    return sample if engine.secrets.may_need_replay else _deal


def _deal(machine: Machine, seat: int, seed: Word) -> Machine:
    return guess(machine, seat, seed, {})


def sample(machine: Machine, seat: int, seed: Word) -> Machine:
    """The seed is a state of the generator, as `luck.spread` gives."""
    dealer = dealer_of(machine.engine, machine.slots, machine.frames, seat)
    if not dealer.is_surveyed:
        dealer.is_surveyed = True
        if has_hidden_values(machine, dealer.known, dealer.paused):
            dealer.replay = _lender(machine, seat) or Replay(machine, seat)
    replay: Replay | None = dealer.replay
    if replay is None or not (strides := replay.run(seed)):
        return guess(machine, seat, seed, {})
    last = strides[-1].after
    if not replay.is_whole:
        twin = guess(machine, seat, seed, {slot: last.slots[slot] for slot in replay.borrowed})
        if twin.slots[JOURNAL] is not machine.slots[JOURNAL]:
            borrower: journal.Start = journal.since(twin.slots[JOURNAL])[0][4]
            borrower.lender = replay
        return twin
    twin = last.clone()
    slots = twin.slots
    slots[LUCK], slots[JOURNAL], slots[KNOWLEDGE] = seed, None, None
    start = journal.Start(journal.PAUSED, twin.frames, slots[LUCK])
    start.earlier = strides
    slots[JOURNAL] = (None, journal.ROOT, slots[:], _Replayed(last.slots), start)
    return twin


class _Replayed(Outset):
    def __init__(self, last: Slots) -> None:
        self._last = last

    def knowledge(self, seat: int | None) -> Knowledge:
        return knowledge_of(self._last, seat)


def _lender(machine: Machine, seat: int) -> Replay | None:
    """Until a move is made in a sample, its own samples are drawn as it was."""
    entries = journal.since(machine.slots[JOURNAL])
    start: journal.Start | None = entries[0][4]
    lender: Replay | None = start.lender if start else None
    return lender if lender and lender.seat == seat and all(it[1] != journal.CHOSE for it in entries) else None
