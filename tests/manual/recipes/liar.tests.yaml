format: 1
game: liar.yaml

tests:
  a true bid costs the doubter a die:
    given:
      players: [{cup: [2, 4, 4]}, {cup: [1, 4, 6]}]
    when:
      - then: {illegal: doubt}
      - bid 3
      - showing 4
      - then: {moves: [bid 3, bid 4, bid 5, bid 6, doubt]}
      - doubt
    then: {players: [{dice_left: 3}, {dice_left: 2}], decides: p2, check: count(p2.cup) is 2}
  a false bid costs the last die:
    given:
      players: [{cup: [2], dice_left: 1}, {cup: [1, 4, 6]}]
    when: [bid 2, showing 2, doubt]
    then: {winners: [p2]}
