format: 1
game: town
set: {taxes: false}

tests:
  a hut costs one wood and scores one point:
    given:
      phase: turn
      dice: [stone, stone]
      players:
        p1: {hand: [hut], wood: 1}
    when:
      - then: {check: stock(stone) is 3, legal: build hut}
      - build hut
    then:
      players:
        p1: {yard: [hut], wood: 0}
      scores: [1, 0]
      decides: p2

  a villa needs two stone:
    with: [fair]
    given:
      phase: turn
      dice: [wood, wood]
      players:
        p1: {hand: [{kind: villa, size: 1}], stone: 1}
    then:
      illegal: build villa
