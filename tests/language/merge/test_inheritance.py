"""Changes that meet `like`, or that show their harm in another file."""

import json

import pytest

import zasady
from zasady.cli import main
from zasady.game import loaded_of

BASE = """\
format: 1
game: town
players: 2
zones: {deck: {}, table: {per: player}}
tags: [small, aged]
events: {rang: }
catalogues:
  cards: {one: plan, home: deck, fields: {cost: {type: number, default: 0}}, abilities: table}
counters: {gold: {per: player}}
values: {wealth: gold, worth: wealth + 1}
cards:
  hut: {cost: 2, tags: [small, aged], when: {rang: gold += 1}, copies: 1}
  shed: {like: hut, copies: 1}
  barn: {like: shed, copies: 1}
  mill: {like: hut, cost: 5, copies: 1}
phases:
  turn: {each: player, actions: {work: gold += worth}}
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "town.yaml").write_text(BASE)

    def run(name, body, game="town"):
        (tmp_path / f"{name}.yaml").write_text(f"format: 1\nexpansion: {name}\nextends: {game}\n{body}\n")
        return f"{name}.yaml"

    return run


def kinds(game):
    return {
        it.id: (it.values["cost"], it.tags, list(it.code))
        for it in loaded_of(game).rules.kinds
        if it.catalogue == "cards"
    }


def findings(capsys, *words):
    main(["validate", *words, "--json"])
    return json.loads(capsys.readouterr().out)


WHOLE = (2, ("small", "aged"), ["when rang"])


@pytest.mark.parametrize(
    ("removed", "left"),
    [
        ("[cost]", (0, ("small", "aged"), ["when rang"])),
        ("{tags: [aged]}", (2, ("small",), ["when rang"])),
        ("[tags]", (2, (), ["when rang"])),
        ("{when: [rang]}", (2, ("small", "aged"), [])),
    ],
)
def test_remove_drops_what_is_inherited_for_the_kind_and_its_heirs(write, removed, left, capsys):
    mod = write("mod", f"remove: {{cards: {{shed: {removed}}}}}")
    found = kinds(zasady.load(mod))
    assert (found["hut"], found["shed"], found["barn"]) == (WHOLE, left, left)
    main(["show", mod, "--yaml", "-o", "whole.yaml"])
    assert kinds(zasady.load("whole.yaml")) == found
    main(["show", mod, "barn"])
    out = capsys.readouterr().out
    assert ("cost: 2" in out, "aged" in out, "rang" in out) == (left[0] == 2, "aged" in left[1], bool(left[2]))


def test_removing_what_another_patches_is_a_conflict(write, capsys):
    one, other = write("one", "remove: {cards: {shed: [cost]}}"), write("two", "patch: {cards: {shed: {cost: 3}}}")
    assert [it["code"] for it in findings(capsys, one, "--with", other)] == ["conflict"]


def test_removing_an_own_value_uncovers_the_inherited_one_and_says_so(write, capsys):
    mod = write("mod", "remove: {cards: {mill: [cost]}}")
    (found,) = findings(capsys, mod)
    assert (found["code"], "town.yaml:12" in found["message"]) == ("still-inherited", True)
    assert kinds(zasady.load(mod))["mill"] == WHOLE
    mod = write("mod", "remove: {cards: {mill: [cost]}}\npatch: {cards: {mill: {not: [cost]}}}")
    assert (findings(capsys, mod), kinds(zasady.load(mod))["mill"][0]) == ([], 0)


def test_a_circle_is_shown_whole_at_the_patch_that_closed_it(write, capsys):
    (found,) = findings(capsys, write("mod", "patch: {cards: {hut: {like: barn}}}"))
    assert (found["code"], found["path"]) == ("cycle", "mod.yaml")
    assert all(part in found["message"] for part in ("'hut' like 'barn'", "town.yaml:14", "town.yaml:13"))


def test_an_error_in_a_sound_file_names_the_expansion(write, capsys):
    (found,) = findings(capsys, write("mod", "patch: {values: {wealth: worth}}"))
    assert found["code"] == "cycle"
    assert "mod.yaml" in found["path"] + found["message"]


def test_a_phase_before_the_first_turn_leaves_the_games_tests_alone(write, tmp_path):
    mod = write("mod", "add: {phases: {mulligan: {before: turn, each: player, actions: {keep: {}}}}}")
    test = "format: 1\ngame: town.yaml\n{}tests:\n  first: {{given: {{turn: p1}}, then: {{legal: {}}}}}\n"
    (tmp_path / "base.tests.yaml").write_text(test.format("", "work"))
    (tmp_path / "own.tests.yaml").write_text(test.format("with: mod.yaml\n", "keep"))
    assert [main(["test", name, "--with", mod]) for name in ("base.tests.yaml", "own.tests.yaml")] == [0, 0]


@pytest.mark.parametrize("sweep", ["wolf.copies=0,2", "wolf.side=top,bottom"])
def test_a_sweep_that_cannot_change_the_cards_is_refused(sweep, capsys):
    assert main(["compare", "lesne", "--sweep", sweep]) == 2
    assert "under 'things' (see lesne.yaml:" in capsys.readouterr().err
