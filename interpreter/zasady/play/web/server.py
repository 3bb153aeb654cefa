"""Runs the page's server on this machine alone."""

from __future__ import annotations

import socket

import uvicorn

from zasady import UsageError
from zasady.play.web.app import make_app
from zasady.play.web.host import Host
from zasady.play.web.watcher import Watcher

ADDRESS = "127.0.0.1"
USUAL_PORT = 8000


def listen(port: int | None) -> socket.socket:
    """Without a port: the usual one, or else any that is free."""
    try:
        listener = socket.create_server((ADDRESS, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        reason = (error.strerror or "the system refused").partition(" (")[0].lower()
        raise UsageError(f"Cannot listen on port {port}: {reason}. Give another --port, or leave it out.") from None
    # Otherwise an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def make_server(host: Host, watcher: Watcher | None, listener: socket.socket) -> uvicorn.Server:
    """Start it with `run([listener])`."""
    app = make_app(host, listener.getsockname()[1], [host.run_bots, *([watcher.run] if watcher else [])])
    return uvicorn.Server(uvicorn.Config(app, log_level="error", ws="none", lifespan="on", proxy_headers=False))
