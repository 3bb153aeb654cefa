format: 1
game: clobber
players: 2

board:
  grid: {columns: 6, rows: 5}

counters:
  stone: {per: space, type: player}

setup: |
  for each start in spaces:
    start.stone = first(players) if (start.row + start.column) % 2 is 0 else last(players)

phases:
  turn:
    each: player
    repeat: forever
    actions:
      from:
        for: origin from spaces where stone is you and any(victims)
        do: |
          choose goal from origin.victims to onto
          origin.stone = none
          goal.stone = you
    otherwise: lose

values:
  victims (space): space.neighbours where stone in opponents
