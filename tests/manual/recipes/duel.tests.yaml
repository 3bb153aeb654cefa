format: 1
game: duel.yaml

tests:
  a shield breaks instead:
    given: {players: {p2: {gear: [2 shield, thorns]}}}
    when: [hit]
    then: {players: {p1: {life: 5}, p2: {life: 5, gear: [shield, thorns]}}}
  armour that was taken first goes before the shield, and thorns hit back:
    given: {players: {p2: {gear: [armour, shield, thorns]}}}
    when: [hit]
    then: {players: {p1: {life: 4}, p2: {life: 4, gear: 3}}}
  no life loses:
    given: {players: {p2: {life: 2}}}
    when: [hit]
    then: {winners: [p1]}
