format: 1
game: market.yaml

tests:
  the start:
    then: {check: count(hand) is 3 and count(copper in hand + deck) is 4, scores: [2, 2]}
  an empty deck is refilled, and coins buy one card:
    given:
      players:
        p1: {hand: [smith, copper], deck: [silver], discards: [silver]}
        p2: {hand: [hut]}
      shared: {supply: [2 castle]}
      rest: scrapheap
    when:
      - play smith
      - then: {players: {p1: {hand: [copper, silver, silver]}}}
      - play silver
      - play silver
      - play copper
      - buy castle
    then: {scores: [4, 1], check: count(p1.hand) is 3}
  a bandit makes the opponent discard, and a chapel scraps two:
    given:
      players: [{hand: [bandit, chapel, hut, hut, copper]}, {hand: [hut, copper]}]
    when: [play bandit, {then: {decides: p2}}, discard hut, play chapel, scrap hut, scrap hut]
    then: {shared: {scrapheap: [hut, hut]}, players: {p2: {hand: [copper]}}}
  a wall stops a bandit:
    given:
      players: [{hand: [bandit]}, {hand: [wall, copper]}]
    when: [play bandit, show wall]
    then: {players: {p2: {hand: [wall, copper]}}}
