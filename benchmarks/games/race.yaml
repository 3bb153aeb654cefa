# Ludo in its plainest form: a 6 brings a runner in, and a runner that is landed on starts again.
format: 1
game: race
players: {min: 2, max: 4}

board:
  track: {length: 40}

catalogues:
  pieces: {one: piece, home: yard}
pieces:
  runner: {copies: 4}
zones:
  yard: {per: player}
  home: {per: player}
  here: {per: space}
counters:
  pips: {}
dice:
  die: [1..6]

phases:
  turn:
    each: player
    repeat: forever
    do: |
      roll die as result
      pips = result
    actions:
      enter:
        if: pips is 6 and any(yard)
        do: land first(yard) on s1
      run:
        for: origin from spaces where any(here, owner is you)
        do: |
          let mover = first(origin.here)
          let goal = ahead(origin, pips)
          if goal is none: move mover to home
          else: land mover on goal
          win if count(home) is 4
    otherwise: do nothing

verbs:
  land (thing) on (space): |
    for each other in space.here where owner is not you: move other to other.owner.yard
    move thing to space.here
