import json
import shlex
from pathlib import Path

import pytest

import zasady
from authoring.starters.starter_support import command, played, printed
from manual.page_runner import parser_of
from zasady.authoring.starters import writing
from zasady.errors import UsageError
from zasady.files import bundled


def files():
    return sorted(str(path) for path in Path().rglob("*") if not path.is_dir())


def assert_sound(file):
    printed("validate", "--strict", file)
    assert printed("test", file) == "1 passed, 0 failed\n"
    assert played(zasady.load(file), 200)[0]


@pytest.mark.parametrize("game", bundled.game_ids())
def test_an_expansion_of_each_bundled_game_is_sound(game):
    printed("new", "expansion", game, "mine")
    assert files() == sorted(["mine.yaml", "mine.tests.yaml", f"{game}.schema.json"])
    assert_sound("mine.yaml")
    text = Path("mine.yaml").read_text(encoding="utf-8")
    assert text.startswith(f"# yaml-language-server: $schema={game}.schema.json\n")
    assert {"lesne": "black_stork:", "pingwiny": "salvage_yard:", "picnic": "like: apple"}.get(game, "add:") in text


def test_a_new_game_and_two_expansions_of_it_in_its_folder():
    Path("our games").mkdir()
    said = printed("new", "game", "our games/Złote łowy")
    game = "our games/zlote_lowy.yaml"
    for line in said.partition("Next:\n")[2].splitlines():
        _, name, *words = shlex.split(line)
        assert words == [game]
        parser_of(name).parse_args(words)
    assert_sound(game)
    assert played(zasady.load(game))[1].over
    assert "amber" in json.dumps(json.loads(Path("our games/zlote_lowy.schema.json").read_text()))

    assert "Kept our games/zlote_lowy.schema.json" in printed("new", "expansion", game, "more")
    printed("new", "expansion", "our games/more.yaml", "most", "--set", "hand_size=4")
    assert_sound("our games/most.yaml")
    most = zasady.load("our games/most.yaml")
    assert (most.name(), most.expansions, most.options) == ("Złote łowy", ["more", "most"], {"hand_size": 4})


def test_a_derived_kind_that_would_break_the_game_gives_way_to_a_phase():
    Path("pairs.yaml").write_text("""\
format: 1
game: pairs
players: 2
catalogues: {tokens: {one: token, home: bag}}
tokens: {chip: {copies: 2}}
zones: [bag]
setup: 'for each player: may shake'
verbs: {shake: shuffle bag}
phases: {turn: {each: player, actions: {look: {if: count(bag) is 2}}}}
""")
    printed("new", "expansion", "pairs.yaml", "mine")
    assert "tokens_2 += 3" in Path("mine.yaml").read_text()
    assert_sound("mine.yaml")


@pytest.mark.parametrize(
    ("typed", "file", "game_id", "title"),
    [
        (["My", "cards"], "my_cards.yaml", "my_cards", "My cards"),
        (["my-cards.YAML"], "my-cards.yaml", "my_cards", "My-cards"),
        (["Żółw.yml"], "zolw.yml", "zolw", "Żółw"),
        (["7 cudów"], "7_cudow.yaml", "game_7_cudow", "7 cudów"),
        (["if"], "if.yaml", "if", "If"),
        (["null"], "null.yaml", "null", "Null"),
        (['a: "b" #c \\1'], "a_b_c_1.yaml", "a_b_c_1", 'A: "b" #c \\1'),
        (["x.tests.yaml"], "x_tests.yaml", "x_tests", "X.tests"),
        (["Лес"], "лес.yaml", "лес", "Лес"),
    ],
)
def test_odd_names(typed, file, game_id, title):
    printed("new", "game", *typed)
    game = zasady.load(file)
    assert (game.id, game.name()) == (game_id, title)
    assert printed("test", file) == "1 passed, 0 failed\n"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["game"], "A name is missing"),
        (["expansion", "pig"], "A name is missing"),
        (["game", "?!"], "letters or digits"),
        (["game", "folder/"], "letters or digits"),
        (["game", "a\x1b[2J"], "invisible"),
        (["game", "x" * 300], "may have 60"),
        (["game", "nowhere/mine"], "its folder does not exist"),
        (["game", "pig"], "such as my_pig"),
        (["game", "mine", "--set", "a=1"], "takes no"),
        (["expansion", "pigg", "mine"], "Did you mean 'pig'"),
        (["expansion", "pingwiny", "walruses"], "such as my_walruses"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(words, reason):
    status, said = command("new", *words)
    assert (status, files()) == (2, [])
    assert reason in said
    assert "\x1b" not in said


def test_an_expansion_cannot_lie_away_from_its_game():
    printed("new", "game", "mine")
    Path("elsewhere").mkdir()
    assert "must be beside mine.yaml" in command("new", "expansion", "mine.yaml", "elsewhere/more")[1]


@pytest.mark.parametrize("there", ["mine.yaml", "mine.tests.yaml"])
def test_nothing_is_overwritten(there):
    Path(there).write_text("precious")
    assert command("new", "game", "mine")[0] == 2
    assert (files(), Path(there).read_text()) == ([there], "precious")


def test_a_dangling_link_is_not_written_through():
    Path("mine.yaml").symlink_to("other.yaml")
    assert command("new", "game", "mine")[0] == 2
    assert files() == ["mine.yaml"]


def test_a_full_disk_leaves_no_file(monkeypatch):
    write = writing.write_atomically

    def until_the_schema(path, text):
        if path.suffix == ".json":
            raise UsageError("no space left")
        write(path, text)

    monkeypatch.setattr(writing, "write_atomically", until_the_schema)
    assert command("new", "game", "mine") == (2, "zasady: no space left\n")
    assert files() == []
