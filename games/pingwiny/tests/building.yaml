format: 1
game: pingwiny
about: >
  Building and buying. A check is made at the next decision, so some tables have a clone on
  island 3 whose only job is to keep the turn going.

tests:
  E5 P18 gold stands in for missing aluminium:
    given:
      phase: build
      players: {p1: {aluminium: 0, cement: 2, gold: 4}}
      spaces: {bank@3: clone of p1}
    when: [build bank]
    then:
      players: {p1: {aluminium: 0, cement: 0, gold: 0}}
      spaces: {bank@1: {builder: p1}}

  P18 gold covers only what is missing:
    given:
      phase: build
      players: {p1: {aluminium: 5, cement: 1, gold: 6}}
      spaces: {bank@3: clone of p1}
    when: [build bank]
    then:
      players: {p1: {aluminium: 3, cement: 0, gold: 3}}

  P18 nothing stands in for gold:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 1}}
    then:
      moves: [build aluminium_works@1, build cement_works@1, done]

  P18 spare aluminium does not make up for cement:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 0, gold: 2}}
    then:
      moves: [build cement_works@1, done]

  P19 a building goes on its own unbuilt site at home, unless a rival stands there:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces:
        bank@1: {builder: p1}
        laboratory@1: clone of p2
        airport@1: clone of p1
    then:
      moves:
        - build aluminium_works@1
        - build cement_works@1
        - build factory@1
        - build airport@1
        - build north_wind_base@1
        - done

  P19 after a building, there is no second one and no bridge:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces: {factory@1: {builder: p1}, north_wind_base@1: {builder: p1}}
    when:
      - then: {legal: bridge}
      - build cement_works
    then:
      moves: [buy_clone, done]

  P19 after a bridge, there is no second one and no building:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces: {factory@1: {builder: p1}, north_wind_base@1: {builder: p1}}
    when: [bridge trench_left_outer@1]
    then:
      moves: [buy_clone, done]

  P19 the next player may build again:
    given:
      phase: build
      dice: [blank, blank, blank, blank]
      players: [{aluminium: 2, cement: 2, gold: 2}, {aluminium: 2, cement: 2, gold: 2}]
    when: [build bank@1]
    then: {decides: p2, legal: build bank@2}

  P19 P26 a building works at once:
    given:
      phase: build
      players: {p1: {aluminium: 5, cement: 3, gold: 3}}
      spaces: {airport@1: clone of p1}
    when: [build airport, from airport@1]
    then: {legal: go airport@2}

  P20 until somebody is defeated, you build only at home:
    set: {end_mode: last_standing}
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces: {bank@2: clone of p1, bank@3: clone of p1}
    then: {legal: build bank@1, illegal: [build bank@2, build bank@3]}

  P20 P13 on no-man's-land any building costs 6 of each, needs no pawn, and makes an own field:
    set: {end_mode: last_standing}
    given:
      phase: build
      players: [{aluminium: 6, cement: 6, gold: 6}, {}, {}]
      out: [p2]
      regions: {region@2: {ruler: none}}
      dice: [blank, blank, blank, blank, penguin, gold, blank, blank]
      spaces: {factory@2: clone of p3, bank@3: clone of p1}
    when:
      - then: {illegal: [build factory@2, build bank@3]}
      - build bank@2
      - then: {players: {p1: {aluminium: 0, cement: 0, gold: 0}}}
      - done
      - done
    then:
      players: {p1: {gold: 2}}
      legal: place bank@2
      illegal: place laboratory@2

  P20 a token short, no-man's-land is out of reach:
    set: {end_mode: last_standing}
    given:
      phase: build
      players: [{aluminium: 5, cement: 6, gold: 6}, {}, {}]
      out: [p2]
      regions: {region@2: {ruler: none}}
    then: {legal: build bank@1, illegal: build bank@2}

  P21 a bridge needs a factory that you control:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces: {factory@1: {builder: p1, pawns: clone of p2}}
    then: {phase: build, illegal: bridge}

  P21 P12 an occupied factory sells bridges from trenches that are at home or hold your pawns:
    given:
      phase: build
      players: {p1: {aluminium: 3, cement: 3, gold: 1}}
      spaces:
        factory@2: {builder: p2, pawns: clone of p1}
        trench_left_outer@1: clone of p2
        trench_left_inner@2: clone of p1
    then:
      moves:
        - bridge trench_left_outer@1
        - bridge trench_left_inner@1
        - bridge trench_right_outer@1
        - bridge trench_right_inner@1
        - bridge trench_left_inner@2
        - build aluminium_works@1
        - build cement_works@1
        - done

  P21 a bridge may be crossed in the turn it is bought:
    given:
      phase: build
      players: {p1: {aluminium: 4, cement: 3, gold: 1}}
      spaces:
        factory@1: {builder: p1}
        trench_right_inner@1: clone of p1
        bank@3: clone of p1
    when: [bridge trench_right_inner@1, from trench_right_inner@1, go trench_left_inner@3]
    then:
      players: {p1: {aluminium: 1, cement: 0, gold: 0}}
      links: [{from: trench_right_inner@1, to: trench_left_inner@3, owner: p1}]
      spaces: {trench_left_inner@3: clone of p1}

  P21 a site takes one bridge of each player:
    given:
      phase: build
      players: {p1: {aluminium: 3, cement: 3, gold: 1}}
      spaces: {factory@1: {builder: p1}}
      links:
        - {from: trench_left_outer@1, to: trench_right_outer@2, owner: p1}
        - {from: trench_left_inner@1, to: trench_right_inner@2, owner: p2}
    then: {legal: bridge trench_left_inner@1, illegal: bridge trench_left_outer@1}

  P21 only its owner crosses a bridge, either way and with no factory:
    given:
      players: 2
      phase: move
      spaces: {trench_right_outer@2: clone of p1, trench_left_inner@1: clone of p1}
      links:
        - {from: trench_left_outer@1, to: trench_right_outer@2, owner: p1}
        - {from: trench_left_inner@1, to: trench_right_inner@2, owner: p2}
    when:
      - from trench_left_inner@1
      - then: {illegal: go trench_right_inner@2}
      - go airport@1
      - from trench_right_outer@2
    then: {legal: go trench_left_outer@1}

  P22 any number of clones may be bought, before or after building:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces: {north_wind_base@1: {builder: p1}}
    when: [buy_clone, place factory@1, build bank, buy_clone, place factory@1]
    then:
      players: {p1: {aluminium: 0, cement: 0, gold: 0}}
      spaces: {factory@1: 2 clone of p1}

  P22 clones may be limited to one a turn:
    set: {clone_purchases: one_per_turn}
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces: {north_wind_base@1: {builder: p1}}
    when: [buy_clone, place factory@1]
    then: {legal: build bank, illegal: buy_clone}

  P22 P12 an occupied North Wind base sells to the occupier, not the owner:
    given:
      phase: build
      dice: [blank, blank, blank, blank]
      players: [{aluminium: 2, cement: 2, gold: 2}, {aluminium: 2, cement: 2, gold: 2}]
      spaces: {north_wind_base@1: {builder: p1, pawns: clone of p2}}
    when:
      - then: {illegal: buy_clone}
      - done
    then: {decides: p2, legal: buy_clone}

  P22 a purchase needs a clone in the pool:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces:
        north_wind_base@1: {builder: p1, pawns: 2 clone of p1}
        bank@1: 4 clone of p1
        laboratory@1: 4 clone of p1
        factory@1: 4 clone of p1
        airport@1: 4 clone of p1
        cement_works@1: 4 clone of p1
    then: {phase: build, illegal: buy_clone}

  P22 a purchase needs a field to place it on:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces:
        north_wind_base@1: {builder: p1, pawns: 4 clone of p1}
        laboratory@1: 4 clone of p1
        bank@1: clone of p2
        aluminium_works@1: clone of p2
        factory@1: clone of p2
        cement_works@1: clone of p2
        airport@1: clone of p2
        trench_left_outer@1: clone of p2
        trench_left_inner@1: clone of p2
        trench_right_outer@1: clone of p2
        trench_right_inner@1: clone of p2
    then:
      moves: [build laboratory@1, done]

  P22 one player's clone does not use up the next player's:
    set: {clone_purchases: one_per_turn}
    given:
      phase: build
      dice: [blank, blank, blank, blank]
      players: [{aluminium: 2, cement: 2, gold: 2}, {aluminium: 2, cement: 2, gold: 2}]
      spaces: {north_wind_base@1: {builder: p1}, north_wind_base@2: {builder: p2}}
    when: [buy_clone, place factory@1, done]
    then: {decides: p2, legal: buy_clone}

  P7 the aluminium works costs 1 aluminium, 2 cement and 1 gold:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces: {bank@3: clone of p1}
    when: [build aluminium_works]
    then: {players: {p1: {aluminium: 5, cement: 4, gold: 5}}}

  P7 the cement works costs 2 aluminium, 1 cement and 1 gold:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces: {bank@3: clone of p1}
    when: [build cement_works]
    then: {players: {p1: {aluminium: 4, cement: 5, gold: 5}}}

  P7 the laboratory costs 4 aluminium, 4 cement and 3 gold:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces: {bank@3: clone of p1}
    when: [build laboratory]
    then: {players: {p1: {aluminium: 2, cement: 2, gold: 3}}}

  P7 the factory costs 5 aluminium, 5 cement and 2 gold:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces: {bank@3: clone of p1}
    when: [build factory]
    then: {players: {p1: {aluminium: 1, cement: 1, gold: 4}}}

  P7 the airport costs 4 aluminium, 3 cement and 2 gold:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces: {bank@3: clone of p1}
    when: [build airport]
    then: {players: {p1: {aluminium: 2, cement: 3, gold: 4}}}

  P7 the North Wind base costs 5 aluminium, 5 cement and 5 gold:
    given:
      phase: build
      players: {p1: {aluminium: 6, cement: 6, gold: 6}}
      spaces: {bank@3: clone of p1}
    when: [build north_wind_base]
    then: {players: {p1: {aluminium: 1, cement: 1, gold: 1}}}
