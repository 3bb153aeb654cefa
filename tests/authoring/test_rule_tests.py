import json
import random
import re
from pathlib import Path

import pytest

import zasady
from authoring.authoring_support import ROOT, game
from zasady.authoring import ruletests
from zasady.errors import Report
from zasady.language.read import read_text

GAMES = ruletests.Games()
GIVENS = {
    "lesne": """{shared: {deck: [birch, oak]}, players: {p1: {
        hand: [red_fox oak right, european_hare beech, beech, 2], cave: 1,
        forest: [linden, {kind: linden, top: goshawk silver_fir}]}}}""",
    "pingwiny": """{phase: build, players: [{gold: 2}, {}], spaces: {bank@1: [agent of p1, clone of p1]},
        links: [{from: trench_left_outer@1, to: trench_right_outer@2, owner: p1}]}""",
}


def run(name, then, when="[]"):
    text = f"format: 1\ngame: {name}\ntests:\n  one:\n    given: {GIVENS[name]}\n    when: {when}\n    then: {then}\n"
    report = Report()
    [test] = ruletests.tests_in(read_text(text, "tests.yaml", report), report)
    assert report.findings == []
    return ruletests.run_test(test, GAMES).findings


# Each check: one that holds, one that does not, and what the failure says.
CHECKS = [
    ("lesne", "count(hand) is 5", "count(hand) is 4", "Found: count(hand) is 5"),
    ("lesne", "{check: [p2.hand is empty]}", "{check: [oak in forest]}", "forest is [linden"),
    ("lesne", "{scores: [10, 0]}", "{scores: [10, 1]}", "[10, 1], but found [10, 0]"),
    ("lesne", "{scores: {p2: 0}}", "{scores: {p1: 9}}", "found {p1: 10}"),
    ("lesne", "{over: false}", "{over: true}", "goes on"),
    ("lesne", "{winners: []}", "{winners: p1}", "[p1], but found []"),
    ("lesne", "{decides: p1}", "{decides: p2}", "p1 does"),
    ("lesne", "{turn: p1}", "{turn: p2}", "found p1"),
    ("lesne", "{legal: play beech}", "{legal: play oak}", "play red_fox oak right"),
    ("lesne", "{illegal: play oak}", "{illegal: play red_fox}", "found: play red_fox oak right"),
    ("lesne", "{moves: [draw, play anything, sapling anything]}", "{moves: [draw, play anything]}", "sapling beech"),
    ("lesne", "{players: [{hand: [4, beech]}]}", "{players: [{hand: [3, beech]}]}", "'hand' of p1"),
    (
        "lesne",
        "{players: [{hand: [3, red_deer, red_fox]}]}",
        "{players: [{hand: [3, red_deer, european_hare beech]}]}",
        "found [",
    ),
    ("lesne", "{players: [{cave: 1}]}", "{players: [{cave: []}]}", "'cave' of p1"),
    (
        "lesne",
        "{players: [{forest: [linden, {kind: linden, top: []}]}]}",
        "{players: [{forest: {kind: linden, copies: 2, top: []}}]}",
        "goshawk",
    ),
    ("lesne", "{shared: {deck: [birch]}}", "{shared: {deck: [oak, birch]}}", "found [birch, oak]"),
    ("pingwiny", "{players: [{gold: 2}]}", "{players: [{gold: 3}]}", "to be 3, but found 2"),
    ("pingwiny", "{spaces: {bank@1: [clone, agent]}}", "{spaces: {bank@1: [clone of p2, agent]}}", "clone of p1"),
    ("pingwiny", "{phase: move}", "{phase: harvest}", "found move"),
    ("pingwiny", "{passes: {round: 1}}", "{passes: {round: 2}}", "found {round: 1}"),
    ("pingwiny", "{out: []}", "{out: p2}", "found []"),
    ("pingwiny", "{extra_turns: []}", "{extra_turns: p2}", "found []"),
    (
        "pingwiny",
        "{links: [{from: trench_right_outer@2, to: trench_left_outer@1, owner: p1}]}",
        "{links: []}",
        "bridge of p1",
    ),
]


@pytest.mark.parametrize(("name", "right", "wrong", "words"), CHECKS, ids=[row[1][:30] for row in CHECKS])
def test_each_check_can_pass_and_fail(name, right, wrong, words):
    assert run(name, right) == ()
    [failure] = run(name, wrong)
    assert (failure.code, failure.span.source.text.splitlines()[failure.line - 1].split()[0]) == (
        "test-failed",
        "then:",
    )
    assert words in failure.message


def test_moves_by_a_part_of_their_keys():
    when = "[play red_fox, host linden@2, {then: {decides: p1}}, pay european_hare beech, pay anything]"
    assert run("lesne", "red_fox in last(hosts).dwellers and red_deer in clearing", when) == ()


@pytest.mark.parametrize(
    ("when", "then", "code", "spot", "words"),
    [
        ("[play oak]", "true", "test-failed", "play oak", "p1 can play: draw, play european_hare"),
        ("[play]", "true", "test-failed", "play", "fits several moves"),
        ("[draw, {then: {decides: p1}}, play oak]", "true", "test-failed", "p1", "p2 does"),
        ("[{decides: p2}]", "true", "wrong-value", "{decides: p2}", "then:"),
        ("[]", "{illegal: play oka}", "unknown-name", "oka", "'oak'"),
        ("[]", "count(hnad) is 1", "unknown-name", "hnad", "'hand'"),
        ("[]", "{ilegal: draw}", "unknown-key", "ilegal", "'illegal'"),
        ("[]", "{p1: {cave: 1}}", "unknown-key", "p1", "under 'players'"),
        ("[]", "{scores: [1]}", "wrong-value", "[1]", "2 numbers"),
        ("[]", "{players: {p1: {}}}", "missing-value", "one", "checks nothing"),
    ],
)
def test_mistakes(when, then, code, spot, words):
    [found] = run("lesne", then, when)
    assert (found.code, found.span.text) == (code, spot)
    assert words in found.message


SUITE = """\
format: 1
game: harbour
tests:
  a yacht pays:
    given: {shared: {sea: [yacht 2]}}
    when: fish
    then: gold is 1
  a ferry likes storms:
    set: {storms: true}
    given: {phase: day, players: [{dock: ferry 1}, {}]}
    then: gold is 5
"""
EXPANSION = "format: 1\nexpansion: rich\nextends: harbour\nadd:\n  boats:\n"
EXPANSION += "    barge: {copies: 1, worth: 9, effect: gold += 9}\n"


def test_a_game_s_tests_are_found_beside_it(save, command):
    save("harbour.tests.yaml", SUITE)
    save("harbour.more.tests.yml", SUITE.replace("gold is 1", "gold is 2"))
    save("other.tests.yaml", SUITE)
    status, out, _ = command("test", "harbour.yaml")
    assert (status, out.splitlines()[-1]) == (1, "3 passed, 1 failed")
    assert (
        "FAILED a yacht pays\nharbour.more.tests.yml:7:11: error[test-failed]: Expected: gold is 2. Found: gold is 1."
        in out
    )
    result = json.loads(command("test", ".", "--json", "--only", "YACHT")[1])
    assert (result["passed"], result["failed"], result["failures"][0]["test"]) == (2, 1, "a yacht pays")


def test_coverage_lists_what_no_test_reached(save, command):
    def missed(*words):
        return [
            it["what"]
            for it in json.loads(command("test", *words, "--coverage", "--json")[1])["coverage"]["not_reached"]
        ]

    rest = ["action 'gamble' of turn", "action 'sleep' of dusk", "the score for fleet", "the score for purse"]
    assert missed(save("harbour.tests.yaml", SUITE)) == ["worth of yacht", *rest]
    assert missed("harbour.yaml", "--only", "yacht") == ["worth of yacht", "'when tide' of ferry", *rest]


def test_coverage_of_an_expansion_is_of_its_own_lines(save, command):
    save("rich.yaml", EXPANSION)
    save(
        "rich.tests.yaml",
        "format: 1\ngame: rich\ntests:\n  one:\n    given: {players: [{dock: barge}, {}]}\n    then: points is 9\n",
    )
    status, out, _ = command("test", "rich.yaml", "--coverage")
    assert status == 0
    assert re.findall("not reached: (.*)", out) == ["effect of barge"]


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ("game: harbour", "game: harbor", "missing-game", 2),
        ("game: harbour", "game: ../harbour", "outside-folder", 2),
        ("game: harbour", "game: harbour\nwith: [/etc/passwd]", "outside-folder", 3),
        ("format: 1", "format: 2", "unknown-format", 1),
        ("tests:", "test:", "unknown-key", 3),
        ("when: fish", "wen: fish", "unknown-key", 6),
        ("    then: gold is 1\n", "", "missing-key", 4),
        ("storms: true", "storm: true", "unknown-name", 9),
        ("storms: true", "storms: 7", "wrong-value", 9),
        ("yacht 2", "yaht", "unknown-name", 5),
        ("when: fish", "when: fsh", "unknown-name", 6),
        ("gold is 1", "gold is", "effect-syntax", 7),
    ],
)
def test_validate_and_test_agree_on_a_mistake(old, new, code, line, save, command):
    path = save("harbour.tests.yaml", SUITE.replace(old, new))
    status, out, _ = command("validate", path, "--json")
    assert (status, [(it["code"], it["line"]) for it in json.loads(out)]) == (1, [(code, line)])
    status, out, _ = command("test", path)
    assert (status, out.count(f"error[{code}]")) == (1, 1)


def test_tests_that_do_not_use_their_file_are_no_pass(save, command):
    save("rich.tests.yaml", SUITE)
    status, out, err = command("test", save("rich.yaml", EXPANSION))
    assert (status, out, "'game: rich.yaml'" in err) == (1, "", True)


def test_with_and_set_apply_to_every_test(save, command):
    save("harbour.tests.yaml", SUITE.replace("    set: {storms: true}\n", ""))
    save("mean.yaml", "format: 1\nexpansion: mean\nextends: harbour\npatch: {boats: {yacht: {effect: gold += 0}}}\n")
    flags = [[], ["--set", "storms=true"], ["--set", "storms=true", "--with", "mean.yaml"]]
    assert [json.loads(command("test", "harbour.yaml", "--json", *it)[1])["passed"] for it in flags] == [1, 2, 1]


def test_validate_makes_no_moves(save, command):
    assert command("validate", save("any name.yaml", SUITE.replace("gold is 1", "gold is 2")))[0] == 0


def test_a_fault_in_the_rules_fails_the_test_with_its_chain(save, command):
    save("harbour.yaml", Path("harbour.yaml").read_text(encoding="utf-8").replace("gold += 1", "gold += 1 / gold"))
    status, out, _ = command("test", save("harbour.tests.yaml", SUITE))
    assert (status, "error[division-by-zero]" in out, "  in effect of yacht" in out) == (1, True, True)
    assert out.endswith("1 passed, 1 failed\n")


@pytest.mark.parametrize(
    "words", [["harbour.yaml"], ["absent.yaml"], ["lense"], ["."], ["tic_tac_toe", "--only", "?!"]]
)
def test_finding_no_tests_is_not_a_pass(words, save, command):
    status, out, err = command("test", *words)
    assert (status, out, bool(err)) == (2, "", True)


@pytest.mark.parametrize("name", ["lesne", "pingwiny", "harbour"])
def test_a_starter_passes_as_it_stands(name, save, command):
    played = zasady.load("harbour.yaml", options={"storms": True}) if name == "harbour" else game(name)
    state, luck = played.new(seed=2), random.Random(2)
    for _ in range(3 if name == "harbour" else 60):
        state.apply(luck.choice(state.legal()))
    assert command("test", save("start.yaml", ruletests.starter(state)))[:2] == (0, "1 passed, 0 failed\n")


def test_the_examples_in_the_manual(save, command):
    def blocks(page):
        return re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)

    files = [save(f"{number}.yaml", text) for number, text in enumerate(blocks("rule-tests.md"))]
    assert command("test", *files)[:2] == (0, "3 passed, 0 failed\n")
    files = [save(f"{number}.yaml", text) for number, text in enumerate(blocks("positions.md"))]
    assert command("validate", "--strict", *files, *(ROOT / "examples/positions").iterdir())[0] == 0


def findings_of(name, body):
    report = Report()
    text = f"format: 1\ngame: {name}\ntests:\n  one:\n" + "".join(f"    {line}\n" for line in body)
    [test] = ruletests.tests_in(read_text(text, "tests.yaml", report), report)
    return ruletests.run_test(test, GAMES).findings


@pytest.mark.parametrize(("dice", "moves"), [("[7]", "[roll]"), ("[2, 7, 3]", "[roll, roll]")])
def test_a_face_that_the_die_lacks_is_blamed_on_the_test(dice, moves):
    [found] = findings_of("pig", [f"given: {{dice: {dice}}}", f"when: {moves}", "then: {over: false}"])
    assert (found.path, found.line, found.span.text, "pig.yaml:" in found.message) == ("tests.yaml", 5, "7", True)


@pytest.mark.parametrize(
    ("check", "code"),
    [
        ("illegal: mark b1, mark b2", "wrong-value"),
        ("illegal:", "missing-value"),
        ("check:", "missing-value"),
        ("winners:", "missing-value"),
        ("spaces: {a1: none}", "test-failed"),
    ],
)
def test_no_check_passes_by_checking_nothing(check, code):
    [found] = findings_of("tic_tac_toe", ["when: mark a1", "then:", "  over: false", f"  {check}"])
    assert (found.code, found.line) == (code, 8)


def test_a_wrong_option_is_blamed_though_its_value_is_the_name_of_another():
    [found] = findings_of("pingwiny", ["set:", "  board: four_islands", "  seating: board", "then: {over: false}"])
    assert (found.code, found.line, found.span.text) == ("wrong-value", 7, "board")


def test_a_piece_may_be_named_by_its_space(save, command):
    save("draughts.yaml", (ROOT / "tests/play/scene/draughts.yaml").read_text())
    test = "{when: [step man c1], then: {check: any(a1.here) and c1.here is empty}}"
    path = save("draughts.tests.yaml", f"format: 1\ngame: draughts.yaml\ntests:\n  one: {test}\n")
    status, printed, _ = command("test", path)
    assert status == 0, printed
