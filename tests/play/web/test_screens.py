"""In the browser: a screen for each player, and handing one screen over."""

import pytest

from play.scene.scene_helpers import SPIES, load
from zasady.play.scene.match import Match

HUMANS = ("human", "human")
PHONE = {"width": 390, "height": 844}


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


@pytest.fixture
def phone(tab):
    """Opens a link in a browser of its own. A script error, or a link given away as a referrer, fails the test."""
    contexts, faults = [], []

    def open_link(served):
        contexts.append(tab.context.browser.new_context(viewport=PHONE, has_touch=True, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.headers.get("referer") and faults.append(request.url))
        page.goto(served.url)
        page.wait_for_selector("body[data-version]")
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert faults == []


def test_each_player_has_a_screen(serve, phone):
    served = serve(SPIES, ["human", "human", "random"], share=True)
    match = served.host.match
    first, second, host = (phone(served.by_link(who)) for who in (0, 1, "host"))
    for seat, page in enumerate((first, second)):
        card = match.state.view(seat)["players"][seat]["hand"][0]["kind"]
        expect(page.locator("#hand")).to_contain_text(card, ignore_case=True)
        assert card not in (second, first)[seat].content().lower() + host.content().lower()
    expect(second.locator("#prompt")).to_contain_text("Waiting for Player 1")

    second.context.set_offline(True)
    first.tap("#prompt >> text=Peek")
    expect(first.locator("#prompt")).to_contain_text("Waiting for Player 2")
    expect(second.locator("#toast")).to_contain_text("does not answer")
    second.context.set_offline(False)
    expect(second.locator("#prompt")).to_contain_text("Peek")

    first.tap("#undo")
    expect(first.locator(".consent")).to_contain_text("Waiting for an answer from: Player 2")
    assert match.moves == ["peek"]
    second.tap("#undo-agree")
    expect(first.locator("#prompt")).to_contain_text("Peek")
    assert match.moves == []

    host.tap("#game-menu")
    host.tap("text=Links for the players")
    host.tap("dialog >> text=Player 2")
    expect(host.locator("dialog a:visible")).to_have_text(served.by_link(1).url)
    expect(host.locator("dialog img:visible")).not_to_have_js_property("naturalWidth", 0)


def take_screen(page):
    page.click("#take-screen")
    page.wait_for_selector("#prompt.asking")


def test_a_second_enter_does_not_show_the_next_hand(serve, visit):
    served = serve("lesne", ["human", "human", "greedy"], seed=11)
    page = visit(served)
    take_screen(page)
    page.locator(".cards.target").press("Enter")
    expect(page.locator("#take-screen")).to_be_enabled()
    page.keyboard.press("Enter")
    page.wait_for_selector("body:not([aria-busy])")
    assert served.page()["curtain"] == 1
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#hand .card")).to_have_count(6)


def test_the_second_half_of_a_double_click_does_not_show_the_next_hand(serve, visit):
    served = serve(SPIES, ["human"] * 3)
    page = visit(served)
    take_screen(page)
    page.click("#prompt >> text=Peek")
    expect(page.locator("#take-screen")).to_be_enabled()
    # As if the button had come up right under the pointer.
    box = page.locator("#take-screen").bounding_box()
    page.mouse.move(box["x"] + 9, box["y"] + 9)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_selector("body:not([aria-busy])")
    assert (served.page()["curtain"], served.host.match.moves) == (1, ["peek"])


@pytest.mark.parametrize("delay", [0, 150])
def test_two_quick_presses_on_the_deck_draw_two_cards(serve, visit, delay):
    match = Match(load("lesne"), ["random"] * 2, 1)
    while match.state.player or match.deciders[-1:] != [1] or not _draws_twice(match.state.clone()):
        match.play(match.suggestion())
    served = serve("lesne", HUMANS, moves=match.moves)
    page = visit(served)
    take_screen(page)
    page.dblclick(".cards.target", delay=delay)
    expect(page.locator("#take-screen")).to_be_visible()
    assert served.host.match.moves == [*match.moves, "draw", "draw"]


def _draws_twice(state):
    for _ in range(2):
        if state.player or "draw" not in [it.key for it in state.legal()]:
            return False
        state.apply("draw")
    return True
