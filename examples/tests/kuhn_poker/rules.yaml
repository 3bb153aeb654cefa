format: 1
game: kuhn_poker

tests:
  after two checks the higher card wins the ante:
    given:
      players: [{hand: queen}, {hand: king}]
    when: [pass, pass]
    then: {scores: [-1, 1]}

  a fold loses the ante whatever the cards:
    given:
      players: [{hand: jack}, {hand: king}]
    when: [bet, pass]
    then: {scores: [1, -1]}

  a player who checked may call:
    given:
      players: [{hand: queen}, {hand: jack}]
    when: [pass, bet, bet]
    then: {scores: [2, -2]}
