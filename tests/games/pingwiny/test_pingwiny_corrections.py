"""An owner of the box can correct the map and the prices."""

import re

import pytest

import zasady


@pytest.fixture
def root(pytestconfig):
    return pytestconfig.rootpath


def test_no_price_or_trench_stands_outside_the_marked_place(root):
    text = (root / "games" / "pingwiny.yaml").read_text(encoding="utf-8")
    before, marked, after = re.split(r"(?m)^# =+ .*ASSUMED.*$", text)
    for assumed in (r"(aluminium|cement|gold): \d", r"between:", r"trench_\w+"):
        assert re.search(assumed, marked) and not re.search(assumed, before + after)


def test_the_manuals_corrections_change_a_price_and_a_road(root, tmp_path):
    page = (root / "docs" / "pingwiny.md").read_text(encoding="utf-8")
    (tmp_path / "my_box.yaml").write_text(re.search(r"(?s)```yaml\n(.*?)```", page)[1], encoding="utf-8")
    state = zasady.load("pingwiny", [tmp_path / "my_box.yaml"]).position(
        {
            "phase": "build",
            "players": [{"aluminium": 4, "cement": 4, "gold": 2}, {}],
            "spaces": {"bank@1": "clone of p1"},
        }
    )
    state.apply("build factory@1")
    state.apply("from bank@1")
    assert set(state.legal()) == {"go laboratory@1", "go north_wind_base@1"}


@pytest.mark.parametrize(("built", "may_build"), [(7, True), (8, False)])
def test_on_a_map_with_more_sites_the_eight_bridges_run_out(tmp_path, built, may_build):
    (tmp_path / "more_sites.yaml").write_text(
        "format: 1\nexpansion: more_sites\nextends: pingwiny\n"
        "add: {board: {links: {bridge_site: {between: {airport: [factory@next]}}}}}\n"
    )
    bridges = [
        {"from": f"trench_left_{side}@{island}", "to": f"trench_right_{side}@{island % 4 + 1}", "owner": "p1"}
        for island in (1, 2, 3, 4)
        for side in ("outer", "inner")
    ]
    state = zasady.load("pingwiny", [tmp_path / "more_sites.yaml"]).position(
        {
            "phase": "build",
            "players": [{"aluminium": 3, "cement": 3, "gold": 1}, {}, {}, {}],
            "spaces": {"factory@1": {"builder": "p1"}},
            "links": bridges[:built],
        }
    )
    assert ("bridge airport@1" in state.legal()) == may_build
