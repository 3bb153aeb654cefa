"""A small game, and ways to point into a text."""

import re

from lsprotocol import types as lsp

CURSOR = "‸"
GAME = """\
format: 1
game: orchard
players: 2
options:
  pace: {choices: [slow, fast]}
  hand_limit: {default: 5, about: The most cards in a hand.}
catalogues:
  fruits:
    one: fruit
    home: deck
    fields:
      worth: {type: number formula, default: 0, about: Points for each copy.}
      effect: effect
      price: {type: amounts of good, default: {}}
    abilities: {live: basket}
  goods: good
goods: [wood, clay]
tags: [red, sweet]
fruits:
  apple:
    name: {en: Apple, pl: Jabłko}
    tags: [red]
    copies: 4
    effect: draw 1
    worth: 2 per red in basket
  pear: {copies: 4, tags: [sweet]}
zones:
  deck: {order: stack, seen_by: nobody}
  hand: {per: player}
  basket: {per: player}
counters:
  store: {per: [player, good]}
setup: |
  shuffle deck
  for each player: draw 2
phases:
  turn:
    each: player
    actions:
      pick:
        for: card from hand
        do: move card to basket; run card.effect; announce picked card
score:
  fruit: {each: basket, points: worth}
events:
  picked (card): {}
values:
  room: hand_limit - count(hand)
verbs:
  draw (n):
    about: Take cards from the deck.
    do: deal min(n, room) from deck to hand
  draw all: draw room
  gain (n) (good): store(good) += n
"""
HEADER = "format: 1\nexpansion: more\nextends: orchard\n"


def card(*lines):
    return HEADER + "add:\n  fruits:\n    plum:\n" + "".join(f"      {line}\n" for line in lines)


def lines_of(text):
    return re.split("\r\n|\r|\n", text)


def split_cursor(marked):
    """The text without its cursor, and the cursor's position in UTF-16."""
    *above, last = lines_of(marked.partition(CURSOR)[0])
    return marked.replace(CURSOR, ""), lsp.Position(len(above), len(last.encode("utf-16-le")) // 2)


def cut(text, place, codec="utf-16-le"):
    """What a range within one line covers."""
    size = len("a".encode(codec))
    assert place.start.line == place.end.line
    line = lines_of(text)[place.start.line].encode(codec)
    return line[place.start.character * size : place.end.character * size].decode(codec)


def line_number(text, part):
    return text[: text.index(part)].count("\n")
