"""The pages last sent to one visitor, so that the next can leave out the lines of the log that they already have."""

from __future__ import annotations

import asyncio
import secrets
from contextlib import suppress
from typing import Any

from zasady.play.web.host import Host
from zasady.play.web.sharing.visitors import SCREEN, Visitor
from zasady.play.web.stories import Bookmark, Stories

_REMEMBERED = 8

Page = dict[str, Any]


class Pages:
    def __init__(self, host: Host, visitor: Visitor = SCREEN) -> None:
        self._host, self._visitor = host, visitor
        self._sent: dict[str, Page] = {}
        """By `VERSION.LANG`, oldest first."""
        self._bookmarks: dict[str, Bookmark] = {}
        self._stories = Stories()
        self._version = self._looked_at = ""
        self._seen: object = None

    @property
    def version(self) -> str:
        """At a shared table it changes only with what this visitor sees or does, so it counts nobody's secret moves."""
        host, match, seat = self._host, self._host.match, self._visitor.seat
        if self._visitor == SCREEN:
            return host.version
        if self._looked_at != host.version:
            page = host.page(host.lang, self._visitor) | {"version": None}
            seen = page, match, match.undos, None if seat is None else match.last_move_of([seat])
            if seen != self._seen:
                self._seen, self._version = seen, secrets.token_hex(8)
                self._remember(page, self._version)
            self._looked_at = host.version
        return self._version

    async def wait(self, version: str, seconds: float) -> None:
        """Until the version is another."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while version == self.version:
                    await self._host.news()

    def _remember(self, page: Page, version: str) -> None:
        latest = {f"{version}.{page['lang']}": page | {"version": version}}
        self._sent = dict(list(self._sent.items())[1 - _REMEMBERED :]) | latest
        self._bookmarks = {name: self._bookmarks.get(name) or Bookmark.of(self._host.match) for name in self._sent}

    def _steps(self, page: Page, earlier: Page | None, mark: Bookmark | None) -> list[Page] | None:
        """None if the page does not follow from the earlier one by moves alone, or is to be shown at once."""
        match = self._host.match
        if not (earlier and mark and mark.leads_to(match) and page["pace"]) or page["review"] or earlier["review"]:
            return None
        if earlier["lang"] != page["lang"]:
            return None
        return self._stories.since(match, mark.moves, page["scene"]["seat"], page["lang"])

    def replay(self, lang: str) -> list[Page]:
        """The steps since the reader's last move, with that move's own; for an onlooker, since a human's."""
        match, page = self._host.match, self.now(lang, None)
        reader = page["scene"]["seat"]
        since = match.last_move_of(match.humans if reader is None else [reader]) or 0
        return [] if page["review"] else self._stories.since(match, since, reader, lang)

    def now(self, lang: str, known: str | None) -> Page:
        """If the page named by `known` is remembered, `log_kept` is the slice of its log that comes before `log`."""
        name = f"{self.version}.{lang}"
        # A move's answer and the news of it are the same page, which is made once.
        if name not in self._sent:
            self._remember(self._host.page(lang, self._visitor), self.version)
        page, earlier = self._sent[name], self._sent.get(known or "")
        page = page | {"steps": self._steps(page, earlier, self._bookmarks.get(known or ""))}
        if not earlier or page["log_start"] < earlier["log_start"]:
            return page
        gone = page["log_start"] - earlier["log_start"]
        old, new = earlier["log"][gone:], page["log"]
        shared = min(len(old), len(new))
        same = next((at for at in range(shared) if old[at] != new[at]), shared)
        return page | {"log": new[same:], "log_kept": [gone, gone + same]}
