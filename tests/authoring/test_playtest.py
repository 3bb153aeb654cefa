import json
from pathlib import Path

import pytest

from zasady.model import limits


@pytest.fixture
def play(save, command):
    def play(old, new, games=6):
        text = Path("harbour.yaml").read_text(encoding="utf-8")
        assert old in text
        path = save("harbour.yaml", text.replace(old, new).replace("  pearl: {copies: 3}", "  pearl: {copies: 0}"))
        status, out, _ = command("validate", path, "--play", games, "--records", ".", "--json")
        return status, json.loads(out)

    return play


def test_a_sound_game_gives_nothing_and_writes_nothing(play):
    assert play("", "", 20) == (0, [])
    assert list(Path().glob("*.json")) == []


def test_a_fault_comes_once_with_its_chain_and_a_record_that_replays_it(play, command):
    status, [found] = play("effect: gold += 1", "effect: gold += 1 / (gold - gold)")
    assert (status, found["code"]) == (1, "division-by-zero")
    assert "yacht:" in Path("harbour.yaml").read_text(encoding="utf-8").splitlines()[found["line"] - 1]
    assert [step.partition(" (")[0] for step in found["chain"]] == ["effect of yacht", "phase 'turn'", "phase 'day'"]
    status, _, err = command("replay", found["record"])
    assert (status, f":{found['line']}:{found['column']}: error[division-by-zero]" in err) == (1, True)
    before = Path(found["record"]).read_bytes()
    _, [again] = play("", "")
    assert (again["record"] != found["record"], Path(found["record"]).read_bytes()) == (True, before)


def test_every_player_count_is_played(play):
    _, [found] = play("sleep: {}", "sleep: {if: count(players) < 3}")
    assert (found["code"], json.loads(Path(found["record"]).read_text(encoding="utf-8"))["players"]) == ("no-move", 3)


def test_an_endless_game_is_played_once_and_blamed_on_its_phase(play, monkeypatch):
    monkeypatch.setattr(limits, "DECISIONS", 300)
    _, [found] = play("  dusk:\n", "  dusk:\n    repeat: forever\n", 10**9)
    assert found["code"] == "never-ends"
    assert Path("harbour.yaml").read_text(encoding="utf-8").splitlines()[found["line"] - 1] == "  dusk:"


def test_a_kind_that_never_comes_into_play_is_a_warning(play):
    status, [found] = play("tokens:\n", "tokens:\n  shell: {copies: 1}\n", 20)
    assert (status, found["code"], found["severity"], "'shell'" in found["message"]) == (
        0,
        "never-played",
        "warning",
        True,
    )


def test_what_the_compiler_refuses_at_one_player_count_is_a_finding(save, command):
    board = "board:\n  regions: {count: 3 - count(seats)}\n  spaces: [reef]\n"
    path = save("harbour.yaml", Path("harbour.yaml").read_text(encoding="utf-8") + board)
    status, out, _ = command("validate", path)
    assert (status, "With 3 players this gives 0 regions" in out) == (1, True)


@pytest.mark.parametrize(("key", "warned"), [("wage while in hand", []), ("wage", ["charm"])])
def test_a_card_that_acts_from_the_hand_need_not_be_played(save, command, key, warned):
    text = f"""\
format: 1
game: charms
players: 2
catalogues:
  items: {{one: item, home: hand, abilities: {{live: table}}}}
items:
  coin: {{copies: 2}}
  charm: {{copies: 1, when: {{{key}: gold += 1}}}}
zones: {{hand: {{per: player, seen_by: owner}}, table: {{per: player}}, deck: {{seen_by: nobody}}}}
counters: {{gold: {{per: player}}}}
events: {{wage: {{}}}}
phases:
  turn:
    each: player
    actions:
      play: {{for: card from coin in hand, do: move card to table; announce wage}}
    then: move hand to deck
"""
    _, out, _ = command("validate", save("charms.yaml", text), "--play", 20, "--json")
    assert [it["message"].split("'")[1] for it in json.loads(out) if it["code"] == "never-played"] == warned
