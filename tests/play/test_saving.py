"""Nothing is lost: real processes, real signals, and disks that refuse."""

import errno
import io
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import zasady
from play.scene.scene_helpers import load
from play.web.web_helpers import PATIENCE, Served
from zasady.cli import main
from zasady.files.bundled import game_ids, game_path
from zasady.loading.records import read_record
from zasady.play.saving.saves import Saves
from zasady.play.scene.match import Match

COMMAND = [sys.executable, "-c", "import sys, zasady.cli; sys.exit(zasady.cli.main())"]
GAME = ("tic_tac_toe", "--bots", "human", "--seed", "1")
HUMANS = ["human", "human"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and limits")


@pytest.fixture(autouse=True)
def folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("spare")))


def saves():
    return {path.name: json.loads(path.read_text())["moves"] for path in Path().glob("*.json")}


class Running:
    """`play` or `serve` in a process of its own."""

    def __init__(self, command, *words, is_full=False):
        def prepare():
            import resource

            for number in (signal.SIGINT, signal.SIGHUP):
                signal.signal(number, signal.SIG_DFL)
            if is_full:
                resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        port = ["--port", "0"] if command == "serve" else []
        self.process = subprocess.Popen([*COMMAND, command, *words, *port], preexec_fn=prepare, bufsize=0, **pipes)
        self.served = None
        if port:
            pytest.importorskip("starlette")
            self.served = Served(None, int(self.until("(Ctrl-C").split()[0].rstrip("/").rpartition(":")[2]))
        else:
            self.until("> ")

    def until(self, wanted, stream="stdout"):
        text = b""
        while wanted.encode() not in text:
            chunk = getattr(self.process, stream).read(65536)
            assert chunk, text
            text += chunk
        return text.decode()

    def move(self, move):
        if self.served:
            body = json.dumps({"version": self.served.page()["version"], "move": move})
            return self.served.request("/api/move", body)[1]
        self.process.stdin.write(f"{move}\n".encode())
        return self.until("> ")

    def stop(self, number):
        self.process.send_signal(number)
        self.process.wait(PATIENCE)
        return self.process.returncode, self.process.stderr.read().decode()


@pytest.fixture
def start():
    started = []
    yield lambda *words, **how: started.append(Running(*words, **how)) or started[-1]
    for each in started:
        with each.process:
            each.process.kill()


@pytest.fixture
def play(monkeypatch, capsys):
    def run(typed, *words):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        return main(["play", *words]), "".join(capsys.readouterr())

    return run


@posix
@pytest.mark.parametrize("command", ["play", "serve"])
def test_games_in_one_folder_outlive_any_signal(start, command):
    ends = {"mark a1": (signal.SIGTERM, 143), "mark b1": (signal.SIGHUP, 129), "mark c1": (signal.SIGKILL, -9)}
    games = {first: start(command, *GAME) for first in ends}
    for first, game in games.items():
        game.move(first)
        game.move("mark b2")
    assert [games[first].stop(number) for first, (number, _) in ends.items()] == [(it, "") for _, it in ends.values()]
    assert sorted(saves().values()) == [[first, "mark b2"] for first in ends]
    assert main(["replay", "tic_tac_toe-save-3.json"]) == 0


@posix
def test_a_closed_pipe_leaves_a_save_and_says_where(start):
    game = start("play", *GAME)
    game.move("a1")
    game.process.stdout.close()
    game.process.stdin.write(b"table\n")
    assert game.process.wait(PATIENCE) == 141
    assert game.process.stderr.read() == b"zasady: Saved. To go on: zasady play --resume tic_tac_toe-save.json\n"
    assert saves() == {"tic_tac_toe-save.json": ["mark a1"]}


@posix
@pytest.mark.parametrize(("command", "stream"), [("play", "stdout"), ("serve", "stderr")])
def test_on_a_full_disk_the_game_stays_open_through_one_ctrl_c(start, command, stream):
    game = start(command, *GAME, is_full=True)
    assert "file too large" in game.move("mark a1")
    game.process.send_signal(signal.SIGINT)
    game.until("The game stays open", stream)
    if not game.served:
        game.process.stdin.write(b"scores\n")
        game.until("no score")
    status, said = game.stop(signal.SIGINT)
    assert (status > 0, said.strip()) == (True, "zasady: Cannot write tic_tac_toe-save.json: file too large.")
    assert not list(Path().iterdir())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("run pig --seed 1 >/dev/full", "no space left on device"),
        ("run -h >/dev/full", "no space"),
        ("-h >&-", "it is closed"),
    ],
)
def test_an_output_that_refuses_is_one_line(line, reason):
    done = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *COMMAND], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith(f"zasady: Cannot write the output: {reason}")


def test_a_second_ctrl_c_is_one_line(monkeypatch, capsys):
    def pressed_twice(_):
        try:
            raise KeyboardInterrupt
        finally:
            raise KeyboardInterrupt

    monkeypatch.setattr("zasady.cli.schema.run", pressed_twice)
    assert (main(["schema", "game"]), capsys.readouterr().err.count("\n")) == (130, 1)


def test_the_file_is_a_whole_record_after_every_move_and_is_seldom_written_anew(monkeypatch):
    match, keeper, syncs = Match(zasady.load("pig", options={"move_limit": 2000}), HUMANS, 1), Saves(), []
    monkeypatch.setattr(os, "fsync", syncs.append)
    for _ in range(1500):
        match.play("stop")
        keeper.keep(match)
        assert saves() == {"pig-save.json": match.moves}
    assert len(syncs) < 10
    assert keeper.close(match).read_text() == match.record().text()


def test_a_save_that_failed_is_made_up_for(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    match, keeper = Match(load("tic_tac_toe"), HUMANS, 1), Saves()
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", refuse)
        match.play("mark a1")
        keeper.keep(match)
    assert "no space left" in keeper.trouble.text("en")
    match.play("mark a2")
    keeper.keep(match)
    assert (keeper.trouble, saves()) == (None, {"tic_tac_toe-save.json": ["mark a1", "mark a2"]})


def test_a_disk_without_links_and_a_file_that_is_open_for_a_moment(play, monkeypatch):
    replace, refusals = Path.replace, [PermissionError()] * 2

    def reluctant(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    def no_links(*_):
        raise OSError(errno.EPERM, "no links")

    monkeypatch.setattr(os, "link", no_links)
    monkeypatch.setattr(Path, "replace", reluctant)
    assert "Cannot" not in play(["a1", "a2"], *GAME)[1]
    assert saves() == {"tic_tac_toe-save.json": ["mark a1", "mark a2"]}


@posix
def test_two_games_from_one_save_part_ways(start, play):
    play(["a1"], *GAME, "--save", "old.json")
    other = start("play", "--resume", "old.json")
    play(["b1"], "--resume", "old.json")
    other.move("c1")
    assert saves() == {"old.json": ["mark a1", "mark b1"], "tic_tac_toe-save.json": ["mark a1", "mark c1"]}


def test_a_named_save_keeps_its_moment(play):
    play(["a1", "save one.json", "a2", "save two.json", "a3"], *GAME)
    assert {name: len(moves) for name, moves in saves().items()} == {"one.json": 1, "two.json": 3}


def test_changed_rules_are_told_and_the_save_keeps_its_own(play):
    rules = Path("mine.yaml")
    rules.write_text(game_path("tic_tac_toe").read_text())
    play(["a1"], "mine.yaml", "--bots", "human", "--save", "old.json")
    before = Path("old.json").read_bytes()
    assert "have changed" not in play([], "mine.yaml", "--resume", "old.json")[1]
    rules.write_text(rules.read_text().replace(">= 3", ">= 2"))
    for typed in ([], ["b2"]):
        assert "the rules have changed" in play(typed, "mine.yaml", "--resume", "old.json")[1]
        assert Path("old.json").read_bytes() == before
    assert read_record(Path("tic_tac_toe-save.json")).moves == ("mark a1", "mark b2")


@posix
@pytest.mark.parametrize("plays_on", [False, True])
def test_a_game_that_new_rules_cut_short_never_replaces_the_save(start, play, plays_on):
    rules = Path("mine.yaml")
    rules.write_text(game_path("tic_tac_toe").read_text())
    play(["a1", "b2", "c3"], "mine.yaml", "--bots", "human", "--save", "old.json")
    before = Path("old.json").read_bytes()
    game = start("serve", "mine.yaml", "--resume", "old.json", "--save", "old.json")
    rules.write_text(rules.read_text().replace("mark is none", "mark is none and it is not b2"))
    game.served.page(until=lambda page: page["notice"])
    if plays_on:
        game.move("mark a2")
    assert game.stop(signal.SIGINT) == (0, "")
    assert Path("old.json").read_bytes() == before
    assert saves().get("tic_tac_toe-save.json") == (["mark a1", "mark a2"] if plays_on else None)


@pytest.mark.parametrize(
    ("game", "move", "is_told"), [("lesne", "draw", True), ("pig", "roll", True), ("tic_tac_toe", "a1", False)]
)
def test_undo_says_when_it_takes_back_something_seen(play, game, move, is_told):
    _, text = play([move, "undo"], game, "--bots", "human", "--seed", "1")
    assert ("taken back" in text, "will come again" in text) == (True, is_told)


def test_windows_clears_the_screen_with_its_own_command(monkeypatch, capsys):
    from zasady.play.terminal import dialogue

    calls = []
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "system", calls.append)
    dialogue.clear_screen()
    assert (calls, capsys.readouterr().out) == (["cls"], "")


@pytest.mark.parametrize("game_id", game_ids())
def test_the_running_log_is_the_whole_log(game_id):
    game = load(game_id)
    match = Match(game, ["human"] * game.players[0], 1)
    while len(match.moves) < 60 and not match.state.over:
        match.play(match.state.legal()[len(match.moves) % len(match.state.legal())])
        if len(match.moves) == 30 and not match.undos:
            match.undo()
        assert match.log(0, "en") == match.state.log(0, "en")
    moves = [line.moves for line in match.log(0, "en")]
    assert moves == sorted(moves)


def test_a_page_leaves_out_the_log_that_the_browser_has():
    from zasady.play.web.host import Host
    from zasady.play.web.pages import Pages

    match = Match(zasady.load("pig", options={"move_limit": 2000}), HUMANS, 1)
    match.replay(["stop"] * 1000)
    host = Host(match, "en", 0)
    pages = Pages(host)
    before = pages.now("en", None)
    host.move("stop")
    sent = pages.now("en", f"{before['version']}.en")
    assert before["log"][slice(*sent["log_kept"])] + sent["log"] == host.page("en")["log"]
    assert (len(before["log"]), len(sent["log"]) < 20) == (1000, True)


@posix
def test_the_page_says_when_a_resumed_or_opened_game_has_other_rules(start, play):
    play(["a1"], *GAME, "--save", "old.json")
    record = json.dumps(json.loads(Path("old.json").read_text()) | {"rules": "0" * 16})
    Path("old.json").write_text(record)
    game = start("serve", "--resume", "old.json")
    said = ["The rules have changed since this record was made, so the game may differ."]
    assert game.served.page()["notes"] == said
    assert json.loads(game.move("mark b2"))["notes"] == []
    assert json.loads(game.served.request("/api/open", record)[1])["notes"] == said


@posix
def test_a_terminal_that_is_closed_leaves_a_save_and_no_traceback():
    ours, theirs = os.openpty()
    with subprocess.Popen([*COMMAND, "play", *GAME], stdin=theirs, stdout=theirs, stderr=subprocess.PIPE) as process:
        os.close(theirs)
        os.write(ours, b"a1\n")
        text = b""
        while b"Player 2> " not in text:
            text += os.read(ours, 65536)
        os.close(ours)
        assert b"Traceback" not in process.communicate(timeout=PATIENCE)[1]
    assert saves() == {"tic_tac_toe-save.json": ["mark a1"]}
