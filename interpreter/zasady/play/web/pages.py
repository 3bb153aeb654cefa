"""The pages last sent, so that the next can leave out the lines of the log that a browser already has."""

from __future__ import annotations

from typing import Any

from zasady.play.web.host import Host

_REMEMBERED = 8


class Pages:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._sent: dict[str, dict[str, Any]] = {}
        """By `VERSION.LANG`, oldest first."""

    def now(self, lang: str, known: str | None) -> dict[str, Any]:
        """If the page named by `known` is remembered, `log_kept` is the slice of its log that comes before `log`."""
        name = f"{self._host.version}.{lang}"
        # A move's answer and the news of it are the same page, which is made once.
        if name not in self._sent:
            self._sent = dict(list(self._sent.items())[1 - _REMEMBERED :]) | {name: self._host.page(lang)}
        page, earlier = self._sent[name], self._sent.get(known or "")
        if not earlier or page["log_start"] < earlier["log_start"]:
            return page
        gone = page["log_start"] - earlier["log_start"]
        old, new = earlier["log"][gone:], page["log"]
        shared = min(len(old), len(new))
        same = next((at for at in range(shared) if old[at] != new[at]), shared)
        return page | {"log": new[same:], "log_kept": [gone, gone + same]}
