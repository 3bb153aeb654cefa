"""How compiling and running native code fail."""

from __future__ import annotations

from zasady.errors import Error


class SubsetError(Error):
    """Code or data lies outside the subset."""

    def __init__(self, reason: str, place: str = "") -> None:
        super().__init__(f"{place}: {reason}" if place else reason)
        self.reason, self.place = reason, place


class NativeError(Error):
    """A call did not finish. `raised` is the class of the uncaught exception, or None after a trap."""

    def __init__(self, message: str, raised: type | None = None) -> None:
        super().__init__(message)
        self.raised = raised
