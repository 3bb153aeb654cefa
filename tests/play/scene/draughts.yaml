format: 1
game: draughts
players: 1
board: {grid: {columns: 3, rows: 1}}
catalogues: {pieces: {one: piece, home: box}}
pieces: {man: {copies: 2}}
zones: {box: {}, here: {per: space}}
setup: deal 1 from box to a1.here; deal 1 from box to c1.here
phases:
  turn:
    each: player
    repeat: 2
    actions:
      step: {for: piece from spaces.here, do: move piece to b1.here}
