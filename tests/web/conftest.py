import os
import shutil
import threading

import pytest

pytest.importorskip("starlette", reason='the browser front end needs: pip install ".[web]"')

import zasady
from table.table_helpers import load
from web.web_helpers import PATIENCE, Served
from zasady.table.sitting import Sitting
from zasady.web.host import Host
from zasady.web.server import listen, make_server
from zasady.web.watcher import Watcher


@pytest.fixture
def serve():
    """Starts a real server for a game, and stops it afterwards."""
    running = []

    def start(game, seats=("human", "random"), *, seed=1, moves=(), expansions=(), options=None, watch=False):
        rules = zasady.load(game, expansions, options) if watch or options else load(game)
        sitting = Sitting(rules, seats, seed)
        assert sitting.replay(moves) is None
        host, listener = Host(sitting, "en", pace=0), listen(0)
        server = make_server(host, Watcher(host, str(game), expansions, {}) if watch else None, listener)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        running.append((server, thread))
        served = Served(host, listener.getsockname()[1])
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
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        _missing("no Chromium is installed (on Debian: apt install chromium)")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        _missing('Playwright is not installed (pip install ".[dev]")')
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """Opens a served game. A script error, or a request to anywhere else, fails the test."""
    contexts, faults = [], []

    def open_page(served, width=1280, height=800, **options):
        contexts.append(
            browser.new_context(viewport={"width": width, "height": height}, reduced_motion="reduce", **options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(served.url) or faults.append(request.url))
        page.goto(served.url)
        page.wait_for_selector("body[data-version]")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
