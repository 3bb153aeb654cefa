format: 1
game: pingwiny
about: >
  Battles. The first four dice are the attacker's and the next four the defender's; gold stands for
  any face that does not count. Where all the pawns are alike, the first goes without a "send".
  The clone on island 3 keeps the turn going.

tests:
  E1 P27 P29 the defender wins, and keeps the margin:
    about: 4 + 1 - 2 = 3 against 3 + 2 = 5.
    given:
      players: 2
      phase: move
      dice: [penguin, blank, blank, gold,  penguin, penguin, gold, gold]
      spaces:
        bank@1: 4 clone of p1
        factory@1: 3 clone of p2
        bank@3: clone of p1
    when: [from bank@1, go factory@1, send clone, send clone, send clone]
    then:
      spaces: {bank@1: [], factory@1: 2 clone of p2}
      players: {p1: {pool: [21 clone, 4 agent]}, p2: {pool: [20 clone, 4 agent]}}

  E2 P27 P30 P31 the attacker wins, and loses a clone before the agent:
    about: 4 + 2 - 1 = 5 against 4 - 2 = 2.
    given:
      players: 2
      phase: move
      dice: [penguin, penguin, blank, gold,  blank, blank, gold, gold]
      spaces:
        bank@1: [2 clone of p1, agent of p1]
        factory@1: 4 clone of p2
        bank@3: clone of p1
    when: [from bank@1, go factory@1, send agent, send clone, send clone]
    then:
      spaces: {bank@1: [], factory@1: [clone of p1, agent of p1]}

  E3 P32 an agent is broken into a clone:
    about: 2 against 1.
    given:
      players: 2
      phase: move
      dice: [gold, gold, gold, gold,  gold, gold, gold, gold]
      spaces:
        bank@1: agent of p1
        factory@1: clone of p2
        bank@3: clone of p1
    when: [from bank@1, go factory@1]
    then:
      spaces: {bank@1: [], factory@1: clone of p1}
      players: {p1: {pool: [20 clone, 4 agent]}}

  D1 P32 with no clone in the pool, the agent is lost and the field is empty:
    about: 2 against 1, with all 22 clones on island 3.
    given:
      players: 2
      phase: move
      dice: [gold, gold, gold, gold,  gold, gold, gold, gold]
      spaces:
        bank@1: agent of p1
        factory@1: clone of p2
        bank@3: clone of p1
        laboratory@3: 4 clone of p1
        factory@3: 4 clone of p1
        airport@3: 4 clone of p1
        cement_works@3: 4 clone of p1
        aluminium_works@3: 4 clone of p1
        base@3: clone of p1
    when: [from bank@1, go factory@1]
    then:
      spaces: {bank@1: [], factory@1: []}
      players: {p1: {pool: [4 agent]}, p2: {pool: [22 clone, 4 agent]}}

  P32 one clone in the pool is enough:
    about: 2 against 1, with 21 clones on island 3.
    given:
      players: 2
      phase: move
      dice: [gold, gold, gold, gold,  gold, gold, gold, gold]
      spaces:
        bank@1: agent of p1
        factory@1: clone of p2
        bank@3: clone of p1
        laboratory@3: 4 clone of p1
        factory@3: 4 clone of p1
        airport@3: 4 clone of p1
        cement_works@3: 4 clone of p1
        aluminium_works@3: 4 clone of p1
    when: [from bank@1, go factory@1]
    then:
      spaces: {bank@1: [], factory@1: clone of p1}
      players: {p1: {pool: [4 agent]}}

  P32 a defending agent is broken too, from its own pool:
    about: 1 against 6 - 2 = 4 leaves 3.
    given:
      players: 2
      phase: move
      dice: [gold, gold, gold, gold,  blank, blank, gold, gold]
      spaces:
        bank@1: clone of p1
        factory@1: 3 agent of p2
        bank@3: clone of p1
    when: [from bank@1, go factory@1]
    then:
      spaces: {bank@1: [], factory@1: [clone of p2, agent of p2]}
      players: {p2: {pool: [21 clone, 3 agent]}}

  P31 all clones go before any agent:
    about: 6 against 2 leaves 4.
    given:
      players: 2
      phase: move
      dice: [gold, gold, gold, gold,  gold, gold, gold, gold]
      spaces:
        bank@1: [2 clone of p1, 2 agent of p1]
        factory@1: 2 clone of p2
        bank@3: clone of p1
    when: [from bank@1, go factory@1, send agent, send agent, send clone, send clone]
    then:
      spaces: {bank@1: [], factory@1: 2 agent of p1}

  P31 a clone that fought stays, in place of an agent that is too strong:
    about: 5 against 2 leaves 3.
    given:
      players: 2
      phase: move
      dice: [gold, gold, gold, gold,  gold, gold, gold, gold]
      spaces:
        bank@1: [clone of p1, 2 agent of p1]
        factory@1: 2 clone of p2
        bank@3: clone of p1
    when: [from bank@1, go factory@1, send agent, send agent, send clone]
    then:
      spaces: {bank@1: [], factory@1: [clone of p1, agent of p1]}
      players: {p1: {pool: [20 clone, 3 agent]}}

  D2 P30 the winner keeps no more than they brought:
    about: 1 + 3 = 4 against 1.
    given:
      players: 2
      phase: move
      dice: [penguin, penguin, penguin, gold,  gold, gold, gold, gold]
      spaces:
        bank@1: clone of p1
        factory@1: clone of p2
        bank@3: clone of p1
    when: [from bank@1, go factory@1]
    then:
      spaces: {bank@1: [], factory@1: clone of p1}

  P30 uncapped, the whole margin stays as clones:
    about: 1 + 3 = 4 against 1 leaves 3.
    set: {survivors: uncapped}
    given:
      players: 2
      phase: move
      dice: [penguin, penguin, penguin, gold,  gold, gold, gold, gold]
      spaces:
        bank@1: clone of p1
        factory@1: clone of p2
        bank@3: clone of p1
    when: [from bank@1, go factory@1]
    then:
      spaces: {bank@1: [], factory@1: 3 clone of p1}

  P30 P10 uncapped, a field still holds only four pawns:
    about: 1 - 3 = -2 against 2 + 4 = 6 would leave 8.
    set: {survivors: uncapped}
    given:
      players: 2
      phase: move
      dice: [blank, blank, blank, gold,  penguin, penguin, penguin, penguin]
      spaces:
        bank@1: clone of p1
        factory@1: agent of p2
        bank@3: clone of p1
    when: [from bank@1, go factory@1]
    then:
      spaces: {bank@1: [], factory@1: [3 clone of p2, agent of p2]}

  D3 P28 a total may be negative:
    about: 1 - 2 = -1 against 1 - 1 = 0.
    given:
      players: 2
      phase: move
      dice: [blank, blank, gold, gold,  blank, gold, gold, gold]
      spaces:
        bank@1: clone of p1
        factory@1: clone of p2
        bank@3: clone of p1
    when: [from bank@1, go factory@1]
    then:
      spaces: {bank@1: [], factory@1: clone of p2}

  D3 P28 with a floor of zero, the same dice tie:
    about: 0 against 0.
    set: {total_floor: zero}
    given:
      players: 2
      phase: move
      dice: [blank, blank, gold, gold,  blank, gold, gold, gold]
      spaces:
        bank@1: clone of p1
        factory@1: clone of p2
        bank@3: clone of p1
    when: [from bank@1, go factory@1]
    then:
      spaces: {bank@1: [], factory@1: []}

  P29 on a tie both sides lose every pawn:
    about: 4 against 3 + 1 = 4.
    given:
      players: 2
      phase: move
      dice: [gold, gold, gold, gold,  penguin, gold, gold, gold]
      spaces:
        bank@1: 2 agent of p1
        factory@1: 3 clone of p2
        bank@3: clone of p1
    when: [from bank@1, go factory@1, send agent]
    then:
      spaces: {bank@1: [], factory@1: []}
      players: {p1: {pool: [21 clone, 4 agent]}, p2: {pool: [22 clone, 4 agent]}}

  P27 P29 pawns left behind do not fight, and the building is unharmed:
    about: 1 against 2.
    given:
      players: 2
      phase: move
      dice: [gold, gold, gold, gold,  gold, gold, gold, gold]
      spaces:
        bank@2: 4 clone of p1
        factory@2: {builder: p2, pawns: 2 clone of p2}
        bank@3: clone of p1
    when: [from bank@2, go factory@2, done]
    then:
      spaces:
        bank@2: 3 clone of p1
        factory@2: {builder: p2, pawns: clone of p2}
