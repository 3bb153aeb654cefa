"""What positions and rule tests can say of results, of earlier positions and of edges."""

import json

import pytest

import zasady
from zasady.positions.writing import describe

GAME = """\
format: 1
game: fences
players: 4
teams: {reds: "seat in [1, 3]", blues: otherwise}
board: {grid: {columns: 2, rows: 1, edges: true}}
counters:
  fence: {per: space, type: flag}
  seen: {per_position: [fence]}
  own: {per_position: [fence], per: player}
phases:
  turn:
    each: player
    repeat: 9
    do: seen += 1; declare a draw if seen is 3
    actions:
      flip: {for: side from edges, do: side.fence = not side.fence}
      claim: your team wins
      share: everyone wins
"""


@pytest.fixture
def failures(save, command):
    def run(test):
        save("fences.yaml", GAME)
        path = save("fences.tests.yaml", f"format: 1\ngame: fences.yaml\ntests:\n  one: {{{test}}}\n")
        found = json.loads(command("test", path, "--json")[1])["failures"]
        return [finding["message"] for failure in found for finding in failure["findings"]]

    return run


@pytest.mark.parametrize(
    ("start", "right", "wrong", "words"),
    [
        ("when: [claim]", "winners: reds", "winners: blues", "[p2, p4], but found [p1, p3]"),
        ("when: []", "over: false", "winners: reds", "goes on"),
        ("when: []", "over: false", "draw: false", "goes on"),
        ("when: [share]", "draw: false", "draw: true", "found [win, win, win, win]"),
        ("given: {draw: true}", "draw: true, winners: [p1, p2, p3, p4]", "draw: false", "Expected no draw"),
        ("given: {winners: [p1, p2], draw: false}", "draw: false", "draw: true", "found [win, win, loss, loss]"),
        ("given: {shared: {seen: 2}}", "draw: true", "over: false", "it is over"),
        ("given: {shared: {seen: 1}}", "shared: {seen: 2}", "shared: {seen: 1}", "'seen' to be 1, but found 2"),
        ("given: {shared: {seen: 1}}, when: [flip a1_e_edge]", "check: seen is 1", "over: true", "goes on"),
        ("given: {shared: {seen: 1}}, when: [flip a1_e_edge, flip b1_w_edge]", "draw: true", "over: false", "is over"),
        ("given: {players: [{}, {own: 5}, {}, {}]}", "check: p2.own is 5", "players: {p1: {own: 5}}", "found 0"),
        ("when: []", "legal: flip b1_w_edge", "illegal: flip b1_w_edge", "flip a1_e_edge"),
    ],
)
def test_a_check_holds_or_says_what_it_found(failures, start, right, wrong, words):
    assert failures(f"{start}, then: {{{right}}}") == []
    [message] = failures(f"{start}, then: {{{wrong}}}")
    assert words in message


def test_a_written_position_keeps_a_win_for_all(save):
    game = zasady.load(save("fences.yaml", GAME))
    state = game.new(4)
    state.apply("share")
    assert game.position(describe(state)).results() == ["win"] * 4
