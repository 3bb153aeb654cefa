format: 1
game: amazons
players: 2

board:
  grid: {columns: 10, rows: 10}

counters:
  amazon: {per: space, type: player}
  burnt: {per: space, type: flag}

setup: |
  for each start in [a4, d1, g1, j4]: start.amazon = first(players)
  for each start in [a7, d10, g10, j7]: start.amazon = last(players)

phases:
  turn:
    each: player
    repeat: forever
    actions:
      from:
        for: origin from spaces where amazon is you and any(reach(it))
        do: |
          choose goal from reach(origin) to onto
          origin.amazon = none
          goal.amazon = you
          choose target from reach(goal) to shoot
          target.burnt = true
    otherwise: lose

values:
  is_free (space): space.amazon is none and not space.burnt
  reach (space): leading(ray(space, way), is_free) for each way in directions
