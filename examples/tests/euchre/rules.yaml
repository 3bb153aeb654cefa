format: 1
game: euchre

tests:
  at first only the suit of the upcard can be named, and the dealer takes that card:
    given:
      shared: {dealer: p4, upcard: [ace hearts]}
      players: {p4: {hand: [nine clubs, ten spades]}}
    when:
      - then: {decides: p1, moves: [pass, name hearts]}
      - name hearts
      - then: {decides: p4, moves: [discard nine clubs, discard ten spades]}
      - discard nine clubs
    then:
      decides: p1
      moves: [alone, together]
      players: {p4: {hand: [ace hearts, ten spades]}}

  when all have passed twice, the dealer must name another suit:
    given:
      shared: {dealer: p4, upcard: [ace hearts]}
    when: [pass, pass, pass, pass, pass, pass, pass]
    then: {decides: p4, moves: [name clubs, name diamonds, name spades]}

  a maker who goes alone rests their partner:
    given:
      shared: {dealer: p4, upcard: [ace hearts]}
      players: {p1: {hand: [nine clubs]}}
    when: [pass, pass, pass, pass, pass, name clubs, alone]
    then: {decides: p1, shared: {maker: p2, trumps: clubs, resting: p4}}

  a maker who plays together with their partner rests nobody:
    given:
      shared: {dealer: p4, upcard: [ace hearts]}
      players: {p1: {hand: [nine clubs]}}
    when: [pass, pass, pass, pass, pass, name clubs, together]
    then: {decides: p1, shared: {maker: p2, resting: none}}

  the jack of the twin suit is a trump, and beats the ace:
    given:
      phase: turn
      shared: {maker: p1, trumps: hearts, leader: p1}
      players:
        - hand: [ace hearts]
        - hand: [jack diamonds, ace diamonds]
        - hand: [nine clubs]
        - hand: [king hearts]
    when:
      - play ace hearts
      - then: {moves: [play jack diamonds]}
      - play jack diamonds
      - play nine clubs
      - play king hearts
    then: {decides: p2, players: {p2: {tricks: 1}}}

  partners add up their tricks, and win together:
    given:
      phase: turn
      passes: {trick: 5}
      shared: {maker: p1, trumps: spades, leader: p1}
      players:
        - {hand: [nine spades], tricks: 1}
        - {hand: [nine clubs], tricks: 2}
        - {hand: [ten clubs], tricks: 1}
        - {hand: [ace clubs]}
    when: [play nine spades, play nine clubs, play ten clubs, play ace clubs]
    then: {scores: [1, 0, 1, 0], winners: [p1, p3]}

  all five tricks alone are worth four points, to the resting partner too:
    given:
      phase: turn
      passes: {trick: 5}
      shared: {maker: p1, resting: p3, trumps: spades, leader: p1}
      players:
        - {hand: [nine spades], tricks: 4}
        - {hand: [nine clubs]}
        - {hand: [ten clubs]}
        - {hand: [ace clubs]}
    when: [play nine spades, play nine clubs, play ace clubs]
    then: {scores: [4, 0, 4, 0], winners: [p1, p3]}
