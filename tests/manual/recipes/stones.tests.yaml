format: 1
game: stones.yaml

tests:
  suicide is illegal:
    given:
      spaces: {a2: p2, b1: p2}
    then: {illegal: place a1, legal: place b2}

  a stone that captures has room:
    given:
      spaces: {a2: p2, b1: p2, b2: p1, c1: p1}
    when: [place a1]
    then:
      spaces: {a1: p1, b1: none, a2: p2}

  a ko cannot be taken back at once:
    given:
      spaces: {a2: p2, b1: p2, b2: p1, c1: p1}
    when: [place a1]
    then: {illegal: place b1}

  but it can once the board has changed:
    given:
      spaces: {a2: p2, b1: p2, b2: p1, c1: p1}
    when: [place a1, place d4, place d3, place b1]
    then:
      spaces: {a1: none, b1: p2}

  an area that touches both colours is nobody's:
    given:
      spaces: {a2: p1, b1: p1, d4: p2}
    when: [pass, pass]
    then: {scores: [3, 1]}
