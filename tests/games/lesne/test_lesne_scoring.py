"""Finished tables. data/README.md says where the totals come from."""

import json

import pytest

from games.lesne.lesne_support import DATA, lesne

CASES = [json.loads(line) for line in (DATA / "scoring-cases.jsonl").read_text(encoding="utf-8").splitlines()]


def test_no_case_is_missing():
    assert len({case["id"] for case in CASES}) == 250


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_table_scores_as_in_the_reference_scorer(case):
    assert lesne(tuple(case["expansions"])).position(case["position"]).scores() == case["scores"]


def test_a_sapling_is_not_an_eighth_species():
    forest = ["oak", "linden", "birch", "beech", "silver_fir", "douglas_fir", "horse_chestnut", "sapling"]
    assert lesne().position({"players": [{"forest": forest}, {}]}).scores() == [0 + 3 + 1 + 0 + 0 + 5 + 1 + 0, 0]
