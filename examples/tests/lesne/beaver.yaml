format: 1
game: lesne
with: [beaver]
about: The beaver, an invented card.

tests:
  the beaver scores for saplings, and not for other trees:
    given:
      players:
        - forest: [2 sapling, birch, {kind: sapling, left: eurasian_beaver}]
        - {}
    then: {scores: [13, 0]}  # 4 × 3 + 1

  the beaver stores the clearing's trees, its payment too:
    given:
      players: {p1: {hand: [eurasian_beaver linden left, 2 oak], forest: [sapling]}}
      shared: {clearing: [beech, goshawk]}
    when: [play eurasian_beaver left, effect]
    then:
      players: {p1: {cave: [2 oak, beech]}}
      shared: {clearing: [goshawk]}
      decides: p2

  the beaver's bonus draws two cards:
    given:
      players: {p1: {hand: [eurasian_beaver linden left, 2 linden], forest: [sapling]}}
      shared: {deck: [4 horse_chestnut]}
    when: [play eurasian_beaver left, skip, bonus, draw_another]
    then:
      players: {p1: {hand: [2 horse_chestnut]}}
      decides: p2
