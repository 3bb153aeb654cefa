import itertools
import random
from fractions import Fraction
from pathlib import Path

import pytest

import zasady
from authoring.authoring_support import HARBOUR, ROOT, errors, forest, game, warnings
from zasady import positions
from zasady.errors import Report
from zasady.files import bundled
from zasady.game import loaded_of


def kinds(things):
    return [thing["kind"] for thing in things]


def test_ids_and_printed_names_in_any_spelling():
    spellings = ["great_spotted_woodpecker", "Great Spotted Woodpecker", "DZIĘCIOŁ DUŻY", "dzieciol duzy"]
    for name, (tree, side) in itertools.product(spellings, [("oak", "top"), ("Dab szypulkowy", "Góra")]):
        assert game("lesne").position(forest({"kind": tree, side: name})).scores() == [10, 0]


def test_short_and_long_forms_give_one_table():
    short = {"players": {"p2": {"gold": 2}}, "spaces": {"bank@1": "2 clone of p2"}, "phase": "move", "turn": "p2"}
    pawns = [{"kind": "clone", "owner": 1}] * 2
    long = {"players": [{}, {"store": {"gold": 2}}], "spaces": {"bank@1": {"pawns": pawns}}, "phase": "move", "turn": 1}
    view = game("pingwiny").position(short).view(1)
    assert view == game("pingwiny").position(long).view(1)
    assert (view["players"][1]["store"]["gold"], kinds(view["spaces"]["bank@1"]["pawns"])) == (2, ["clone"] * 2)
    assert kinds(view["players"][1]["pool"]).count("clone") == 20


def test_a_stack_is_listed_from_the_top_and_the_rest_is_shuffled_by_the_seed():
    def fished(seed):
        state = game("harbour").position({"shared": {"sea": ["yacht 3", "raft 1"]}}, seed=seed)
        for move in ("fish", "fish", "sleep", "fish"):
            state.apply(move)
        return [seat["dock"] for seat in state.view(0)["players"]]

    docks = [fished(seed) for seed in range(8)]
    assert {(str(first[0]), str(second)) for first, second in docks} == {
        ("{'kind': 'yacht', 'size': 3}", "[{'kind': 'raft'}]")
    }
    assert len({str(first[1]) for first, _ in docks}) > 1
    assert fished(3) == docks[3]


def test_explicit_chance_decides_only_what_the_position_leaves_open():
    state = game("harbour").position({"shared": {"sea": ["ferry 1"]}}, chance="explicit")
    state.apply("fish")
    assert state.player == 1
    state.apply("fish")
    assert state.player == zasady.CHANCE
    assert dict(state.chances())["deal raft"] == Fraction(4, 8)


def test_dice_come_as_given():
    state = game("harbour").position({"dice": [6, 2]})
    state.apply("gamble")
    state.apply("gamble")
    assert state.scores() == [6, 2]


@pytest.mark.parametrize(
    ("position", "deciders"),
    [
        ({"players": 3}, [0, 1, 2, 0, 0, 1, 2, 0]),
        ({"players": 3, "turn": "p3"}, [2, 0, 0, 1, 2, 0]),
        ({"players": 3, "shared": {"captain": "p2"}, "passes": {"day": 2}}, [1, 2, 0, 1]),
        ({"players": 3, "shared": {"captain": "p2"}, "turn": "p1", "passes": {"day": 2}}, [0, 1]),
        ({"shared": {"captain": "p2"}, "phase": "dusk"}, [1, 1, 0, 1]),
        ({"players": 3, "out": "p2", "passes": {"day": 2}}, [0, 2, 0]),
        ({"extra_turns": "p1", "passes": {"day": 2}}, [0, 0, 1, 0]),
        ({"winners": "p2"}, []),
    ],
)
def test_play_goes_on_from_the_turn_and_phase(position, deciders):
    state, found = game("harbour").position(position), []
    while not state.over:
        found.append(state.player)
        state.apply(state.legal()[-1])
    assert found == deciders


def test_real_copies_are_shared_out_so_that_all_fit():
    # Two cards have a mole, each with a tortoiseshell; the first tortoiseshell must leave both to the moles.
    hand = ["large_tortoiseshell", "large_tortoiseshell", "mole", "mole"]
    assert warnings("lesne", {"players": {"p1": {"hand": hand}}}) == []
    [(code, _)] = warnings("lesne", {"players": {"p1": {"hand": [*hand, "large_tortoiseshell"]}}})
    assert code == "not-in-box"


@pytest.mark.parametrize(
    ("things", "points", "words"),
    [
        (["8 douglas_fir"], 40, "only 7"),
        ([{"kind": "oak", "left": "roe_deer oak"}], 6, "no 'roe_deer oak'"),
        ([{"kind": "oak", "left": "roe_deer birch"}], 3, "for this place"),
    ],
)
def test_what_the_box_lacks_is_a_warning_and_counts(things, points, words):
    [(code, message)] = warnings("lesne", forest(*things))
    assert (code, words in message) == ("not-in-box", True)
    assert game("lesne").position(forest(*things)).scores() == [points, 0]


def test_a_field_left_out_fails_only_the_formula_that_needs_it():
    assert game("lesne").position(forest({"kind": "oak", "left": "lynx", "top": "goshawk"})).scores() == [3, 0]
    state = game("lesne").position(forest({"kind": "oak", "left": "roe_deer linden", "top": "goshawk"}))
    with pytest.raises(zasady.PlayError, match="'symbol' of 'goshawk'"):
        state.scores()


def test_a_field_on_which_all_copies_agree_is_implied():
    # Every woodpecker but one is a linden, and every carpenter bee on the right is a Douglas fir.
    things = [{"kind": "douglas_fir", "left": "roe_deer linden", "right": "violet_carpenter_bee"}, "linden"]
    assert game("lesne").position(forest(*things)).scores() == [5 + 6 + 3, 0]


@pytest.mark.parametrize("order", list(itertools.permutations(["yacht 1", "yacht 2", "yacht 3"])))
def test_accepts_does_not_depend_on_the_order_written(order):
    assert warnings("harbour", {"shared": {"pile": list(order)}}) == []


MISTAKES = {
    "wrong side": ("lesne", forest({"kind": "oak", "left": "goshawk"}), "not-accepted", '"goshawk"', "left slot"),
    "two in a slot": ("lesne", forest({"kind": "oak", "left": ["lynx", "wolf"]}), "not-accepted", '"wolf"', "lynx"),
    "no tree": ("lesne", forest("wolf"), "not-accepted", '"wolf"', "forest of p1"),
    "a gap": ("harbour", {"shared": {"pile": ["yacht 1", "yacht 3"]}}, "not-accepted", '"yacht 3"', "yacht 1"),
    "held nowhere": ("lesne", {"players": {"p1": {"hand": "winter"}}}, "wrong-place", '"winter"', "never holds"),
    "carried in a hand": (
        "lesne",
        {"players": {"p1": {"hand": {"kind": "oak", "top": 1}}}},
        "wrong-place",
        '"top"',
        "forest",
    ),
    "a slip": ("lesne", forest("lindne"), "unknown-name", "lindne", "'linden'"),
    "half a name": ("lesne", forest("dąb"), "unknown-name", "dąb", "'Dąb szypułkowy'"),
    "a slip in a field": ("lesne", forest("oak oka"), "unknown-name", "oka", "'oak'"),
    "a missing comma": ("harbour", {"shared": {"bag": "pearl pearl"}}, "wrong-value", "pearl", "several things"),
    "a slip in a zone": ("lesne", {"players": {"p1": {"forrest": []}}}, "unknown-key", '"forrest"', "'forest'"),
    "a shared zone": ("lesne", {"players": {"p1": {"deck": 1}}}, "unknown-key", '"deck"', "under 'shared'"),
    "a bare zone": ("lesne", {"forest": []}, "unknown-key", '"forest"', "'players'"),
    "player for turn": ("lesne", {"player": 1}, "unknown-key", '"player"', "'turn'"),
    "twice": ("lesne", {"players": {"p1": {"cave": 1, "jaskinia": 2}}}, "duplicate-key", '"jaskinia"', "'cave'"),
    "one player": ("lesne", {"players": [{}]}, "wrong-value", '"players"', "2 to 5"),
    "no such seat": ("lesne", {"players": {"p6": {}}}, "wrong-value", '"p6"', "p1 to p2"),
    "a huge number": ("lesne", {"players": {"p1": {"cave": 10**9}}}, "too-many-things", "1000000000", "more things"),
    "a negative number": ("lesne", {"players": {"p1": {"cave": -1}}}, "wrong-value", "-1", "0 or more"),
    "a fraction": ("harbour", {"players": {"p1": {"gold": 1.5}}}, "wrong-value", "1.5", "whole number"),
    "past a bound": ("pingwiny", {"players": {"p1": {"gold": 7}}}, "wrong-value", "7", "at most 6"),
    "no owner": ("pingwiny", {"spaces": {"bank@1": "clone"}}, "missing-key", '"clone"', "clone of p1"),
    "no region": ("pingwiny", {"spaces": {"bank": []}}, "wrong-value", '"bank"', "base@1"),
    "no such face": ("pingwiny", {"dice": ["jocker"]}, "unknown-name", '"jocker"', "'joker'"),
    "a number for a face": ("pingwiny", {"dice": [3]}, "wrong-value", "3", "names"),
    "a phase that is off": ("harbour", {"phase": "storm"}, "wrong-value", '"storm"', "never played"),
    "the turn of one who is out": ("harbour", {"turn": 1, "out": 1}, "wrong-value", "1", "is out"),
    "nobody is ever out": ("lesne", {"out": "p2"}, "wrong-value", '"p2"', "No rule"),
    "a fault in accepts": ("harbour", {"shared": {"pile": "2 pearl"}}, "missing-field", '"pile"', "'pearl' has no"),
    "too many riders": (
        "lesne",
        forest({"kind": "oak", "top": 1, "copies": 100}),
        "too-many-things",
        "{",
        "more things",
    ),
    "another game": ("lesne", {"game": "pingwiny"}, "wrong-game", '"pingwiny"', "'lesne'"),
    "an expansion missing": ("lesne", {"with": ["alpine"]}, "missing-expansion", '"alpine"', "--with alpine"),
    "a later format": ("lesne", {"format": 2}, "unknown-format", "2", "format 1"),
    "things without brackets": (
        "lesne",
        {"players": {"p1": {"forest": "oak, birch"}}},
        "wrong-value",
        '"oak, birch"',
        "[oak, birch]",
    ),
    "a semicolon": ("lesne", forest("oak; birch"), "wrong-value", '"oak; birch"', "[oak, birch]"),
    "a plus": ("lesne", forest({"kind": "oak", "left": "lynx + oak"}), "wrong-value", '"lynx + oak"', "lynx (oak)"),
    "a comma for a space": ("lesne", forest("silver, fir"), "wrong-value", '"silver, fir"', "[silver, fir]"),
    "players without brackets": ("harbour", {"winners": "p1, p2"}, "wrong-value", '"p1, p2"', "[p1, p2]"),
    "dice without brackets": ("harbour", {"dice": "1, 2"}, "wrong-value", '"1, 2"', "[1, 2]"),
    "expansions without brackets": ("lesne", {"with": "a, b"}, "wrong-value", '"a, b"', "[a, b]"),
    "its right side": ("lesne", forest({"kind": "oak", "left": "goshawk"}), "not-accepted", '"goshawk"', "under 'top'"),
    "its two sides": ("lesne", forest({"kind": "oak", "top": "lynx"}), "not-accepted", '"lynx"', "'left' or 'right'"),
    "winter in a slot": ("lesne", forest({"kind": "oak", "top": "winter"}), "wrong-place", '"winter"', "never holds"),
    "cards of an expansion": (
        "lesne",
        forest({"kind": "oak", "top": "golden eagle", "left": "alpine marmot"}),
        "missing-expansion",
        "golden eagle",
        "--with alpine",
    ),
    "a list": ("lesne", [], "wrong-value", "[]", "players"),
}


@pytest.mark.parametrize(("name", "data", "code", "spot", "words"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_gives_one_error_at_its_place(name, data, code, spot, words):
    [found] = errors(name, data)
    assert (found.code, found.span.text.partition("\n")[0]) == (code, spot)
    assert words in found.message


def test_a_comma_in_a_printed_name_or_between_printed_fields_makes_no_list(save):
    text = Path(HARBOUR).read_text(encoding="utf-8").replace("en: Raft", 'en: "Raft, Old & Slow"')
    harbour = zasady.load(save("harbour.yaml", text))
    assert harbour.position({"players": {"p1": {"dock": "raft, old & slow 2"}}}).scores() == [2, 0]
    assert game("lesne").position(forest({"kind": "oak", "left": "roe_deer (linden, left)"})).scores() == [3, 0]


def test_a_list_without_any_commas_is_suggested_in_the_warning():
    [(code, message)] = warnings("lesne", forest("oak birch"))
    assert (code, "[oak, birch]" in message) == ("not-in-box", True)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lesne", "players:\n  p1:\n    cave:"),
        ("lesne", "players:\n  p1:\n    forest:\n      - kind: oak\n        top:"),
        ("lesne", "players:\n  p1:\n    forest:\n      - oak\n      -"),
        ("harbour", "players:\n  p1:\n    gold:"),
        ("harbour", "players:\n  p1:\n    flagship:"),
        ("harbour", "winners:"),
        ("harbour", "dice:"),
        ("pingwiny", "links:"),
        ("tic_tac_toe", "spaces:\n  a1:"),
    ],
)
def test_a_value_left_blank_is_an_error(name, text, save):
    [found] = errors(name, save("table.yaml", text))
    assert (found.code, found.line) == ("missing-value", text.count("\n") + 1)


def test_a_heading_left_blank_is_an_empty_group(save):
    assert game("lesne").position(save("table.yaml", "shared:\nplayers:\n  p3:\n")).scores() == [0, 0, 0]


@pytest.mark.parametrize("seed", range(4))
def test_an_unspecified_thing_in_a_slot_is_one_that_fits(seed):
    seen = game("lesne").position(forest({"kind": "oak", "top": 1}), seed=seed).view(0)
    assert "'side': 'top'" in str(seen["players"][0]["forest"])


@pytest.mark.parametrize(
    ("position", "codes"),
    [
        (forest({"kind": "oak", "left": "goshawk"}, "lindne"), ["not-accepted", "unknown-name"]),
        (
            forest({"kind": "lindne", "left": "goshawk", "top": "gosawk"}),
            ["unknown-name", "not-accepted", "unknown-name"],
        ),
        ({"players": [{"forest": "wolf"}, {"forest": "lindne"}]}, ["not-accepted", "unknown-name"]),
    ],
)
def test_an_unknown_name_hides_no_other_mistake(position, codes):
    assert [found.code for found in errors("lesne", position)] == codes


def test_the_gap_that_an_unknown_name_leaves_is_no_further_mistake():
    [found] = errors("harbour", {"shared": {"pile": ["yacht 1", "yahct 2", "yacht 3"]}})
    assert found.code == "unknown-name"


def test_a_counter_can_name_a_thing():
    position = {"players": {"p2": {"dock": ["raft", "yacht 2"], "flagship": "yacht"}}}
    assert game("harbour").position(position).view(0)["players"][1]["flagship"] == {"kind": "yacht", "size": 2}


def test_rest_empties_the_home():
    assert [code for code, _ in warnings("lesne", {"shared": {"deck": 2}})] == ["stays-at-home"]
    assert len(game("lesne").position({"shared": {"deck": 2}, "rest": "box"}).view(0)["shared"]["deck"]) == 2


def test_a_position_hides_what_a_seat_cannot_see():
    state = game("lesne").position({"players": [{"hand": ["oak"]}, {"hand": ["beech"], "forest": ["sapling"]}]})
    seen = state.view(0)["players"]
    assert (kinds(seen[0]["hand"]), seen[1]["hand"]) == (["oak"], [None])
    assert seen[1]["forest"] == [{"kind": "sapling", "face_down": True}]
    assert state.sample(0, 1).view(0) == state.view(0) == game("lesne").restore(state.save()).view(0)


def states(name, most):
    luck, state = random.Random(5), game(name).new(game(name).players[-1], seed=5)
    for number in range(most):
        if number % (most // 8 + 1) == 0 or state.over:
            yield state
        if state.over:
            return
        state.apply(luck.choice(state.legal()))


def table_of(game, data):
    report = Report()
    opening = positions.load(loaded_of(game), data, report)
    assert report.findings == []
    return zasady.State(opening.game, opening.setup.table.machine())


@pytest.mark.parametrize("name", [*bundled.game_ids(), str(ROOT / "tests/fuzz/town.yaml")], ids=lambda it: it[-9:])
def test_a_described_state_and_a_view_give_the_same_table_again(name):
    for state in states(name, 160 if name in ("lesne", "pingwiny") else 24):
        described, view = positions.describe(state), state.view(0)
        again = table_of(game(name), described)
        tables = ("players", "shared", "spaces", "regions", "links", "out")
        assert [positions.describe(again).get(key) for key in tables] == [described.get(key) for key in tables]
        assert again.scores() == state.scores()
        seen = table_of(game(name), view)
        known = 1 if name == "ferries" else None  # The others' charters are secret.
        assert seen.scores()[:known] == state.scores()[:known]
        assert positions.describe(seen).get("spaces") == described.get("spaces")


def test_a_described_turn_has_the_same_moves():
    turns = [it.clone() for it in states("lesne", 80) if any(move.startswith("sapling") for move in it.legal())]
    assert len(turns) > 1
    for state in turns:
        assert game("lesne").position(positions.describe(state)).legal() == state.legal()
