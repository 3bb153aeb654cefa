format: 1
game: ferries

tests:
  a line takes crews of its colour, or pilots:
    given:
      players:
        p1: {hand: [sailors, pilots, rowers]}
    when:
      - then: {legal: [open gull_tern, open skerry_kelp], illegal: [open tern_sandby, open gull_amber]}
      - open gull_tern
    then:
      players:
        p1: {hand: [rowers]}
      spaces: {gull_tern: p1}
      scores: [7, 0]  # 2 for the line, and the longest voyage

  a line has one operator, but its twin is still free:
    given:
      players:
        p1: {hand: [3 pilots]}
      spaces: {north_sound: p2}
    then: {legal: open south_sound, illegal: open north_sound}

  a charter scores over your own lines only:
    given:
      players:
        p1: {plans: [salt]}
        p2: {plans: [peat]}
      spaces: {amber_holm: p1, holm_sandby: p1, amber_skerry: p2}
    then:
      # Lines of 1 + 2 and of 4; charters of 4 and -5; both voyages are 3 long.
      scores: [12, 4]

  a voyage may pass a port twice, but not a line:
    given:
      spaces: {north_sound: p1, south_sound: p1, amber_holm: p1, holm_sandby: p1, tern_holm: p1}
    then:
      check: voyage is 11  # 3 to holm, 3 + 3 there and back, and 2 away

  hiring from an empty deck shuffles the discards:
    given:
      rest: discards
      shared: {deck: [pilots], office: [wool]}
    when: [hire, charter]
    then:
      players:
        p1: {hand: [pilots, 1]}
        p2: {plans: [wool]}
