"""The report in a real browser."""

import shutil

import pytest

from lab.lab_helpers import expansion

pytest.importorskip("matplotlib")
playwright = pytest.importorskip("playwright.sync_api")

HOSTILE = ["<img src=x onerror=alert(1)>", "</script>$\\frac{ & {{ 7 }}$", "日本語 🐾"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def report(lab, browser, tmp_path):
    """Opens a study's page. Afterwards, it must have loaded nothing and raised nothing."""
    page, path, trouble = browser.new_page(), tmp_path / "report.html", []
    page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: trouble.append(what))

    def opened(*words):
        assert lab(*words, "--report", path).status == 0
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert trouble == []


@pytest.mark.filterwarnings("error")
def test_names_stay_text_and_the_table_sorts(report, tmp_path):
    names = {key: {"name": name} for key, name in zip(("pear", "plum", "quince"), HOSTILE, strict=True)}
    worth = {"apple": {"worth": 10}, "quince": {"name": HOSTILE[2], "worth": -1}}
    page = report("simulate", "--with", expansion(tmp_path, patch={"wares": names | worth}), "-n", 60)
    cards = page.locator("table.cards tbody th:visible")
    assert set(HOSTILE) < set(page.locator("svg text").all_text_contents())
    assert page.locator("img").count() == 0
    page.get_by_role("button", name="Points per copy").click()
    assert cards.all_inner_texts() == ["Apple", HOSTILE[1], HOSTILE[0], HOSTILE[2], "rumour"]
    page.get_by_role("button", name="Points per copy").click()
    assert cards.all_inner_texts() == [HOSTILE[2], HOSTILE[0], HOSTILE[1], "Apple", "rumour"]
    page.get_by_label("Find a card").fill("APP")
    assert cards.all_inner_texts() == ["Apple"]
    assert "-n 60 --players 2 --bots random --seed 1 --report" in page.inner_text("#command")
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_comparison_marks_what_is_clear_and_what_is_new(report, tmp_path):
    page = report("compare", "--with", expansion(tmp_path, add={"wares": {"truffle": {"copies": 2, "worth": 7}}}))
    assert "Average score" in page.locator("tr.clear th").all_inner_texts()
    assert page.locator("tr.new th").all_inner_texts() == ["truffle"]


def test_a_sweep_plots_the_card_at_each_value(report):
    page = report("compare", "--sweep", "apple.worth=1,4,19", "-n", 30)
    labels = page.get_by_role("img", name="Points per copy").locator("text").all_text_contents()
    assert labels[:4] == ["1", "4", "19", "apple.worth"]
    table = page.locator("table.values").first
    column = table.locator("thead th").all_inner_texts().index("Points per copy") + 1
    assert [float(it.split()[0]) for it in table.locator(f"td:nth-child({column})").all_inner_texts()] == [1, 4, 19]
