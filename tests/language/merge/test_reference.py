import re
from pathlib import Path

import pytest

from zasady.errors import Report
from zasady.language.merge import EXPANSION_KEYS, gather_carried, merge

PAGE = (Path(__file__).parents[3] / "docs" / "expansions.md").read_text(encoding="utf-8")
HEADER = "format: 1\nexpansion: example\nextends: lesne\n"


@pytest.mark.parametrize("example", re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL), ids=lambda text: text.split()[0])
def test_each_example_merges_into_its_game(example):
    report = Report()
    files = gather_carried(
        [("lesne", None), ("example.yaml", example if "format:" in example else HEADER + example)], report
    )
    assert merge(files, report) is not files[0].root
    assert not report.findings


def test_every_key_is_described():
    table = PAGE.partition("## The keys")[2].partition("\n## ")[0]
    assert [key for key, _ in EXPANSION_KEYS if f"`{key}`" not in table] == []
