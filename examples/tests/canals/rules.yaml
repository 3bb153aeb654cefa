format: 1
game: canals
set: {width: 5}

tests:
  the wharf starts in the middle:
    then:
      check: c3.tile is wharf

  edges must match:
    given:
      shared: {bag: [copse, 1]}
      spaces:
        c3: {laid: [wharf]}
    then:
      # Wood to the wharf's wood, or any of three sides of grass to its grass.
      moves: [lay copse c4 turned 2, lay copse c2 turned 1, lay copse c2 turned 2, lay copse c2 turned 3]

  a finished wood scores 2 for each tile, and the keeper comes home:
    given:
      shared: {bag: [copse, 1]}
      spaces:
        c3: {laid: [wharf]}
    when: [lay copse c4 turned 2, keep c3_n_edge]
    then:
      players:
        p1: {earned: 4, crew: [3 keeper]}

  a kept canal takes no second keeper, and scores for the one who keeps it:
    given:
      shared: {bag: [spring, 1]}
      spaces:
        b3: {laid: [spring], turned: 3}
        c3: {laid: [wharf]}
        b3_e_edge: {standing: [keeper of p2]}
    when: [lay spring d3 turned 1]
    then:
      decides: p2
      scores: [0, 3]

  keepers that meet share an unfinished canal:
    given:
      shared: {bag: [reach, 1]}
      spaces:
        b3: {laid: [wharf]}
        d3: {laid: [reach], turned: 1}
        b3_w_edge: {standing: [keeper of p1]}
        d3_e_edge: {standing: [keeper of p2]}
    when: [lay reach c3 turned 1]
    then:
      scores: [3, 3]

  the canals of a lock do not join:
    given:
      spaces:
        c3: {laid: [lock]}
        d3: {laid: [reach], turned: 1}
    then:
      check: [size(c3_e_edge.feature) is 2, size(c3_w_edge.feature) is 1]

  a tile that fits nowhere is put away:
    set: {width: 3}
    given:
      shared: {bag: [towpath, reach, 1]}
      spaces:
        a1: {laid: [spring]}
    then:
      shared: {box: [towpath]}
