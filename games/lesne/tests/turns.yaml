format: 1
game: lesne
about: Set-up, taking cards, and paying for and placing a card.

tests:
  two players are dealt six cards each, and thirty go back in the box:
    players: 2
    then:
      players: {p1: {hand: 6, forest: [], cave: []}, p2: {hand: 6}}
      shared: {box: 30, clearing: [], deck: 119}

  five players use every card:
    players: 5
    then:
      shared: {box: 0, deck: 131}

  a hand without a tree may be exchanged once:
    seed: 398
    when:
      - then: {check: tree not in p1.hand, moves: [redraw, skip], decides: p1}
      - redraw
    then:
      players: {p1: {hand: 6}}
      shared: {box: 36}
      check: tree not in p1.hand
      illegal: redraw

  a hand without a tree may be kept:
    seed: 398
    when: [skip]
    then:
      shared: {box: 30}
      check: tree not in p1.hand

  you take two cards, and see the first before choosing the second:
    given:
      shared: {deck: [oak, beech], clearing: [birch]}
    when:
      - draw
      - then: {players: {p1: {hand: [oak]}}, moves: [draw, take birch]}
      - take birch
    then:
      players: {p1: {hand: [oak, birch]}}
      shared: {clearing: [], deck: [beech]}
      decides: p2

  both cards may come from the clearing:
    given:
      shared: {clearing: [oak, birch, beech]}
    when: [take oak, take beech]
    then:
      players: {p1: {hand: [oak, beech]}}
      shared: {clearing: [birch]}

  nobody may pass:
    given:
      players: {p1: {hand: []}}
    then: {moves: [draw]}

  with nine cards you take only one:
    given:
      players: {p1: {hand: 9}}
      shared: {clearing: [oak]}
    when: [draw]
    then:
      players: {p1: {hand: 10}}
      decides: p2

  with ten cards you must play:
    given:
      players: {p1: {hand: [birch, 9]}}
      shared: {clearing: [oak]}
    then:
      illegal: [draw, take]
      legal: [play birch, sapling birch]

  the hand limit cuts an effect short:
    given:
      players:
        p1:
          hand: [red_fox linden left, oak, beech, 7]
          forest: [{kind: birch, right: [4 european_hare]}]
      shared: {deck: [3 sycamore, douglas_fir]}
    when: [play red_fox, pay oak, pay beech, effect, draw_another, draw_another]
    then:
      players: {p1: {hand: 10}}
      shared: {deck: [douglas_fir]}
      decides: p2

  the hand limit is an option:
    set: {hand_limit: 4}
    given:
      players: {p1: {hand: 4}}
    then: {illegal: draw}

  a winter card is set aside and replaced:
    given:
      shared: {deck: [winter, oak, winter, beech]}
    when: [draw]
    then:
      players: {p1: {hand: [oak, beech]}}
      shared: {winters: 2, clearing: []}
      over: false

  a tree is paid for and turns up a card:
    given:
      players: {p1: {hand: [sycamore, birch, beech, oak]}}
      shared: {deck: [winter, linden]}
    when: [play sycamore, pay birch, pay oak]
    then:
      players: {p1: {hand: [beech], forest: [sycamore]}}
      shared: {clearing: [birch, oak, linden], winters: 1}

  a card cannot pay for itself:
    given:
      players: {p1: {hand: [sycamore, linden]}}
    then: {illegal: play sycamore, legal: play linden}

  any card may be a sapling, which is free and turns up a card:
    given:
      players: {p1: {hand: [eurasian_jay / fireflies, oak]}}
      shared: {deck: [linden]}
    when: [sapling eurasian_jay]
    then:
      players: {p1: {hand: [oak], forest: [sapling]}}
      shared: {clearing: [linden]}
      scores: [0, 0]
      decides: p2

  a half needs an empty slot on its own side of your own tree:
    given:
      players:
        p1:
          hand: [lynx douglas_fir left / european_hare birch right, oak]
          forest: [{kind: linden, left: wolf}]
        p2: {forest: [beech]}
    then: {illegal: play lynx, legal: play european_hare}

  you choose the half and the tree, and the hidden half stops mattering:
    given:
      players: {p1: {hand: [red_squirrel oak top / wild_strawberries birch bottom], forest: [birch, oak]}}
    when:
      - then: {legal: [play red_squirrel, play wild_strawberries]}
      - play red_squirrel
      - then: {moves: [host birch, host oak]}
      - host oak
    then:
      players: {p1: {forest: [birch, {kind: oak, top: red_squirrel, bottom: []}]}}
      shared: {clearing: []}
      check: plant not in forest

  hares share a slot, but only with hares of that side:
    given:
      players:
        p1:
          hand: [european_hare oak left / greater_horseshoe_bat, raccoon douglas_fir left / european_hare, oak]
          forest: [{kind: linden, left: [2 european_hare], right: lynx}]
    when:
      - then: {legal: play european_hare left, illegal: [play european_hare right, play raccoon]}
      - play european_hare
    then:
      players: {p1: {forest: [{kind: linden, left: [3 european_hare]}]}}

  a second toad may join the first:
    given:
      players:
        p1:
          hand: [common_toad oak bottom, moss linden bottom]
          forest: [{kind: linden, bottom: common_toad beech}]
    when:
      - then: {illegal: play moss}
      - play common_toad
    then:
      players: {p1: {forest: [{kind: linden, bottom: [2 common_toad]}]}}

  a toad joins neither a pair nor another card:
    given:
      players:
        p1:
          hand: [common_toad oak bottom]
          forest: [{kind: linden, bottom: [2 common_toad]}, {kind: oak, bottom: tree_frog}]
    then: {illegal: play common_toad}

  butterflies do not share a slot:
    given:
      players: {p1: {hand: [purple_emperor], forest: [{kind: linden, top: peacock_butterfly}]}}
    then: {illegal: play purple_emperor}
