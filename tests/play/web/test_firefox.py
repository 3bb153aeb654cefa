"""A whole game in Firefox, which Playwright cannot drive unless it is its own build."""

import shutil

import pytest

from play.web.web_helpers import PATIENCE

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="no Firefox is installed (on Debian: apt install firefox-esr)")


@pytest.fixture
def firefox(tmp_path):
    driver = pytest.importorskip("marionette_driver.marionette", reason='needs: pip install ".[dev]"')
    # Whatever Firefox itself wants from the network finds it shut.
    prefs = {"network.dns.disabled": True, "ui.prefersReducedMotion": 1}
    browser = driver.Marionette(
        bin=FIREFOX, port=0, headless=True, prefs=prefs, workspace=str(tmp_path), gecko_log=str(tmp_path / "log")
    )
    try:
        browser.start_session()
        browser.timeout.implicit = PATIENCE
        yield browser
    finally:
        browser.quit(in_app=False)
        browser.cleanup()


def test_a_whole_game_by_a_link(serve, firefox):
    served = serve("hearts", ["human", *["random"] * 3], share=True)
    seat, match = served.by_link(0), served.host.match
    firefox.navigate(seat.url)

    def drawn(page):
        return f'body[data-version="{page["version"]}"]:not([aria-busy])'

    while not (page := seat.page())["scene"]["outcome"]:
        made = len(match.moves)
        first = ':is(.target[data-moves~="0"], #prompt [data-move="0"])'
        firefox.find_element("css selector", f"{drawn(page)} {first}").click()
        firefox.execute_script("""document.querySelector('#popup:not([hidden]) [data-move="0"]')?.click()""")
        seat.page(until=lambda later, page=page: later["version"] != page["version"])
        assert match.moves[made] == page["scene"]["question"]["choices"][0]["key"]
    assert f"Player {match.state.winners[0] + 1}" in firefox.find_element("css selector", ".outcome").text
