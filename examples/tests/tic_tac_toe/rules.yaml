format: 1
game: tic_tac_toe

tests:
  a space is marked only once:
    when: [mark b2]
    then: {decides: p2, illegal: mark b2}

  a diagonal wins:
    when: [mark a2, mark a1, mark b1, mark b2, mark c2, mark c3]
    then: {winners: [p2]}

  a full board with no line is a draw:
    when: [mark a1, mark b2, mark c3, mark b1, mark b3, mark a3, mark c1, mark c2, mark a2]
    then: {winners: [p1, p2], scores: [0, 0]}

  a line made with the last mark wins:
    when: [mark a1, mark b1, mark c1, mark a2, mark b2, mark a3, mark b3, mark c2, mark c3]
    then: {winners: [p1]}
