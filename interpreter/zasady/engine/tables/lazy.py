"""A table whose entries are made when first read."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Lazy(dict[K, V]):
    __slots__ = ("_make", "domain")

    def __init__(self, make: Callable[[K], V], domain: Iterable[K] = ()) -> None:
        self._make = make
        self.domain = domain
        """All its keys, if they are few enough to be listed."""

    def __missing__(self, key: K) -> V:
        value = self[key] = self._make(key)
        return value
