"""Draws afresh the secrets that only a paused routine holds: another seat's choices and rolls, and what follows."""

from __future__ import annotations

from typing import Any

from zasady.engine.engine import Engine
from zasady.engine.kernel import journal, luck
from zasady.engine.secrets.knowledge import knowledge_of
from zasady.engine.secrets.origins import Origin, names_things, origins_at
from zasady.engine.tables.moves import parts_of
from zasady.engine.tables.slots import JOURNAL, THING_BITS, Frames, Slots, thing_meant, things_in
from zasady.errors import PlayError
from zasady.model import code
from zasady.model import types as t

_FAILED = object()


class Paused:
    def __init__(self, engine: Engine, slots: Slots, frames: Frames, seat: int | None) -> None:
        self._engine, self._slots, self._frames, self._seat = engine, slots, frames, seat
        points = [engine.code.points[frame[0]] for frame in frames]
        self._origins = [origins_at(engine.program, point) for point in points]
        self._unknown = {
            origin
            for origins, frame in zip(self._origins, frames, strict=True)
            for origin in origins.locals
            if self._is_unknown(origin, frame[1:])
        }

    def hidden_picks(self) -> list[int]:
        """The things whose being picked is still a secret from the seat."""
        found: set[int] = set()
        for origins, frame in zip(self._origins, self._frames, strict=True):
            for origin in origins.locals:
                if origin in self._unknown and origin.player and names_things(origin.formula.result or t.NONE):
                    found |= things_in(frame[1 + origin.index])
        return sorted(found.intersection(self._engine.layout.things))

    def redraw(self, fresh: Slots, frames: Frames) -> Frames:
        """These are the frames of the table `fresh`."""
        if not self._unknown:
            return frames
        drawn: list[tuple[Any, ...]] = []
        given: dict[int, Any] = {}
        for origins, (point, *values) in zip(reversed(self._origins), reversed(frames), strict=True):
            changed = set(given)
            for index, value in given.items():
                values[index] = value
            for origin in origins.locals:
                if origin in self._unknown or origin.uses & changed:
                    value = self._draw(origin, fresh, values, self._engine.code.points[point].locals[origin.index])
                    if value is not _FAILED:
                        values[origin.index] = value
                        changed.add(origin.index)
            passed = {it.index: self._value(it.formula, fresh, values) for it in origins.arguments if it.uses & changed}
            given = {index: value for index, value in passed.items() if value is not _FAILED}
            drawn.append((point, *values))
        return tuple(reversed(drawn))

    def _value(self, formula: code.Routine, slots: Slots, values: Any) -> Any:
        try:
            return self._engine.work_out(formula, slots, *values)
        except PlayError:
            # The table has changed since the rules used this formula, so it need not fit any more.
            return _FAILED

    def _is_unknown(self, origin: Origin, values: tuple[Any, ...]) -> bool:
        if origin.player is None:
            return origin.secret
        is_own = self._value(origin.player, self._slots, values) == self._seat
        if is_own and origin.how == "chosen":
            return False
        assert origin.formula.result
        if not names_things(origin.formula.result) or origin.formula.result.item == t.ZONE:
            return origin.secret and not is_own
        things, layout = things_in(values[origin.index]), self._engine.layout
        is_open = all(layout.sees(self._seat, self._slots[thing + layout.place]) for thing in things)
        if is_open and (is_own or not origin.secret):
            return False
        if (followed := self._has_followed(things)) is not None:
            return not followed
        # A position or a sample has no journal to ask. Things that are still on offer have not moved.
        if not origin.secret and all(map(knowledge_of(self._slots, self._seat).is_pinned, things)):
            return False
        unpicked = [() if index == origin.index and isinstance(it, tuple) else it for index, it in enumerate(values)]
        return things <= things_in(self._options(origin, self._slots, unpicked))

    def _has_followed(self, things: set[int]) -> bool | None:
        """Whether the things have moved or been shown since they were picked. If so, the table holds the secret."""
        entry = self._slots[JOURNAL]
        while things and entry[1] != journal.ROOT:
            if entry[1] == journal.MOVED or (entry[1] == journal.SHOWN and self._seat in entry[3]):
                if not things.isdisjoint(entry[2]):
                    return True
            elif not things.isdisjoint(_picked(entry)):
                return False
            entry = entry[0]
        return things.isdisjoint(entry[4][self._seat]) if things and len(entry) > 4 else None

    def _draw(self, origin: Origin, fresh: Slots, values: list[Any], local: code.Local) -> Any:
        if origin.how == "worked out":
            return self._value(origin.formula, fresh, values)
        if not local.type.is_list:
            options = self._options(origin, fresh, values) + (local.type.blank,) * origin.may_decline
            return options[luck.below(fresh, len(options))] if options else _FAILED
        # The list for each of several picks may depend on the picks before it.
        count, values = len(values[origin.index]), values[:]
        values[origin.index] = options = ()
        for _ in range(count):
            if not (options := self._options(origin, fresh, values)):
                return _FAILED
            values[origin.index] += (options[luck.below(fresh, len(options))],)
        picks = values[origin.index]
        return tuple(sorted(picks, key=options.index)) if origin.how == "rolled" else picks

    def _options(self, origin: Origin, fresh: Slots, values: list[Any]) -> tuple[Any, ...]:
        options = self._value(origin.formula, fresh, values)
        return () if options is _FAILED else tuple(options)


def _picked(entry: journal.Entry) -> list[int]:
    """The things that an entry chooses or picks at random."""
    if entry[1] == journal.ROLLED and entry[4] in (t.THING, t.FACE):
        return [item & THING_BITS for item in entry[3]]
    if entry[1] in (journal.CHOSE, journal.ONLY) and parts_of(entry[3]).type == t.LOOK:
        return [thing_meant(entry[4])]
    return []
