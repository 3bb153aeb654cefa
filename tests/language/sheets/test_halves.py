"""Pairing a sheet's halves, and the warning for cards that cannot exist."""

from collections import Counter
from pathlib import Path

import pytest

import zasady
from zasady.authoring.validation import validate
from zasady.files import bundled
from zasady.game import loaded_of

HERE = Path(__file__).parent


def split_cards(loaded):
    kinds, cards = loaded.rules.kinds, Counter()
    for design in (it for it in loaded.rules.designs if len(it.faces) > 1):
        faces = [[face.kind, *(value for _, value in face.printed)] for face in design.faces]
        cards[" / ".join(" ".join(kinds[it].id for it in face) for face in faces)] += design.copies
    return cards


def test_the_river_sheet_gives_the_game_that_was_typed_from_it(load):
    sheet = load(bundled.EXAMPLES / "expansions" / "lesne" / "river.csv", "lesne")
    typed = loaded_of(zasady.load("lesne", [HERE / "river.yaml"]))
    assert sheet.identity == typed.identity
    assert [it.name for it in sheet.rules.kinds] == [it.name for it in typed.rules.kinds]


def test_halves_get_different_partners_and_symbols(load):
    cards = split_cards(load("id,side,copies\nwren,top,2\ntit,Top,2\nfern,bottom,2\nnewt,bottom,2"))
    new = [card.split() for card in cards if card.startswith(("wren", "tit"))]
    assert {(it[0], it[4]) for it in new} == {("wren", "fern"), ("wren", "newt"), ("tit", "fern"), ("tit", "newt")}
    assert all((it[2], it[6]) == ("top", "bottom") and it[1] != it[5] for it in new)
    assert {it[1] for it in new} == {"oak", "elm", "ash"}


def test_sides_and_symbols_can_be_given(load):
    cards = split_cards(load('id,side,symbol,copies\nivy,"1 top, 3 bottom",ash,4\nwren,top,"oak, elm",2'))
    halves = Counter(half for card in cards.elements() for half in card.split(" / ") if half[:3] in ("ivy", "wre"))
    assert halves == {"ivy ash top": 1, "ivy ash bottom": 3, "wren oak top": 1, "wren elm top": 1}


@pytest.mark.parametrize(
    ("sheet", "cards"),
    [
        ("id,copies\njay,1\nmoss,2", {"owl oak top / moss elm bottom": 1, "jay elm top / moss ash bottom": 1}),
        ("id,copies\njay,0\nmoss,1", {"owl oak top / moss elm bottom": 1}),
        ("id,symbol\nowl,ash", {"owl ash top / moss elm bottom": 1, "jay elm top / moss ash bottom": 2}),
        ("id,copies\nowl,0\njay,3", {"jay oak top / moss elm bottom": 1, "jay elm top / moss ash bottom": 2}),
    ],
)
def test_printed_cards_change_as_little_as_can_be(sheet, cards, load):
    assert split_cards(load(sheet)) == cards


@pytest.mark.parametrize(
    ("sheet", "left"),
    [
        ("id,side,copies\nwren,top,3\nfern,bottom,1", "2 top halves are left over"),
        ("id,copies\nowl,0", "1 bottom half is left over, with no top half to share a card with: 1 × moss."),
    ],
)
def test_what_is_left_over_is_refused(sheet, left, refusal):
    assert left in refusal(sheet)


def test_cards_that_cannot_exist_draw_a_warning_and_are_still_dealt():
    cards = ["top / moss linden bottom", "bottom / moss linden top", "top / moss linden top", "top / wolf linden left"]
    cards = [f"swift oak {it}" for it in (*cards, "/ moss linden", "top")] + ["swift wolf top / moss linden bottom"]
    things = "".join(f"    x{at}: {card}\n" for at, card in enumerate(cards))
    text = f"format: 1\nexpansion: x\nextends: lesne\nadd:\n  species: {{swift: {{tags: [bird]}}}}\n  things:\n{things}"
    Path("x.yaml").write_text(text, encoding="utf-8")
    verdict = validate("x.yaml", compiling=False)
    assert [(it.span.text, it.code) for it in verdict.findings] == [(f"x{at}", "impossible-card") for at in range(2, 7)]
    rules = loaded_of(verdict.game).rules
    assert sum(it.copies for it in rules.designs if rules.kinds[it.faces[0].kind].id == "swift") == 7


def test_real_cards_are_no_part_of_what_saves_rest_on(grove):
    Path("bare.yaml").write_text(grove.replace("    real_cards:", "    #"), encoding="utf-8")
    assert zasady.load("grove.yaml").restore(zasady.load("bare.yaml").new(seed=1).save()).over
