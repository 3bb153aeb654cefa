import itertools
import json
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

import zasady
from play.scene.scene_helpers import SPIES
from play.web.web_helpers import PATIENCE, Served, edit
from zasady.cli import main
from zasady.files.bundled import game_path
from zasady.play.web import app
from zasady.play.web.sharing import addresses, connections, door
from zasady.play.web.sharing.allowance import Allowance

THREE = ["human"] * 3
PAPERS = ("alpha", "bravo", "charlie", "delta", "foxtrot")
SEED = 987654321
FOR_THE_HOST = ["/download/record", "/download/test", "/api/links", "/api/links/0.svg", "/api/starts"]
HOSTS_ACTIONS = {"new": {"seats": THREE}, "look_back": {}, "step": {"to": 0, "seat": 1}, "close": {}, "open": {}}


def named(page):
    return [name for name in PAPERS if name in json.dumps(page)]


def hands_of(served):
    return [served.host.match.state.view(seat)["players"][seat]["hand"][0]["kind"] for seat in range(3)]


def test_without_a_link_every_address_gives_the_same_refusal(serve):
    served = serve(SPIES, THREE, share=True)
    token = served.by_link(0).prefix
    paths = ["/", "/index.html", "/main.js", "/catalogues.json", "/api/table", "/picture/alpha", *FOR_THE_HOST]
    paths += [f"{near}/api/table" for near in (token[:-1], token + "a", token.upper(), "/%ff%00", "/", "/x" + token)]
    move = json.dumps({"version": served.host.version, "move": "peek"})
    answers = {served.request(path, body) for path in paths for body in (None, move)}
    answers.add(served.request("/api/move", move, {"host": f"localhost:{served.port}", "x-forwarded-for": "127.0.0.1"}))
    ((status, text),) = answers
    assert (status, "private link" in text, served.host.match.moves) == (403, True, [])
    assert served.request(token)[0] == 307


def test_a_link_shows_and_moves_only_its_own_seat(serve):
    served = serve(SPIES, THREE, seed=SEED, share=True)
    seats, hands = [served.by_link(seat) for seat in range(3)], hands_of(served)
    watchers = [served.by_link("onlooker"), served.by_link("host")]
    for turn, act in enumerate(("hide", "bluff", "hide")):
        pages = [it.page() for it in (*seats, *watchers)]
        assert [named(page) for page in pages] == [[hands[0]], [hands[1]], [hands[2]], [], []]
        assert [bool(page["scene"]["question"]) for page in pages] == [seat == turn for seat in range(5)]
        assert str(SEED) not in json.dumps(pages)
        for other in (it for it in (*seats, *watchers) if it is not seats[turn]):
            # A right guess at the hand and a wrong one get the same answer.
            answers = [other.act("move", move=f"hide {card}") for card in hands] + [other.act("hint")]
            assert answers == answers[:1] * 4
            assert answers[0][0] == (409 if other in seats else 403)
        assert seats[turn].act("hint")[0] == 200
        assert seats[turn].act("move", move=f"{act} {hands[turn]}")[0] == 200
    assert served.host.match.deciders == [0, 1, 2]


def test_records_new_games_and_links_are_the_hosts(serve):
    served = serve(SPIES, THREE, seed=SEED, share=True)
    host, hands = served.by_link("host"), hands_of(served)
    for guest in (served.by_link(0), served.by_link("onlooker")):
        assert {guest.request(path)[0] for path in FOR_THE_HOST} == {403}
        assert {guest.act(action, **fields)[0] for action, fields in HOSTS_ACTIONS.items()} == {403}
        assert guest.act("screen")[0] == 403
    links = json.loads(host.request("/api/links")[1])
    assert [it["url"] for it in links] == [served.by_link(who).url for who in (0, 1, 2, "onlooker")]
    assert "<svg" in host.request("/api/links/3.svg")[1]
    record = host.request("/download/record")[1]
    assert json.loads(record)["seed"] == SEED

    # The host looks through another's eyes, and the others play on unaware.
    before = served.by_link(0).page()
    assert host.request("/api/open", record)[0] == 200
    assert named(host.act("step", to=0, seat=1)[1]) == [hands[1]]
    assert served.by_link(0).page() == before
    assert served.by_link(0).act("move", move="peek")[0] == 200


def test_a_link_whose_seat_has_gone_to_a_bot_only_looks_on(serve):
    served = serve(SPIES, THREE, share=True)
    assert served.by_link("host").act("new", seats=["human", "random", "human"])[0] == 200
    assert served.host.match.seed > 10**9
    page = served.by_link(1).page()
    assert (named(page), page["visitor"]["role"]) == ([], "onlooker")


def test_the_log_is_never_sent_as_a_difference_from_another_seats(serve):
    served = serve(SPIES, THREE, share=True)
    theirs = served.by_link(0).act("move", move="peek")[1]["version"]
    page = json.loads(served.by_link(1).request(f"/api/table?log={theirs}.en")[1])
    assert page == served.by_link(1).page()


def test_what_a_rival_chooses_in_secret_changes_nothing_that_is_sent(serve):
    sent = []
    for choice in range(2):
        served = serve(SPIES, THREE, moves=["whisper"], share=True)
        before = served.by_link(2).page()["version"]
        assert served.by_link(0).act("move", move=served.host.match.state.legal()[choice].key)[0] == 200
        sent.append(json.loads(served.by_link(2).request(f"/api/table?log={before}.en")[1]) | {"version": None})
    assert sent[0] == sent[1]


def test_guests_learn_nothing_of_the_hosts_files(serve, tmp_path):
    rules = shutil.copyfile(game_path("tic_tac_toe"), tmp_path / "mine.yaml")
    served = serve(rules, ["human"] * 2, moves=["mark a1"], watch=True, share=True)
    host, guest = served.by_link("host"), served.by_link(1)
    edit(rules, "mark is none", "mrak is none")
    assert "mine.yaml" in json.dumps(host.page(until=lambda page: page["old_rules"]))
    said = [guest.page()]
    edit(rules, "mrak is none", "mark is none")
    edit(rules, ">= 3", ">= 3 / (2 - turn)")
    host.page(until=lambda page: not page["old_rules"] and page["notice"])
    said += [guest.act("hint")[1], guest.act("move", move="mark b1")[1], served.by_link("onlooker").page()]
    assert "Ask the host" in said[-1]["problems"][0]["message"]
    assert "(2 - turn)" in json.dumps(host.page()["problems"])
    assert not re.search(r"mine\.yaml|mrak|2 - turn", json.dumps(said))


def test_undo_needs_every_other_human(serve):
    served = serve(SPIES, THREE, moves=["peek", "peek"], share=True)
    first, second, third = (served.by_link(seat) for seat in range(3))
    moves = served.host.match.moves
    assert [served.by_link(who).act("undo")[0] for who in (2, "host", "onlooker")] == [409, 403, 403]
    assert first.act("undo")[1]["undo_request"] == {"asker": 0, "awaited": [1, 2]}
    assert [first.act("consent", agree=True)[0], second.act("consent", agree=True)[0]] == [409, 200]
    assert second.act("consent", agree=True)[0] == 409
    third.act("consent", agree=False)
    assert (first.page()["undo_request"], len(moves)) == ({"refused_by": 2}, 2)

    first.act("undo")
    both = [json.dumps({"version": it.page()["version"], "agree": True}) for it in (second, third)]
    assert [second.request("/api/consent", both[0])[0], third.request("/api/consent", both[1])[0]] == [200, 200]
    assert moves == []


def test_a_request_to_undo_lapses_with_a_move_and_cannot_be_repeated_for_ever(serve):
    served = serve(SPIES, THREE, moves=["peek"], share=True)
    first, second = served.by_link(0), served.by_link(1)
    for _ in range(3):
        assert [first.act("undo")[0], first.act("consent", agree=False)[0]] == [200, 200]
    assert first.act("undo")[0] == 409
    second.act("move", move="peek")
    first.act("undo")
    assert served.by_link(2).act("move", move="peek")[1]["undo_request"] is None


def test_bad_requests_get_4xx_and_tunnels_get_through(serve):
    seat = serve(SPIES, THREE, share=True).by_link(0)
    bad = [
        ("/api/move", " " * 100_001, 413),
        ("/api/move", "[" * 90_000, 400),
        ("/api/consent", '{"version": "", "agree": 1}', 400),
        ("/api/table?lang=%00", None, 400),
        ("/%00", None, 404),
        ("/../download/record", None, 404),
        ("/download/record/", None, 404),
        ("/" + "x" * 5_000, None, 404),
        ("/picture/..%2F..%2Fspies.yaml", None, 404),
    ]
    assert [seat.request(path, body)[0] for path, body, _ in bad] == [status for *_, status in bad]
    for headers, status in [
        ({"origin": "http://example.test"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"host": "table.example.test", "origin": "https://table.example.test"}, 200),
        ({"origin": "https://table.example.test", "sec-fetch-site": "same-origin"}, 200),
    ]:
        assert seat.request("/api/table", None, headers)[0] == status


def test_a_flood_stops_only_the_link_that_it_comes_by(serve, monkeypatch):
    monkeypatch.setattr(door, "_OF_THE_TABLE", (10, 0))
    monkeypatch.setattr(app, "_REQUESTS_IN_A_SECOND", 0)
    served = serve(SPIES, THREE, share=True)
    assert [served.by_link(1).request("/api/table")[0] for _ in range(12)] == [200] * 10 + [429] * 2
    assert {served.request("/api/table")[0] for _ in range(12)} == {403}
    assert served.by_link(0).act("move", move="peek")[0] == 200


def test_a_slow_answer_counts_as_many_requests(serve, monkeypatch):
    monkeypatch.setattr(door, "_OF_THE_TABLE", (100, 0))
    # Each answer seems to take a second, which is 80 requests more.
    monkeypatch.setattr(app, "time", SimpleNamespace(thread_time=itertools.count().__next__))
    onlooker = serve(SPIES, THREE, share=True).by_link("onlooker")
    assert [onlooker.request("/api/table")[0] for _ in range(3)] == [200, 200, 429]


def test_an_allowance_comes_back_with_time_and_limits_open_requests():
    clock = SimpleNamespace(now=0)
    allowance = Allowance(2, 10, lambda: clock.now)
    assert [allowance.begin() for _ in range(3)] == [True, True, False]
    admitted = 2
    for clock.now in range(1, 100):
        admitted += allowance.begin()
    assert admitted == 32
    allowance.end()
    assert allowance.begin()


def test_silent_connections_give_way_to_players(serve, monkeypatch):
    monkeypatch.setattr(connections, "MOST", 5)
    served = serve(SPIES, THREE, share=True)
    with ExitStack() as stack:
        silent = [stack.enter_context(socket.create_connection(("127.0.0.1", served.port), PATIENCE)) for _ in range(9)]
        assert served.by_link(0).act("move", move="peek")[0] == 200
        assert silent[0].recv(1) == b""


def test_the_address_comes_from_the_interfaces(monkeypatch):
    import ifaddr

    def machine(**interfaces):
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    machine(lo="127.0.0.1", vboxnet0="192.168.56.1", eth0="169.254.3.4", en1=("fe80::1", 0, 1), wlan0="10.0.0.7")
    assert addresses.reachable_at(addresses.EVERYWHERE) == ["10.0.0.7", "192.168.56.1"]
    machine(lo="127.0.0.1")
    with pytest.raises(zasady.UsageError, match="on no network"):
        addresses.reachable_at(addresses.EVERYWHERE)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["--share", "pig"], "Put the game before --share"),
        (["pig", "--share", "127.0.0.1:80"], "a port after --port"),
        (["pig", "--tunnel", "table.example.test"], "beginning with https://"),
    ],
)
def test_mistaken_flags_are_explained(capsys, words, advice):
    assert main(["serve", *words]) == 2
    assert advice in capsys.readouterr().err


@contextmanager
def running(folder, *words):
    """The command itself. Gives its process, and what it printed up to the host's link."""
    with subprocess.Popen(
        [sys.executable, "-c", "import sys, zasady.cli; sys.exit(zasady.cli.main())", "serve", *words],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        cwd=folder,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            said = ""
            while "Ctrl-C" not in said and (line := process.stdout.readline()):
                said += line
            yield process, said
        finally:
            process.kill()


def links_in(said):
    return [Served(None, int(port), path) for port, path in re.findall(r"http://127\.0\.0\.1:(\d+)(/\w{32})/", said)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_links_outlive_a_killed_server_and_stay_out_of_the_record(tmp_path):
    shutil.copyfile(SPIES, tmp_path / "mine.yaml")
    with running(tmp_path, "mine.yaml", "--bots", "human", "--share", "127.0.0.1", "--port", "0") as (_, said):
        links = links_in(said)
        assert (len({it.prefix for it in links}), "█" in said, "seed" in said) == (5, True, False)
        assert links[0].act("move", move="peek")[0] == 200
    record, key = tmp_path / "spies-save.json", tmp_path / "spies-save.json.links"
    assert key.stat().st_mode & 0o077 == 0
    assert not any(it in record.read_text() for it in (json.loads(key.read_text())["key"], links[0].prefix[1:]))

    with running(tmp_path, "mine.yaml", "--resume", record.name, "--share", "127.0.0.1") as (process, again):
        assert again == said
        assert links[1].act("move", move="peek")[0] == 200
        process.send_signal(signal.SIGINT)
        farewell = process.communicate(timeout=PATIENCE)[0].strip()
    assert farewell == "Saved. To go on: zasady serve mine.yaml --share 127.0.0.1 --resume spies-save.json"
    assert json.loads(record.read_text())["moves"] == ["peek", "peek"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_the_printed_command_watches_the_same_files(tmp_path):
    extra, table = tmp_path / "my extra.yaml", tmp_path / "table.yaml"
    extra.write_text("format: 1\nexpansion: extra\nname: First\nextends: tic_tac_toe\n")
    table.write_text("spaces: {a1: p2}\n")
    words = ["tic_tac_toe", "--with", extra.name, "--from", table.name, "--bots", "human", "--share", "127.0.0.1"]
    with running(tmp_path, *words, "--port", "0") as (process, said):
        links_in(said)[0].act("move", move="mark b2")
        process.send_signal(signal.SIGINT)
        command = process.communicate(timeout=PATIENCE)[0].partition("zasady serve")[2]
    with running(tmp_path, *shlex.split(command)) as (_, said):
        second = links_in(said)[1]
        second.page()
        edit(extra, "First", "Second")
        second.page(until=lambda page: page["expansions"] == ["Second"])
        edit(table, "a1", "c3")
        second.page(until=lambda page: "mark a1" in json.dumps(page["scene"]["question"]))


def test_a_stored_key_still_gives_its_links_and_a_bad_one_is_explained(tmp_path):
    from zasady.play.web.sharing.links import Links, stored_beside
    from zasady.play.web.sharing.visitors import HOST, Visitor

    sample = Path(__file__).parents[2] / "compatibility/links_1"
    stored = stored_beside(sample / "save.json", 1)
    links = Links("http://192.168.1.20:8000", stored.port, stored.key)
    urls = [url for _, url in links.invitations([0, 1], "en")] + [links.url(HOST)]
    assert (stored.port, urls) == (8000, (sample / "links.txt").read_text().split())
    assert Links("", 8000).token(Visitor("seat", 0)) not in urls[0]
    assert stored_beside(sample / "save.json", 2) is None
    for text, problem in (
        ('{"links": 2}', "has format 2"),
        ("[]", "is damaged"),
        ('{"links": 1, "key": 5}', "damaged"),
    ):
        (tmp_path / "save.json.links").write_text(text)
        with pytest.raises(zasady.UsageError, match=problem):
            stored_beside(tmp_path / "save.json", 1)
