"""Pages that are run from top to bottom, and the links of all."""

import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from manual.page_runner import DOCS, read_page, run_page

RUN = [
    "first-game.md",
    "teams.md",
    "maps.md",
    "sheets.md",
    "formats.md",
    "commands.md",
    "learner.md",
    "api.md",
    "worth.md",
]


@pytest.mark.parametrize("name", RUN)
def test_examples(name):
    run_page(name)


def test_a_sheet_becomes_fair_cards_on_paper():
    # Flat points need no skill, so the quickest bot finds the otter too.
    quickly = "--bots random -n 2000"
    run_page("first-sheet.md", {"worth": quickly, "tune": f"{quickly} --vary score"})
    printed = " ".join(PdfReader("pond.pdf").pages[0].extract_text().split())
    points = int(re.search(r"otter: \{score: (\d+)\}", Path("tuned.yaml").read_text(encoding="utf-8"))[1])
    assert points < 20 and f"Points: {points}." in printed and "Points: 20" not in printed
    assert "Otter" in Path("pond.html").read_text(encoding="utf-8")


def test_the_readme_starts_with_that_sheet():
    readme = (DOCS.parent / "README.md").read_text(encoding="utf-8")
    table = re.search(r"^\| id .*?\n\n", read_page("first-sheet.md"), re.DOTALL | re.MULTILINE)[0]
    assert table.replace("amphibain", "amphibian") in readme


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
