"""Pages that are run from top to bottom, and the links of all."""

import re

import pytest

from manual.page_runner import DOCS, read_page, run_page

RUN = ["first-game.md", "teams.md", "maps.md", "sheets.md", "formats.md", "commands.md", "api.md", "worth.md"]


@pytest.mark.parametrize("name", RUN)
def test_examples(name):
    run_page(name)


def anchors(path):
    prose = re.sub(r"^```.*?^```$", "", path.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)
    return {re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in re.findall(r"^#+ (.*)", prose, re.MULTILINE)}


@pytest.mark.parametrize("name", sorted(path.name for path in DOCS.glob("*.md")))
def test_links_lead_somewhere(name):
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", read_page(name))
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links
        if not (path := DOCS / (file or name)).exists() or (anchor and anchor not in anchors(path))
    ]
    assert not broken
