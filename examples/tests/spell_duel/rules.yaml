format: 1
game: spell_duel

# Each test begins with the turn's own steps: in turn 11 you get 6 mana, and draw the boar.
tests:
  a swarm makes two imps, which cannot attack yet:
    given: {passes: {turn: 11}, players: [{hand: [swarm], deck: [boar]}, {}]}
    when: [cast swarm]
    then: {players: [{field: [2 imp], graveyard: [swarm], mana: 4}, {}], illegal: attack imp}

  no more than six imps can be made:
    given: {passes: {turn: 11}, players: [{hand: [swarm], field: [5 imp], deck: [boar]}, {}]}
    when: [cast swarm]
    then: {players: [{field: [6 imp]}, {}]}

  an imp that dies is gone, and can be made again:
    given: {passes: {turn: 11}, players: [{hand: [swarm], field: [6 imp], deck: [boar]}, {field: [boar]}]}
    when: [attack imp, block boar, {then: {players: [{field: [5 imp], graveyard: []}, {}]}}, cast swarm]
    then: {players: [{field: [6 imp]}, {}], check: sum(field.wounds) is 0}

  a mirror's copy is yours:
    given: {passes: {turn: 11}, players: [{hand: [mirror], deck: [boar]}, {field: [giant]}]}
    when: [cast mirror]
    then: {players: [{field: [giant]}, {field: [giant]}], check: first(field).owner is p1}

  an echo copies a card in hand:
    given: {passes: {turn: 11}, players: [{hand: [echo, giant], deck: [boar]}, {}]}
    when: [cast echo, copy giant]
    then: {players: [{hand: [2 giant, boar]}, {}]}

  a giant in hand is cheaper for each creature, and only the giant:
    given: {passes: {turn: 11}, players: [{hand: [giant], field: [3 imp], deck: [boar]}, {}]}
    when: [cast boar, cast giant]
    then: {players: [{mana: 1}, {}]}

  without creatures it is too dear:
    given: {passes: {turn: 11}, players: [{hand: [giant], deck: [boar]}, {}]}
    then: {illegal: cast giant}

  a ghost comes back when another creature dies, but not for its own death:
    given:
      passes: {turn: 11}
      players: [{field: [ghost, imp], deck: [boar]}, {field: [giant]}]
    when: [attack ghost, block giant, {then: {players: [{graveyard: [ghost]}, {}]}}, attack imp, block giant]
    then: {players: [{graveyard: [], hand: [ghost, boar]}, {}]}

  a war cry, a captain and two surges add up, and only the captain outlasts the turn:
    given: {passes: {turn: 11}, players: [{hand: [war_cry, 2 surge], field: [boar, captain], deck: [boar]}, {}]}
    when:
      - cast war_cry
      - cast surge
      - target boar
      - cast surge
      - target boar
      - then: {check: 'field.power is [10, 2]'}
      - done
    then: {check: 'field.power is [3, 1]'}

  a war cry helps creatures that come later, and not the rival's:
    given: {passes: {turn: 11}, players: [{hand: [war_cry, swarm], deck: [boar]}, {field: [boar]}]}
    when: [cast war_cry, cast boar]
    then: {check: [power(first(field)) is 3, p2.power(first(p2.field)) is 2]}

  a ward in response saves a creature from a spark:
    given: {passes: {turn: 11}, players: [{hand: [spark], deck: [boar]}, {hand: [ward], field: [boar], mana: 1}]}
    when: [cast spark, respond ward]
    then: {players: [{graveyard: [spark]}, {field: [boar], graveyard: [ward]}]}

  a hush stops a spell:
    given: {passes: {turn: 11}, players: [{hand: [swarm], deck: [boar]}, {hand: [hush], mana: 2}]}
    when: [cast swarm, respond hush]
    then: {players: [{field: [], graveyard: [swarm]}, {graveyard: [hush]}]}

  unless it is hushed itself:
    given: {passes: {turn: 11}, players: [{hand: [swarm, hush], deck: [boar]}, {hand: [hush], mana: 2}]}
    when: [cast swarm, respond hush, respond hush]
    then: {players: [{field: [2 imp]}, {graveyard: [hush]}]}

  the last point of life decides:
    given: {passes: {turn: 11}, players: [{field: [boar], deck: [boar]}, {life: 2}]}
    when: [attack boar]
    then: {winners: [p1], scores: [15, 0]}
