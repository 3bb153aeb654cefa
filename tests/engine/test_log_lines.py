"""What the log says of single steps."""

import pytest

GRID = """
board: {grid: {columns: 2, rows: 1}}
zones: {deck: {order: stack, seen_by: nobody}, here: {per: space}}
counters: {pawn: {per: space, type: player}}
"""


def told(state, seat=None):
    return [line.text for line in state.log(seat)]


@pytest.mark.parametrize("secretly", ["", "secretly "])
def test_a_lone_answer_reads_like_a_chosen_one(tiny, secretly):
    sale = f"{secretly}choose card from hand to sell; move card to market"
    game = tiny(f"phases: {{turn: {{do: '{sale}', actions: {{rest: {{}}}}}}}}")
    alike, unlike = (game.position({"players": [{"hand": ["salt", other]}, {}]}) for other in ("salt", "gem"))
    unlike.apply("sell salt")
    assert alike.legal() == unlike.legal() == ["rest"]
    assert told(alike, 1) == told(unlike, 1)
    assert ("secret" if secretly else "sell salt") in "".join(told(alike, 1))


def test_a_change_and_its_undoing_both_show(tiny):
    assert told(tiny("setup: gold += 2; gold -= 2").new(2, 0)) == ["gold (Player 1): 0 → 2", "gold (Player 1): 2 → 0"]


def test_revealed_hands_have_their_owners(tiny):
    state = tiny("setup: deal 1 from deck to hand for each player; reveal players.hand").new(2, 0)
    assert told(state)[-2:] == ["revealed: hand (Player 1) – gem", "revealed: hand (Player 2) – silk"]


def test_a_card_put_under_its_own_pile(tiny):
    assert told(tiny("setup: move top of deck under deck").new(2, 0)) == ["deck: put back 1 unseen"]


def test_a_turned_piece_has_its_space(tiny):
    state = tiny(GRID + "setup: deal 1 from deck to b1.here; turn first(b1.here) into salt").new(2, 0)
    assert told(state)[-1] == "gem (b1) is now salt"


def test_a_mark_names_its_space_if_several_were_chosen(tiny):
    turn = "phases: {turn: {each: player, do: 'choose start from spaces; choose goal from spaces; goal.pawn = you'}}"
    state = tiny(GRID + turn).new(2, 0)
    state.apply("start a1")
    state.apply("goal b1")
    assert told(state)[-1] == "pawn: b1 – Player 1"


def test_a_chosen_piece_has_its_space(tiny):
    state = tiny(GRID + "setup: deal 2 from deck to a1.here; choose card from a1.here; move card to b1.here").new(2, 0)
    state.apply("card gem")
    assert told(state)[-1] == "Player 1 – card gem (a1) → b1"
