"""What is offered at a place, and what is not."""

import pytest

from editor.samples import GAME, HEADER, card, split_cursor
from zasady.editor.completion import completions
from zasady.editor.documents import Documents


def offered(folder, marked):
    (folder / "orchard.yaml").write_text(GAME, encoding="utf-8")
    (folder / "other.yaml").write_text(HEADER.replace("more", "other"), encoding="utf-8")
    text, position = split_cursor(marked)
    documents = Documents()
    document = documents.put((folder / "typed.yaml").as_uri(), text, 1)
    items = completions(documents, document, position, snippets=False)
    return {item.label: item.text_edit.new_text for item in items}


CASES = {
    "top of a new file": ("format: 1\n‸", "game, expansion, extends", "format"),
    "top of an expansion": (HEADER + "‸", "add, patch, requires", "zones, extends"),
    "sections": (HEADER + "add:\n  ‸", "fruits, zones, verbs", "add, game"),
    "ids to patch": (HEADER + "patch:\n  fruits:\n    ‸", "apple, pear", "wood, tags"),
    "no ids to add": (HEADER + "add:\n  fruits:\n    ‸", "", "apple, tags"),
    "ids to remove": (HEADER + "remove:\n  fruits: [‸]", "apple", "wood"),
    "beside another": (HEADER + "with:\n  other:\n    patch:\n      verbs:\n        ‸", "draw, gain", "apple"),
    "arguments beside another": (
        HEADER + "with:\n  other:\n    patch:\n      verbs:\n        gain: draw ‸",
        "n",
        "card",
    ),
    "fields": (card("copies: 1", "wo‸"), "worth, effect, tags, when", "copies, per"),
    "fields in braces": (HEADER + "add:\n  zones:\n    bin: {per: player, ‸}", "seen_by, order", "per, worth"),
    "amounts": (card("price: {‸}"), "wood, clay", "apple"),
    "settings": (HEADER + "add:\n  zones:\n    bin:\n      seen_by: ‸", "all, owner, nobody", "deck"),
    "tags": (card("tags: [red, ‸"), "sweet", "apple, deck"),
    "tags under dashes": (card("tags:", "- ‸"), "sweet", "apple, copies"),
    "events": (card("when:", "  ‸"), "picked, opponent", "room, draw (n)"),
    "events of others": (card("when:", "  opponent ‸: draw 1"), "picked", "room"),
    "values to change": (card("changes:", "  ‸"), "room", "picked"),
    "verbs": (card("effect: ‸"), "draw (n), draw all, shuffle (zone), if, store", "apple, deck, count"),
    "a second step": (card("effect: draw 1; ‸"), "draw (n)", "apple"),
    "after may": (card("effect: may ‸"), "draw (n)", "apple, if"),
    "in quotes": (card('effect: "if room > 0: ‸"'), "draw (n)", "apple"),
    "in a block": (card("effect: |", "  if room > 0:", "    ‸"), "draw (n)", "apple, tags"),
    "no verbs in a formula": (card("worth: ‸"), "room, count, red, hand_limit, this", "draw (n), row"),
    "a number or a word": (card("effect: draw ‸"), "all, room, hand_limit", "draw (n)"),
    "kinds of one catalogue": (card("effect: gain 1 ‸"), "wood, clay", "apple, red, deck, hand_limit"),
    "zones": (card("effect: move hand to ‸"), "deck, basket", "apple, red, hand_limit, store"),
    "the verb's next word": (card("effect: move first(hand) ‸"), "to, under, where", "deck"),
    "inside brackets": (card("effect: deal count(‸"), "hand, red", "from"),
    "lists": (card("worth: count(red in ‸)"), "basket, fruits", "hand_limit"),
    "an option's settings": (card("effect: draw 1 if pace is ‸"), "slow, fast", "apple"),
    "members": (card("effect: draw this.‸"), "worth, owner", "apple, deck"),
    "phases": (card("effect: end ‸"), "turn, game", "deck"),
    "announce": (card("effect: announce ‸"), "picked", "deck"),
    "choose": (card("effect: choose card from ‸"), "hand", "to, hand_limit"),
    "after choose": (card("effect: choose card from hand ‸"), "to, where", "deck"),
    "let and choose": (
        card("effect: |", "  let k = 1", "  choose c from hand", "  draw ‸", "  let z = 1"),
        "k, c",
        "z",
    ),
    "a loop's name": (card("effect: |", "  for each c in hand:", "    reveal ‸"), "c", ""),
    "after the loop": (card("effect: |", "  for each c in hand: reveal c", "  reveal ‸"), "hand", "c"),
    "a trigger's names": (card("when:", "  picked: reveal ‸"), "card, actor", "value"),
    "a modifier's names": (card("changes:", "  room: ‸"), "value", "card"),
    "parameters": (GAME + "  sell (fruit ware) (n): gain ‸", "n, ware", "card"),
    "an action's item": (GAME.replace("        do: move", "        if: ‸\n        do: move"), "card", "n"),
    "an action's second item": (GAME.replace("card from hand\n", "card from hand, n ‸\n"), "from", "and"),
    "both of its items": (GAME.replace("from hand\n", "from hand, n from 1..2\n        if: ‸\n"), "card, n", ""),
    "actions": (card("worth: 1 if can(‸)"), "pick", "apple"),
    "parts of a position": (HEADER + "add:\n  counters:\n    seen: {per_position: [‸]}", "basket, store", "apple"),
    "after a step with a slip": (card("effect: |", "  let k = 1 +", "  if k >", "    draw ‸"), "k", "draw (n)"),
    "after an open bracket": (card("effect: |", "  let k = count(hand", "  draw ‸"), "k", "draw (n)"),
    "bound further on": (card("worth: sum(‸ for each c in hand)"), "c", ""),
    "bound by a verb": (card("effect: pick from hand at random as c; reveal ‸"), "c", "random"),
    "a menu's item": (card("effect: |", "  choose one:", "    eat c from hand: reveal ‸"), "c", "eat"),
    "no else without if": (card("effect: draw 1; ‸"), "let", "else"),
    "else after if": (card("effect: |", "  if room > 0: draw 1", "  ‸"), "else, for each", ""),
    "after an operand": (card("effect: |", "  if room ‸"), "and, is, per", "hand"),
    "a trigger's condition": (card("when:", "  picked if ‸: draw 1"), "card, actor", "value"),
    "beside a broken line": (card("tags: [red", "when:", "  picked: reveal ‸"), "hand", "draw (n)"),
    "a comment": (card("effect: draw 1  # ‸"), "", "if, room"),
    "a name": (card("name: ‸"), "", "apple, en"),
}


@pytest.mark.parametrize(("marked", "wanted", "unwanted"), CASES.values(), ids=CASES)
def test_only_what_fits_is_offered(tmp_path, marked, wanted, unwanted):
    labels = offered(tmp_path, marked).keys()
    assert set(wanted.split(", ")) - {""} <= labels
    assert not set(unwanted.split(", ")) & labels


def test_what_is_inserted_without_snippets(tmp_path):
    assert offered(tmp_path, card("wo‸"))["worth"] == "worth: "
    assert offered(tmp_path, card("wo‸: 1"))["worth"] == "worth"
    assert offered(tmp_path, card("effect: ‸"))["gain (n) (good)"] == "gain"


@pytest.mark.parametrize(
    ("game", "typed", "word"),
    [
        ("canals", "tiles:\n    weir:\n      ‸", "edges"),
        ("canals", "tiles:\n    weir:\n      edges: [‸]", "canal"),
        ("canals", "values:\n    near: first(placements(first(drawn))).‸", "spaces"),
        ("ferries", "crossings:\n    strait:\n      ‸", "between"),
        ("ferries", "crossings:\n    strait:\n      between: [‸]", "gull"),
        ("ferries", "values:\n    far: longest_path(‸)", "lines"),
    ],
)
def test_routes_and_tiles(tmp_path, game, typed, word):
    assert word in offered(tmp_path, f"format: 1\nexpansion: more\nextends: {game}\nadd:\n  {typed}")
