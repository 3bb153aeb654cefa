format: 1
game: picnic

tests:
  cards are shown once all have chosen, and the hands pass on:
    given:
      players:
        - hand: [apple, bread]
        - hand: [cake, cheese]
        - hand: [cherry, apple]
    when:
      - keep apple
      - keep cake
      - then: {check: players.basket is empty}
      - keep cherry
    then:
      players:
        - {basket: [apple], hand: [apple]}
        - {basket: [cake], hand: [bread]}
        - {basket: [cherry], hand: [cheese]}

  cheese needs bread, and cherries count one another:
    given:
      players:
        - {hand: [bread], basket: [2 cheese, apple]}
        - {hand: [cherry], basket: [2 cherry, cheese]}
    when: [keep bread, keep cherry]
    then: {scores: [11, 9], winners: [p1]}

  a tie for cakes scores nothing:
    given:
      players:
        - {hand: [cake], basket: [cake]}
        - {hand: [cake], basket: [cake]}
    when: [keep cake, keep cake]
    then: {scores: [0, 0]}

  two cakes beat one:
    given:
      players:
        - {hand: [cake], basket: [cake]}
        - {hand: [cake], basket: [bread]}
    when: [keep cake, keep cake]
    then: {scores: [8, 1]}
