"""A served game, as a client sees it."""

import http.client
import json
import time

from zasady.play.web.sharing.visitors import Visitor

PATIENCE = 60
"""Seconds. Nothing waits this long unless it is broken."""


class Served:
    def __init__(self, host, port, prefix=""):
        self.host, self.port, self.prefix, self.url = host, port, prefix, f"http://127.0.0.1:{port}{prefix}/"

    def by_link(self, who):
        """As a seat, "host" or "onlooker"."""
        visitor = Visitor("seat", who) if isinstance(who, int) else Visitor(who)
        return Served(self.host, self.port, f"/{self.host.links.token(visitor)}")

    def request(self, path, body=None, headers=()):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            given = {"content-type": "application/json", **dict(headers)}
            connection.request("GET" if body is None else "POST", self.prefix + path, body, given)
            answer = connection.getresponse()
            return answer.status, answer.read().decode()
        finally:
            connection.close()

    def page(self, until=lambda page: not page["thinking"]):
        deadline, after = time.monotonic() + PATIENCE, ""
        while time.monotonic() < deadline:
            status, text = self.request(f"/api/table?after={after}")
            if status != 204:
                page = json.loads(text)
                after = page["version"]
                if until(page):
                    return page
        raise AssertionError("the page never came to that")

    def act(self, action, **fields):
        version = self.page(until=bool)["version"] if self.prefix else self.host.version
        status, text = self.request(f"/api/{action}", json.dumps({"version": version, **fields}))
        return status, json.loads(text)


def edit(path, old, new):
    """Saves as editors do: a new file takes the place of the old."""
    text, draft = path.read_text(), path.with_suffix(".tmp")
    assert old in text
    draft.write_text(text.replace(old, new))
    draft.replace(path)


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def settle(page):
    """Until the page asks, or the game is over."""
    page.wait_for_selector("body:not([aria-busy]) #prompt:is(.asking, :has(.outcome, #take-screen))")
