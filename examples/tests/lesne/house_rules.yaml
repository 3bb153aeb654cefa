format: 1
game: lesne
with: [house_rules]
about: The invented house rules.

tests:
  players start with eight cards:
    then:
      players: {p1: {hand: 8}, p2: {hand: 8}}

  the wolf gives 4 per deer:
    given:
      players:
        - forest: [{kind: sapling, left: wolf, right: fallow_deer}]
        - {}
    then: {scores: [7, 0]}  # 4 × 1 + 3

  the red deer has no bonus:
    given:
      players: {p1: {hand: [red_deer linden left, 2 linden], forest: [sapling]}}
    when: [play red_deer]
    then:
      decides: p2

  whoever fills the clearing keeps one of its cards:
    given:
      players: {p1: {hand: [oak], forest: [sapling]}}
      shared: {clearing: [9 birch], deck: [beech]}
    when: [sapling oak, store beech]
    then:
      players: {p1: {cave: [beech]}}
      shared: {clearing: [], box: 9}
