format: 1
game: hearts

tests:
  the two of clubs leads:
    then: {moves: [play two clubs]}

  no penalty card is thrown on the first trick:
    given:
      shared: {leader: p1}
      players:
        - hand: [two clubs]
        - hand: [ace hearts, queen spades, five diamonds]
        - hand: [king hearts, two hearts]
        - hand: [three clubs]
    when:
      - play two clubs
      - then: {moves: [play five diamonds]}
      - play five diamonds
    then: {moves: [play king hearts, play two hearts]}

  hearts are not led before they are broken, even if that leaves only the queen:
    given:
      passes: {trick: 2}
      shared: {leader: p1}
      players:
        - hand: [ace hearts, queen spades]
        - {}
        - {}
        - {}
    then: {moves: [play queen spades]}

  the highest card of the suit led takes the trick, and the queen breaks hearts:
    given:
      passes: {trick: 2}
      shared: {leader: p1}
      players:
        - hand: [five diamonds]
        - hand: [queen spades]
        - hand: [nine diamonds, three clubs, two hearts]
        - hand: [ace clubs]
    when:
      - play five diamonds
      - play queen spades
      - then: {moves: [play nine diamonds]}
      - play nine diamonds
      - play ace clubs
    then: {scores: [0, 0, 13, 0], decides: p3, moves: [play three clubs, play two hearts]}

  taking every penalty card gives them to all the others:
    given:
      passes: {trick: 13}
      shared: {leader: p1, broken: true}
      players:
        - hand: [ace hearts]
          taken: [queen spades, five hearts, six hearts, seven hearts, eight hearts, nine hearts, ten hearts,
                  jack hearts, queen hearts, king hearts]
        - hand: [two hearts]
        - hand: [three hearts]
        - hand: [four hearts]
    when: [play ace, play two, play three, play four]
    then: {scores: [0, 26, 26, 26], winners: [p1]}
