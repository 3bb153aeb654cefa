"""Keeps silent connections from using up the server's sockets."""

from __future__ import annotations

import asyncio
import itertools
from collections import Counter

from uvicorn.protocols.http.h11_impl import H11Protocol

MOST = 180
"""By default, macOS lets a process open 256 files."""
BACKLOG = 48
"""Also how many are accepted before any can be dropped."""
_arrivals = itertools.count()


class Connection(H11Protocol):
    """One too many takes the place of an idle one: the oldest, from the address that has the most."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.arrival, self.address = next(_arrivals), self.client[0] if self.client else ""
        if len(self.connections) > MOST:
            present = [it for it in self.connections if isinstance(it, Connection) and not it.transport.is_closing()]
            idle = [it for it in present if it.is_idle]
            held = Counter(it.address for it in idle)
            if len(present) > MOST:
                min(idle, key=lambda it: (-held[it.address], it.arrival)).transport.abort()

    @property
    def is_idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete or self.flow.write_paused
