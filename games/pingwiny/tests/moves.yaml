format: 1
game: pingwiny
about: >
  Moves and flights. A group has at least one pawn, so where all the pawns are alike the first goes
  without a "send".

tests:
  P23 any part of a field's pawns goes one step:
    given:
      players: 2
      phase: move
      spaces: {factory@1: [2 clone of p1, 2 agent of p1], bank@3: clone of p1}
    when:
      - from factory@1
      - then: {moves: [go bank@1, go aluminium_works@1, go cement_works@1, go airport@1]}
      - go bank@1
      - then: {moves: [send clone, send agent]}
      - send agent
      - send clone
      - done
    then:
      spaces:
        factory@1: [clone of p1, agent of p1]
        bank@1: [clone of p1, agent of p1]

  P23 P10 a field takes four pawns, an agent counting as one:
    given:
      players: 2
      phase: move
      spaces:
        factory@1: 4 clone of p1
        airport@1: 4 clone of p1
        bank@1: 2 agent of p1
        bank@3: clone of p1
    when:
      - from factory@1
      - then: {illegal: go airport@1}
      - go bank@1
      - send clone
    then:
      moves: [from bank@3, done]
      spaces: {bank@1: [2 agent of p1, 2 clone of p1], factory@1: 2 clone of p1}

  P23 a group with nowhere to go is not offered:
    given:
      players: 2
      phase: move
      spaces:
        trench_left_outer@1: clone of p1
        trench_left_inner@1: 4 clone of p1
        aluminium_works@1: 4 clone of p1
    then:
      moves: [from trench_left_inner@1, from aluminium_works@1, done]

  P11 you cannot enter your own base, and an uninhabited one is an ordinary field:
    given:
      players: 2
      phase: move
      spaces: {bank@1: clone of p1, bank@3: clone of p1}
    when:
      - from bank@3
      - go base@3
      - from bank@1
    then:
      spaces: {base@3: clone of p1}
      moves: [go laboratory@1, go north_wind_base@1, go factory@1]

  E9 P24 one group moves from each island, in any order:
    given:
      players: 3
      phase: move
      dice: [joker, blank, blank, blank]
      spaces:
        bank@1: clone of p1
        airport@1: clone of p1
        bank@2: clone of p1
        airport@2: clone of p1
        bank@3: clone of p1
        airport@3: clone of p1
    when:
      - from bank@2
      - go factory@2
      - then: {moves: [from bank@1, from airport@1, from bank@3, from airport@3, done]}
      - from bank@3
      - go factory@3
      - then: {moves: [from bank@1, from airport@1, done]}
      - from bank@1
      - go factory@1
    then: {decides: p2}

  P24 a flight counts on the island that it leaves:
    given:
      phase: move
      players: {p1: {aluminium: 1, gold: 1}}
      spaces:
        airport@1: {builder: p1, pawns: clone of p1}
        bank@1: clone of p1
        bank@2: clone of p1
    when: [from airport@1, go airport@2]
    then:
      moves: [from bank@2, done]

  P24 P25 in the next turn, the island and the pawn move again:
    given:
      players: 2
      phase: move
      dice: [blank, blank, blank, blank, blank, blank, blank, blank]
      spaces: {bank@1: clone of p1}
    when: [from bank@1, go factory@1]
    then:
      passes: {round: 2}
      moves: [from factory@1, done]

  P24 one player's move does not use up the island for the next:
    given:
      players: 2
      phase: move
      dice: [blank, blank, blank, blank]
      spaces: {bank@1: clone of p1, airport@1: clone of p2}
    when: [from bank@1, go factory@1]
    then:
      decides: p2
      moves: [from airport@1, done]

  D6 P25 pawns that have arrived stay, while one that was there may go:
    given:
      players: 2
      phase: move
      spaces:
        trench_left_outer@1: 2 clone of p1
        trench_right_outer@2: clone of p1
        bank@3: clone of p1
      links: [{from: trench_left_outer@1, to: trench_right_outer@2, owner: p1}]
    when: [from trench_left_outer@1, go trench_right_outer@2, send clone, from trench_right_outer@2, go cement_works@2]
    then:
      spaces: {trench_right_outer@2: 2 clone of p1, cement_works@2: clone of p1}
      moves: [from bank@3, done]

  P25 the survivor of an attack has moved, even a clone made from an agent:
    given:
      players: 2
      phase: move
      dice: [gold, gold, gold, gold, gold, gold, gold, gold]
      spaces:
        trench_left_outer@1: agent of p1
        trench_right_outer@2: clone of p2
        bank@3: clone of p1
      links: [{from: trench_left_outer@1, to: trench_right_outer@2, owner: p1}]
    when: [from trench_left_outer@1, go trench_right_outer@2]
    then:
      spaces: {trench_right_outer@2: clone of p1}
      moves: [from bank@3, done]

  P25 a pawn placed this turn may move:
    given: {players: 2, dice: [penguin, blank, blank, blank]}
    when: [place bank@1]
    then:
      moves: [from bank@1, done]

  P26 a whole group flies for one fare to any other airport field, built or not:
    given:
      phase: move
      players: {p1: {aluminium: 3, cement: 3, gold: 3}}
      spaces:
        airport@1: {builder: p1, pawns: 3 clone of p1}
        bank@3: clone of p1
    when:
      - from airport@1
      - then: {moves: [go factory@1, go trench_left_inner@1, go trench_right_inner@1, go airport@2, go airport@3]}
      - go airport@3
      - send clone
      - send clone
    then:
      players: {p1: {aluminium: 2, cement: 3, gold: 2}}
      spaces: {airport@3: 3 clone of p1}

  P26 walking off an airport is free:
    given:
      phase: move
      players: {p1: {aluminium: 3, gold: 3}}
      spaces:
        airport@1: {builder: p1, pawns: clone of p1}
        bank@3: clone of p1
    when: [from airport@1, go factory@1]
    then:
      players: {p1: {aluminium: 3, gold: 3}}

  P26 no flight starts from an unbuilt airport:
    given:
      phase: move
      players: {p1: {aluminium: 3, gold: 3}}
      spaces: {airport@2: clone of p1, airport@1: {builder: p1}}
    when: [from airport@2]
    then:
      moves: [go factory@2, go trench_left_inner@2, go trench_right_inner@2]

  P26 no flight starts without the fare:
    given:
      phase: move
      players: {p1: {cement: 6, gold: 1}}
      spaces: {airport@1: {builder: p1, pawns: clone of p1}}
    when: [from airport@1]
    then:
      moves: [go factory@1, go trench_left_inner@1, go trench_right_inner@1]

  P26 P18 you may fly home from a rival's airport, pay in gold, and land in an attack:
    given:
      phase: move
      players: {p1: {gold: 2}}
      dice: [penguin, gold, gold, gold, gold, gold, gold, gold]
      spaces:
        airport@2: {builder: p2, pawns: clone of p1}
        airport@1: clone of p2
        bank@3: clone of p1
    when: [from airport@2, go airport@1]
    then:
      players: {p1: {gold: 0}}
      spaces: {airport@1: clone of p1}
