"""Runs the page's server: on this machine alone, unless the table is shared."""

from __future__ import annotations

import errno
import signal
import socket
from collections.abc import Callable
from types import FrameType

import uvicorn

from zasady import UsageError
from zasady.play.web.app import make_app
from zasady.play.web.host import Host
from zasady.play.web.sharing import connections
from zasady.play.web.watcher import Watcher

ADDRESS = "127.0.0.1"
USUAL_PORT = 8000


def listen(port: int | None, address: str = ADDRESS, usual: int = USUAL_PORT) -> socket.socket:
    """Without a port: the usual one, or else any that is free."""
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        listener = socket.create_server((address, usual if port is None else port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise UsageError(f"{address} is not an address of this machine. Give --share alone to find one.") from None
        if port is None:
            return listen(0, address)
        reason = (error.strerror or "the system refused").partition(" (")[0].lower()
        raise UsageError(f"Cannot listen on port {port}: {reason}. Give another --port, or leave it out.") from None
    # Otherwise an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    """The first Ctrl-C stops it only if `may_stop` agrees. Any other signal does so in any case."""

    def __init__(self, config: uvicorn.Config, may_stop: Callable[[], bool]) -> None:
        super().__init__(config)
        self._may_stop = may_stop
        self._signals: list[int] = []
        self._heeded = 0

    @property
    def stopped_by(self) -> int | None:
        return self._signals[-1] if self._signals else None

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # This runs in the midst of anything, so the rest waits for the next tick.
        self._signals.append(sig)

    async def on_tick(self, counter: int) -> bool:
        if len(self._signals) > self._heeded:
            is_first = self._signals == [signal.SIGINT]
            self._heeded = len(self._signals)
            self.should_exit = not is_first or self._may_stop()
        if self.should_exit:
            # A request that never ends would hold the server up for good.
            for connection in list(self.server_state.connections):
                connection.transport.abort()
        return await super().on_tick(counter)


def make_server(
    host: Host, watcher: Watcher | None, listener: socket.socket, may_stop: Callable[[], bool] = lambda: True
) -> Server:
    """Start it with `run([listener])`."""
    app = make_app(host, listener.getsockname()[1], [host.run_bots, *([watcher.run] if watcher else [])])
    config = uvicorn.Config(app, log_level="error", ws="none", lifespan="on", proxy_headers=False)
    if host.links:
        config.http, config.backlog = connections.Connection, connections.BACKLOG
    return Server(config, may_stop)
