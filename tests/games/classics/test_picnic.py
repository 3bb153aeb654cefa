"""The drafting game's choices are made at once and in secret."""

import random

import pytest

import zasady


@pytest.fixture(scope="module")
def picnic():
    return zasady.load("picnic")


def kinds(things):
    return sorted(thing["kind"] for thing in things)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_nobody_can_tell_what_another_chose_until_all_have(picnic, players):
    state, luck = picnic.new(players, seed=players), random.Random(1)
    while not state.over:
        chooser, twins = state.player, [state.clone() for _ in state.legal()]
        for twin, move in zip(twins, state.legal(), strict=True):
            twin.apply(move)
        for seat in [*range(players), None] if chooser < players - 1 else ():
            told = {str((twin.view(seat), twin.log(seat))) for twin in twins}
            assert len(told) == (len(twins) if seat == chooser else 1)
        state = luck.choice(twins)
    assert [len(table["basket"]) for table in state.view(None)["players"]] == [6] * players


def test_a_player_remembers_the_hand_that_they_passed_on(picnic):
    state = picnic.new(3, seed=1)
    held, kept = kinds(state.view(0)["players"][0]["hand"]), state.legal()[0].key.split()[1]
    for _ in range(3):
        state.apply(state.legal()[0])
    held.remove(kept)
    assert kinds(state.view(0)["players"][1]["hand"]) == held
    assert state.view(0)["players"][2]["hand"] == [None] * 5
