format: 1
game: hex
set: {size: 3}

tests:
  the first player joins bottom and top:
    when: [place a1, place b1, place a2, place b2, place a3]
    then: {winners: [p1]}

  the second player joins left and right:
    when: [place a1, place a2, place b1, place b2, place a3, place c2]
    then: {winners: [p2]}

  the other player's sides are of no use:
    when: [place a1, place a3, place b1, place b3, place c1]
    then: {over: false, illegal: place a1}

  the short diagonal is a chain:
    given:
      spaces: {c1: p1, b2: p1}
    when: [place a3]
    then: {winners: [p1]}

  the long diagonal is not:
    given:
      spaces: {a1: p1, b2: p1}
    when: [place c3]
    then: {over: false}

  a rival's stone breaks the chain:
    given:
      spaces: {a1: p1, a2: p2}
    when: [place a3]
    then: {over: false}
