# A game without a score, and without cards. Each player may fit two parts, and then the faster cart is likelier to win.
format: 1
game: race
players: 2

catalogues:
  parts: {one: part, fields: {speed: {type: number, default: 1}}}

parts:
  axle: {}
  spring: {}
  wheel: {}
  whip: {}

counters:
  fitted: {per: [player, part], type: flag}
  pace: {per: player}

dice:
  d20: 1..20

phases:
  fitting:
    each: player
    repeat: 2
    actions:
      fit:
        for: part from parts
        if: not fitted(part)
        do: fitted(part) = true; pace += part.speed
  racing:
    do: |
      for each player:
        roll d20 as luck
        pace += luck
      for each player: win if all(opponents, pace < your pace)
      end game
