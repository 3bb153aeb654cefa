format: 1
game: pingwiny
about: The board and the order of play. docs/pingwiny.md explains the numbers that begin the tests' names.

tests:
  P4 P8 two players are neighbours on three islands, and start with nothing:
    given: {players: 2, dice: [joker, blank, blank, blank]}
    then:
      regions: [{ruler: p1}, {ruler: p2}, {ruler: none}]
      players:
        p1: {aluminium: 0, cement: 0, gold: 0, pool: [22 clone, 4 agent]}
        p2: {aluminium: 0, cement: 0, gold: 0, pool: [22 clone, 4 agent]}
      check: [count(spaces) is 3 * 12, "all(spaces, builder is none)"]
      links: []
      decides: p1

  P8 two players may use four islands:
    set: {board: four_islands}
    players: 2
    then:
      regions: [{ruler: p1}, {ruler: p2}, {ruler: none}, {ruler: none}]

  P8 on four islands, two players may sit opposite:
    set: {board: four_islands, seating: opposite}
    players: 2
    then:
      regions: [{ruler: p1}, {ruler: none}, {ruler: p2}, {ruler: none}]

  P8 three players use three islands, whatever is set for two:
    set: {board: four_islands, seating: opposite}
    players: 3
    then:
      regions: [{ruler: p1}, {ruler: p2}, {ruler: p3}]
      check: count(regions) is 3

  P8 four players use four islands:
    set: {board: four_islands, seating: opposite}
    players: 4
    then:
      regions: [{ruler: p1}, {ruler: p2}, {ruler: p3}, {ruler: p4}]

  P5 P6 an island has 19 roads, and there are 2 bridge sites to the next:
    players: 4
    then:
      check:
        - count(first(regions).spaces.road) is 19 * 2
        - count(spaces.bridge_site) is 8 * 2
        - all(spaces where any(bridge_site) or it is airport, distance(it, region.space(base), road) is 3)

  P9 a turn is harvest, building and moves, and the last two may be ended at once:
    given:
      players: 2
      dice: [gold, gold, gold, joker, joker, blank, blank, blank]
      spaces: {bank@1: clone of p1}
    when:
      - then: {phase: harvest}
      - gain gold
      - then: {phase: build, legal: build cement_works}
      - done
      - then: {phase: move, moves: [from bank@1, done]}
      - done
    then: {phase: harvest, decides: p2}

  P9 a defeated player is skipped:
    set: {end_mode: last_standing}
    given:
      players: 3
      out: [p2]
      phase: move
      dice: [joker, blank, blank, blank]
      spaces: {bank@1: clone of p1}
    when: [done]
    then: {decides: p3}
