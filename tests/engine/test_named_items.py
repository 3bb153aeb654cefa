"""Lists written as `NAME from LIST`, and the older files that use the same words."""

import pytest

from fuzz.engines import compare

FOUND = "counters: {gold: {per: player, start: 3 * seat(player)}, found: {type: numbers}}\n"


def found(tiny, formula, more=""):
    return tiny(f"{FOUND}{more}\nsetup: found += {formula}").new(3).view(None)["shared"]["found"]


# The deck has three goods of price 1, two of price 2 and one of price 5. The players have 3, 6 and 9 gold.
@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("count(deck where any(other from deck, other.price > price))", [5]),
        ("count(deck where all(other from deck, other.price >= it.price))", [3]),
        ("best(card from deck, count(deck where price < card.price)).price", [5]),
        ("worst(card from deck where card.price > 1, card.price).price", [2]),
        ("sorted(n from [2, 3, 1], -n)", [3, 2, 1]),
        ("leading(n from 1..9, n * n < 10)", [1, 2, 3]),
        ("all_best(rival from players, rival.gold - gold).seat", [3]),
        ("count(players where any(rival from players, rival.gold > gold))", [2]),
    ],
)
def test_a_named_item_leaves_it_and_you_alone(tiny, formula, expected):
    assert found(tiny, formula) == expected


def test_a_score_part_names_its_item(tiny):
    game = tiny("score:\n  dearer: {each: card from deck, points: count(deck where price < card.price)}")
    assert game.new(2).scores() == [2 * 3 + 5] * 2
    compare(game, 2)


@pytest.mark.parametrize(
    ("more", "formula", "expected"),
    [
        ("values: {from: '[4, 5]'}", "count(from) + max(from) + count(from + 5)", [2 + 5 + 3]),
        ("values:\n  between (number low) (number high): high - low", "between(2, 9)", [7]),
        ("", "[1, 5].max(2)", [2, 5]),
    ],
)
def test_older_uses_of_the_same_words_keep_their_meaning(tiny, more, formula, expected):
    assert found(tiny, formula, more) == expected
