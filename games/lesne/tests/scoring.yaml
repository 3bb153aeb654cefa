format: 1
game: lesne
about: What each card scores. Saplings are worth nothing, so they carry most of the cards here.

tests:
  birch, Douglas fir and cave:
    given:
      players:
        - cave: 3
          forest: [2 birch, douglas_fir]
        - {}
    then: {scores: [10, 0]}  # 2 × 1 + 5 + 3

  the most lindens give 3 each, and a tie is enough:
    given:
      players:
        - forest: [2 linden]
        - forest: [2 linden]
        - forest: [linden]
    then: {scores: [6, 6, 1]}  # 2 × 3; 2 × 3; 1

  an opponent's bee takes the lead in lindens:
    given:
      players:
        - forest: [2 linden]
        - forest: [linden, {kind: linden, left: violet_carpenter_bee}]
    then: {scores: [2, 6]}  # 2 × 1; 2 × 3

  four beeches give 5 each, and three nothing:
    given:
      players:
        - forest: [4 beech]
        - forest: [3 beech]
    then: {scores: [20, 0]}  # 4 × 5; 0

  three beeches and a bee give 15:
    given:
      players:
        - forest: [2 beech, {kind: beech, left: violet_carpenter_bee}]
        - {}
    then: {scores: [15, 0]}  # 3 × 5

  a bee on another tree does not help the beeches:
    given:
      players:
        - forest: [3 beech, {kind: sapling, left: violet_carpenter_bee}]
        - {}
    then: {scores: [0, 0]}

  horse chestnuts score together, up to seven:
    given:
      players:
        - forest: [3 horse_chestnut]
        - forest: [8 horse_chestnut]
    then: {scores: [9, 49]}

  two bees on one horse chestnut add two:
    given:
      players:
        - forest: [{kind: horse_chestnut, left: violet_carpenter_bee, right: violet_carpenter_bee}]
        - {}
    then: {scores: [9, 0]}

  the sycamore counts saplings, but not bees:
    given:
      players:
        - forest: [2 sycamore, {kind: sapling, left: violet_carpenter_bee}]
        - {}
    then: {scores: [6, 0]}  # 2 × 3

  the silver fir counts cards, not slots:
    given:
      players:
        - forest: [{kind: silver_fir, top: purple_emperor, bottom: moss, left: [3 european_hare]}]
        - {}
    then: {scores: [19, 0]}  # 2 × 5 + 3 × 3

  eight species satisfy the oak and wild strawberries:
    given:
      players:
        - forest:
            - {kind: oak, bottom: wild_strawberries}
            - linden
            - birch
            - beech
            - silver_fir
            - douglas_fir
            - horse_chestnut
            - sycamore
        - {}
    then: {scores: [38, 0]}  # 10 + 10 + 3 + 1 + 0 + 0 + 5 + 1 + 8

  a sapling is not an eighth species:
    given:
      players:
        - forest:
            - oak
            - linden
            - birch
            - beech
            - silver_fir
            - douglas_fir
            - horse_chestnut
            - {kind: sapling, bottom: wild_strawberries}
        - {}
    then: {scores: [10, 0]}  # 0 + 3 + 1 + 0 + 0 + 5 + 1 + 0

  moss needs ten trees, and a bee on a sapling is one:
    given:
      players:
        - forest: [8 sapling, {kind: sapling, bottom: moss, left: violet_carpenter_bee}]
        - forest: [8 sapling, {kind: sapling, bottom: moss}]
    then: {scores: [10, 0]}

  a tie for the most trees satisfies the woodpecker:
    given:
      players:
        - forest: [sapling, {kind: sapling, top: great_spotted_woodpecker}]
        - forest: [{kind: sapling, top: great_spotted_woodpecker, left: violet_carpenter_bee}]
        - forest: [{kind: sapling, top: great_spotted_woodpecker}]
    then: {scores: [10, 10, 0]}

  an opponent needs no woodpecker to spoil yours:
    given:
      players:
        - forest: [{kind: sapling, top: great_spotted_woodpecker}]
        - forest: [2 sapling]
    then: {scores: [0, 0]}

  the goshawk counts birds, itself too:
    given:
      players:
        - forest:
            - {kind: sapling, top: goshawk}
            - {kind: sapling, top: eurasian_jay}
            - {kind: sapling, top: tawny_owl}
        - {}
    then: {scores: [17, 0]}  # 3 × 3 + 3 + 5

  the bullfinch counts insects, butterflies too:
    given:
      players:
        - forest:
            - {kind: sapling, top: bullfinch, left: gnat}
            - {kind: sapling, top: purple_emperor}
        - {}
    then: {scores: [4, 0]}  # 2 × 2

  the chaffinch needs a beech, and the squirrel an oak:
    given:
      players:
        - forest: [{kind: beech, top: chaffinch}, {kind: oak, top: red_squirrel}]
        - forest: [{kind: oak, top: chaffinch}, {kind: beech, top: red_squirrel}]
    then: {scores: [10, 0]}  # 5 + 5; 0

  five different butterflies give 20:
    given:
      players:
        - forest:
            - {kind: sapling, top: camberwell_beauty}
            - {kind: sapling, top: large_tortoiseshell}
            - {kind: sapling, top: peacock_butterfly}
            - {kind: sapling, top: purple_emperor}
            - {kind: sapling, top: silver_washed_fritillary}
        - {}
    then: {scores: [20, 0]}

  duplicate butterflies make further sets:
    given:
      players:
        - forest:
            - {kind: sapling, top: peacock_butterfly}
            - {kind: sapling, top: peacock_butterfly}
            - {kind: sapling, top: peacock_butterfly}
            - {kind: sapling, top: purple_emperor}
            - {kind: sapling, top: purple_emperor}
            - {kind: sapling, top: camberwell_beauty}
        - {}
    then: {scores: [9, 0]}  # 6 + 3 + 0

  by an option, only the largest set scores:
    set: {butterfly_sets: largest}
    given:
      players:
        - forest:
            - {kind: sapling, top: peacock_butterfly}
            - {kind: sapling, top: peacock_butterfly}
            - {kind: sapling, top: peacock_butterfly}
            - {kind: sapling, top: purple_emperor}
            - {kind: sapling, top: purple_emperor}
            - {kind: sapling, top: camberwell_beauty}
        - {}
    then: {scores: [6, 0]}

  blackberries count plants, and not mushrooms or trees:
    given:
      players:
        - forest:
            - {kind: sapling, bottom: blackberries}
            - {kind: sapling, bottom: moss}
            - {kind: sapling, bottom: chanterelle}
        - {}
    then: {scores: [4, 0]}  # 2 × 2

  tree ferns count amphibians, the turtle too:
    given:
      players:
        - forest:
            - {kind: sapling, bottom: tree_ferns}
            - {kind: sapling, bottom: pond_turtle}
            - {kind: sapling, bottom: tree_frog}
        - {}
    then: {scores: [17, 0]}  # 6 × 2 + 5 + 0

  toads score only as a pair in one slot:
    given:
      players:
        - forest: [{kind: sapling, bottom: [2 common_toad]}]
        - forest: [{kind: sapling, bottom: common_toad}, {kind: sapling, bottom: common_toad}]
    then: {scores: [10, 0]}  # 2 × 5; 0

  fire salamanders score together:
    given:
      players:
        - forest:
            - {kind: sapling, bottom: fire_salamander}
            - {kind: sapling, bottom: fire_salamander}
        - forest: [{kind: sapling, bottom: fire_salamander}]
    then: {scores: [15, 5]}

  fireflies score together:
    given:
      players:
        - forest:
            - {kind: sapling, bottom: fireflies}
            - {kind: sapling, bottom: fireflies}
            - {kind: sapling, bottom: fireflies}
        - forest: [{kind: sapling, bottom: fireflies}]
    then: {scores: [15, 0]}

  the tree frog counts gnats:
    given:
      players:
        - forest: [{kind: sapling, bottom: tree_frog, left: gnat, right: gnat}]
        - {}
    then: {scores: [10, 0]}  # 5 × 2

  the stag beetle counts pawed animals, and bats are none:
    given:
      players:
        - forest:
            - {kind: sapling, bottom: stag_beetle, left: european_badger, right: barbastelle_bat}
            - {kind: sapling, bottom: mole}
        - {}
    then: {scores: [4, 0]}  # 1 × 2 + 2

  the wood ant counts itself and both toads:
    given:
      players:
        - forest:
            - {kind: sapling, bottom: wood_ant, top: purple_emperor}
            - {kind: sapling, bottom: [2 common_toad]}
        - {}
    then: {scores: [16, 0]}  # 2 × 3 + 2 × 5

  the hedgehog counts butterflies, equal ones too:
    given:
      players:
        - forest:
            - {kind: sapling, bottom: hedgehog, top: purple_emperor}
            - {kind: sapling, top: purple_emperor}
        - {}
    then: {scores: [4, 0]}  # 2 × 2

  with three species every bat gives 5, and the gnat counts bats:
    given:
      players:
        - forest:
            - {kind: sapling, left: barbastelle_bat, right: bechsteins_bat}
            - {kind: sapling, left: brown_long_eared_bat, right: greater_horseshoe_bat}
            - {kind: sapling, left: barbastelle_bat, right: gnat}
        - forest:
            - {kind: sapling, left: bechsteins_bat, right: greater_horseshoe_bat}
            - {kind: sapling, left: bechsteins_bat}
    then: {scores: [30, 0]}  # 5 × 5 + 1 × 5; 0

  the beech marten needs all four slots filled:
    given:
      players:
        - forest:
            - {kind: sapling, top: purple_emperor, bottom: moss, left: beech_marten, right: raccoon}
        - forest: [{kind: sapling, bottom: moss, left: [3 european_hare], right: beech_marten}]
    then: {scores: [5, 9]}  # 5; 3 × 3

  the dormouse needs a bat across its own tree:
    given:
      players:
        - forest: [{kind: sapling, left: european_fat_dormouse, right: barbastelle_bat}]
        - forest:
            - {kind: sapling, right: european_fat_dormouse}
            - {kind: sapling, left: bechsteins_bat}
    then: {scores: [15, 0]}

  hares count each other, and the fox counts hares:
    given:
      players:
        - forest:
            - {kind: sapling, left: [2 european_hare], right: red_fox}
            - {kind: sapling, right: european_hare}
        - {}
    then: {scores: [15, 0]}  # 3 × 3 + 2 × 3

  one roe deer satisfies every lynx:
    given:
      players:
        - forest:
            - {kind: sapling, left: lynx douglas_fir, right: roe_deer beech}
            - {kind: sapling, right: lynx linden}
        - forest: [{kind: sapling, left: lynx}]
    then: {scores: [23, 0]}  # 2 × 10 + 3 × 1; 0

  the roe deer counts symbols on trees and dwellers, and none on a sapling:
    given:
      players:
        - forest:
            - {kind: beech, right: roe_deer beech}
            - {kind: sapling, top: large_tortoiseshell beech, bottom: moss linden}
        - {}
    then: {scores: [9, 0]}  # 3 × 3

  the wolf counts deer, and the fallow deer all cloven-hoofed animals:
    given:
      players:
        - forest: [{kind: sapling, left: wolf, right: fallow_deer}, {kind: sapling, left: squeaker}]
        - {}
    then: {scores: [12, 0]}  # 5 × 1 + 3 × 2 + 1

  the red deer counts trees and plants, but not bees:
    given:
      players:
        - forest:
            - {kind: sapling, left: red_deer, right: violet_carpenter_bee, bottom: moss}
            - sapling
        - {}
    then: {scores: [3, 0]}  # 1 × 3

  one squeaker satisfies every wild boar:
    given:
      players:
        - forest:
            - {kind: sapling, left: wild_boar, right: squeaker}
            - {kind: sapling, left: wild_boar}
        - forest: [{kind: sapling, left: wild_boar}]
    then: {scores: [21, 0]}  # 2 × 10 + 1; 0
