"""In Python, a field that is only tested, compared or added needs no check: a missing one fails when it is used."""

from __future__ import annotations

from typing import Any, NoReturn

from zasady.engine.kernel.faults import missing_field
from zasady.engine.tables.looks import ABSENT, Looks
from zasady.model import operations as op

SPRINGING = frozenset([op.EQUAL, op.LESS, op.AT_MOST, op.ADD, op.SUBTRACT, op.MULTIPLY])


class _Trap:
    def __init__(self, look: int, name: str) -> None:
        self._look, self._name = look, name

    def _spring(self, *_: object) -> NoReturn:
        missing_field(self._look, self._name)

    __bool__ = __eq__ = __lt__ = __le__ = __gt__ = __ge__ = _spring
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _spring
    __hash__ = object.__hash__


def with_traps(looks: Looks, column: list[Any], name: str) -> list[Any]:
    return looks.table(lambda look: _Trap(look, name) if column[look] is ABSENT else column[look])
