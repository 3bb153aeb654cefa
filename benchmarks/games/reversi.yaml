format: 1
game: reversi
players: 2

board:
  grid: {columns: 8, rows: 8}

counters:
  disc: {per: space, type: player}

setup: |
  d5.disc = first(players)
  e4.disc = first(players)
  d4.disc = last(players)
  e5.disc = last(players)

phases:
  turn:
    each: player
    repeat: forever
    actions:
      place:
        for: target from spaces where is_open(it)
        do: |
          for each way in directions where closes(target, it):
            for each taken in run(target, way): taken.disc = you
          target.disc = you
    otherwise: |
      end game if not any(opponents, any(spaces, is_open(it)))

values:
  # The other player's discs that way, up to the first space without one.
  run (space) (direction): leading(ray(space, direction), disc is not none and disc is not you)
  closes (space) (direction): >
    any(run(space, direction)) and any(ray(last(run(space, direction)), direction))
    and step(last(run(space, direction)), direction).disc is you
  is_open (space): space.disc is none and any(directions, closes(space, it))

score:
  discs: count(spaces where disc is you)
