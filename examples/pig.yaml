format: 1
game: pig
name: {en: Pig, pl: Świnia}
players: {min: 2, max: 10}

options:
  target: {default: 100, min: 1, about: The first to bank this many points wins.}
  move_limit: {default: 1000, min: 1, about: After this many moves the game is a draw.}

dice:
  die: [1..6]

counters:
  banked: {name: {en: banked, pl: zapisane}, per: player, min: 0}
  at_risk: {name: {en: turn total, pl: suma w turze}, min: 0, resets: turn}
  moves: {min: 0, max: move_limit, quiet: true}

phases:
  turn:
    name: {en: turn, pl: tura}
    each: player
    repeat: forever
    take: all
    actions:
      roll:
        name: {en: roll, pl: rzuć}
        if: banked + at_risk < target
        do: |
          count the move
          roll die as pips
          end turn if pips is 1
          at_risk += pips
      stop:
        name: {en: stop, pl: zatrzymaj się}
        do: |
          banked += at_risk
          win if banked >= target
          count the move
          end turn

values:
  goal: {name: {en: target, pl: cel}, is: target, shown: once}

verbs:
  count the move: |
    moves += 1
    declare a draw if moves is move_limit

# For bots only.
evaluate: banked + (at_risk if you is current) - max(opponents.banked)
