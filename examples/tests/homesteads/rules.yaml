format: 1
game: homesteads

tests:
  a new farm takes a good from each hex around it:
    when: [settle a1_ne_corner, clear a1_e_edge]
    then:
      players:
        p1: {store: {timber: 1, grain: 1, stone: 1}}
      spaces: {a1_e_edge: {path: p1}}
      decides: p2
      illegal: [settle a1_ne_corner, settle a1_se_corner]
      legal: settle a1_s_corner

  a roll pays every farm at the hex:
    given:
      dice: [4]
      players:
        p1: {store: {stone: 3}}  # With nothing to do, the turn would pass at once.
      spaces:
        a1: {number: 4}
        b1: {number: 5}
        a1_ne_corner: {farm: p1}
        a1_s_corner: {farm: p1}
        a1_nw_corner: {farm: p2}
        b1_s_corner: {farm: p2}
    then:
      check: [store(timber) is 2, p2.store(timber) is 1, p2.store(grain) is 0]

  a path goes on from your own, but not through a rival's farm:
    given:
      players:
        p1: {store: {timber: 1, stone: 1}}
      spaces:
        a1_e_edge: {path: p1}
        a1_ne_corner: {farm: p2}
    when:
      - then: {moves: [clear a1_se_edge, clear b1_sw_edge, done]}
      - clear a1_se_edge
    then:
      check: count(paths) is 2

  a farm needs your path, and a free corner on each side:
    given:
      players:
        p1: {store: {timber: 1, stone: 1, grain: 2}}
      spaces:
        a1_ne_corner: {farm: p1}
        a1_e_edge: {path: p1}
        a1_se_edge: {path: p1}
    when:
      - then: {illegal: [settle a1_se_corner, settle c1_s_corner]}
      - settle a1_s_corner
    then:
      scores: [2, 0]

  a ring round a hex is a trail of six:
    given:
      spaces:
        a1_ne_edge: {path: p1}
        a1_e_edge: {path: p1}
        a1_se_edge: {path: p1}
        a1_sw_edge: {path: p1}
        a1_w_edge: {path: p1}
        a1_nw_edge: {path: p1}
    then:
      check: trail is 6
      scores: [2, 0]

  a rival's farm cuts a trail:
    given:
      spaces:
        a1_ne_edge: {path: p1}
        a1_e_edge: {path: p1}
        a1_se_edge: {path: p1}
        a1_sw_edge: {path: p1}
        a1_s_corner: {farm: p2}
    then:
      check: trail is 3
      scores: [0, 1]

  three goods buy one:
    given:
      players:
        p1: {store: {grain: 3}}
    when: [barter grain, take stone]
    then:
      players:
        p1: {store: {grain: 0, stone: 1}}
