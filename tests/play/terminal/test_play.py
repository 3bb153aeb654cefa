import io
import json
import os
import re
import select
import signal
import subprocess
import sys

import pytest

from play.scene.scene_helpers import SPIES
from zasady.cli import main
from zasady.files.bundled import game_ids, game_path

TWO_HUMANS = ("tic_tac_toe", "--bots", "human", "--seed", "1")
COMMAND = [sys.executable, "-c", "import sys, zasady.cli; sys.exit(zasady.cli.main())", "play"]


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """Runs the command with these lines as its input, and gives its status and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(typed, *words):
        data = typed if isinstance(typed, bytes) else "".join(f"{line}\n" for line in typed).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = main(["play", *map(str, words)])
        return status, "".join(capsys.readouterr())

    return run


def saved(path):
    return json.loads(path.read_text())


@pytest.mark.parametrize("game_id", game_ids())
def test_every_game_is_played_to_its_end_over_a_pipe(play, tmp_path, game_id):
    settings = {"pingwiny": ["--set", "round_limit=6"], "pig": ["--set", "target=20"]}
    settings |= {"hex": ["--set", "size=4"], "homesteads": ["--set", "rounds=3"], "canals": ["--set", "width=3"]}
    shorter = settings.get(game_id, [])
    status, text = play(["1"] * 2000, game_id, "--seed", 1, *shorter)
    assert status == 0
    assert text.splitlines()[-1].startswith(("Winner: ", "Winners: ", "Draw between: ", "Nobody wins"))
    assert "\x1b" not in text
    assert not list(tmp_path.iterdir())


def test_moves_are_taken_by_number_key_or_words(play):
    status, text = play(["\ufeff1", "mark a2", " MARK  B1 ", "b2", "1."], *TWO_HUMANS)
    assert status == 0
    assert "  2  O O ·\n  1  X X X\n     a b c" in text
    assert text.endswith("Winner: Player 1\n")


def test_a_move_of_two_squares_is_picked_in_steps_or_typed_whole(play, tmp_path):
    _, printed = play(["e2", "undo", "g1", "f3", "e7 e5", "move b1 c3"], "chess", "--bots", "human", "--seed", "1")
    assert saved(tmp_path / "chess-save.json")["moves"] == ["move g1 f3", "move e7 e5", "move b1 c3"]
    assert "1  ♜x ♞x ♝x ♛x ♚x ♝x ♞x ♜x" in printed and "8  ♜o ♞o" in printed


def test_two_squares_may_be_run_together(play, tmp_path):
    play(["e2e5", "e2e4", "E7-E5", "g1", "b1c3"], "chess", "--bots", "human", "--seed", "1")
    assert saved(tmp_path / "chess-save.json")["moves"] == ["move e2 e4", "move e7 e5", "move b1 c3"]


def test_a_mistyped_answer_asks_again(play, tmp_path):
    slips = b"0\n10\n-1\n1.5\nmark z9\n\xff\xfe\n\x1b[2J\n" + b"9" * 50_000 + b"\n"
    status, text = play(slips + b"\n5\r\n", *TWO_HUMANS)
    assert (status, text.count("is not a legal move or a command"), "\x1b" in text) == (0, 8, False)
    assert saved(tmp_path / "tic_tac_toe-save.json")["moves"] == ["mark b2"]


def test_a_slip_is_answered_with_what_was_meant(play):
    _, text = play(["play birhc", "oak", "hnit"], "lesne", "--seed", 3)
    assert [line.partition("Did you mean ")[2] for line in text.splitlines() if "Did you" in line] == [
        "2. play Birch?",
        "3. play Oak; 7. plant Oak as a sapling?",
        "'hint'?",
    ]


def test_a_price_stands_only_by_a_move_that_pays_it(play):
    _, text = play(["1"] * 40, "pingwiny", "--seed", 1)
    moves = [line.partition(". ")[2] for line in text.splitlines()]
    assert {"(pay: " in it for it in moves if it.startswith("build ")} == {True}
    assert {it.endswith("(island 1)") for it in moves if it.startswith("move from") and "island 1" in it} == {True}


def test_a_narrow_terminal_gets_lines_broken_between_words(play, monkeypatch):
    _, whole = play([], "lesne", "--seed", 1, "--save", "game.json")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    _, styled = play([], "--resume", "game.json")
    text = re.sub("\x1b\\[[0-9;]*m", "", styled)
    assert (text != styled, text.split()) == (True, whole.split())
    assert max(map(len, text.splitlines())) <= 60


def test_the_hand_says_what_each_card_does_and_the_log_what_the_rival_did(play):
    _, text = play(["1", "1", "karta puszczyk"], "lesne", "--seed", 1, "--lang", "pl")
    assert "Efekt: dobierz 1 kartę." in text
    assert text.count("Gracz 2: tura 2") == 1
    assert "Bonus: dobierz 2 karty. Punkty: 5." in text.rpartition("karta puszczyk")[2]


def test_a_hint_finds_the_winning_move(play):
    _, text = play(["a1", "a2", "b1", "b2", "hint"], *TWO_HUMANS)
    assert "Hint: 1. mark c1" in text


def test_undo_takes_back_the_bots_answer_too(play, tmp_path):
    _, text = play(["undo", "a1", "u", "c3"], "tic_tac_toe", "--seed", 1)
    assert "There is no move to take back." in text
    moves = saved(tmp_path / "tic_tac_toe-save.json")["moves"]
    assert (moves[0], len(moves)) == ("mark c3", 2)


def test_a_resumed_game_keeps_its_seats_its_undo_and_its_file(play, tmp_path):
    _, text = play(["a1", "a2", "b1"], *TWO_HUMANS)
    assert text.endswith("Saved. To go on: zasady play --resume tic_tac_toe-save.json\n")
    play(["undo", "c1", "quit", "1"], "--resume", "tic_tac_toe-save.json")
    (path,) = tmp_path.iterdir()
    assert saved(path)["moves"] == ["mark a1", "mark a2", "mark c1"]


def test_no_other_file_is_overwritten(play, tmp_path):
    for name in ("tic_tac_toe-save.json", "notes.txt"):
        (tmp_path / name).write_text("mine")
    _, text = play(["save notes.txt", "save nowhere/x.json", "save", 'save "my game.json"'], *TWO_HUMANS)
    assert "notes.txt is already there" in text
    assert "its folder does not exist" in text
    assert "--resume tic_tac_toe-save-2.json" in text
    assert text.endswith('--resume "my game.json"\n')
    assert play([], *TWO_HUMANS, "--save", "notes.txt")[0] == 2
    assert [(tmp_path / name).read_text() for name in ("tic_tac_toe-save.json", "notes.txt")] == ["mine", "mine"]


def test_resuming_under_changed_rules_says_where_it_stops_and_keeps_the_save(play, tmp_path):
    rules = tmp_path / "mine.yaml"
    rules.write_text(game_path("tic_tac_toe").read_text())
    play(["a1", "b2", "c3"], rules, "--bots", "human", "--save", "old.json")
    rules.write_text(rules.read_text().replace("where mark is none", "where mark is none and it is not b2"))
    _, text = play([], rules, "--resume", "old.json")
    assert "Move 2 of 3 (Player 2: mark b2) is no longer legal" in text
    assert len(saved(tmp_path / "old.json")["moves"]) == 3


def test_resuming_never_gives_a_move_to_another_player(play, tmp_path):
    rules = tmp_path / "mine.yaml"
    rules.write_text(game_path("tic_tac_toe").read_text())
    play(["a1", "b2"], rules, "--bots", "human", "--save", "old.json")
    rules.write_text(rules.read_text().replace("each: player", "each: player\n    first: last(seats)"))
    assert "Move 1 of 2 (Player 1: mark a1)" in play([], rules, "--resume", "old.json")[1]


def test_a_save_cannot_name_python_code_as_a_bot(play, tmp_path):
    play([], "tic_tac_toe", "--save", "game.json")
    (tmp_path / "bot.py").write_text("open('ran', 'w')")
    (tmp_path / "game.json").write_text(json.dumps(saved(tmp_path / "game.json") | {"bots": ["human", "bot.py:Bot"]}))
    status, text = play(["1"], "--resume", "game.json")
    assert (status, "greedy stands in" in text, (tmp_path / "ran").exists()) == (0, True, False)


def test_rules_that_fail_in_play_leave_a_save(play, tmp_path):
    rules = tmp_path / "mine.yaml"
    rules.write_text(game_path("tic_tac_toe").read_text().replace(">= 3", ">= 3 / (2 - turn)"))
    status, text = play(["a1", "a2"], rules, "--bots", "human")
    assert (status, "mine.yaml:" in text) == (1, True)
    assert saved(tmp_path / "tic_tac_toe-save.json")["moves"] == ["mark a1"]


def test_a_name_stays_on_its_line(play, tmp_path):
    rules = tmp_path / "mine.yaml"
    rules.write_text(SPIES.read_text().replace("copies: 1", r'copies: 1, name: "a\nWinner: b", text: "c\nWinner: d"'))
    status, text = play(["card alpha", "table", "publish", "log", "scores"], rules, "--seed", 1)
    assert (status, "\nWinner" in text, "a Winner: b" in text) == (0, False, True)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "Name a game"),
        (["pig", "--bots", "humen,greedy"], "Did you mean 'human'?"),
        (["pig", "--players", "0"], "2 to 10 players"),
        (["--resume", "gone.json"], "there is no such file"),
    ],
)
def test_a_wrong_call_is_explained(play, words, said):
    status, text = play([], *words)
    assert (status, said in text) == (2, True)


def read_until(descriptor, wanted):
    text = b""
    while wanted not in text:
        chunk = os.read(descriptor, 65536)
        assert chunk, text
        text += chunk
    return text.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_on_a_terminal_hands_are_hidden_between_turns_and_ctrl_c_saves(tmp_path):
    ours, theirs = os.openpty()
    with subprocess.Popen(
        [*COMMAND, "kuhn_poker", "--bots", "human", "--seed", "1"],
        stdin=theirs,
        stdout=theirs,
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        os.close(theirs)
        try:
            assert "hand" not in read_until(ours, b"looked away.")
            os.write(ours, b"\n")
            assert "Queen" in read_until(ours, b"Player 1> ")
            os.write(ours, b"1\n")
            assert "\x1b[2J" in read_until(ours, b"looked away.")
            os.write(ours, b"\n")
            second = read_until(ours, b"Player 2> ")
            assert ("Jack" in second, "Queen" in second) == (True, False)
            process.send_signal(signal.SIGINT)
            # Python overlooks a signal that comes in the instant before it starts to read: press again, as people do.
            if not select.select([ours], [], [], 10)[0]:
                process.send_signal(signal.SIGINT)
            read_until(ours, b"--resume kuhn_poker-save.json")
            assert process.wait(30) == 130
        finally:
            process.kill()
            os.close(ours)
    assert saved(tmp_path / "kuhn_poker-save.json")["moves"] == ["pass"]


def test_a_map_shows_its_holes_and_tells_its_terrains_apart(play, tmp_path):
    (tmp_path / "fen.yaml").write_text(
        "format: 1\ngame: fen\nplayers: 1\ncatalogues: {lands: land}\nlands: [meadow, marsh]\n"
        'board: {grid: {cells: hexes, map: [" . W", "D W D"], legend: {D: meadow, W: marsh}}}\n'
        "phases: {turn: {each: player, actions: {rest: {}, walk: {}}}}"
    )
    _, text = play(["quit"], tmp_path / "fen.yaml", "--bots", "human")
    assert "  2     A\n  1  M A M\n     a b c\n     M meadow  A marsh" in text
