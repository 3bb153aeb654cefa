import pytest

from fuzz.hostile import CARDS, HEAD, HOSTILE, rows
from fuzz.target import examine
from zasady.authoring.validation import validate
from zasady.model import limits


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_file_is_refused_in_a_few_lines(name):
    text, code = HOSTILE[name]
    findings = examine(text()).findings
    assert code in {finding.code for finding in findings}
    assert len(findings) <= 101
    assert max(len(finding.message) for finding in findings) < 1000


def test_a_game_at_the_limits_is_accepted():
    rules = examine(CARDS + "plans:\n" + rows("  k$: {copies: 2}", limits.KINDS)).analysis.program.rules
    assert (len(rules.kinds), sum(design.copies for design in rules.designs)) == (limits.KINDS, limits.THINGS)


def test_files_that_are_too_large_together(tmp_path):
    (tmp_path / "big.yaml").write_text(HEAD + "dice: {one: [" + "1, " * 60_000 + "]}")
    more = tmp_path / "more.yaml"
    more.write_text("format: 1\nexpansion: more\nextends: big\nadd: {dice: {two: [" + "1, " * 60_000 + "]}}")
    assert [finding.code for finding in validate(more).findings] == ["too-many-values"]
