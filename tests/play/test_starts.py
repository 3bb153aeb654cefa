"""Beginning with chosen cards in hand, or from a position or a rule test."""

import io
import json
from pathlib import Path

import pytest

from play.scene.scene_helpers import load
from zasady.cli import main
from zasady.loading.starts import Hand
from zasady.play.scene.match import Match

SAMPLES = Path(__file__).parents[1] / "compatibility/start_1"
TESTS = """\
format: 1
game: tic_tac_toe
tests:
  a row wins:
    given: {spaces: {a1: p1, b1: p1, a2: p2, b2: p2}}
    when: [mark c1]
    then: {winners: [p1]}
  a column wins:
    given: {turn: p2, spaces: {a1: p2, a2: p2, b1: p1, b2: p1, c3: p1}}
    when: [mark a3]
    then: {winners: [p2]}
"""


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rows.tests.yaml").write_text(TESTS)
    Path("table.yaml").write_text("players: [{hand: [oak]}, {}, {}]\n")

    def run(*words, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main(["play", *words])

    return run


def kinds_in_hand(state, seat):
    return [[face["kind"] for face in it.get("faces", [it])] for it in state.view(seat)["players"][seat]["hand"]]


@pytest.mark.parametrize("seed", range(5))
def test_chosen_cards_are_dealt_and_the_rest_of_the_deal_stays(seed):
    wanted, game = ("brown_bear", "lynx", "oak", "oak"), load("lesne")
    match = Match(game, ["greedy", "human"], seed, start=Hand(1, wanted))
    hand, usual = kinds_in_hand(match.state, 1), kinds_in_hand(game.new(2, seed), 1)
    held = [kind for card in hand for kind in card]
    assert len(hand) == 6
    assert all(held.count(kind) >= wanted.count(kind) for kind in wanted)
    assert sum(card in usual for card in hand) >= 2
    assert not any("Brown Bear" in line.text for line in match.log(0, "en"))


def test_a_game_with_a_chosen_hand_is_played_undone_and_replayed(play, capsys):
    match = Match(load("kuhn_poker"), ["human", "mcts:20"], 3, "native", Hand(0, ("king",)))
    match.play("bet")
    match.undo()
    assert kinds_in_hand(match.state, 0) == [["king"]]
    while not match.state.over:
        match.play("bet" if match.waits_for_human else match.suggestion())
    match.record().write(Path("game.json"))
    assert main(["replay", "game.json", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["winners"] == [0]


def test_a_rule_test_names_its_game_and_the_save_carries_it(play, capsys):
    assert play("--from", "rows.tests.yaml", "--test", "column", "--bots", "human", "--save", "s.json") == 0
    Path("rows.tests.yaml").unlink()
    assert play("--resume", "s.json", "--save", "s.json", typed="a3\n") == 0
    assert "Winner: Player 2" in capsys.readouterr().out


def test_a_position_decides_how_many_play(play):
    assert play("lesne", "--from", "table.yaml", "--save", "s.json") == 0
    assert json.loads(Path("s.json").read_text())["bots"] == ["human", "greedy", "greedy"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("lesne --hand lynks", "Did you mean 'lynx'?"),
        ("lesne --hand winter", "never deals 'winter'"),
        ("kuhn_poker --hand king,queen", "dealt only 1"),
        ("lesne --hand oak --from table.yaml", "does not go with --from"),
        ("--from table.yaml", "Name the game too"),
        ("lesne --from table.yaml --players 2", "is for 3 players, not 2"),
        ("--from rows.tests.yaml", "'a row wins'"),
        ("--from rows.tests.yaml --test diagonal", "no test with 'diagonal'"),
        ("pig --from rows.tests.yaml --test row", "not for this game"),
        ("pig --test row", "--from"),
    ],
)
def test_a_start_that_cannot_be_is_explained(play, capsys, words, said):
    assert play(*words.split()) == 2
    assert said in capsys.readouterr().err


def test_stored_starts_still_play(play, capsys):
    for name, winners in (("hand", [0]), ("test", [1])):
        assert main(["replay", str(SAMPLES / f"{name}.json"), "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["winners"] == winners
    record = json.loads((SAMPLES / "hand.json").read_text())
    for change, said in (({"format": 2}, "start of format 2"), ({"hand": 1}, "its 'start'"), ({"seat": 9}, "no cards")):
        Path("hand.json").write_text(json.dumps(record | {"start": record["start"] | change}))
        assert main(["replay", "hand.json"]) != 0
        assert said in capsys.readouterr().err
