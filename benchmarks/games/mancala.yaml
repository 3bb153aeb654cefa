# Kalah. Each player has six pits, and then a store.
format: 1
game: mancala
players: 2

board:
  track: {length: 14, loop: true}

counters:
  seeds: {per: space}

setup: |
  for each pit in players.pits: pit.seeds = 4

phases:
  turn:
    each: player
    repeat: forever
    actions:
      sow:
        for: start from pits where seeds > 0
        do: |
          let here = start
          let held = start.seeds
          start.seeds = 0
          repeat held:
            here = ahead(here, 1)
            if here is after(you).store: here = ahead(here, 1)
            here.seeds += 1
          if here in pits and here.seeds is 1 and here.across.seeds > 0:
            store.seeds += 1 + here.across.seeds
            here.seeds = 0
            here.across.seeds = 0
          end game if any(players, all(pits, seeds is 0))
          extra turn if here is store

values:
  side: first(spaces, 7) if seat is 1 else last(spaces, 7)
  pits: first(side, 6)
  store: last(side)
  across (space): item(spaces, 14 - position(spaces, space))

score:
  harvest: store.seeds + sum(pits.seeds)
