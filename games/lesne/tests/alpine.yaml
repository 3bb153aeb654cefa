format: 1
game: lesne
with: [alpine]
about: The Alpine expansion.

tests:
  55 cards go back in the box with two players:
    players: 2
    then:
      shared: {box: 55}

  the stone pine draws for its effect and its bonus:
    given:
      players: {p1: {hand: [3 stone_pine], forest: [sapling]}}
      shared: {deck: [4 horse_chestnut]}
    when: [play stone_pine, effect, bonus]
    then:
      players: {p1: {hand: [2 horse_chestnut]}}
      decides: p2

  the edelweiss draws for its effect and its bonus:
    given:
      players: {p1: {hand: [edelweiss stone_pine, stone_pine], forest: [sapling]}}
      shared: {deck: [4 horse_chestnut]}
    when: [play edelweiss, effect, bonus]
    then:
      players: {p1: {hand: [2 horse_chestnut]}}
      decides: p2

  the raven draws a card:
    given:
      players: {p1: {hand: [common_raven douglas_fir, oak], forest: [sapling]}}
      shared: {deck: [4 horse_chestnut]}
    when: [play common_raven, effect]
    then:
      players: {p1: {hand: [horse_chestnut]}}
      decides: p2

  the fox draws for a mountain hare:
    given:
      players: {p1: {hand: [red_fox linden left, 2 oak], forest: [{kind: sapling, right: mountain_hare}]}}
      shared: {deck: [4 horse_chestnut]}
    when: [play red_fox, effect]
    then:
      players: {p1: {hand: [horse_chestnut]}}
      decides: p2

  the steinbock gives an extra turn:
    given:
      players: {p1: {hand: [steinbock european_larch left, 3 oak], forest: [sapling]}}
    when: [play steinbock, effect]
    then:
      decides: p1
      legal: draw

  the blueberry plays an amphibian:
    given:
      players: {p1: {hand: [blueberry birch, oak, pond_turtle birch], forest: [beech, sapling]}}
    when: [play blueberry, host beech, pay oak, effect]
    then:
      check: [pond_turtle in forest, hand is empty]
      decides: p2

  the gentian plays a butterfly:
    given:
      players: {p1: {hand: [gentian beech, purple_emperor linden], forest: [sapling]}}
    when: [play gentian, effect]
    then:
      check: [purple_emperor in forest, hand is empty]
      decides: p2

  the capercaillie plays a plant:
    given:
      players: {p1: {hand: [capercaillie beech right, oak, tree_ferns linden], forest: [sapling]}}
    when: [play capercaillie, pay oak, effect]
    then:
      check: [tree_ferns in forest, hand is empty]
      decides: p2

  L33 a tree played for free turns up a card, and has no effect:
    given:
      players: {p1: {hand: [2 european_larch, stone_pine], forest: []}}
      shared: {deck: [oak, beech]}
    when: [play european_larch, pay european_larch, bonus]
    then:
      players: {p1: {hand: [], forest: [european_larch, stone_pine]}}
      shared: {clearing: [european_larch, oak, beech]}
      decides: p2

  L31 L33 a black trumpet played for free keeps its trigger, which works at once:
    given:
      players:
        p1:
          hand: [alpine_newt silver_fir, silver_fir, black_trumpet stone_pine, phoebus_apollo douglas_fir]
          forest: [oak, {kind: beech, top: goshawk}]
    when:
      - play alpine_newt
      - host oak
      - pay silver_fir
      - bonus
      - play black_trumpet
      - then: {moves: [play phoebus_apollo, skip]}
      - play phoebus_apollo
      - use black_trumpet
    then:
      players: {p1: {hand: 1}}
      decides: p2

  L33 after the newt's insect, only an Alps card may follow:
    given:
      players:
        p1:
          hand: [alpine_newt silver_fir, silver_fir, stone_pine, european_larch, gnat birch left / violet_carpenter_bee]
          forest: [sapling]
    when: [play alpine_newt, pay silver_fir, bonus, play gnat]
    then:
      moves: [play stone_pine, play european_larch, skip]

  L33 after the newt's Alps card, only an insect may follow:
    given:
      players:
        p1:
          hand: [alpine_newt silver_fir, silver_fir, stone_pine, european_larch, gnat birch left / violet_carpenter_bee]
          forest: [sapling]
    when: [play alpine_newt, pay silver_fir, bonus, play stone_pine]
    then:
      moves: [play gnat, play violet_carpenter_bee, skip]

  L33 the newt plays two cards at most:
    given:
      players:
        p1:
          hand: [alpine_newt silver_fir, silver_fir, stone_pine, european_larch, gnat birch left / violet_carpenter_bee]
          forest: [sapling]
    when: [play alpine_newt, pay silver_fir, bonus, play gnat, play stone_pine]
    then:
      players: {p1: {hand: [european_larch]}}
      decides: p2

  L33 the Apollo may be the newt's insect or its Alps card:
    given:
      players:
        p1:
          hand: [alpine_newt silver_fir, silver_fir, phoebus_apollo douglas_fir, stone_pine, gnat oak right]
          forest: [sapling]
    when: [play alpine_newt, pay silver_fir, bonus, play phoebus_apollo]
    then:
      moves: [play stone_pine, play gnat, skip]

  L38 the bearded vulture stores two cards, its payment among them:
    given:
      players: {p1: {hand: [bearded_vulture silver_fir, oak], forest: [sapling]}}
      shared: {clearing: [birch, beech]}
    when: [play bearded_vulture, effect, store oak, store birch]
    then:
      players: {p1: {cave: [oak, birch]}}
      shared: {clearing: [beech]}
      decides: p2

  L39 the bearded vulture takes what there is:
    given:
      players: {p1: {hand: [bearded_vulture silver_fir, oak], forest: [sapling]}}
    when: [play bearded_vulture, effect, store oak]
    then:
      players: {p1: {cave: [oak]}}
      decides: p2

  a mountain hare joins no hare:
    given:
      players:
        p1:
          hand: [mountain_hare silver_fir left]
          forest: [{kind: sapling, left: european_hare}, {kind: sapling, left: mountain_hare european_larch}]
    then:
      illegal: play mountain_hare

  no hare joins a mountain hare:
    given:
      players: {p1: {hand: [european_hare oak left], forest: [{kind: sapling, left: mountain_hare}]}}
    then:
      illegal: play european_hare

  the stone pine counts Alps cards, trees too:
    given:
      players:
        - forest:
            - stone_pine
            - {kind: european_larch, top: common_raven, bottom: edelweiss, left: steinbock}
        - {}
    then: {scores: [26, 0]}  # 1 × 5 + 3 + 5 + 3 + 10

  the bearded vulture's points come on top of the cave's:
    given:
      players:
        - cave: 4
          forest: [{kind: sapling, top: bearded_vulture}]
        - {}
    then: {scores: [8, 0]}  # 4 + 4

  the golden eagle counts pawed animals and amphibians:
    given:
      players:
        - forest:
            - {kind: sapling, top: golden_eagle, bottom: tree_frog, left: raccoon, right: barbastelle_bat}
        - {}
    then: {scores: [2, 0]}  # 1 × 2

  the newt counts insects, and the gentian butterflies:
    given:
      players:
        - forest:
            - {kind: sapling, top: phoebus_apollo, bottom: alpine_newt, left: gnat}
            - {kind: sapling, bottom: gentian}
        - {}
    then: {scores: [7, 0]}  # 2 × 2 + 3 × 1

  the blueberry counts bird species, and the capercaillie plants:
    given:
      players:
        - forest:
            - {kind: sapling, top: chaffinch, bottom: blueberry, left: capercaillie, right: capercaillie}
        - {}
    then: {scores: [6, 0]}  # 2 × 2 + 2 × 1

  the marmot counts plant species:
    given:
      players:
        - forest:
            - {kind: sapling, bottom: moss, left: alpine_marmot}
            - {kind: sapling, bottom: moss}
            - {kind: sapling, bottom: gentian}
        - {}
    then: {scores: [6, 0]}  # 3 × 2

  the chamois counts its symbol, and does not feed the wolf:
    given:
      players:
        - forest: [{kind: douglas_fir, left: wolf sycamore, right: chamois douglas_fir}]
        - {}
    then: {scores: [11, 0]}  # 3 × 2 + 5

  mountain hares count as hares:
    given:
      players:
        - forest:
            - {kind: sapling, left: mountain_hare, right: european_hare}
            - {kind: sapling, left: red_fox}
        - {}
    then: {scores: [8, 0]}  # 2 × 2 + 2 × 2

  Savi's pipistrelle is a third bat species:
    given:
      players:
        - forest:
            - {kind: sapling, left: savis_pipistrelle, right: barbastelle_bat}
            - {kind: sapling, left: bechsteins_bat}
        - {}
    then: {scores: [15, 0]}  # 3 × 5

  any eight tree species satisfy the oak:
    given:
      players:
        - forest: [oak, linden, birch, beech, silver_fir, douglas_fir, european_larch, stone_pine]
        - {}
    then: {scores: [24, 0]}  # 10 + 3 + 1 + 0 + 0 + 5 + 3 + 2
