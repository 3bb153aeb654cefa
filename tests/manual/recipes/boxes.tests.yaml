format: 1
game: boxes.yaml

tests:
  two re-rolls:
    given: {players: 1, dice: [6, 1, 6, 2, 2, 6, 3, 5]}
    when: [reroll 1, reroll 2, done, reroll 3, done, {then: {shared: {tray: [2, 5, 6, 6, 6]}}}, fill sixes, done]
    then: {scores: [18], moves: [fill triple, fill run]}
  a run and a triple:
    given: {players: 2, dice: [1, 2, 3, 4, 6, 2, 2, 2, 4, 5]}
    when: [done, fill run, done, fill triple]
    then: {scores: [20, 15]}
