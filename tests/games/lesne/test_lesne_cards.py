"""The rule files against the card lists, and the deck that set-up builds."""

import re
from collections import Counter

import pytest

from games.lesne.lesne_support import BOXES, WINTER, OpenTable, box_id, lesne, listed_cards, printed, rows
from zasady.files import bundled
from zasady.game import loaded_of

SIDES = {"top_bottom": ["top", "bottom"], "left_right": ["left", "right"]}
# By the number of expansions, for 2, 3, 4 and 5 players.
REMOVED = [[30, 20, 10, 0], [55, 40, 25, 10], [90, 60, 45, 30]]

each_box = pytest.mark.parametrize("expansions", BOXES, ids=box_id)


@each_box
def test_the_deck_is_the_card_list(expansions):
    rules, found = loaded_of(lesne(expansions)).rules, Counter()
    for design in rules.designs:
        halves = [
            (rules.kinds[face.kind].id, printed(rules, face, "symbol"), printed(rules, face, "side"))
            for face in design.faces
        ]
        found[tuple(halves)] += design.copies
    expected = Counter()
    for row in rows("cards.csv", expansions):
        sides = enumerate(SIDES.get(row["layout"], [None]), 1)
        expected[tuple((row[f"species_{n}"] or "winter", row[f"symbol_{n}"] or None, side) for n, side in sides)] += 1
    assert found == expected
    assert found.total() == 161 + 36 * len(expansions)


@each_box
def test_the_species_are_those_of_the_list(expansions):
    kinds = {kind.id: kind for kind in loaded_of(lesne(expansions)).rules.kinds if kind.catalogue == "species"}
    listed = rows("species.csv", expansions)
    copies = Counter(species for card in listed_cards(expansions) for species, _ in card)
    assert kinds.keys() == {row["id"] for row in listed}
    for row in listed:
        kind = kinds[row["id"]]
        abilities = {key.split()[0] for key in kind.code}
        assert (kind.title("en"), kind.title("pl")) == (row["name_en"], row["name_pl"])
        assert set(kind.tags) == set(row["tags"].split("|")), kind.id
        assert kind.values["cost"] == int(row["cost"]), kind.id
        assert copies[kind.id] == int(row["copies"]), kind.id
        assert "".join(kind.counts_as) == row["counts_as"], kind.id
        assert ("effect" in abilities) == (row["effect"] == "once"), kind.id
        assert ("when" in abilities) == (row["effect"] == "trigger"), kind.id
        assert ("bonus" in abilities) == bool(row["bonus"]), kind.id


def test_every_card_explains_itself_in_both_languages():
    rules = loaded_of(lesne(("alpine", "woodland_edge", "beaver", "house_rules"))).rules
    for kind in rules.kinds:
        if kind.catalogue != "sides":
            text = {lang: rules.describer.card(kind, lang)[1] for lang in ("en", "pl")}
            for key, english, polish in [("effect", "Effect:", "Efekt:"), ("bonus", "Bonus:", "Bonus:")]:
                assert (key in kind.code) == (english in text["en"]) == (polish in text["pl"]), kind.id
            scores = "butterfly" in kind.tags or "score" in kind.code or "group_score" in kind.code
            assert scores == ("Points" in text["en"]) == ("Punkty" in text["pl"]), kind.id
            assert text["pl"] and not re.search(r"[_{}]|\b(per|if|is|in|draw|play)\b", text["pl"]), kind.id


@each_box
def test_four_cards_in_five_need_no_text_of_their_own(expansions):
    kinds = [kind for kind in loaded_of(lesne(expansions)).rules.kinds if kind.catalogue != "sides"]
    assert 5 * sum(kind.text is not None for kind in kinds) <= len(kinds)


def test_the_ten_symbols_differ_in_colour_and_in_shape():
    symbols = {symbol for card in listed_cards(BOXES[-1]) for _, symbol in card}
    shown = [kind.display for kind in loaded_of(lesne(BOXES[-1])).rules.kinds if kind.id in symbols]
    assert len({it["color"] for it in shown}) == len({it["symbol"] for it in shown}) == 10


def test_the_base_game_knows_nothing_of_its_expansions():
    text = bundled.game_path("lesne").read_text(encoding="utf-8").lower()
    assert [word for word in ("shrub", "alps", "alpine", "woodland") if word in text] == []


@each_box
@pytest.mark.parametrize("players", range(2, 6))
def test_set_up_removes_cards_and_buries_the_winter(expansions, players):
    removed = REMOVED[len(expansions)][players - 2]
    last_third = (158 + 36 * len(expansions) - removed) // 3
    for seed in range(5):
        table = OpenTable(lesne(expansions).new(players=players, seed=seed))
        winters = [depth for depth, number in enumerate(table.zone("deck"), 1) if table.card(number) == WINTER]
        assert len(table.zone("box")) == removed
        assert [len(table.zone("hand", seat)) for seat in range(players)] == [6] * players
        assert len(winters) == 3
        assert winters[-1] == last_third + 3
