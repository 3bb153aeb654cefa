"""What must hold for any text at all that is given as a rule file."""

import re
from pathlib import Path

from zasady import bundled
from zasady.errors import printable
from zasady.validation import validate

HERE = Path(__file__).parent
_PYTHON_WORDS = re.compile(r"_NL|_INDENT|_DEDENT|\$END|Traceback|<class |object at 0x|Scalar\(|Type\(")


def rule_files():
    """Every bundled game and expansion, and the two small files that use every section."""
    games = bundled.game_ids()
    expansions = [bundled.expansion_path(game, name) for game in games for name in bundled.expansion_ids(game)]
    return [HERE / "town.yaml", HERE / "fair.yaml", *map(bundled.game_path, games), *expansions]


def examine(text):
    """Raises if the text is handled wrongly, and otherwise gives the verdict."""
    path = str(HERE / "fuzzed.yaml")
    verdict = validate(path, texts={path: text})
    errors = [finding for finding in verdict.findings if finding.severity == "error"]
    assert bool(errors) != bool(verdict.analysis.program), "a file is either refused with a reason or accepted"
    for finding in verdict.findings:
        assert 0 <= finding.span.start <= finding.span.end <= len(finding.span.source.text), "a place outside the file"
        assert str(finding) == printable(str(finding)) and "\n" not in str(finding), "not one printable line"
        assert not _PYTHON_WORDS.search(finding.message) or _PYTHON_WORDS.search(text), "words of the implementation"
    return verdict
