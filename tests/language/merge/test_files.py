import pytest

from zasady.errors import Report, UsageError
from zasady.files import bundled
from zasady.language.merge import carried, gather, gather_carried, merge

GAME = "format: 1\ngame: town\nphases: {turn: {do: stop}}\n"


def expansion(name, extends="town", more=""):
    return f"format: 1\nexpansion: {name}\nextends: {extends}\n{more}\n"


@pytest.fixture
def write(tmp_path):
    def run(name, text):
        path = tmp_path / "moje zasady ż" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return run


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """Bundled files of the test's own."""
    for name, text in {
        "games/town.yaml": GAME,
        "games/town/port.yaml": expansion("port"),
        "games/town/tests/port.yaml": "",
        "examples/expansions/town/ships.yaml": expansion("ships", more="requires: [port]"),
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(bundled, "GAMES", tmp_path / "games")
    monkeypatch.setattr(bundled, "EXAMPLES", tmp_path / "examples")


def gathered(game, *expansions, texts=None):
    """The ids, with a star on the bundled ones; or else the codes of the findings."""
    report = Report()
    files = gather(game, expansions, report, texts)
    if files:
        merge(files, report)
    return [found.code for found in report.findings] or [file.id + "*" * file.bundled for file in files]


def test_bundled_files_are_listed_and_found(shelf):
    assert (bundled.game_ids(), bundled.expansion_ids("town")) == (["town"], ["port", "ships"])
    assert [path.name for path in bundled.rule_test_paths("town")] == ["port.yaml"]
    assert bundled.expansion_ids("../games/town") == []
    assert gathered("town", "ships") == ["town*", "port*", "ships*"]


def test_a_file_given_twice_counts_once(shelf):
    assert gathered("town", "port", bundled.expansion_path("town", "port"), "port") == ["town*", "port*"]


@pytest.mark.parametrize(
    ("game", "expansions", "advice"),
    [
        ("twon", [], "Did you mean 'town'?"),
        ("to\nwn\x1b", [], "bundled games are: town"),
        ("town", ["roads"], "are: port, ships"),
        ("port", [], "town --with port"),
        ("nowhere.yaml", [], "nowhere.yaml"),
        ("town", ["a\0.yaml"], "No file can have the name"),
        ("town", [f"{n}.yaml" for n in range(51)], "at most 50"),
    ],
)
def test_a_wrong_call_is_told_in_one_line(shelf, game, expansions, advice):
    with pytest.raises(UsageError) as raised:
        gather(game, expansions, Report())
    assert advice in str(raised.value)
    assert str(raised.value).isprintable()


def test_a_game_is_no_expansion(shelf, write):
    with pytest.raises(UsageError, match="is a game"):
        gather("town", [write("other.yaml", GAME)], Report())


@pytest.mark.parametrize("extends", ["town", "town.yml"])
def test_an_expansion_brings_its_game_and_requirements_from_its_folder(write, extends):
    write("town.yml", GAME)
    write("inns.yaml", expansion("taverns"))
    own = write("own.yaml", expansion("own", extends, "requires: [inns]"))
    assert gathered(own) == gathered(str(own)) == ["town", "own", "taverns"]


def test_a_bundled_id_is_not_shadowed_by_a_file_of_that_name(shelf, write):
    write("town.yaml", GAME)
    assert gathered(write("port.yaml", expansion("mine", more="requires: port"))) == ["town*", "mine", "port*"]


def test_a_requirement_may_be_given_from_another_folder(shelf, write):
    own = write("own.yaml", expansion("own", more="requires: [inns]"))
    assert gathered("town", own) == ["missing-expansion"]
    assert gathered("town", own, write("far/x.yaml", expansion("inns"))) == ["town*", "inns", "own"]


@pytest.mark.parametrize("name", ["../town", "../town.yaml", "sub/town.yaml", "..\\town", "{outside}", "link", "notes"])
def test_a_rule_file_cannot_name_a_file_outside_its_folder(write, name):
    outside = write("town.yaml", GAME)
    folder = write("own/sub/town.yaml", GAME).parent.parent
    (folder / "link.yaml").symlink_to(outside)
    (folder / "notes.yaml").symlink_to(write("own/notes.txt", GAME))
    name = name.format(outside=outside)
    assert gathered(write("own/a.yaml", expansion("a", name))) == ["outside-folder"]
    assert gathered(outside, write("own/b.yaml", expansion("b", more=f"requires: {name}"))) == ["outside-folder"]


def test_a_missing_or_wrong_game_is_a_finding(write):
    assert gathered(write("a.yaml", expansion("a", "x" * 500))) == ["missing-game"]
    assert gathered(write("b.yaml", expansion("b", "a"))) == ["wrong-game"]
    assert gathered(write("c.yaml", expansion("c", "c"))) == ["wrong-game"]


def test_a_misspelt_id_under_with_is_warned_of_but_a_strangers_is_not(shelf, write):
    assert gathered(write("a.yaml", expansion("a", more="with: {prot: {add: }}"))) == ["unknown-expansion"]
    assert gathered(write("a.yaml", expansion("a", more="with: {dragons: {add: }}"))) == ["town*", "a"]


def test_unsaved_text_stands_in_for_files(shelf, write):
    saved = write("own.yaml", "not: [yaml")
    texts = {
        str(saved): expansion("own", more="requires: [new]"),
        str(saved.with_name("new.yaml")): expansion("new"),
        str(bundled.game_path("town")): GAME,
    }
    assert gathered(saved, texts=texts) == ["town", "new", "own"]


def test_carried_files_need_no_folder(shelf, write):
    other = write("inns.yaml", expansion("taverns", more="add: {tags: [inn]}"))
    own = write("own.yaml", expansion("own", more="requires: [inns.yaml, port]"))
    pairs = carried(gather(own, [], Report()))
    assert [name for name, _ in pairs] == ["town", "own.yaml", "port", "inns.yaml"]
    other.unlink()
    report = Report()
    assert list(merge(gather_carried(pairs, report), report).get("tags").entries) == ["inn"]
    assert not report.findings


def test_carried_files_never_lead_to_a_file_on_disk(shelf, write):
    other = write("inns.yaml", expansion("inns"))
    own = (str(other.with_name("own.yaml")), expansion("own", more="requires: inns"))
    report = Report()
    assert merge(gather_carried([("town", None), own], report), report) is None
    assert [found.code for found in report.findings] == ["missing-expansion"]
    for files in ([(str(other), None)], [("town", None), (str(other), None)], [own], []):
        with pytest.raises(UsageError):
            gather_carried(files, Report())
