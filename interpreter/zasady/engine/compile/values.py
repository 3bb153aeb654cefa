"""Pieces of generated Python, with what the compiler knows about each."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from zasady.model import code, limits

_ATOM = re.compile(r"\w+|\(-\d+\)|S\[\d+\]")


class Value(NamedTuple):
    text: str
    known: bool = False
    """It is a constant, given in `value`."""
    value: Any = None
    certain: bool = False
    """It is never none."""
    size: int = limits.LIST
    """For a list: the most items that it can have."""
    branches: tuple[Any, Any, Any] | None = None
    """For a conditional expression: the values of its test and its two results."""
    kind_of_zone: Any = None
    """For the address of a zone that exists per kind: the value of that kind."""

    @property
    def is_atom(self) -> bool:
        """It is as cheap to repeat as to keep in a variable."""
        return self.known or _ATOM.fullmatch(self.text) is not None


TRUE = Value("True", True, True, True)
FALSE = Value("False", True, False, True)

Bindings = dict[code.Local, Value]


def either(test: Value, then: Value, otherwise: Value) -> Value:
    if then.text == otherwise.text:
        return then
    return Value(
        f"({then.text} if {test.text} else {otherwise.text})",
        certain=then.certain and otherwise.certain,
        size=max(then.size, otherwise.size),
        branches=(test, then, otherwise),
    )
