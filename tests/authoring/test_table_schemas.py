"""The schemas of rule tests and positions, as an editor applies them."""

import json

import pytest
import yaml
from jsonschema import Draft7Validator

from authoring.authoring_support import ROOT, game
from zasady.authoring.json_schemas import SCHEMAS
from zasady.authoring.json_schemas.known import Known
from zasady.authoring.json_schemas.slots import Slot
from zasady.files import bundled
from zasady.game import loaded_of


def mistakes(name, text):
    schema = json.loads((bundled.SCHEMAS / f"{name}.schema.json").read_text(encoding="utf-8"))
    data = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return [error.message[:200] for error in Draft7Validator(schema).iter_errors(data)]


@pytest.mark.parametrize("name", bundled.game_ids())
def test_bundled_rule_tests_pass(name):
    paths = bundled.rule_test_paths(name)
    assert [it for path in paths for it in mistakes("rule-tests", path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("path", sorted((ROOT / "examples/positions").iterdir()), ids=lambda path: path.stem)
def test_example_positions_pass(path):
    assert mistakes("position", path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("position", "plyers: []"),
        ("position", "links: [{from: a1}]"),
        ("rule-tests", "{format: 1, game: lesne, tests: {one: {when: draw}}}"),
        ("rule-tests", "{format: 1, game: lesne, tests: {one: {then: {score: [1]}}}}"),
        ("rule-tests", "{format: 1, game: lesne, tests: {one: {given: {phaze: turn}, then: true}}}"),
    ],
)
def test_mistakes_fail(name, text):
    assert mistakes(name, text)


def test_the_editor_is_offered_the_game_s_zones_and_kinds():
    player = Slot.of(SCHEMAS["rule-tests"](Known(loaded_of(game("lesne")).context)))
    for key in ("tests", "any name", "given", "players", "p1"):
        player = player.under(key)
    assert {"hand", "forest"} <= set(player.keys)
    assert "deck" not in player.keys
    assert "goshawk" in player.under("forest").under("top").choices
