format: 1
game: pingwiny
about: >
  Harvest, occupation and placing pawns. A check is made at the next decision, so some tables have a
  clone on island 3 whose only job is to keep the turn going.

tests:
  P15 each resource rolled gives one of it, and a blank gives nothing:
    given:
      players: 2
      dice: [aluminium, cement, gold, blank]
      spaces: {bank@3: clone of p1}
    then:
      players: {p1: {aluminium: 1, cement: 1, gold: 1, pool: [21 clone, 4 agent]}}

  P15 the works add one for each die of their own resource:
    given:
      players: 2
      dice: [aluminium, aluminium, cement, gold]
      spaces:
        aluminium_works@1: {builder: p1}
        cement_works@1: {builder: p1}
    then:
      players: {p1: {aluminium: 4, cement: 2, gold: 1}}

  P15 a pawn on an unbuilt site gives no bonus:
    given:
      players: 2
      dice: [gold, blank, blank, blank]
      spaces: {bank@1: clone of p1}
    then:
      players: {p1: {gold: 1}}

  E4 P2 what does not fit in a store is lost:
    given:
      players: {p1: {aluminium: 5}}
      dice: [aluminium, aluminium, aluminium, blank]
      spaces: {bank@3: clone of p1}
    then:
      players: {p1: {aluminium: 6, cement: 0, gold: 0}}

  E6 P15 the bank doubles gold:
    given:
      players: 2
      dice: [gold, gold, blank, blank]
      spaces: {bank@1: {builder: p1}}
    then:
      players: {p1: {gold: 4}}

  E7 P12 an occupied bank adds to your own:
    given:
      players: 2
      dice: [gold, blank, blank, blank]
      spaces:
        bank@1: {builder: p1}
        bank@2: {builder: p2, pawns: clone of p1}
    then:
      players: {p1: {gold: 3}, p2: {gold: 0}}

  E7 P12 the bonus ends when the occupier has left:
    given:
      players: 2
      dice: [gold, blank, blank, blank]
      spaces:
        bank@1: {builder: p1}
        bank@2: {builder: p2}
        factory@2: clone of p1
    then:
      players: {p1: {gold: 2}}

  E8 P12 an occupied bank gives its owner nothing:
    given:
      players: 2
      dice: [gold, blank, blank, blank]
      spaces:
        bank@1: {builder: p1, pawns: clone of p2}
        bank@3: clone of p1
    then:
      players: {p1: {gold: 1}, p2: {gold: 0}}

  P12 the owner regains a building once the occupier is gone:
    given:
      players: 2
      phase: move
      dice: [gold, gold, blank, blank]
      spaces: {bank@2: {builder: p2, pawns: clone of p1}}
    when: [from bank@2, go factory@2]
    then:
      players: {p2: {gold: 4}}

  D5 P16 a joker is any resource, and earns no bonus:
    given:
      players: 2
      dice: [joker, blank, blank, blank]
      spaces: {bank@1: {builder: p1}, bank@3: clone of p1}
    when:
      - then: {moves: [gain aluminium, gain cement, gain gold]}
      - gain gold
    then:
      players: {p1: {aluminium: 0, cement: 0, gold: 1}}

  P16 jokers come last, one at a time, into stores that are not full:
    given:
      players: {p1: {aluminium: 5, cement: 5, gold: 1}}
      dice: [joker, joker, aluminium, blank]
    when:
      - then: {moves: [gain cement, gain gold]}
      - gain cement
    then:
      players: {p1: {aluminium: 6, cement: 6, gold: 2}}

  P16 with full stores a joker is lost:
    given:
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      dice: [joker, joker, joker, joker]
    then:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6, pool: [22 clone, 4 agent]}}

  P17 each penguin gives a clone, and one more for each laboratory:
    given:
      players: 2
      dice: [penguin, penguin, blank, blank]
      spaces:
        laboratory@1: {builder: p1}
        laboratory@2: {builder: p2, pawns: clone of p1}
    when: [place bank@1, place bank@1, place bank@1, place factory@1, place factory@1, place factory@1]
    then:
      phase: move
      spaces: {bank@1: 3 clone of p1, factory@1: 3 clone of p1}

  P17 P14 the North Wind base adds an agent, which is placed first:
    given:
      players: 2
      dice: [penguin, blank, blank, blank]
      spaces: {north_wind_base@1: {builder: p1}}
    when: [place bank@1, place factory@1]
    then:
      phase: move
      spaces: {bank@1: agent of p1, factory@1: clone of p1}

  P17 dice rolled in battle give no goods and no pawns:
    given:
      players: 2
      phase: move
      dice: [gold, gold, joker, penguin, gold, cement, aluminium, joker]
      spaces:
        bank@1: {builder: p1, pawns: clone of p1}
        factory@1: clone of p2
        bank@3: clone of p1
    when: [from bank@1, go factory@1]
    then:
      moves: [from bank@3, done]
      players:
        p1: {aluminium: 0, cement: 0, gold: 0, pool: [20 clone, 4 agent]}
        p2: {aluminium: 0, cement: 0, gold: 0}

  P13 P11 P10 a pawn is placed at home or with your pawns, but not on the base, a rival or a full field:
    given:
      players: 2
      dice: [penguin, blank, blank, blank]
      spaces:
        bank@1: clone of p2
        factory@1: [3 clone of p1, agent of p1]
        airport@1: 3 agent of p1
        bank@2: clone of p1
        base@3: clone of p1
    then:
      moves:
        - place laboratory@1
        - place north_wind_base@1
        - place aluminium_works@1
        - place cement_works@1
        - place airport@1
        - place trench_left_outer@1
        - place trench_left_inner@1
        - place trench_right_outer@1
        - place trench_right_inner@1
        - place bank@2
        - place base@3

  P14 a pawn that is not in the pool is not saved for later:
    given:
      players: 2
      dice: [penguin, blank, blank, blank]
      spaces:
        north_wind_base@1: {builder: p1, pawns: 4 agent of p1}
    when: [place bank@1]
    then:
      phase: move
      spaces: {bank@1: clone of p1}
      check: recruits(agent) is 0

  P14 with no field open, the pawn is forgone:
    given:
      players: 2
      dice: [penguin, blank, blank, blank]
      spaces:
        laboratory@1: clone of p2
        bank@1: 4 clone of p1
        north_wind_base@1: clone of p2
        aluminium_works@1: clone of p2
        factory@1: clone of p2
        cement_works@1: clone of p2
        airport@1: clone of p2
        trench_left_outer@1: clone of p2
        trench_left_inner@1: clone of p2
        trench_right_outer@1: clone of p2
        trench_right_inner@1: clone of p2
    then:
      phase: move
      players: {p1: {pool: [18 clone, 4 agent]}}
      check: recruits(clone) is 0
