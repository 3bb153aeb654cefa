format: 1
game: town
with: [fair]
turn: p2
phase: turn
passes: {round: 2}
dice: [wood, stone]
players:
  p1:
    yard:
      - {kind: hut, annex: [mill]}
      - {kind: villa, size: 2}
      - booth
    hand: 1
    wood: 4
    walker: well
  p2:
    yard: [mill]
    hand: [hut]
links:
  - {link: tunnel, from: gate, to: well, owner: p1}
