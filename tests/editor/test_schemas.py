"""The JSON Schemas, as a validator that knows nothing of Zasady applies them."""

import json
import re
import shlex
from functools import cache

import pytest
import yaml
from jsonschema import Draft7Validator

from editor.samples import GAME, HEADER, card
from zasady.authoring import json_schemas
from zasady.authoring.validation import validate
from zasady.cli import main
from zasady.files import bundled

FILES = [(game, "game", bundled.game_path(game)) for game in bundled.game_ids()] + [
    (game, "expansion", bundled.expansion_path(game, name))
    for game in bundled.game_ids()
    for name in bundled.expansion_ids(game)
]


class EditorLoader(yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader):
    """As editors read YAML: keys are text, and only true and false are flags."""

    def construct_mapping(self, node, deep=False):
        return {key.value: self.construct_object(value, deep=True) for key, value in node.value}


EditorLoader.add_constructor(
    "tag:yaml.org,2002:bool", lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value)
)


def mistakes(schema, text):
    return [error.message[:200] for error in Draft7Validator(schema).iter_errors(yaml.load(text, EditorLoader))]


@cache
def shipped(name):
    return json.loads((bundled.SCHEMAS / f"{name}.schema.json").read_text(encoding="utf-8"))


@cache
def own_schema(game):
    return json.loads(json_schemas.for_game(game))


@pytest.fixture(scope="module")
def orchard(tmp_path_factory):
    path = tmp_path_factory.mktemp("schemas") / "orchard.yaml"
    path.write_text(GAME, encoding="utf-8")
    return path


def test_the_shipped_schemas_are_up_to_date():
    on_disk = {path.name: path.read_text(encoding="utf-8") for path in bundled.SCHEMAS.glob("*.json")}
    stale = [name for name, text in json_schemas.shipped().items() if on_disk.pop(name, None) != text]
    assert not [*stale, *on_disk], "run: python -m zasady.authoring.json_schemas"


def test_they_are_valid_schemas(orchard):
    for schema in (*map(shipped, json_schemas.SCHEMAS), own_schema(str(orchard))):
        assert list(Draft7Validator(Draft7Validator.META_SCHEMA).iter_errors(schema)) == []


@pytest.mark.parametrize(("game", "kind", "path"), FILES, ids=[path.stem for _, _, path in FILES])
def test_bundled_files_pass(game, kind, path):
    text = path.read_text(encoding="utf-8")
    assert mistakes(shipped(kind), text) == []
    assert mistakes(own_schema(game), text) == []


def test_the_examples_in_the_page_on_expansions_pass():
    page = (bundled.SCHEMAS.parent / "docs" / "expansions.md").read_text(encoding="utf-8")
    examples = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    assert examples
    for example in examples:
        text = example if example.startswith("format") else HEADER + example
        assert mistakes(shipped("expansion"), text) == []
        assert mistakes(own_schema("lesne"), text) == []


@pytest.mark.parametrize(
    "text",
    [
        card("worth: 1", "price: {wood: hand_limit}", "when: {opponent picked: draw 1}"),
        card("size: 2") + "  catalogues: {fruits: {fields: {size: {type: number, default: 0}}}}\n",
        HEADER + "add:\n  catalogues: {pests: pest}\n  pests: [worm]\n",
        HEADER + "patch:\n  players: {max: 3}\n  verbs: {draw: {about: More.}}\nremove: {fruits: {apple: [effect]}}\n",
    ],
    ids=["a card", "a new field", "a new catalogue", "parts of entries"],
)
def test_what_validate_takes_passes(orchard, text):
    path = orchard.with_name("more.yaml")
    assert [it for it in validate(path, texts={str(path): text}).findings if it.severity == "error"] == []
    assert mistakes(shipped("expansion"), text) == mistakes(own_schema(str(orchard)), text) == []


MISTAKES = {
    "no players": (GAME.replace("players: 2\n", ""), "game"),
    "a later format": (GAME.replace("format: 1", "format: 2"), "game"),
    "a misspelt key": (GAME.replace("seen_by", "seenby"), "game"),
    "an unknown setting": (GAME.replace("nobody", "noone"), "game"),
    "a list for an effect": (GAME.replace("draw all: draw room", "draw all: [draw room]"), "game"),
    "no extends": (card().replace("extends: orchard\n", ""), "expansion"),
    "a section outside add": (HEADER + "zones: [bin]\n", "expansion"),
    "a misspelt key in a patch": (HEADER + "patch: {zones: {deck: {odrer: none}}}\n", "expansion"),
    "a patched id": (HEADER + "patch: {game: other}\n", "expansion"),
    "a misspelt field of the game": (GAME.replace("    worth: 2", "    wroth: 2"), None),
    "a misspelt field": (card("wroth: 1"), None),
    "a misspelt catalogue": (card().replace("fruits", "friuts"), None),
    "a number for amounts": (card("price: 2"), None),
    "a fraction": (card("price: {wood: 1.5}"), None),
}


@pytest.mark.parametrize(("text", "general"), MISTAKES.values(), ids=MISTAKES)
def test_real_mistakes_fail(orchard, text, general):
    path = orchard.with_name("wrong.yaml")
    assert any(it.severity == "error" for it in validate(path, texts={str(path): text}).findings)
    assert mistakes(own_schema(str(orchard)), text)
    assert general is None or mistakes(shipped(general), text)


def test_the_command_prints_fields_with_their_descriptions(orchard, capsys):
    extra = orchard.with_name("sizes.yaml")
    extra.write_text(HEADER + "add: {catalogues: {fruits: {fields: {size: {type: number, default: 0}}}}}\n")
    assert main(["schema", str(orchard), "--with", str(extra), "--lang", "pl"]) == 0
    definitions = json.loads(capsys.readouterr().out)["definitions"]
    fields = definitions["fruits.entry"]["properties"]
    assert fields["worth"]["description"].startswith("Points for each copy.")
    assert "size" in fields
    assert definitions["changes"]["properties"]["fruits"]["anyOf"][0]["properties"]["apple"]["title"] == "Jabłko"


def test_a_game_with_a_mistake_gives_its_finding_and_no_schema(tmp_path, capsys):
    path = tmp_path / "orchard.yaml"
    path.write_text(GAME.replace("shuffle deck", "shuffle dekc"), encoding="utf-8")
    assert main(["schema", str(path)]) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "dekc" in printed.err


def test_the_pre_commit_hook_passes_good_files_and_stops_bad_ones(orchard):
    [hook] = yaml.safe_load((bundled.SCHEMAS.parent / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))
    program, *words = shlex.split(hook["entry"])
    bad = orchard.with_name("bad.yaml")
    bad.write_text(card("effect: drow 1"), encoding="utf-8")
    assert (program, main([*words, str(orchard)]), main([*words, str(orchard), str(bad)])) == ("zasady", 0, 1)
    assert re.search(hook["exclude"], ".pre-commit-config.yaml")
    assert not re.search(hook["exclude"], "games/orchard.yaml")


def test_an_expansion_may_give_the_keys_of_tiles_only_to_tiles():
    text = "format: 1\nexpansion: more\nextends: canals\nadd:\n  %s:\n    weir: {edges: [wood, wood, wood, wood]}"
    assert not mistakes(own_schema("canals"), text % "tiles")
    assert mistakes(own_schema("canals"), text % "figures")
