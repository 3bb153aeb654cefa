format: 1
game: gomoku
players: 2

board:
  grid: {columns: 15, rows: 15}

counters:
  stone: {per: space, type: player}

phases:
  turn:
    each: player
    repeat: forever
    actions:
      place:
        for: point from spaces where stone is none
        do: |
          point.stone = you
          win if line(point, stone is you) >= 5
    otherwise: declare a draw
