format: 1
game: pig

tests:
  stopping banks the turn total:
    given: {dice: [4, 6]}
    when: [roll, roll, stop]
    then: {decides: p2, check: p1.banked is 10}

  a one loses the turn total and the turn:
    given:
      dice: [6, 1]
      players: {p1: {banked: 30}}
    when: [roll, roll]
    then:
      decides: p2
      check: [p1.banked is 30, at_risk is 0]

  at the target one must stop, and wins:
    set: {target: 5}
    given: {dice: [5]}
    when:
      - roll
      - then: {moves: [stop], over: false}
      - stop
    then: {winners: [p1]}

  the move limit draws the game:
    set: {move_limit: 2}
    when: [stop, stop]
    then: {winners: [p1, p2]}
