"""In the browser: following the others' moves, bridges, and the list of points."""

import json

from play.scene.scene_helpers import SPIES, load
from play.web.web_helpers import expect, settle
from zasady.play.scene.match import Match

SLOW = 600
"""Seconds for a step: it ends only when the test goes on."""


def _last_to_a_trick(serve, **more):
    match = Match(load("hearts"), ["random"] * 4, 1)
    while match.state.player or len(match.moves) % 4 != 3:
        match.play(match.suggestion())
    return serve("hearts", ["human", *["random"] * 3], moves=match.moves, **more)


def test_a_trick_is_shown_whole_and_then_flies_away_and_the_rest_is_skipped(serve, visit):
    page = visit(_last_to_a_trick(serve, pace=SLOW), 390, 844)
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate("""() => {
      window.flown = 0;
      new MutationObserver((changes) => changes.forEach((it) => (flown += it.addedNodes.length)))
        .observe(document.getElementById("flights"), { childList: true });
    }""")
    page.tap("#hand .target >> nth=0")
    expect(page.locator(".centre .card:not(.vacant)")).to_have_count(4)
    expect(page.locator(".told")).to_contain_text("Player 1: play ")
    assert page.evaluate("flown") == 1
    page.tap("#next-step")
    expect(page.locator(".centre .card:not(.vacant)")).to_have_count(0)
    expect(page.locator(".trick .card")).to_have_count(4)
    assert page.evaluate("flown") == 1 + 4
    page.emulate_media(reduced_motion="reduce")
    page.tap("#skip")
    settle(page)

    page.tap("#replay")
    expect(page.locator(".centre .card:not(.vacant)")).to_have_count(4)
    expect(page.locator(".target")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator("#hand .target").first).to_be_visible()


def test_the_seats_go_clockwise_round_the_trick(serve, visit):
    page = visit(_last_to_a_trick(serve))
    centre = page.locator(".centre").bounding_box()
    bottom, left, top, right = (page.locator(f'.mat[data-seat="{seat}"]').bounding_box() for seat in range(4))
    assert left["x"] + left["width"] <= centre["x"] < centre["x"] + centre["width"] <= right["x"]
    assert top["y"] + top["height"] <= centre["y"] < centre["y"] + centre["height"] <= bottom["y"]


def test_steps_are_sent_once_and_not_across_an_undo(serve):
    served = serve(SPIES, ["human"] * 3, pace=SLOW)

    def act(action, known, **fields):
        body = json.dumps({"version": served.host.version, **fields})
        return json.loads(served.request(f"/api/{action}?log={known['version']}.en", body)[1])

    first = served.page()
    assert first["steps"] is None
    own = act("screen", first)
    assert own["steps"] == []
    peeked = act("move", own, move="peek")
    # The screen is now nobody's, so the card that was peeked at is not told.
    assert [(it["seat"], it["lines"]) for it in peeked["steps"]] == [(0, ["peek"])]
    assert act("undo", peeked)["steps"] is None


def test_two_bridges_on_one_site_lie_side_by_side(serve, visit, tmp_path):
    (rules := tmp_path / "mine.yaml").write_text("""
format: 1
game: mine
players: 2
board: {spaces: {near: {at: [0, 0]}, far: {at: [3, 0]}}, links: {bridge: {made_in_play: true}}}
setup: |
  for each player: link first(spaces) to last(spaces) by bridge
phases: {turn: {actions: {pass: {}}}}
""")
    page = visit(serve(rules))
    one, other = page.evaluate("[...document.querySelectorAll('.link.made')].map((it) => it.getBoundingClientRect().y)")
    thickness = 0.17 * page.evaluate("parseFloat(document.querySelector('.board').style.getPropertyValue('--unit'))")
    assert abs(one - other) > thickness


def test_a_list_of_points_adds_up_and_the_log_goes_on_following(serve, visit):
    match = Match(load("lesne"), ["greedy"] * 2, 3)
    while match.state.player or not match.state.view(0)["players"][0]["cave"]:
        match.play(match.suggestion())
    page = visit(serve("lesne", seed=3, moves=match.moves))
    page.click("#scores summary >> nth=0")
    listed = page.locator("#scores details[open] li")
    expect(listed.filter(has_text="Cave")).to_have_count(1)
    *points, total = map(int, listed.locator("b").all_text_contents())
    assert sum(points) == total == match.state.scores()[0]

    page.keyboard.press("m")
    page.keyboard.press("Enter")
    settle(page)
    assert (
        page.evaluate("((log) => log.scrollHeight - log.scrollTop - log.clientHeight)(document.getElementById('log'))")
        < 2
    )


def test_a_failing_score_shows_its_line(serve, visit, tmp_path):
    (rules := tmp_path / "mine.yaml").write_text(
        "format: 1\ngame: mine\nplayers: 2\nzones: [forest]\nphases: {turn: {actions: {pass: {}}}}\n"
        "score: {prey: 6 / count(forest)}"
    )
    page = visit(serve(rules))
    expect(page.locator(".error .place")).to_have_text("mine.yaml, line 6: ")
    expect(page.locator("#scores .total td")).to_have_text(["!", "!"])
