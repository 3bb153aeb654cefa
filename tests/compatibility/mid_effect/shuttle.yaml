format: 1
game: shuttle
players: 2
board:
  grid: {columns: 4, rows: 1}
catalogues:
  pieces: {one: piece, home: box}
pieces:
  stone: {copies: 1}
zones:
  box: {}
  square: {per: space}
counters:
  seen: {per_position: [square]}
setup: move box to cell(1, 1).square; seen += 1
phases:
  turn:
    each: player
    repeat: 9
    actions:
      rest: {}
      shift:
        for: start from spaces where any(square), goal from spaces
        do: |
          move start.square to goal.square
          illegal if seen > 0
          if goal is cell(3, 1):
            may go_on: move goal.square to goal.square
          seen += 1
