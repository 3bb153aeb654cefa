"""Zones that a team or the others see, marks on hidden things, and questions that are always asked."""

import random

import pytest

import zasady
from fuzz.engines import compare
from zasady.cli import main
from zasady.files.bundled import game_path
from zasady.play.scene.scene import scene_of
from zasady.play.terminal.drawing import Drawer

ROWS = "zones: {deck: {order: stack, seen_by: nobody}, market: {}, hand: {per: player, seen_by: others}}\n"
HANDS = {"players": [{"hand": ["salt", "gem"]}, {"hand": ["silk"]}]}


def keys(state):
    return [move.key for move in state.legal()]


def kinds(state, seat, owner):
    return [it and it["kind"] for it in state.view(seat)["players"][owner]["hand"]]


def acting(action):
    return f"phases:\n  turn:\n    each: player\n    actions:\n      sell: {action}\n"


def test_a_team_sees_its_hands_and_counters(tiny):
    state = tiny("""
        players: 3
        teams: {pair: seat < 3}
        zones: {deck: {order: stack, seen_by: nobody}, hand: {per: player, seen_by: team}}
        counters: {gold: {per: player, seen_by: team, min: 0, max: 9}}
    """).position({"players": [{"hand": ["gem"], "gold": 4}, {}, {"hand": ["silk"]}]})
    assert [kinds(state, seat, 0) for seat in (0, 1, 2, None)] == [["gem"], ["gem"], [None], [None]]
    assert [kinds(state, seat, 2) for seat in (0, 2)] == [[None], ["silk"]]
    assert [state.view(seat)["players"][0]["gold"] for seat in range(3)] == [4, 4, None]
    assert {kinds(state.sample(1, seed), 0, 0)[0] for seed in range(20)} == {"gem"}
    assert {kinds(state.sample(2, seed), 0, 0)[0] for seed in range(40)} == {"gem", "salt", "silk"}


@pytest.mark.parametrize(
    ("action", "moves"),
    [
        ("{for: card from hand, do: move card to market}", ["sell 2"]),
        ("choose card from hand; move card to market", ["sell", "card 2"]),
        ("{for: 'card from hand, n from 1..2', do: move card to market}", ["sell 2 1"]),
        ("{for: 'n from 1..2, card from hand', do: move card to market}", ["sell 1 2"]),
    ],
)
def test_own_unseen_things_are_chosen_by_place(tiny, action, moves):
    game = tiny(ROWS + acting(action))
    state = game.position(HANDS)
    assert (kinds(state, 0, 0), kinds(state, 1, 0), kinds(state, None, 0)) == ([None] * 2, ["salt", "gem"], [None] * 2)
    for move in moves:
        assert keys(state.sample(0, 1)) == keys(game.restore(state.save())) == keys(state)
        state.apply(move)
    assert (state.view(0)["shared"]["market"], kinds(state, 0, 0)) == ([{"kind": "gem"}], [None])
    dealt = tiny(ROWS + "setup: |\n  shuffle deck\n  for each player: deal 3 from deck to hand\n" + acting(action))
    assert not any(has_fault for *_, has_fault in compare(dealt, 2, seeds=[0]))


@pytest.mark.parametrize(
    ("action", "message"),
    [("choose card from hand + market", "would show the player"), ("choose 2 cards from hand", "one at a time")],
)
def test_a_choice_that_would_show_them_is_refused(tiny, action, message):
    with pytest.raises(zasady.RulesError, match=message):
        tiny(ROWS + acting(action))


def test_moves_that_depend_on_them_draw_a_warning(tmp_path, capsys):
    path = tmp_path / "peek.yaml"
    rules = game_path("lanterns").read_text(encoding="utf-8")
    path.write_text(rules.replace("      light:\n", "      light:\n        if: size < 3\n"), encoding="utf-8")
    assert main(["validate", "--strict", str(path)]) == 1
    assert "warning[telltale]" in capsys.readouterr().out


@pytest.mark.parametrize("order", ["stack", "none"])
def test_marks_are_seen_on_unknown_things(tiny, order):
    state = tiny(f"""
        zones: {{deck: {{order: stack, seen_by: nobody}}, hand: {{per: player, seen_by: owner, order: {order}}}}}
        counters: {{dear: {{per: thing, in: hand, type: flag}}}}
        setup: |
          shuffle deck
          deal 3 from deck to hand
          last(hand).dear = true
    """).new()
    view = state.view(1)
    assert view["players"][0]["hand"] == [None] * 3
    assert view["marks"] == [{"zone": "hand", "of": [0], "index": 0, "counters": {"dear": True}}]
    assert state.view(0)["marks"] == [] and state.sample(1, 0).view(1) == view
    told = "no. 3 ? {dear: yes}" if order == "stack" else "1 unseen {dear: yes}"
    assert told in "\n".join(Drawer("en", "ab").table(scene_of(state, 1, "en")))
    assert ("no. 3 in hand" in state.log(1)[-1].text) == (order == "stack")


def test_a_hint_is_drawn_logged_and_aimed_at():
    hands = [{"hand": ["lantern amber 1"]}, {"hand": ["lantern jade 1", "lantern plum 3"]}]
    state = zasady.load("lanterns").position({"players": hands})
    for move in ("whisper p2", "size 3"):
        state.apply(move)
    assert state.log(1)[-1].text == "size (no. 2 in hand (Player 2)): 0 → 3"
    scene = scene_of(state, 1, "en")
    first, second = scene.players[1].area.piles[0].cards
    assert (first.faces, first.meters, second.faces, [it.number for it in second.meters]) == ([], [], [], [3])
    assert [scene.question.choices[it].key for it in second.moves] == ["light 2", "discard 2"]


def test_samples_keep_to_hints_and_tell_nothing_else():
    game, luck, hints, hands = zasady.load("lanterns"), random.Random(1), 0, set()
    state = game.new(2, 1)
    while not state.over:
        seat = state.player
        twin = state.sample(seat, 0)
        assert twin.view(seat) == state.view(seat)
        hand = twin.view(1 - seat)["players"][seat]["hand"]
        assert hand == twin.sample(seat, 0).view(1 - seat)["players"][seat]["hand"]
        for card in hand:
            assert (card.get("told_size", card["size"]), card.get("told_colour", card["colour"])) == (
                card["size"],
                card["colour"],
            )
            hints += "told_size" in card or "told_colour" in card
        hands.add(hand == state.view(1 - seat)["players"][seat]["hand"])
        state.apply(luck.choice([it for it in state.legal() if not it.key.startswith("light")]))
    assert hints > 10 and False in hands


@pytest.mark.parametrize(
    ("step", "with_gem", "without"),
    [
        ("always may choose card from gem in hand", ["card gem", "skip"], ["skip"]),
        ("always choose card from gem in hand", ["card gem"], ["skip"]),
        ("always choose up to 2 cards from gem in hand", ["cards gem", "done"], ["done"]),
        ("|\n        always choose one:\n          block if gem in hand: gold += 1", ["block"], ["skip"]),
    ],
)
def test_a_question_is_always_asked(tiny, step, with_gem, without):
    game = tiny(acting(step))
    for hand, moves in (("gem", with_gem), ("salt", without)):
        state = game.position({"players": [{"hand": [hand]}, {}]})
        state.apply("sell")
        assert (state.player, keys(state), keys(game.restore(state.save()))) == (0, moves, moves)
        assert {tuple(keys(state.sample(1, seed))) for seed in range(40)} == {tuple(with_gem), tuple(without)}


def test_the_gnat_does_not_show_whether_you_hold_a_bat():
    game, seen = zasady.load("lesne"), []
    for other in ("barbastelle_bat", "oak"):
        state = game.position({"players": [{"hand": ["gnat / european_badger", other], "forest": ["birch"]}, {}]})
        story = []
        while state.player == 0:
            wanted = [it for it in state.legal() if it.key.startswith(("play gnat", "effect gnat"))] or state.legal()[
                -1:
            ]
            state.apply(wanted[0])
            story.append((state.view(1), [it.text for it in state.log(1)]))
        seen.append(story)
    assert seen[0] == seen[1] and len(seen[0]) >= 3
