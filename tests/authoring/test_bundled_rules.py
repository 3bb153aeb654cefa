"""Every bundled rule test, each as a case of its own."""

import pytest

from zasady.authoring import ruletests
from zasady.errors import Report
from zasady.files import bundled

REPORT = Report()
TESTS = {
    game: [(path, test) for path in bundled.rule_test_paths(game) for test in ruletests.read_suite(path, REPORT)]
    for game in bundled.game_ids()
}
CASES = {f"{game}/{path.stem}: {test.name}": test for game in TESTS for path, test in TESTS[game]}
GAMES = ruletests.Games()


def test_the_files_are_sound():
    assert list(map(str, REPORT.findings)) == []
    assert len(TESTS["lesne"]) >= 60
    assert len(TESTS["pingwiny"]) >= 30


@pytest.mark.parametrize("test", CASES.values(), ids=CASES)
def test_rule(test):
    outcome = ruletests.run_test(test, GAMES)
    if outcome.findings:
        pytest.fail("\n".join([*map(str, outcome.findings), *outcome.chain]), pytrace=False)


@pytest.mark.parametrize("game", [game for game in TESTS if TESTS[game]])
def test_all_rules_are_reached(game):
    coverage = ruletests.Coverage()
    games = ruletests.Games(coverage=coverage)
    ruletests.load_bundled(game, games)
    for _, test in TESTS[game]:
        ruletests.run_test(test, games)
    assert [f"{it.span}: {it.title}" for it in coverage.targets() if not it.is_reached] == []
