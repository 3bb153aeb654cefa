"""Compiles a typed subset of Python to WebAssembly. These are the subset's markers; `native.Native` is the compiler."""

from typing import Annotated

Bits = Annotated[int, "bits"]
"""A set of bits of any size."""
Word = Annotated[int, "word"]
"""An unsigned number of 64 bits."""


class AsWord(int):
    """Tells `Native` that a large number in an untyped place is a `Word`, not `Bits`."""


def members(bits: Bits) -> list[int]:
    """The places of the bits that are set, lowest first."""
    found = []
    while bits:
        lowest = bits & -bits
        found.append(lowest.bit_length() - 1)
        bits ^= lowest
    return found


def tidy() -> None:
    """In native code, free what was made since the calling function began and can no longer be reached."""
