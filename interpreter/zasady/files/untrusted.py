"""Care with values that a caller or a stranger's JSON gives."""

from __future__ import annotations

import json
import reprlib
from typing import Any

_MOST_LONG_NUMBERS = 100


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to write out a number with thousands of digits.
        return repr(x) if x.bit_length() < 128 else "a huge number"


def brief(value: object, most: int = 40) -> str:
    """Like `repr`, for a message: it is short, and quick however large the value."""
    writer = _Brief()
    writer.maxstring = writer.maxother = most
    writer.maxlist = writer.maxdict = 50
    writer.maxlevel = 2
    return writer.repr(value)[:most]


def json_size(text: str | bytes) -> int:
    """No less than the number of keys and values, which is what reading costs. It is found without reading."""
    if isinstance(text, str):
        return sum(map(text.count, "[{,:"))
    return sum(map(text.count, b"[{,:"))


def parse_json(text: str | bytes) -> Any:
    """Raises `ValueError` or `RecursionError` for what is not JSON, and for many numbers that are slow to read."""
    long_ones = 0

    def number(digits: str) -> int:
        nonlocal long_ones
        if len(digits) > 20:
            long_ones += 1
            if long_ones > _MOST_LONG_NUMBERS:
                raise ValueError
        return int(digits)

    return json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text, parse_int=number)
