import json
import shutil
import signal
import socket
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

import zasady
from play.scene.scene_helpers import SPIES
from play.web.web_helpers import PATIENCE, Served, edit
from zasady.authoring.ruletests import starter_name
from zasady.cli import main
from zasady.files.bundled import game_path
from zasady.game import loaded_of
from zasady.loading.records import Record, parse_record
from zasady.play.scene.match import Match

HUMANS = ("human", "human")
PAPERS = ("alpha", "bravo", "charlie", "delta", "foxtrot")


@pytest.fixture
def rules(tmp_path):
    return shutil.copyfile(game_path("tic_tac_toe"), tmp_path / "mine.yaml")


def test_only_the_pictures_that_kinds_name_are_served(serve, tmp_path):
    for name in ("own.png", "other.png"):
        (tmp_path / name).write_text(f"bytes of {name}")
    gems = "catalogues: {gems: gem}\ngems: {ruby: {display: {picture: own.png}}, jet: {}}\n"
    (tmp_path / "mine.yaml").write_text(game_path("tic_tac_toe").read_text(encoding="utf-8") + gems, encoding="utf-8")
    served = serve(tmp_path / "mine.yaml", HUMANS, watch=True)
    assert served.request("/picture/ruby") == (200, "bytes of own.png")
    assert {served.request(f"/picture/{name}")[0] for name in ("jet", "other.png", "..%2Fother.png")} == {404}


def test_other_hosts_and_origins_are_refused(serve):
    served = serve("tic_tac_toe", HUMANS)
    move = json.dumps({"version": served.host.version, "move": "mark a1"})
    strangers = [
        {"host": "example.test"},
        {"host": f"example.test:{served.port}"},
        {"host": "127.0.0.1"},
        {"origin": "http://example.test"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1"},
        {"sec-fetch-site": "cross-site"},
    ]
    for headers in strangers:
        for path, body in (("/api/table", None), ("/download/record", None), ("/api/move", move)):
            assert served.request(path, body, headers)[0] == 403
    assert served.host.match.moves == []
    own = {"host": f"localhost:{served.port}", "origin": f"http://localhost:{served.port}"}
    assert served.request("/api/move", move, own)[0] == 200


def test_a_stale_doubled_or_malformed_request_changes_nothing(serve):
    served = serve("tic_tac_toe", HUMANS)
    first = json.dumps({"version": served.host.version, "move": "mark a1"})
    assert served.request("/api/move", first)[0] == 200
    before = served.page()

    def body(**fields):
        return json.dumps({"version": before["version"], **fields})

    refusals = [
        ("/api/move", first, 409),
        ("/api/move", body(move="mark a1"), 422),
        ("/api/move", body(move="\ud800"), 422),
        ("/api/move", body(move=3), 400),
        ("/api/move", body(), 400),
        ("/api/move", body(move="mark b1", more=1), 400),
        ("/api/move", "[]", 400),
        ("/api/move", b"\xff{", 400),
        ("/api/move", "[" * 90_000, 400),
        ("/api/move", " " * 100_001, 413),
        ("/api/move?lang=xx", body(move="mark b1"), 400),
        ("/api/resign", body(), 404),
        ("/api/new", body(seats=["human"]), 422),
        ("/api/new", body(seats=["human", "os:getcwd"]), 422),
        ("/api/new", body(seats=[[], {}]), 422),
        ("/api/step", body(to=1, seat=None), 409),
        ("/api/step", body(to=True, seat=None), 400),
        ("/api/screen", body(), 409),
        ("/api/look_back", body(), 409),
        ("/api/close", body(), 409),
        ("/api/open", "{}", 422),
    ]
    for path, content, wanted in refusals:
        status, text = served.request(path, content)
        assert (status, len(json.loads(text)["error"]) > 10) == (wanted, True), (path, content[:80])
    assert served.request("/api/move", body(move="mark b1"), {"content-type": "text/plain"})[0] == 415
    assert served.page() == before


def test_hidden_things_never_reach_the_page(serve):
    served = serve(SPIES, ["human"] * 3, seed=987654321)
    state = served.host.match.state
    hands = [state.view(seat)["players"][seat]["hand"][0]["kind"] for seat in range(3)]

    def named(page):
        assert "987654321" not in json.dumps(page)
        return [name for name in PAPERS if name in json.dumps(page)]

    for seat, act in enumerate(("hide", "bluff", "hide")):
        page = served.page()
        assert (page["curtain"], page["scene"]["question"], named(page)) == (seat, None, [])
        assert [served.act("hint")[0], served.act("move", move="peek")[0]] == [409, 409]
        assert named(served.act("screen")[1]) == [hands[seat]]
        assert named(served.act("move", move=f"{act} {hands[seat]}")[1]) == []
    assert named(served.act("undo")[1]) == []


def test_a_hand_that_was_put_away_comes_back_only_through_the_hand_over(serve, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(Match, "bot", SimpleNamespace(choose=lambda decision: go_on.wait(PATIENCE) and "peek"))
    served = serve(SPIES, ["human", "random", "human"])
    served.act("screen")
    assert served.act("move", move="peek")[1]["thinking"]
    page = served.act("undo")[1]
    go_on.set()
    assert (page["curtain"], [name for name in PAPERS if name in json.dumps(page)]) == (0, [])


def test_the_page_answers_while_a_bot_thinks_and_a_late_move_is_dropped(serve, monkeypatch):
    served, began, go_on = serve("tic_tac_toe"), threading.Event(), threading.Event()
    answers = iter(["mark c3", "mark b3"])

    class Slow:
        def choose(self, decision):
            began.set()
            go_on.wait(PATIENCE)
            return next(answers)

    monkeypatch.setattr(Match, "bot", Slow())
    served.act("move", move="mark a1")
    assert began.wait(PATIENCE)
    assert served.page(until=bool)["thinking"]
    assert [served.act("move", move="mark b1")[0], served.act("undo")[0]] == [409, 200]
    served.act("move", move="mark b2")
    go_on.set()
    served.page()
    assert served.host.match.moves == ["mark b2", "mark b3"]


def test_moves_that_new_rules_cut_off_come_back_with_the_old_rules(serve, rules):
    moves = ["mark a1", "mark b2", "mark c3"]
    served = serve(rules, HUMANS, moves=moves, watch=True)
    edit(rules, "mark is none", "mark is none and it is not b2")
    page = served.page(until=lambda page: page["notice"])
    assert "Move 2 of 3 (Player 2: mark b2) is no longer legal" in page["notice"]["text"]
    assert served.host.match.moves == moves[:1]
    edit(rules, " and it is not b2", "")
    served.page(until=lambda page: not page["notice"]["is_cut"])
    assert served.host.match.moves == moves


def test_a_cut_does_not_name_a_rivals_hidden_card(serve, tmp_path):
    rules = shutil.copyfile(SPIES, tmp_path / "mine.yaml")
    served = serve(rules, ["human"] * 3, watch=True)
    card = served.host.match.state.view(0)["players"][0]["hand"][0]["kind"]
    served.act("screen")
    served.act("move", move=f"hide {card}")
    edit(rules, "      hide:", "      stow:")
    assert (
        "Move 1 of 1 (Player 1) is no longer legal" in served.page(until=lambda page: page["notice"])["notice"]["text"]
    )


def test_a_rivals_move_that_slips_into_the_humans_turn_stays_the_rivals(serve, tmp_path):
    rules = shutil.copyfile(SPIES, tmp_path / "mine.yaml")
    card = zasady.load(SPIES).new(3, 1).view(1)["players"][1]["hand"][0]["kind"]
    served = serve(rules, ["human", "random", "random"], moves=["peek", f"hide {card}", "peek"], watch=True)
    edit(rules, "do: show top of deck to you", "do: extra turn")
    page = served.page(until=lambda page: page["notice"])
    assert "Move 2 of 3 (Player 2) is no longer legal" in page["notice"]["text"]
    assert card not in json.dumps(page)


def test_an_expansion_is_watched_and_a_lost_file_or_seat_keeps_the_game(serve, tmp_path):
    extra = tmp_path / "extra.yaml"
    extra.write_text("format: 1\nexpansion: extra\nname: First\nextends: tic_tac_toe\n")
    served = serve("tic_tac_toe", HUMANS, moves=["mark a1"], expansions=[extra], watch=True)
    edit(extra, "First", "Second")
    served.page(until=lambda page: page["expansions"] == ["Second"])
    text = extra.read_text()
    extra.unlink()
    assert "extra.yaml" in json.dumps(served.page(until=lambda page: page["old_rules"])["problems"])
    extra.write_text(text + "patch: {players: 3}\n")
    served.page(until=lambda page: "3 players" in json.dumps(page["problems"]))
    assert served.act("move", move="mark b1")[0] == 200
    assert served.host.match.moves == ["mark a1", "mark b1"]


@pytest.mark.parametrize("is_table", [False, True])
def test_a_sheet_is_watched(is_table, serve, tmp_path):
    sheet, rules = tmp_path / "gems.csv", tmp_path / "mine.yaml"
    sheet.write_text("id,size\nruby,1\n", encoding="utf-8")
    gems = "catalogues: {gems: {one: gem, fields: {size: number}}}\n" + "gems: gems.csv\n" * is_table
    rules.write_text(game_path("tic_tac_toe").read_text(encoding="utf-8") + gems, encoding="utf-8")
    served = serve(rules, HUMANS, expansions=[sheet] * (not is_table), watch=True)
    edit(sheet, "ruby,1", "ruby,big")
    assert [it["cell"] for it in served.page(until=lambda page: page["old_rules"])["problems"]] == ["B2"]
    edit(sheet, "big", "77")
    served.page(until=lambda page: not page["old_rules"])
    assert "77" in served.request("/download/record")[1].partition('"files"')[2]


def test_rules_that_fail_on_a_bots_move_wait_to_be_put_right(serve, rules):
    edit(rules, ">= 3", ">= 3 / (2 - turn)")
    served = serve(rules, moves=["mark a1"], watch=True)
    (problem,) = served.page()["problems"]
    assert "(2 - turn)" in rules.read_text().splitlines()[problem["line"] - 1]
    edit(rules, " / (2 - turn)", "")
    assert served.page(until=lambda page: page["scene"]["question"])["problems"] == []


def test_the_downloads_are_a_record_and_a_test_that_passes(serve, tmp_path, capsys):
    served = serve("lesne", HUMANS, moves=["draw", "draw"])
    record = parse_record(served.request("/download/record")[1], "record")
    assert (record.seed, record.moves) == (1, ("draw", "draw"))
    (tmp_path / "test.yaml").write_text(served.request("/download/test")[1])
    assert main(["test", str(tmp_path / "test.yaml"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["passed"] == 1


def test_a_downloaded_test_says_where_it_runs(serve, rules, capsys):
    served = serve(rules, HUMANS, watch=True)
    text = served.request("/download/test")[1]
    assert str(rules.parent) in text.splitlines()[0]
    assert str(rules.parent) in served.page()["test_advice"]
    rules.with_name(starter_name(served.host.shown)).write_text(text)
    assert main(["test", str(rules), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["passed"] == 1


def test_a_chosen_card_stays_in_hand_through_new_rules_and_new_games(serve, tmp_path):
    rules = shutil.copyfile(SPIES, tmp_path / "mine.yaml")
    seats = ["human", "random", "random"]
    served = serve(rules, seats, watch=True)

    def hand(page):
        return [name for name in PAPERS if name in json.dumps(page["scene"])]

    assert [card for card, _ in json.loads(served.request("/api/starts")[1])["cards"]] == list(PAPERS)
    for card in PAPERS:
        assert hand(served.act("new", seats=seats, hand=[card])[1]) == [card]
    assert [served.act("new", seats=seats, hand=wrong)[0] for wrong in ([1], ["golf"], "alpha")] == [400, 422, 400]
    edit(rules, "copies: 1", "copies: 9")
    assert hand(served.page(until=lambda page: page["notice"])) == ["foxtrot"]
    assert hand(served.act("new", seats=seats, same_start=True)[1]) == ["foxtrot"]


def test_a_busy_port_is_explained(capsys):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        assert main(["serve", "pig", "--port", str(ours.getsockname()[1])]) == 2
    assert "Give another --port" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_the_command_serves_on_this_machine_and_ctrl_c_saves_a_new_game_beside_the_resumed_one(tmp_path):
    old = Record.of(loaded_of(zasady.load("tic_tac_toe")), 2, -1, ["mark a1"], HUMANS).text()
    (tmp_path / "old.json").write_text(old)
    command = [sys.executable, "-c", "import sys, zasady.cli; sys.exit(zasady.cli.main())"]
    with subprocess.Popen(
        [*command, "serve", "--resume", "old.json", "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            address, _, port = process.stdout.readline().split()[0].rstrip("/").rpartition(":")
            assert address == "http://127.0.0.1"
            served = Served(None, int(port))
            served.request("/api/new", json.dumps({"version": served.page()["version"], "seats": HUMANS}))
            served.request("/api/move", json.dumps({"version": served.page()["version"], "move": "mark b2"}))
            process.send_signal(signal.SIGINT)
            said = process.communicate(timeout=PATIENCE)[0]
        finally:
            process.kill()
    assert (process.returncode, said.strip()) == (0, "Saved. To go on: zasady serve --resume tic_tac_toe-save.json")
    assert json.loads((tmp_path / "tic_tac_toe-save.json").read_text())["moves"] == ["mark b2"]
    assert (tmp_path / "old.json").read_text() == old
