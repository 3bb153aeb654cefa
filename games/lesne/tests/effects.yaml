format: 1
game: lesne
about: The effect and bonus of each card that timing.yaml does not show.

tests:
  the birch draws a card:
    given:
      players: {p1: {hand: [birch], forest: [sapling]}}
      shared: {deck: [4 horse_chestnut]}
    when: [play birch, effect]
    then:
      players: {p1: {hand: [horse_chestnut]}}
      decides: p2

  the woodpecker draws a card:
    given:
      players: {p1: {hand: [great_spotted_woodpecker douglas_fir, oak], forest: [sapling]}}
      shared: {deck: [4 horse_chestnut]}
    when: [play great_spotted_woodpecker, effect]
    then:
      players: {p1: {hand: [horse_chestnut]}}
      decides: p2

  tree ferns draw a card:
    given:
      players: {p1: {hand: [tree_ferns linden, oak], forest: [sapling]}}
      shared: {deck: [4 horse_chestnut]}
    when: [play tree_ferns, effect]
    then:
      players: {p1: {hand: [horse_chestnut]}}
      decides: p2

  the pond turtle draws a card:
    given:
      players: {p1: {hand: [pond_turtle birch, 2 oak], forest: [sapling]}}
      shared: {deck: [4 horse_chestnut]}
    when: [play pond_turtle, effect]
    then:
      players: {p1: {hand: [horse_chestnut]}}
      decides: p2

  the roe deer's bonus draws a card:
    given:
      players: {p1: {hand: [roe_deer beech right, 2 beech], forest: [sapling]}}
      shared: {deck: [4 horse_chestnut]}
    when: [play roe_deer, bonus]
    then:
      players: {p1: {hand: [horse_chestnut]}}
      decides: p2

  the fallow deer's bonus draws two:
    given:
      players: {p1: {hand: [fallow_deer sycamore right, 2 sycamore], forest: [sapling]}}
      shared: {deck: [4 horse_chestnut]}
    when: [play fallow_deer, bonus, draw_another]
    then:
      players: {p1: {hand: [2 horse_chestnut]}}
      decides: p2

  the wolf draws for deer, and not for boars:
    given:
      players:
        p1:
          hand: [wolf sycamore left, 3 oak]
          forest: [{kind: sapling, left: red_deer, right: fallow_deer}, {kind: sapling, right: wild_boar}]
      shared: {deck: [4 horse_chestnut]}
    when: [play wolf, effect, draw_another]
    then:
      players: {p1: {hand: [2 horse_chestnut]}}
      decides: p2

  the fox draws nothing without hares:
    given:
      players: {p1: {hand: [red_fox linden left, 2 oak, horse_chestnut], forest: [sapling]}}
      shared: {deck: [4 horse_chestnut]}
    when: [play red_fox, pay oak, pay oak, effect]
    then:
      players: {p1: {hand: [horse_chestnut]}}
      decides: p2

  the parasol mushroom draws for a card below a tree:
    given:
      players: {p1: {hand: [moss linden bottom], forest: [{kind: oak, bottom: parasol_mushroom}, sapling]}}
      shared: {deck: [4 horse_chestnut]}
    when: [play moss, use parasol_mushroom]
    then:
      players: {p1: {hand: [horse_chestnut]}}
      decides: p2

  the chanterelle draws for a sapling:
    given:
      players: {p1: {hand: [oak], forest: [{kind: beech, bottom: chanterelle}]}}
      shared: {deck: [4 horse_chestnut]}
    when: [sapling oak, use chanterelle]
    then:
      players: {p1: {hand: [horse_chestnut]}}
      decides: p2

  the parasol mushroom and the penny bun ignore cards beside a tree:
    given:
      players:
        p1:
          hand: [squeaker oak left]
          forest: [{kind: oak, bottom: parasol_mushroom}, {kind: beech, bottom: penny_bun}]
    when: [play squeaker, host oak]
    then:
      decides: p2

  the jay gives an extra turn:
    given:
      players: {p1: {hand: [eurasian_jay birch top, oak], forest: [sapling]}}
    when: [play eurasian_jay, effect]
    then:
      decides: p1
      legal: draw

  the wolf's bonus gives an extra turn:
    given:
      players: {p1: {hand: [wolf sycamore left, 3 sycamore], forest: [sapling]}}
    when: [play wolf, skip, bonus]
    then:
      decides: p1
      legal: draw

  the bear's bonus draws a card and gives an extra turn:
    given:
      players: {p1: {hand: [brown_bear linden left, 3 linden], forest: [sapling]}}
      shared: {deck: [oak]}
    when: [play brown_bear, skip, bonus, draw]
    then:
      players: {p1: {hand: [oak], cave: []}}
      decides: p1

  the bear's extra turn may be had without the card:
    given:
      players: {p1: {hand: [brown_bear linden left, 3 linden], forest: [sapling]}}
    when: [play brown_bear, skip, bonus, skip]
    then:
      players: {p1: {hand: []}}
      decides: p1

  the raccoon may store nothing:
    given:
      players: {p1: {hand: [raccoon douglas_fir left, oak, beech], forest: [sapling]}}
    when: [play raccoon, pay oak, effect, done]
    then:
      players: {p1: {hand: [beech], cave: []}}
      decides: p2

  the silver fir's bonus plays a pawed animal, on the fir itself:
    given:
      players: {p1: {hand: [3 silver_fir, wolf douglas_fir left / gnat], forest: []}}
    when: [play silver_fir, pay silver_fir, pay silver_fir, bonus]
    then:
      check: [wolf in forest, hand is empty]
      decides: p2

  the stag beetle's bonus plays a bird:
    given:
      players: {p1: {hand: [stag_beetle birch, 2 birch, goshawk oak], forest: [sapling]}}
    when: [play stag_beetle, pay birch, pay birch, bonus]
    then:
      check: [goshawk in forest, hand is empty]
      decides: p2

  the red deer's bonus plays a deer:
    given:
      players: {p1: {hand: [red_deer linden left, 2 linden, wild_boar / roe_deer], forest: [sapling]}}
    when: [play red_deer, pay linden, pay linden, bonus]
    then:
      check: [roe_deer in forest, hand is empty]
      decides: p2
