"""Files with what format 1 has gained since its first release. Never regenerate or edit them."""

import json
from pathlib import Path

import zasady

HERE = Path(__file__).parent / "additions_1"


def opened(name):
    text = (HERE / f"{name}.save.json").read_text(encoding="utf-8")
    return json.loads(text), zasady.load(HERE / "camp.yaml").restore(text)


def kinds(state, seat, zone):
    return [it["kind"] for it in state.view(seat)["players"][seat][zone]]


def test_a_save_with_a_past_remembers_what_was_announced():
    saved, state = opened("past")
    assert saved["past"]["moves"] == ["lock", "number 4", "point"]
    assert state.view(0)["players"][0]["code"] == 4
    assert {state.sample(1, seed).view(0)["players"][0]["code"] for seed in range(30)} == {2, 4, 6}
    weights = [{"axe": 3, "rope": 1}[it["kind"]] for it in state.view(0)["players"][3]["pack"]]
    assert [it["counters"]["told"] for it in state.view(3)["marks"]] == weights


def test_a_save_with_made_things_has_room_for_the_one_that_was_destroyed():
    _, state = opened("made")
    assert [kinds(state, seat, "tent") for seat in (0, 1)] == [["peg"], ["peg"]]
    state.apply("whittle")
    assert kinds(state, 1, "tent") == ["peg", "peg"]


def test_a_save_of_a_game_that_all_won_is_no_draw():
    saved, state = opened("all_won")
    assert (saved["draw"], state.results()) == (False, ["win"] * 4)


def test_an_expansion_leaves_things_out_and_gives_other_names():
    state = zasady.load(HERE / "camp.yaml", [HERE / "light.yaml"]).position(HERE / "position.yaml")
    weight, bonus, heavy = 3, 2, 10
    assert state.scores() == [weight, weight + bonus + heavy, 0, 0]
    assert state.view(0)["shared"]["wagon"] == [{"kind": "rope"}]
    assert state.view(1)["players"][0]["pack"] == [{"kind": "rope", "told": 1}, {"kind": "axe"}]


def test_a_save_keeps_granted_abilities_and_the_positions_that_have_occurred():
    game = zasady.load(HERE / "tide.yaml")
    state = game.restore((HERE / "tide.save.json").read_text(encoding="utf-8"))
    catch, net, moon = 1, 2, 10
    assert state.scores() == [catch + net, catch + moon]
    # The tide has been high twice and low once.
    state.apply("turn_tide")
    assert (state.scores(), state.results()) == ([catch, catch + moon], [])
    state.apply("turn_tide")
    assert state.results() == ["draw", "draw"]


def test_a_position_declares_a_draw():
    assert zasady.load(HERE / "tide.yaml").position(HERE / "tide.position.yaml").results() == ["draw", "draw"]
