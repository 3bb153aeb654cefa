"""Lets in only those who come by a link. Every route lies behind it, the page's own files too.

A link's token is the first part of its path, so the page's relative addresses carry it. Where a request comes from
counts for nothing, since through a tunnel everybody seems to be on this machine.
"""

from __future__ import annotations

from functools import lru_cache

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from zasady.play.web.host import Host
from zasady.play.web.sharing.allowance import Allowance
from zasady.play.web.sharing.links import Links
from zasady.text.wording import in_every_language

_OF_THE_TABLE = 120, 20
_OF_FILES = 600, 100
"""Requests in a burst, and then each second."""


class Door:
    def __init__(self, app: ASGIApp, host: Host, links: Links) -> None:
        self._app, self._host, self._links = app, host, links
        self._allowance = lru_cache(maxsize=1_000)(_allowance)
        self._closed = PlainTextResponse("\n\n".join(in_every_language("page.noLink").values()), 403)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        token, slash, rest = scope["path"].removeprefix("/").partition("/")
        visitor = self._links.visitor(token, self._host.match)
        if visitor is None:
            return await self._closed(scope, receive, send)
        if not slash:
            return await RedirectResponse(f"{token}/")(scope, receive, send)
        if rest and _is_foreign(Headers(scope=scope)):
            return await JSONResponse({"error": "This server answers only its own page."}, 403)(scope, receive, send)
        allowance = self._allowance(token, (scope["client"] or ("",))[0], rest.startswith("api/"))
        if not allowance.begin():
            refusal = JSONResponse({"error": "Too many requests. Wait a moment."}, 429, {"retry-after": "1"})
            return await refusal(scope, receive, send)
        try:
            await self._app({**scope, "path": f"/{rest}", "visitor": visitor, "allowance": allowance}, receive, send)
        finally:
            allowance.end()


def _allowance(_token: str, _address: str, is_of_the_table: bool) -> Allowance:
    return Allowance(*(_OF_THE_TABLE if is_of_the_table else _OF_FILES))


def _is_foreign(headers: Headers) -> bool:
    # A tunnel may change Host, so the browser's own word comes first. It gives none over plain HTTP.
    if site := headers.get("sec-fetch-site"):
        return site not in ("none", "same-origin")
    origin = headers.get("origin", "null").lower()
    own = (headers.get(name, "").lower() for name in ("host", "x-forwarded-host"))
    return origin != "null" and origin.partition("://")[2] not in own
