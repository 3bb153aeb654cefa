"""Keeps other sites away from the table, and the page away from other sites."""

from __future__ import annotations

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}
_OF_LINKS = {"referrer-policy": "no-referrer", "x-robots-tag": "noindex"}


class Guard:
    def __init__(self, app: ASGIApp, port: int | None) -> None:
        """Without a port it only adds the headers: a shared table has many names, and its links guard it."""
        self._app = app
        self._hosts = [name if port == 80 else f"{name}:{port}" for name in ("127.0.0.1", "localhost") if port]

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return f"This server answers only as {' or '.join(self._hosts)}."
        is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and scope["path"] != "/"
        if is_foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
            return "This server answers only its own page."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS if self._hosts else _HEADERS | _OF_LINKS)
            await send(message)

        objection = self._objection(scope) if scope["type"] == "http" and self._hosts else None
        app = JSONResponse({"error": objection}, 403) if objection else self._app
        await app(scope, receive, send_guarded)
