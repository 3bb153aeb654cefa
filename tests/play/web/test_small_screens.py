"""In the browser: phones and tablets, the board's camera, and reading by keyboard."""

import pytest

from play.scene.scene_helpers import load
from play.web.web_helpers import expect, settle
from zasady.files.bundled import game_ids
from zasady.play.scene.match import Match

PHONE, TABLET = (390, 844), (820, 1180)

_FAULTS = """() => {
  const faults = [];
  for (const name of ["html", "#table", "#dock", "#bar"]) {
    const box = document.querySelector(name);
    const spills = box.scrollWidth > box.clientWidth + 1 || box.getBoundingClientRect().bottom > innerHeight + 1;
    if (spills) faults.push(name);
  }
  for (const target of document.querySelectorAll(".target, #prompt [data-move]")) {
    const { left, top, width, height } = target.getBoundingClientRect();
    const around = target.closest(".board-place, .beside, #table, #hand, #prompt").getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const isOutside = x < around.left || x > around.right || y < around.top || y > around.bottom;
    if (isOutside) faults.push(`unseen: ${target.ariaLabel}`);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const holder = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !holder.offsetWidth) continue;
    if (holder.closest(".readable, .seat-dot, .claim")) continue;
    const scale = Number(holder.closest(".sheet")?.style.getPropertyValue("--scale") || 1);
    if (parseFloat(getComputedStyle(holder).fontSize) * scale < 10.99) faults.push(`small: ${texts.currentNode.data}`);
  }
  return faults;
}"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def moves_until(game_id, players, seed, is_wanted, most=400):
    """Those of a random game, up to the last of the first seat's decisions that is wanted."""
    match, found = Match(load(game_id), ["random"] * players, seed), 0
    while not match.state.over and len(match.moves) < most:
        found = len(match.moves) if match.state.player == 0 and is_wanted(match.state) else found
        match.play(match.suggestion())
    return match.moves[:found]


def offers(start):
    return lambda state: state.legal()[0].key.startswith(start)


def tap_a_move(page):
    page.tap(".target >> nth=0" if page.locator(".target").count() else "#prompt [data-move] >> nth=0")
    if page.locator("#popup:not([hidden]) [data-move]").count():
        page.tap("#popup [data-move] >> nth=0")
    settle(page)


@pytest.mark.parametrize("game_id", game_ids())
def test_every_game_is_legible_and_played_by_touch(serve, visit, game_id):
    counts = load(game_id).players
    players = max(counts[0], min(counts[-1], 4))
    moves = moves_until(game_id, players, 2, lambda _: True, most=80)
    served = serve(game_id, ["human", *["random"] * (players - 1)], seed=2, moves=moves)
    page = visit(served, *TABLET)
    for size in (TABLET, (1024, 768), PHONE):
        resize(page, *size)
        assert page.evaluate(_FAULTS) == [], size
    for _ in range(2):  # A piece is picked before its target.
        if len(served.host.match.moves) == len(moves):
            tap_a_move(page)
    assert len(served.host.match.moves) > len(moves)


def test_every_tree_is_in_view_on_a_phone_when_one_must_be_picked(serve, visit):
    page = visit(serve("lesne", seed=3, moves=moves_until("lesne", 2, 3, offers("host"))), *PHONE)
    assert page.locator(".mat .target").count() > 5
    assert page.locator("#table").bounding_box()["height"] > PHONE[1] / 2
    assert page.evaluate(_FAULTS) == []
    resize(page, *PHONE[::-1])
    assert page.evaluate(_FAULTS) == []


def _touch(page, kind, *points):
    touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
    page.cdp.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def _gesture(page, *stages):
    page.cdp = page.context.new_cdp_session(page)
    for number, points in enumerate(stages):
        _touch(page, "touchMove" if number else "touchStart", *points)
    _touch(page, "touchEnd")
    page.cdp.detach()


def test_the_map_keeps_still_and_is_pinched_and_dragged(serve, visit):
    served = serve("pingwiny", ["human"] * 4, moves=moves_until("pingwiny", 4, 1, offers("from"), most=60))
    page, match = visit(served, *TABLET), served.host.match
    board = page.locator(".board")
    whole = board.bounding_box()
    for _ in range(8):
        tap_a_move(page)
        assert board.bounding_box() == whole

    made = len(match.moves)
    _gesture(page, [(380, 400), (440, 400)], [(365, 400), (455, 400)], [(350, 400), (470, 400)])
    zoomed = board.bounding_box()
    assert zoomed["width"] == pytest.approx(2 * whole["width"], rel=0.02)
    _gesture(page, [(400, 400)], [(380, 370)], [(350, 330)])
    dragged = board.bounding_box()
    assert (dragged["x"] - zoomed["x"], dragged["y"] - zoomed["y"]) == pytest.approx((-50, -70), abs=1)
    assert len(match.moves) == made
    expect(page.locator(".spot.cramped")).to_have_count(0)

    while not page.locator(".board .target").count() or len(match.moves) == made:
        page.evaluate("document.querySelector('#prompt [data-move], .target').click()")
        page.evaluate("document.querySelector('#popup:not([hidden]) [data-move]')?.click()")
        settle(page)
    assert page.evaluate(_FAULTS) == []
    page.keyboard.press("0")
    assert board.bounding_box() == whole


def test_a_long_press_reads_a_card_and_plays_nothing(serve, visit):
    moves = moves_until("lesne", 2, 1, offers("pay"), most=30)
    served = serve("lesne", moves=moves)
    page = visit(served, *PHONE)
    box = page.locator("#hand .target").first.bounding_box()
    page.cdp = page.context.new_cdp_session(page)
    _touch(page, "touchStart", (box["x"] + 30, box["y"] + 30))
    expect(page.locator("#popup .described").first).to_be_visible()
    _touch(page, "touchEnd")
    page.cdp.detach()
    settle(page)
    assert served.host.match.moves == moves


def test_a_tap_reads_a_card_in_a_phones_hand_before_it_is_played(serve, visit):
    served = serve("picnic")
    page = visit(served, *PHONE)
    page.tap("#hand .target:has-text('Cherry') >> nth=0")
    expect(page.locator("#popup .described")).to_contain_text("1 point for each of your cherries.")
    assert served.host.match.moves == []


_COVERED = """([cover, things]) => {
  const over = document.querySelector(cover).getBoundingClientRect();
  const rim = 4;
  const isUnder = ({ left, right, top, bottom }) =>
    right - rim > over.left && left + rim < over.right && bottom - rim > over.top && top + rim < over.bottom;
  return [...document.querySelectorAll(things)].filter((it) => isUnder(it.getBoundingClientRect())).length;
}"""


def test_reading_a_piece_hides_none_of_its_targets(serve, visit):
    page = visit(serve("chess"))
    page.click('.target[data-name="e2"]')
    expect(page.locator(".board .target")).to_have_count(2)
    page.hover('[data-name="e1"]')
    expect(page.locator("#popup")).to_contain_text("One step in any direction.")
    assert page.evaluate(_COVERED, ["#popup", ".board .target"]) == 0


def test_the_zoom_button_hides_no_space_of_a_map_that_fills_the_phone(serve, visit):
    page = visit(serve("pingwiny", ["human"] * 4), *PHONE)
    expect(page.locator("#zoom-in")).to_be_visible()
    assert page.evaluate(_COVERED, ["#zoom-in", ".space"]) == 0


def test_any_card_is_read_by_keyboard(serve, visit):
    page = visit(serve("lesne", moves=moves_until("lesne", 2, 1, offers("draw"), most=40)))
    rivals = page.locator('.mat[data-seat="1"] .piles .card').first
    name = rivals.locator(".name").first.text_content()
    for _ in range(page.locator(".readable").count()):
        if rivals.evaluate("(it) => it === document.activeElement"):
            break
        page.keyboard.press("Shift+ArrowRight")
    expect(page.locator("#popup h3").first).to_contain_text(name)
    assert page.evaluate("[...document.querySelectorAll('.face')].every((it) => it.closest('.card').tabIndex === 0)")
