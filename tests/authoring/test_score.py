import json
from pathlib import Path

import pytest

from authoring.authoring_support import ROOT, game

EXAMPLE = ROOT / "examples/positions/lesne_table.yaml"
TABLE = "players:\n  - dock: [yacht 3, łódź mała 1]\n    gold: 2\n  - dock: yacht 1\n"


def test_the_example(command):
    status, out, err = command("score", "lesne", EXAMPLE, "--json")
    result = json.loads(out)
    # Linden 1, owl 5, hares 2 + 2, fox 4, chaffinch 5, fireflies 10, cave 3; and
    # squirrel 5, roe deer 3 * 4, lynx 10, lindens 3 + 3, chestnuts 9.
    assert (status, err, result["scores"], result["winners"]) == (0, "", [32, 42], [1])
    assert game("lesne").position(EXAMPLE).scores() == [32, 42]
    for sheet in result["breakdown"]:
        assert sheet["total"] == sum(part["points"] for part in sheet["parts"])
        assert all(
            part["points"] == sum(it["points"] for it in part["items"]) for part in sheet["parts"] if "items" in part
        )
    [fox] = [it for it in result["breakdown"][0]["parts"][0]["items"] if it["kind"] == "red_fox"]
    assert (fox["points"], list(fox["values"].values())) == (4, [2])
    assert "Red Fox" in EXAMPLE.read_text(encoding="utf-8").splitlines()[fox["line"] - 1]


def test_each_thing_has_its_points_and_its_reason(save, command):
    status, out, _ = command("score", "harbour.yaml", save("table.yaml", TABLE), "--lang", "pl")
    assert status == 0
    assert [" ".join(line.split()) for line in out.splitlines()] == [
        "Gracz 1 9",
        "fleet 7",
        "yacht (3) 6 2 × jej size (tutaj: 3)",
        "Łódź mała 1 jej size",
        "purse 2 gold u ciebie",
        "",
        "Gracz 2 2",
        "fleet 2",
        "yacht 2 2 × jej size (tutaj: 1)",
        "purse 0 gold u ciebie",
        "",
        "Gracz 1: 9, Gracz 2: 2",
        "Wygrywa: Gracz 1",
    ]


def test_what_is_counted_is_shown_as_a_number(save, command):
    game = Path("harbour.yaml").read_text(encoding="utf-8")
    save("harbour.yaml", game.replace("worth: 2 * size", "worth: 2 per card in dock where size < 3"))
    result = json.loads(command("score", "harbour.yaml", save("table.yaml", TABLE), "--json")[1])
    assert result["breakdown"][0]["parts"][0]["items"][0]["values"] == {"card in dock where size < 3": 1}


def test_a_name_that_two_kinds_share_is_refused(save, command):
    game = Path("harbour.yaml").read_text(encoding="utf-8")
    save("harbour.yaml", game.replace("  ferry:\n", "  ferry:\n    name: Łódź mała\n"))
    status, _, err = command("score", "harbour.yaml", save("table.yaml", TABLE))
    assert (status, "may be any of: raft, ferry" in err) == (1, True)


def test_a_missing_field_is_named_at_its_line(save, command):
    status, out, err = command("score", "harbour.yaml", save("table.yaml", TABLE.replace("yacht 1", "yacht")))
    assert (status, out) == (1, "")
    assert err.startswith("table.yaml:4:11: error[missing-field]: A rule depends on the 'size' of 'yacht'")


def test_a_warning_goes_to_stderr_and_a_tie_has_two_winners(save, command):
    table = save("table.json", '{"players": [{"dock": "yacht 3"}, {"dock": "yacht 3"}]}')
    status, out, err = command("score", "harbour.yaml", table, "--json")
    assert (status, json.loads(out)["winners"], "warning[not-in-box]" in err) == (0, [0, 1], True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_files_as_people_save_them(encoding, save, command):
    Path("stół 1.yml").write_bytes(TABLE.replace("\n", " \r\n").encode(encoding))
    assert json.loads(command("score", "harbour.yaml", "stół 1.yml", "--json")[1])["scores"] == [9, 2]


@pytest.mark.parametrize(("text", "status"), [(None, 2), ("", 1), ("players: [", 1), ("raft", 1)])
def test_what_is_no_position_is_refused(text, status, save, command):
    found, out, err = command("score", "harbour.yaml", "table.yaml" if text is None else save("table.yaml", text))
    assert (found, out, "table.yaml" in err) == (status, "", True)
