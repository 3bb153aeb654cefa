format: 1
game: breakthrough
players: 2

board:
  grid: {columns: 8, rows: 8}

counters:
  pawn: {per: space, type: player}

setup: |
  for each start in row(1) + row(2): start.pawn = first(players)
  for each start in row(7) + row(8): start.pawn = last(players)

phases:
  turn:
    each: player
    repeat: forever
    actions:
      from:
        for: origin from spaces where pawn is you and any(targets(it))
        do: |
          choose goal from targets(origin) to onto
          origin.pawn = none
          goal.pawn = you
          win if goal.row is 1 or goal.row is 8
    otherwise: lose

values:
  forward: north if seat is 1 else south
  slanting: "[north_west, north_east] if seat is 1 else [south_west, south_east]"
  targets (space): >
    ([step(space, forward)] where pawn is none) + ((step(space, way) for each way in slanting) where pawn is not you)
