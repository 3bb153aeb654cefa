# The first player is about to storm the second's base. Play on from here with:
#   zasady.load("pingwiny").position("examples/positions/pingwiny_siege.yaml")
format: 1
game: pingwiny
turn: p1
phase: move
passes: {round: 12}
players:
  - {gold: 3, cement: 1}
  - {aluminium: 4}
spaces:
  bank@2: [2 agent of p1, 2 clone of p1]
  factory@1: {builder: p1}
  factory@2: {builder: p2, pawns: [clone of p2]}
links:
  - {from: trench_left_outer@1, to: trench_right_outer@2, owner: p1}
