"""Saves and records of bundled games, as the first release wrote them. Never regenerate or edit them."""

import hashlib
import io
import json
import pickle
import shutil
import sys
from pathlib import Path

import pytest

import zasady
from zasady.cli import main
from zasady.files import bundled, editions

HERE = Path(__file__).parent / "edition_1"
RESULTS = json.loads((HERE / "results.json").read_text(encoding="utf-8"))
EARLIER = "goes by the earlier ones"


def stored(name, what):
    return (HERE / f"{name}.{what}.json").read_text(encoding="utf-8")


def finish(state, name):
    for move in json.loads(stored(name, "record"))["moves"][RESULTS[name]["saved_after"] :]:
        state.apply(move)
    assert (state.scores(), state.winners) == (RESULTS[name]["scores"], RESULTS[name]["winners"])


def load_for(name, **options):
    files = json.loads(stored(name, "record"))["files"]
    game, *expansions = (HERE / file["name"] if "text" in file else file["name"] for file in files)
    return zasady.load(game, expansions, options)


def change(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return main([*map(str, words)]), *capsys.readouterr()

    return run


@pytest.fixture
def corrected(tmp_path, monkeypatch):
    """A later Zasady, whose bundled files are the first edition's with changes. Gives their folder."""
    folder = tmp_path / "games"
    shutil.unpack_archive(editions.FOLDER / "1.zip", folder)
    monkeypatch.setattr(bundled, "GAMES", folder)
    monkeypatch.setattr(bundled, "EXAMPLES", tmp_path / "none")
    monkeypatch.setattr(editions, "FOLDER", Path(shutil.copy(editions.FOLDER / "1.zip", tmp_path)).parent)
    change(folder / "lesne.yaml", "starting_hand: {default: 6", "starting_hand: {default: 5")
    change(folder / "lesne.yaml", "mushrooms_wait", "fungi_wait")
    change(folder / "pingwiny" / "walruses.yaml", "\nadd:\n", "\nadd:\n  tags: [tusked]\n")
    change(folder / "pig.yaml", "die: [1..6]", "die: [1..4]")
    return folder


def test_the_bundled_files_are_kept_as_an_edition():
    assert not list(editions.unkept()), "Users' saves name these files. Keep this wording of them with: make edition"


def test_the_first_edition_is_as_it_was_released():
    assert hashlib.sha256((editions.FOLDER / "1.zip").read_bytes()).hexdigest()[:16] == "566307023222c63d"


@pytest.mark.parametrize("name", RESULTS)
def test_a_record_replays_to_its_result(name, run):
    status, out, _ = run("replay", HERE / f"{name}.record.json", "--json")
    assert (status, json.loads(out)["scores"]) == (0, RESULTS[name]["scores"])


@pytest.mark.parametrize("name", RESULTS)
def test_a_save_goes_on_to_its_result(name):
    finish(load_for(name, **json.loads(stored(name, "save"))["options"]).restore(stored(name, "save")), name)


@pytest.mark.parametrize("name", ["lesne_expanded", "lesne_mixed", "pingwiny_walruses", "pig"])
def test_after_a_correction_a_record_replays_under_its_own_rules(name, corrected, run):
    status, out, err = run("replay", HERE / f"{name}.record.json", "--json")
    assert (status, json.loads(out)["scores"], EARLIER in err) == (0, RESULTS[name]["scores"], True)


def test_a_correction_to_another_file_goes_unmentioned(corrected, run):
    assert run("replay", HERE / "pingwiny.record.json", "--json")[::2] == (0, "")


@pytest.mark.parametrize("name", ["lesne_expanded", "lesne_mixed", "pig"])
def test_after_a_correction_a_save_goes_on_under_its_own_rules_however_often_it_is_stored(name, corrected):
    game = load_for(name)
    state = game.restore(game.restore(stored(name, "save")).save())
    finish(pickle.loads(pickle.dumps(state)), name)
    assert json.loads(game.restore(game.new().save()).save())["rules"] != json.loads(state.save())["rules"]


def test_an_earlier_save_is_still_refused_by_a_game_loaded_otherwise(corrected):
    for game in zasady.load("lesne", ["alpine"]), zasady.load("lesne", options={"hand_limit": 3}), zasady.load("pig"):
        with pytest.raises(zasady.Error, match="This save was made with"):
            game.restore(stored("lesne", "save"))


def test_a_resumed_game_stays_in_its_edition_unless_the_game_is_named(corrected, run, tmp_path):
    record = json.loads(stored("lesne_mixed", "record"))
    (tmp_path / "old.json").write_text(json.dumps(record | {"moves": record["moves"][:30]}))
    for source, target in ("old.json", "again.json"), ("again.json", "third.json"):
        status, _, err = run("play", "--resume", source, "--save", target, "--bots", "human")
        again = json.loads((tmp_path / target).read_text(encoding="utf-8"))
        assert (status, EARLIER in err, again["moves"]) == (0, True, record["moves"][:30])
        assert all(again[key] == record[key] for key in ("rules", "options", "files"))
    (tmp_path / "new.json").write_text(json.dumps(json.loads(stored("lesne", "record")) | {"moves": []}))
    status, _, err = run("play", "lesne", "--resume", "new.json", "--bots", "human", "--save", "newer.json")
    assert (status, EARLIER in err, "the rules have changed since" in err) == (0, False, True)
    assert "fungi_wait" in json.loads((tmp_path / "newer.json").read_text(encoding="utf-8"))["options"]


def test_an_edition_holds_what_changed_and_each_stays_openable(corrected):
    assert set(editions.unkept()) == {"lesne.yaml", "pingwiny/walruses.yaml", "pig.yaml"}
    editions.keep(), editions.keep()
    assert (len(editions.kept()), editions.unkept()) == (2, {})
    game = zasady.load("pig")
    second, pickled = game.new(2, 1).save(), pickle.dumps(game)
    change(corrected / "pig.yaml", "die: [1..4]", "die: [1..8]")
    assert zasady.load("pig").restore(second).save() == pickle.loads(pickled).new(2, 1).save() == second
    finish(zasady.load("pig").restore(stored("pig", "save")), "pig")


def test_a_record_outlives_its_bundled_game(corrected, run):
    (corrected / "kuhn_poker.yaml").unlink()
    status, out, _ = run("replay", HERE / "kuhn_poker.record.json", "--json")
    assert (status, json.loads(out)["scores"]) == (0, RESULTS["kuhn_poker"]["scores"])


def test_named_files_are_used_even_if_the_copies_in_the_save_no_longer_load(run, tmp_path):
    shutil.copy(bundled.game_path("tic_tac_toe"), "mine.yaml")
    run("play", "mine.yaml", "--bots", "human", "--seed", 1, "--save", "old.json", typed="a1\nb2\n")
    change(tmp_path / "old.json", "phases:", "phasers:")
    assert run("play", "--resume", "old.json")[0] == 1
    assert run("play", "mine.yaml", "--resume", "old.json", typed="c3\n")[::2] == (0, "")
    assert json.loads((tmp_path / "old.json").read_text(encoding="utf-8"))["moves"] == ["mark a1", "mark b2", "mark c3"]
