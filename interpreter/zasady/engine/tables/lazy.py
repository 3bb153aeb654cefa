"""A table whose entries are made when first read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Lazy(dict[K, V]):
    __slots__ = ("_make", "domain")

    def __init__(self, make: Callable[[K], V], domain: range = range(0)) -> None:
        self._make = make
        self.domain = domain
        """All its keys, if native code reads it."""

    def __missing__(self, key: K) -> V:
        value = self[key] = self._make(key)
        return value

    def tabulated(self) -> tuple[V | None, ...]:
        """What native code gets in its place."""
        assert self.domain.stop, "native code reads a table whose keys are not listed"
        keys: Any = self.domain
        return (*[None] * self.domain.start, *[self[key] for key in keys])
