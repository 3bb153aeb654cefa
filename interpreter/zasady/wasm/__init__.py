"""Compiles a typed subset of Python to WebAssembly. These are the subset's markers; `native.Native` is the compiler."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

NATIVE: bool = False
"""True in native code. A branch that it rules out is not compiled."""
Bits = Annotated[int, "bits"]
"""A set of bits of any size."""
Word = Annotated[int, "word"]
"""An unsigned number of 64 bits."""


class AsWord(int):
    """Tells `Native` that a large number in an untyped place is a `Word`, not `Bits`."""


def natively(twin: Callable[..., Any]) -> Callable[[F], F]:
    """Native code calls the twin in this function's place. For representation only, never for rules."""

    def note(function: F) -> F:
        vars(function)["native_twin"] = twin
        return function

    return note


def nothing() -> None:
    """The twin of a function that only the host needs."""


def freeze(items: list[T]) -> tuple[T, ...]:
    """`tuple(items)` for a list that is not used again, which native code then need not copy."""
    return tuple(items)


def members(bits: Bits) -> list[int]:
    """The places of the bits that are set, lowest first."""
    found = []
    while bits:
        lowest = bits & -bits
        found.append(lowest.bit_length() - 1)
        bits ^= lowest
    return found


def bits_of(places: list[int]) -> Bits:
    """The opposite of `members`, for places in rising order."""
    return sum([1 << place for place in places])


def tidy() -> None:
    """In native code, free what was made since the calling function began and can no longer be reached."""
