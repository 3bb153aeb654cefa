format: 1
expansion: strength
extends: pingwiny
about: Scores each player's strength on the board, so that a test reads a battle's survivors quickly.

add:
  score:
    on_the_board: sum(sum(field.pawns.strength) for each field in spaces where holder is you)
