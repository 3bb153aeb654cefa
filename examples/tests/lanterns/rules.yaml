format: 1
game: lanterns

tests:
  you choose among your own cards by their places:
    given:
      shared: {whispers: 0}
      players:
        - hand: [lantern amber 2, lantern jade 1]
        - hand: [lantern plum 1]
    when:
      - then: {moves: [light 1, light 2, discard 1, discard 2]}
      - light 2
    then: {scores: [1, 1], shared: {string: {jade: [lantern jade 1]}, matches: 3}}

  a lantern out of order costs a match:
    given:
      players:
        - hand: [lantern amber 2]
        - {}
    when: [light 1]
    then: {scores: [0, 0], shared: {discards: [lantern amber 2], matches: 2}}

  a discard buys a whisper, and costs no match:
    given:
      shared: {whispers: 0}
      players:
        - hand: [lantern amber 2]
        - {}
    when: [discard 1]
    then: {shared: {discards: [lantern amber 2], whispers: 1, matches: 3}}

  a whisper marks every card that it is true of:
    given:
      players:
        - hand: [lantern amber 1]
        - hand: [lantern jade 1, lantern plum 3, lantern jade 4]
    when:
      - whisper p2
      - then: {illegal: colour amber}
      - colour jade
    then:
      - shared: {whispers: 4}
      - item(p2.hand, 1).told_colour is jade
      - item(p2.hand, 2).told_colour is none
      - item(p2.hand, 3).told_colour is jade

  with the last match, everyone loses:
    given:
      shared: {matches: 1}
      players:
        - hand: [lantern amber 2]
        - {}
    when: [light 1]
    then: {over: true, winners: []}

  eight lanterns at dusk win for everyone:
    given:
      rest: discards
      shared:
        last_turns: 1
        string:
          amber: [lantern amber 1, lantern amber 2, lantern amber 3, lantern amber 4]
          jade: [lantern jade 1, lantern jade 2, lantern jade 3]
      players:
        - hand: [lantern plum 1]
        - {}
    when: [light 1]
    then: {scores: [8, 8], winners: [p1, p2]}
