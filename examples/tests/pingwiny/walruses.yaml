format: 1
game: pingwiny
with: [walruses]
about: In a battle, the first four dice are the attacker's. Gold stands for any face that does not count.

tests:
  the colony is built like any building:
    given:
      phase: build
      players: {p1: {aluminium: 4, cement: 3, gold: 6}}
      spaces: {bank@3: clone of p1}
    when: [build walrus_colony]
    then:
      players: {p1: {aluminium: 0, cement: 0, gold: 1}}
      spaces: {walrus_colony@1: {builder: p1}}

  each blank brings a walrus while they last, placed before the clones:
    given:
      players: 2
      dice: [penguin, blank, blank, blank]
      spaces: {walrus_colony@1: {builder: p1}}
    when: [place bank@1, place bank@1, place factory@1]
    then:
      phase: move
      spaces: {bank@1: 2 walrus of p1, factory@1: clone of p1}

  a walrus fights with strength 3, and breaks into clones:
    about: 3 against 1 leaves 2.
    given:
      players: 2
      phase: move
      dice: [gold, gold, gold, gold,  gold, gold, gold, gold]
      spaces: {airport@1: walrus of p1, factory@1: clone of p2, bank@3: clone of p1}
    when: [from airport@1, go factory@1]
    then:
      spaces: {factory@1: 2 clone of p1}

  the colony makes its controller's base stronger:
    about: 3 + 2 = 5 against 4 + 1 is a tie.
    given:
      players: 2
      phase: move
      dice: [penguin, penguin, gold, gold,  gold, gold, gold, gold]
      spaces: {bank@2: walrus of p1, walrus_colony@2: {builder: p2}, bank@3: clone of p1}
    when: [from bank@2, go base@2]
    then:
      over: false
      spaces: {bank@2: [], base@2: []}

  an attacker's colony does not strengthen the base under attack:
    about: 3 + 2 = 5 against 4.
    given:
      players: 2
      phase: move
      dice: [penguin, penguin, gold, gold,  gold, gold, gold, gold]
      spaces: {bank@2: walrus of p1, walrus_colony@2: {builder: p2, pawns: clone of p1}}
    when: [from bank@2, go base@2]
    then: {winners: [p1]}

  after the moves, pawns may drift to the next island and attack there:
    about: 2 against 1 leaves 1.
    given:
      players: 2
      phase: move
      dice: [joker,  gold, gold, gold, gold,  gold, gold, gold, gold,  joker, blank, blank, blank]
      spaces: {floe@3: 2 clone of p1, floe@1: clone of p2}
    when:
      - done
      - then: {phase: drift, moves: [drift floe@3, skip]}
      - drift floe@3
    then:
      spaces: {floe@3: [], floe@1: clone of p1}
      decides: p2

  nothing drifts when the wind die is blank:
    given:
      players: 2
      phase: drift
      dice: [blank,  joker, blank, blank, blank]
      spaces: {floe@1: clone of p1}
    then: {decides: p2}

  a pawn that has just walked onto the floe does not drift:
    given:
      players: 2
      phase: move
      dice: [joker, blank, blank, blank]
      spaces: {airport@1: clone of p1}
    when: [from airport@1, go floe@1]
    then: {decides: p2}

  a group does not drift onto a floe that has no room for it:
    given:
      players: 2
      phase: drift
      dice: [joker]
      spaces: {floe@1: 2 clone of p1, floe@2: 3 clone of p1}
    then:
      moves: [drift floe@2, skip]

  the new map has its own roads and bridge sites:
    given:
      phase: build
      players: {p1: {aluminium: 3, cement: 3, gold: 1}}
      spaces:
        factory@1: {builder: p1}
        trench_left@1: clone of p1
    when: [bridge trench_left@1, from trench_left@1]
    then:
      moves: [go aluminium_works@1, go trench_right@2]
