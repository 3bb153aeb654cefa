format: 1
game: sale.yaml

tests:
  coins break a tie:
    given:
      players: [{coins: 2, bought: [vase]}, {coins: 7, bought: [clock]}]
      shared: {block: [map]}
      phase: sealed_bidding
    when: [offer 0, offer 0]
    then: {scores: [7, 7], winners: [p2]}
  the last bidder pays, and a sealed tie goes to the earlier seat:
    players: 3
    when:
      - raise 2
      - then: {illegal: raise 2}
      - pass
      - raise 3
      - raise 4
      - then: {decides: p3}
      - pass
      - then: {players: {p1: {coins: 6, bought: [vase]}}}
      - pass
      - pass
      - pass
      - then: {shared: {unsold: [clock]}, illegal: offer 7}
      - offer 1
      - offer 5
      - offer 5
    then: {scores: [9, 10, 5], winners: [p2]}
