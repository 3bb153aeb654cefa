format: 1
game: hive.yaml
tests:
  clover doubles the harvest of one turn:
    given: {rest: discards, players: [{hand: [swarm, clover]}, {hand: [clover]}]}
    when: [play swarm, play clover, {then: {scores: [4, 1]}}, done]
    then: {scores: [6, 1]}
  bees make the queen cheaper:
    given: {rest: discards, players: [{hand: [queen, clover], comb: [4 bee], honey: 5}, {}]}
    when: [play queen]
    then: {scores: [10, 1]}
  frost destroys a bee:
    given: {rest: discards, players: [{hand: [frost, clover], honey: 2}, {comb: [2 bee]}]}
    when: [play frost]
    then: {players: [{}, {comb: [bee]}]}
