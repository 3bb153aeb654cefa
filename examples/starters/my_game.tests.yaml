# Given this table, when these moves are made, then this holds.
format: 1
game: my_game.yaml

tests:
  an opal draws a card and is worth a point:
    given:
      players:
        p1: {hand: [opal]}
      shared:
        deck: [ruby]  # the top of the deck
    when: [play opal]
    then:
      players:
        p1: {hand: [ruby], chest: [opal]}
      scores: [1, 0]
