"""The requests that the page makes."""

from __future__ import annotations

import asyncio
import json
import logging
import mimetypes
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from zasady import Error
from zasady.engine.state import machine_of
from zasady.errors import Report
from zasady.game import loaded_of
from zasady.loading.pictures import TYPES, pictures_of
from zasady.loading.records import MOST_BYTES, parse_record
from zasady.play.web.guard import Guard
from zasady.play.web.host import Host, Refusal, Review
from zasady.play.web.pages import Pages
from zasady.play.web.threads import aside
from zasady.text.wording import LANGUAGES, catalogue

_STATIC = Path(__file__).parent / "static"
_MOST_ACTION_BYTES = 100_000
_AFTER_A_BUG = 5.0
_WAIT = 1.0
"""How long a request for news is held. It is also how long the server may take to stop."""

_FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "move": {"move": (str,)},
    "hint": {},
    "undo": {},
    "screen": {},
    "new": {"seats": (list,)},
    "look_back": {},
    "step": {"to": (int,), "seat": (int, type(None))},
    "close": {},
}
"""What each action takes, besides the version."""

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
        Route("/api/open", api.open, methods=["POST"]),
        Route("/api/{action}", api.act, methods=["POST"]),
        Route("/catalogues.json", lambda _: _json({lang: catalogue(lang) for lang in LANGUAGES})),
        Route("/picture/{kind}", api.picture),
        Route("/download/record", api.record),
        Route("/download/test", api.rule_test),
        Mount("/", StaticFiles(directory=_STATIC, html=True)),
    ]
    handlers: dict[Any, Any] = dict.fromkeys((Refusal, Error, ClientDisconnect), _refuse)
    return Guard(Starlette(routes=routes, lifespan=lifespan, exception_handlers=handlers), port)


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


def _refuse(_: Request, error: Exception) -> Response:
    return _json({"error": str(error)}, error.status if isinstance(error, Refusal) else 422)


def _download(text: str, name: str) -> Response:
    safe = name.encode("ascii", "replace").decode().replace("?", "_")
    headers = {"content-disposition": f'attachment; filename="{safe}"'}
    return Response(text.encode("utf-8", "backslashreplace"), media_type="application/octet-stream", headers=headers)


async def _body(request: Request, most: int) -> bytes:
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Refusal(415, "The request must be application/json.")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise Refusal(413, f"The request is larger than {most:,} bytes.")
    return bytes(body)


class _Api:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._pages = Pages(host)

    def _page(self, request: Request) -> Response:
        return _json(self._pages.now(self._lang(request), request.query_params.get("log")))

    def _lang(self, request: Request) -> str:
        lang = request.query_params.get("lang", self._host.lang)
        if lang not in LANGUAGES:
            raise Refusal(400, f"The languages are: {', '.join(LANGUAGES)}.")
        return lang

    def _need_version(self, version: object) -> None:
        if version != self._host.version:
            raise Refusal(409, "The table has changed since this was asked for, so nothing was done.")

    async def table(self, request: Request) -> Response:
        """With `after`, only once the page would differ from that version."""
        self._lang(request)
        seen = request.query_params.get("after", "")
        await self._host.wait(seen, _WAIT)
        return Response(status_code=204) if seen == self._host.version else self._page(request)

    async def act(self, request: Request) -> Response:
        self._lang(request)
        host, action = self._host, request.path_params["action"]
        if action not in _FIELDS:
            raise Refusal(404, f"The actions are: {', '.join(_FIELDS)}.")
        data = _checked(await _body(request, _MOST_ACTION_BYTES), {"version": (str,), **_FIELDS[action]})
        self._need_version(data["version"])
        match action:
            case "move":
                host.move(data["move"])
            case "hint":
                move = await host.hint()
                self._need_version(data["version"])
                return _json({"move": move})
            case "undo":
                host.undo()
            case "screen":
                host.take_screen()
            case "new":
                host.start(data["seats"])
            case "look_back":
                host.look_back()
            case "step":
                host.step(data["to"], data["seat"])
            case "close":
                host.close()
        return self._page(request)

    async def open(self, request: Request) -> Response:
        self._lang(request)
        name = request.query_params.get("name", "This file")[:200]
        content = await _body(request, MOST_BYTES)
        self._host.open(await aside(lambda: Review.of(parse_record(content, name))))
        return self._page(request)

    async def record(self, _: Request) -> Response:
        match = self._host.match
        return _download(match.record().text(), f"{match.game.id}-record.json")

    async def picture(self, request: Request) -> Response:
        path = pictures_of(loaded_of(self._host.match.game), Report()).get(request.path_params["kind"])
        if path is None:
            raise Refusal(404, "There is no such picture.")
        return FileResponse(path, media_type=TYPES[path.suffix.lower()])

    async def rule_test(self, _: Request) -> Response:
        from zasady.authoring.ruletests import starter

        state = self._host.shown
        return _download(starter(state.clone()), f"{machine_of(state).engine.rules.id}-test.yaml")


def _checked(body: bytes, fields: dict[str, tuple[type, ...]]) -> dict[str, Any]:
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        raise Refusal(400, "The request is not valid JSON.") from None
    if not isinstance(data, dict) or data.keys() != fields.keys():
        raise Refusal(400, f"The request must be an object with just these keys: {', '.join(fields)}.")
    for name, types in fields.items():
        if type(data[name]) not in types:
            raise Refusal(400, f"The request's '{name}' is of the wrong type.")
    return data
