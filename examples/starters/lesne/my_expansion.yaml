# `zasady new expansion lesne NAME` starts from this file. The card is invented.
format: 1
expansion: my_expansion
extends: lesne

add:
  species:
    black_stork:
      name: Black Stork
      tags: [bird]
      cost: 2
      effect: draw 1  # when it is played
      bonus: extra turn  # if it is paid for with cards of its own symbol
      score: 3 per amphibian in forest  # at the end of the game

  # The cards that go into the deck. Each half is: species, symbol, side.
  things:
    stork_1: black_stork oak top / common_toad birch bottom
    stork_2: black_stork beech top / tree_frog linden bottom
