format: 1
game: connect_four

tests:
  a disc falls to the lowest free space:
    when: [drop 4, drop 4]
    then:
      spaces: {d1: p1, d2: p2, d3: none}

  a full column takes no more:
    when: [drop 1, drop 1, drop 1, drop 1, drop 1, drop 1]
    then: {illegal: drop 1, legal: drop 2}

  filling a gap can make a line of five:
    given:
      spaces: {a1: p1, b1: p1, d1: p1, e1: p1}
    when: [drop 3]
    then: {winners: [p1]}

  a diagonal wins:
    given:
      spaces: {a1: p1, b1: p2, b2: p1, c1: p2, c2: p2, c3: p1, d1: p2, d2: p1, d3: p2}
    when: [drop 4]
    then: {winners: [p1]}

  a line does not wrap round the edge:
    given:
      spaces: {f1: p1, g1: p1, a1: p2, a2: p1, b1: p2}
    when: [drop 2]
    then: {over: false}
