format: 1
game: pingwiny
about: >
  Bases, defeat and the end. The first four dice are the attacker's and the next four the defender's;
  gold stands for any face that does not count. Where all the pawns are alike, the first goes without a "send".

tests:
  D4 P33 a base has strength 4, and survives a tie:
    given:
      players: 2
      phase: move
      dice: [gold, gold, gold, gold,  gold, gold, gold, gold]
      spaces: {bank@2: 4 clone of p1, bank@3: clone of p1}
    when: [from bank@2, go base@2, send clone, send clone, send clone]
    then:
      over: false
      out: []
      spaces: {bank@2: [], base@2: []}

  P33 a base may be set to fall on a tie:
    set: {base_tie: falls, end_mode: last_standing}
    given:
      players: 3
      phase: move
      dice: [gold, gold, gold, gold,  gold, gold, gold, gold]
      spaces: {bank@2: 2 agent of p1}
    when: [from bank@2, go base@2, send agent]
    then:
      out: [p2]
      spaces: {bank@2: [], base@2: []}

  P33 the base's owner rolls too, and a base that wins gains no pawns:
    about: 6 against 4 + 3 = 7.
    set: {survivors: uncapped, base_tie: falls}
    given:
      players: 2
      phase: move
      dice: [gold, gold, gold, gold,  penguin, penguin, penguin, gold]
      spaces: {bank@2: 3 agent of p1, bank@3: clone of p1}
    when: [from bank@2, go base@2, send agent, send agent]
    then:
      over: false
      spaces: {bank@2: [], base@2: []}

  P33 P34 P38 with two players the conqueror wins at once, and the survivors stand on the base:
    about: 6 against 4 - 1 = 3 leaves 3.
    set: {end_mode: last_standing}
    given:
      players: 2
      phase: move
      dice: [gold, gold, gold, gold,  blank, gold, gold, gold]
      spaces: {bank@2: 3 agent of p1}
    when: [from bank@2, go base@2, send agent, send agent]
    then:
      winners: [p1]
      scores: [1, 0]
      spaces: {base@2: [agent of p1, clone of p1]}
      players: {p1: {gold: 0}}

  P33 P32 a conqueror left with no pawns has still won:
    about: 2 + 3 = 5 against 4 leaves 1, and all 22 clones are on island 3.
    given:
      players: 2
      phase: move
      dice: [penguin, penguin, penguin, gold,  gold, gold, gold, gold]
      spaces:
        bank@2: agent of p1
        base@3: 2 clone of p1
        bank@3: 4 clone of p1
        laboratory@3: 4 clone of p1
        factory@3: 4 clone of p1
        airport@3: 4 clone of p1
        cement_works@3: 4 clone of p1
    when: [from bank@2, go base@2]
    then:
      winners: [p1]
      spaces: {base@2: []}

  E10 P34 P35 P36 P37 a conquest clears the loser away, hands over an occupied bank and rewards the conqueror:
    set: {end_mode: last_standing}
    given:
      phase: move
      players: [{cement: 1}, {aluminium: 3, cement: 2, gold: 5}, {}]
      dice: [gold, gold, gold, gold,  gold, gold, gold, gold]
      spaces:
        laboratory@1: {builder: p1}
        bank@2: {builder: p2, pawns: clone of p1}
        laboratory@2: 3 agent of p1
        factory@2: {builder: p2}
        airport@2: {builder: p2, pawns: 2 clone of p2}
        bank@3: agent of p2
      links: [{from: trench_left_outer@2, to: trench_right_outer@3, owner: p2}]
    when:
      - from laboratory@2
      - go base@2
      - send agent
      - send agent
      - place factory@1
      - place factory@1
      - place factory@1
      - place bank@2
    then:
      out: [p2]
      links: []
      regions: {region@2: {ruler: none}}
      players:
        p1: {aluminium: 6, cement: 6, gold: 6, pool: [17 clone, 3 agent]}
        p2: {aluminium: 0, cement: 0, gold: 0, pool: [22 clone, 4 agent]}
      spaces:
        base@2: agent of p1
        bank@2: {builder: p1, pawns: 2 clone of p1}
        factory@2: {builder: none}
        airport@2: {builder: none, pawns: []}
        bank@3: []
      moves: [from factory@1, done]

  E10 P36 P13 a building taken over works, and takes new pawns, with no garrison:
    set: {end_mode: last_standing}
    given:
      players: 3
      out: [p2]
      regions: {region@2: {ruler: none}}
      dice: [gold, penguin, blank, blank]
      spaces: {bank@2: {builder: p1}}
    then:
      players: {p1: {gold: 2}}
      legal: place bank@2
      illegal: place factory@2

  P35 P36 a third player keeps their pawns, regains their building and takes over what they occupy:
    set: {end_mode: last_standing}
    given:
      players: 3
      phase: move
      dice: [penguin, penguin, penguin, penguin,  gold, gold, gold, gold]
      spaces:
        laboratory@2: clone of p1
        factory@2: {builder: p2, pawns: clone of p3}
        bank@3: {builder: p3, pawns: clone of p2}
      links:
        - {from: trench_left_outer@2, to: trench_right_outer@3, owner: p2}
        - {from: trench_left_outer@2, to: trench_right_outer@3, owner: p3}
    when: [from laboratory@2, go base@2]
    then:
      spaces:
        factory@2: {builder: p3, pawns: clone of p3}
        bank@3: {builder: p3, pawns: []}
      links: [{from: trench_left_outer@2, to: trench_right_outer@3, owner: p3}]
      check: bank in p3.controlled
      legal: place base@2
      illegal: [place bank@2, place factory@2]

  P36 a building taken over can be occupied in its turn:
    set: {end_mode: last_standing}
    given:
      players: 3
      out: [p2]
      regions: {region@2: {ruler: none}}
      dice: [gold, penguin, blank, blank]
      spaces: {bank@2: {builder: p1, pawns: clone of p3}}
    then:
      players: {p1: {gold: 1}}
      check: bank in p3.controlled
      illegal: place bank@2

  P37 P25 the conqueror's new clones may move, even those just lost in the battle:
    about: 4 + 1 = 5 against 4 leaves 1. The pool holds nothing but the 3 clones lost, so the fourth is forgone.
    set: {end_mode: last_standing}
    given:
      players: 3
      phase: move
      dice: [penguin, gold, gold, gold,  gold, gold, gold, gold]
      spaces:
        bank@2: 4 clone of p1
        airport@2: 2 clone of p1
        factory@2: 4 clone of p1
        cement_works@2: 4 clone of p1
        aluminium_works@2: 4 clone of p1
        trench_left_outer@2: 4 clone of p1
    when: [from bank@2, go base@2, send clone, send clone, send clone, place bank@1, place bank@1, place bank@1]
    then:
      moves: [from bank@1, done]
      check: count(first(regions).space(bank).unmoved) is 3

  P38 the first conquest ends the game, and all others lose:
    given:
      players: 4
      phase: move
      turn: p3
      dice: [penguin, penguin, penguin, penguin,  gold, gold, gold, gold]
      spaces: {bank@1: clone of p3}
    when: [from bank@1, go base@1]
    then: {winners: [p3], scores: [0, 0, 1, 0]}

  P38 the last player standing wins:
    set: {end_mode: last_standing}
    given:
      players: 3
      out: [p2]
      regions: {region@2: {ruler: none}}
      phase: move
      dice: [penguin, penguin, penguin, penguin,  gold, gold, gold, gold]
      spaces: {bank@3: clone of p1}
    when: [from bank@3, go base@3]
    then: {winners: [p1], scores: [1, 0, 0]}

  P39 when round 200 ends, the living draw:
    set: {end_mode: last_standing}
    given:
      players: 3
      out: [p2]
      regions: {region@2: {ruler: none}}
      passes: {round: 200}
      phase: move
      dice: [blank, blank, blank, blank]
      spaces: {bank@1: clone of p1, bank@3: clone of p3}
    when:
      - done
      - then: {decides: p3}
      - done
    then: {winners: [p1, p3], scores: [0, 0, 0]}

  P39 the round limit can be set:
    set: {round_limit: 2}
    given:
      players: 2
      phase: move
      turn: p2
      dice: [blank, blank, blank, blank, blank, blank, blank, blank]
      spaces: {bank@2: clone of p2}
    when:
      - done
      - then: {passes: {round: 2}, decides: p2}
      - done
    then: {winners: [p1, p2]}
