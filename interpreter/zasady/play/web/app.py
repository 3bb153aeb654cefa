"""The requests that the page makes."""

from __future__ import annotations

import asyncio
import json
import logging
import mimetypes
import re
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from zasady import Error
from zasady.authoring.ruletests import starter, starter_name
from zasady.errors import Report
from zasady.game import loaded_of
from zasady.loading.pictures import TYPES, pictures_of
from zasady.loading.records import MOST_BYTES, parse_record
from zasady.play.web.guard import Guard
from zasady.play.web.host import Host, Refusal, Review
from zasady.play.web.pages import Pages
from zasady.play.web.sharing import codes
from zasady.play.web.sharing.door import Door
from zasady.play.web.sharing.visitors import SCREEN, Visitor
from zasady.play.web.starts import starts_offered
from zasady.play.web.threads import aside
from zasady.text.wording import LANGUAGES, catalogue, say

_STATIC = Path(__file__).parent / "static"
_MOST_ACTION_BYTES = 100_000
_AFTER_A_BUG = 5.0
_BODY_SECONDS = 60
_REQUESTS_IN_A_SECOND = 80
_FREE_WITH_A_MOVE = 5
"""Requests. However fast somebody plays, that is no flood."""
_WAIT = 1.0
"""How long a request for news is held. It is also how long the server may take to stop."""

_FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "move": {"move": (str,)},
    "hint": {},
    "undo": {},
    "hurry": {},
    "replay": {},
    "consent": {"agree": (bool,)},
    "screen": {},
    "new": {"seats": (list,)},
    "look_back": {},
    "step": {"to": (int,), "seat": (int, type(None))},
    "close": {},
}
"""What each action takes, besides the version."""
_OPTIONAL: dict[str, dict[str, tuple[type, ...]]] = {"new": {"hand": (list,), "same_start": (bool,)}}

Task = Callable[[], Coroutine[Any, Any, None]]


def make_app(host: Host, port: int, tasks: Sequence[Task]) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        running = [asyncio.create_task(_keep_running(task)) for task in tasks]
        yield
        for each in running:
            each.cancel()

    # Some systems' own tables call scripts plain text, and a browser then refuses to run them.
    mimetypes.add_type("text/javascript", ".js")
    api = _Api(host)
    routes = [
        Route("/api/table", api.table),
        Route("/api/starts", api.starts),
        Route("/api/links", api.links),
        Route("/api/links/{number}.svg", api.code),
        Route("/api/open", api.open, methods=["POST"]),
        Route("/api/{action}", api.act, methods=["POST"]),
        Route("/catalogues.json", lambda _: _json({lang: catalogue(lang) for lang in LANGUAGES})),
        Route("/picture/{kind}", api.picture),
        Route("/download/record", api.record),
        Route("/download/test", api.rule_test),
        Mount("/", StaticFiles(directory=_STATIC, html=True)),
    ]
    handlers: dict[Any, Any] = dict.fromkeys((Refusal, Error, ClientDisconnect), _refuse)
    app = Starlette(routes=routes, lifespan=lifespan, exception_handlers=handlers)
    app.router.redirect_slashes = False
    return Guard(Door(app, host, host.links), None) if host.links else Guard(app, port)


async def _keep_running(task: Task) -> None:
    """A bug that one file sets off must not leave the table without its bots or its watcher."""
    while True:
        try:
            await task()
        except Exception:
            logging.getLogger("uvicorn.error").exception("This is a bug in Zasady. The game is kept.")
            await asyncio.sleep(_AFTER_A_BUG)


def _json(data: object, status: int = 200) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


def _visitor(request: Request) -> Visitor:
    visitor: Visitor = request.scope.get("visitor", SCREEN)
    return visitor


def _need_right(request: Request, action: str) -> None:
    if not _visitor(request).may(action):
        raise Refusal(
            403, "This link does not allow that." if "visitor" in request.scope else "The table is not shared."
        )


def _refund(request: Request, requests: int) -> None:
    if allowance := request.scope.get("allowance"):
        allowance.refund(requests)


def _charged(request: Request, answer: Callable[[], Response]) -> Response:
    """An answer that takes long counts as many requests, since nobody else is served meanwhile."""
    began = time.thread_time()
    try:
        return answer()
    finally:
        _refund(request, -int((time.thread_time() - began) * _REQUESTS_IN_A_SECOND))


def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return _json({"error": str(error)}, error.status)
    # A fault in the rules names its file, and may name a hidden card.
    lang = request.query_params.get("lang", "en")
    return _json({"error": say("ask the host", lang) if _visitor(request).is_guest else str(error)}, 422)


def _download(text: str, name: str) -> Response:
    safe = re.sub(r"[^\w.-]", "_", name, flags=re.ASCII)
    exact = "" if safe == name else f"; filename*=UTF-8''{quote(name, errors='replace')}"
    headers = {"content-disposition": f'attachment; filename="{safe}"{exact}'}
    return Response(text.encode("utf-8", "backslashreplace"), media_type="application/octet-stream", headers=headers)


async def _body(request: Request, most: int) -> bytes:
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Refusal(415, "The request must be application/json.")
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise Refusal(413, f"The request is larger than {most:,} bytes.")
    except TimeoutError:
        raise Refusal(408, f"The request took more than {_BODY_SECONDS} seconds to arrive.") from None
    return bytes(body)


class _Api:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._pages_of = cache(partial(Pages, host))

    def _page(self, request: Request) -> Response:
        return _json(self._pages(request).now(self._lang(request), request.query_params.get("log")))

    def _pages(self, request: Request) -> Pages:
        visitor = _visitor(request)
        # While the request waited, a new game may have given its seat to a bot.
        if visitor.seat not in (None, *self._host.match.humans):
            raise Refusal(409, "This seat is no longer a human's.")
        return self._pages_of(visitor)

    def _lang(self, request: Request) -> str:
        lang = request.query_params.get("lang", self._host.lang)
        if lang not in LANGUAGES:
            raise Refusal(400, f"The languages are: {', '.join(LANGUAGES)}.")
        return lang

    def _need_version(self, request: Request, version: object) -> None:
        if version != self._pages(request).version:
            raise Refusal(409, "The table has changed since this was asked for, so nothing was done.")

    async def table(self, request: Request) -> Response:
        """With `after`, only once the page would differ from that version."""
        self._lang(request)
        seen = request.query_params.get("after", "")
        if seen != self._pages(request).version:
            return _charged(request, lambda: self._page(request))
        await self._pages(request).wait(seen, _WAIT)
        _refund(request, 1)
        return Response(status_code=204) if seen == self._pages(request).version else self._page(request)

    async def act(self, request: Request) -> Response:
        self._lang(request)
        host, visitor, action = self._host, _visitor(request), request.path_params["action"]
        if action not in _FIELDS:
            raise Refusal(404, f"The actions are: {', '.join(_FIELDS)}.")
        _need_right(request, action)
        body = await _body(request, _MOST_ACTION_BYTES)
        data = _checked(body, {"version": (str,), **_FIELDS[action]}, _OPTIONAL.get(action, {}))
        if action == "hurry":
            # The bots may well have moved on since it was asked for.
            host.hurry()
            return _json({})
        self._need_version(request, data["version"])
        match action:
            case "replay":
                return _charged(request, lambda: _json({"steps": self._pages(request).replay(self._lang(request))}))
            case "move":
                host.move(data["move"], visitor)
                _refund(request, _FREE_WITH_A_MOVE)
            case "hint":
                move = await host.hint(visitor)
                self._need_version(request, data["version"])
                return _json({"move": move})
            case "undo":
                host.undo(visitor)
            case "consent":
                host.answer_undo(visitor, data["agree"])
            case "screen":
                host.take_screen()
            case "new":
                host.start(data["seats"], data.get("hand", ()), same_start=data.get("same_start", False))
            case "look_back":
                host.look_back()
            case "step":
                host.step(data["to"], data["seat"])
            case "close":
                host.close()
        return self._page(request)

    async def open(self, request: Request) -> Response:
        _need_right(request, "open")
        self._lang(request)
        name = request.query_params.get("name", "This file")[:200]
        content = await _body(request, MOST_BYTES)
        self._host.open(await aside(lambda: Review.of(parse_record(content, name))))
        return self._page(request)

    async def starts(self, request: Request) -> Response:
        _need_right(request, "new")
        return _json(starts_offered(self._host.match, self._lang(request)))

    def _invitations(self, request: Request) -> list[tuple[str, str]]:
        _need_right(request, "links")
        assert self._host.links
        return self._host.links.invitations(self._host.match.humans, self._lang(request))

    async def links(self, request: Request) -> Response:
        return _json([{"name": name, "url": url} for name, url in self._invitations(request)])

    async def code(self, request: Request) -> Response:
        urls = {str(number): url for number, (_, url) in enumerate(self._invitations(request))}
        if request.path_params["number"] not in urls:
            raise Refusal(404, "There is no such link.")
        return Response(codes.as_svg(urls[request.path_params["number"]]), media_type="image/svg+xml")

    async def record(self, request: Request) -> Response:
        _need_right(request, "download")
        match = self._host.match
        return _download(match.record().text(), f"{match.game.id}-record.json")

    async def picture(self, request: Request) -> Response:
        path = pictures_of(loaded_of(self._host.match.game), Report()).get(request.path_params["kind"])
        if path is None:
            raise Refusal(404, "There is no such picture.")
        return FileResponse(path, media_type=TYPES[path.suffix.lower()])

    async def rule_test(self, request: Request) -> Response:
        _need_right(request, "download")
        state = self._host.shown
        return _download(starter(state.clone(), self._lang(request)), starter_name(state))


def _checked(body: bytes, fields: dict[str, tuple[type, ...]], optional: dict[str, tuple[type, ...]]) -> dict[str, Any]:
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        raise Refusal(400, "The request is not valid JSON.") from None
    if not isinstance(data, dict) or data.keys() - optional.keys() != fields.keys():
        raise Refusal(400, f"The request must be an object with just these keys: {', '.join(fields)}.")
    for name, types in (fields | optional).items():
        if name in data and type(data[name]) not in types:
            raise Refusal(400, f"The request's '{name}' is of the wrong type.")
    return data
