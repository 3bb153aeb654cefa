"""Bots by name, users' own among them."""

import json
import re
import sys
from pathlib import Path

import pytest

import zasady
from bots.small_games import bundled
from zasady.bots import Decision, decide, make_bots, play_out
from zasady.cli import main

LAST = "class Last:\n    def choose(self, decision):\n        return decision.legal()[-1].key\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])


def first_move(name, seed=0):
    return decide(make_bots([name], seed)[0], bundled("kuhn_poker").new(2, 0))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gredy", "Did you mean 'greedy'"),
        ("", "There is no bot ''"),
        ("bot.py", "path/to/bot.py:MyBot"),
        ("mcts:", "from 1 to 1,000,000"),
        ("mcts:0", "not '0'"),
        ("mcts:-5", "not '-5'"),
        ("mcts:1.5s", "not '1.5s'"),
        ("mcts:" + "9" * 5000, "from 1 to"),
        ("greedy:100", "takes no budget"),
        ("no_such_module:Bot", "There is no module 'no_such_module'"),
        ("missing.py:Bot", "There is no file .*missing.py"),
        ("json:dumps", "json has no class 'dumps' with a method 'choose'"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_name_is_explained(name, message):
    with pytest.raises(zasady.UsageError, match=message):
        make_bots([name], 0)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import no_such_thing", "could not be imported at .*bot.py:1: ModuleNotFoundError"),
        ("class Last(:", r"could not be imported: SyntaxError: .*bot.py, line 1"),
        ("raise SystemExit(3)", "could not be imported"),
        (LAST.replace("Last", "Other"), "no class 'Last' with a method 'choose'. It has: Other"),
        (LAST + "    def __init__(self, depth): pass", "could not be made: TypeError: .*depth"),
        (LAST.replace("[-1]", "[9]"), "bot.py:Last failed at .*bot.py:3: IndexError"),
        (LAST.replace("return decision.legal()[-1].key", "raise ValueError('a\\nb')"), "ValueError: a b"),
        (LAST.replace("decision.legal()[-1].key", "'fold'"), "chose 'fold'. The legal moves are: pass, bet"),
        (LAST.replace("decision.legal()[-1].key", "[0]"), r"chose \[0\]"),
        (LAST.replace("return ", ""), "chose None"),
    ],
)
def test_a_faulty_bot_gets_one_line(source, message):
    Path("bot.py").write_text(source)
    with pytest.raises(zasady.Error, match=message) as caught:
        first_move("bot.py:Last")
    assert "\n" not in str(caught.value)


def test_a_bot_is_found_by_file_or_module_and_may_import_its_neighbours():
    Path("my bots").mkdir()
    Path("my bots/neighbour_of_bot.py").write_text(LAST)
    Path("my bots/random.py").write_text("from neighbour_of_bot import Last")
    Path("bot_in_this_folder.py").write_text(LAST)
    for name in ("my bots/random.py:Last", "bot_in_this_folder:Last"):
        assert first_move(name).key == "bet"


def test_a_bot_works_in_worker_processes(capsys):
    Path("bot.py").write_text(LAST)
    Path("bot_for_workers.py").write_text(LAST)
    bots = "bot.py:Last,bot_for_workers:Last"
    assert main(["simulate", "kuhn_poker", "-n", "8", "--jobs", "2", "--seed", "1", "--bots", bots, "--json"]) == 0
    assert sum(bot["wins"] for bot in json.loads(capsys.readouterr().out)["bots"].values()) == 8


def test_each_seat_and_game_gives_a_bot_another_seed():
    Path("bot.py").write_text(LAST + "    def __init__(self, seed):\n        open('seeds', 'a').write(f'{seed} ')\n")
    for seed in (0, 1, -1, 0):
        make_bots(["bot.py:Last"] * 2, seed)
    seeds = Path("seeds").read_text().split()
    assert len(set(seeds)) == 6 and seeds[:2] == seeds[6:] and not {"0", "1", "-1"} & set(seeds)


def test_a_decision_tells_only_what_its_seat_knows():
    state = bundled("kuhn_poker").new(2, 0)
    state.apply("pass")
    decision = Decision(state)
    assert [name for name in dir(decision) if name[0] != "_"] == ["legal", "log", "players", "sample", "seat", "view"]
    assert decision.seat == 1 and decision.view()["players"][0]["hand"] == [None]
    assert decision.log("pl") == state.log(1, "pl")
    assert len({decision.sample(seed).view(0)["players"][0]["hand"][0]["kind"] for seed in range(20)}) == 2


def test_the_bot_in_the_manual_plays():
    manual = (Path(__file__).parents[2] / "docs/bots.md").read_text(encoding="utf-8")
    Path("bot.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    state = bundled("picnic").new(2, 1)
    play_out(state, make_bots(["bot.py:Hasty", "random"], 1), [])
    assert state.over
