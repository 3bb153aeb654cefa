import os
import shutil
import threading

import pytest

pytest.importorskip("starlette", reason='the browser front end needs: pip install ".[web]"')

import zasady
from play.scene.scene_helpers import load
from play.web.web_helpers import PATIENCE, Served
from zasady.play.scene.match import Match
from zasady.play.web.host import Host
from zasady.play.web.server import listen, make_server
from zasady.play.web.sharing.links import Links
from zasady.play.web.watcher import Watcher


@pytest.fixture
def serve():
    """Starts a real server for a game, and stops it afterwards."""
    running = []

    def start(
        game,
        seats=("human", "random"),
        *,
        seed=1,
        moves=(),
        expansions=(),
        options=None,
        watch=False,
        share=False,
        pace=0,
    ):
        rules = zasady.load(game, expansions, options) if watch or options or expansions else load(game)
        match = Match(rules, seats, seed)
        assert match.replay(moves) is None
        listener = listen(0)
        port = listener.getsockname()[1]
        host = Host(match, "en", pace=pace, links=Links(f"http://127.0.0.1:{port}", port) if share else None)
        server = make_server(host, Watcher(host, str(game), expansions, {}) if watch else None, listener)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        running.append((server, thread))
        served = Served(host, port)
        thread.start()
        return served

    yield start
    for server, _ in running:
        server.should_exit = True


def _missing(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}; in CI the browser tests must run")
    pytest.skip(reason)


@pytest.fixture(scope="module")
def tab():
    """One for all the tests, as a new one costs more than most of them do."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        _missing("no Chromium is installed (on Debian: apt install chromium)")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        _missing('Playwright is not installed (pip install ".[dev]")')
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        page = browser.new_page(reduced_motion="reduce", has_touch=True, device_scale_factor=0.5)
        page.set_default_timeout(PATIENCE * 1000)
        yield page
        browser.close()


@pytest.fixture
def visit(tab):
    """Opens a served game. A script error, or a request to anywhere else, fails the test."""
    faults = []

    def note(error):
        faults.append(error)

    def open_page(served, width=1280, height=800):
        tab.set_viewport_size({"width": width, "height": height})
        tab.goto(served.url)
        tab.wait_for_selector("body[data-version]")
        return tab

    tab.on("pageerror", note)
    yield open_page
    tab.remove_listener("pageerror", note)
    foreign = tab.evaluate("""() => (sessionStorage.clear(), performance.getEntriesByType("resource"))
      .map((it) => it.name).filter((name) => !name.startsWith(location.origin))""")
    assert (faults, foreign) == ([], [])
