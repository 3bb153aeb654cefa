format: 1
game: lesne
with: [woodland_edge]
about: The Woodland Edge expansion.

tests:
  40 cards go back in the box with three players:
    players: 3
    then:
      shared: {box: 40}

  a shrub turns up no card, and does not set off the chanterelle:
    given:
      players: {p1: {hand: [elderberry linden, 2 oak], forest: [{kind: sapling, bottom: chanterelle}]}}
    when: [play elderberry]
    then:
      shared: {clearing: [2 oak]}
      check: count(hosts) is 2
      decides: p2

  L31 the blackthorn's bonus plays a butterfly, which sets off its trigger at once:
    given:
      players: {p1: {hand: [blackthorn birch, 2 birch, purple_emperor linden], forest: []}}
      shared: {deck: [4 horse_chestnut]}
    when: [play blackthorn, pay birch, pay birch, bonus, use blackthorn]
    then:
      players: {p1: {hand: [horse_chestnut]}}
      decides: p2

  L31 the hazel's bonus plays a bat, which sets off its trigger at once:
    given:
      players: {p1: {hand: [common_hazel birch, 2 birch, bechsteins_bat beech left], forest: []}}
      shared: {deck: [4 horse_chestnut]}
    when: [play common_hazel, pay birch, pay birch, bonus, use common_hazel]
    then:
      players: {p1: {hand: [horse_chestnut]}}
      decides: p2

  L31 the elderberry's bonus plays a plant, which sets off its trigger at once:
    given:
      players: {p1: {hand: [elderberry birch, 2 birch, tree_ferns linden], forest: []}}
      shared: {deck: [4 horse_chestnut]}
    when: [play elderberry, pay birch, pay birch, bonus, use elderberry]
    then:
      players: {p1: {hand: [horse_chestnut]}}
      decides: p2

  L30 the parasol mushroom ignores a card below a shrub:
    given:
      players: {p1: {hand: [moss linden bottom], forest: [{kind: sapling, bottom: parasol_mushroom}, common_hazel oak]}}
    when: [play moss]
    then:
      decides: p2

  L30 the penny bun ignores a card above a shrub:
    given:
      players: {p1: {hand: [purple_emperor linden], forest: [{kind: sapling, bottom: penny_bun}, common_hazel oak]}}
    when: [play purple_emperor, host common_hazel]
    then:
      decides: p2

  L33 a bat drawn through the hazel may follow the gnat's first:
    given:
      players: {p1: {hand: [gnat oak right, bechsteins_bat beech left], forest: [common_hazel oak, sapling]}}
      shared: {deck: [barbastelle_bat horse_chestnut left]}
    when: [play gnat, host common_hazel, effect, play bechsteins_bat, host sapling, use common_hazel]
    then:
      moves: [play barbastelle_bat, skip]

  L36 a shrub in a mole's batch reacts to a card resolved after it:
    given:
      players: {p1: {hand: [mole oak, blackthorn birch, purple_emperor linden, 4 linden], forest: [sapling]}}
    when: [play mole, pay linden, pay linden, effect, play purple_emperor, play blackthorn, resolve blackthorn]
    then:
      moves: [use blackthorn, skip]

  L36 a shrub in a mole's batch ignores a card resolved before it:
    given:
      players: {p1: {hand: [mole oak, blackthorn birch, purple_emperor linden, 4 linden], forest: [sapling]}}
    when: [play mole, pay linden, pay linden, effect, play purple_emperor, play blackthorn, resolve purple_emperor]
    then:
      decides: p2

  L37 the water vole plants all its saplings, then turns up cards, then draws for each:
    given:
      players:
        p1:
          hand: [water_vole beech, 2 oak, birch, linden]
          forest: [{kind: beech, bottom: chanterelle}, {kind: beech, bottom: fly_agaric}, sycamore]
      shared: {deck: [douglas_fir, 2 silver_fir, 2 horse_chestnut]}
    when:
      - play water_vole
      - pay oak
      - pay oak
      - use fly_agaric
      - effect
      - sapling douglas_fir
      - sapling birch
      - done
      - then: {shared: {clearing: [2 oak, 2 silver_fir]}, check: count(sapling in forest) is 2}
      - use chanterelle
      - use chanterelle
    then:
      players: {p1: {hand: [linden, 2 horse_chestnut]}}
      decides: p2

  the water vole's bonus gives an extra turn:
    given:
      players: {p1: {hand: [water_vole beech, 2 beech], forest: [sapling]}}
    when: [play water_vole, skip, bonus]
    then:
      decides: p1
      legal: draw

  the nightingale's bonus gives an extra turn:
    given:
      players: {p1: {hand: [nightingale oak, oak], forest: [sapling]}}
    when: [play nightingale, bonus]
    then:
      decides: p1
      legal: draw

  the polecat's bonus gives an extra turn:
    given:
      players: {p1: {hand: [european_polecat oak right, 2 oak], forest: [sapling]}}
    when: [play european_polecat, bonus]
    then:
      decides: p1
      legal: draw

  the bison gives an extra turn:
    given:
      players: {p1: {hand: [european_bison oak left, 3 birch], forest: [sapling]}}
    when: [play european_bison, effect]
    then:
      decides: p1
      legal: draw

  L29 the barn owl gives an extra turn with a bat:
    given:
      players: {p1: {hand: [barn_owl birch, 2 oak], forest: [{kind: sapling, left: barbastelle_bat}]}}
    when: [play barn_owl, effect]
    then:
      decides: p1
      legal: draw

  L29 the barn owl gives none without a bat:
    given:
      players: {p1: {hand: [barn_owl birch, 2 oak], forest: [sapling]}}
    when: [play barn_owl, effect]
    then:
      decides: p2

  the bush-cricket plays a bird:
    given:
      players: {p1: {hand: [great_green_bush_cricket beech, oak, goshawk oak], forest: [sapling]}}
    when: [play great_green_bush_cricket, pay oak, effect]
    then:
      check: [goshawk in forest, hand is empty]
      decides: p2

  L38 the magpie may take back its payment, and its bonus stores two cards:
    given:
      players: {p1: {hand: [eurasian_magpie beech, beech], forest: [sapling]}}
      shared: {clearing: [oak, birch, linden]}
    when: [play eurasian_magpie, effect, take beech, bonus, store oak, store birch]
    then:
      players: {p1: {hand: [beech], cave: [oak, birch]}}
      shared: {clearing: [linden]}
      decides: p2

  L38 the wildcat takes a card from the clearing:
    given:
      players: {p1: {hand: [european_wildcat oak left, oak], forest: [sapling]}}
      shared: {clearing: [birch]}
    when: [play european_wildcat, effect, take birch]
    then:
      players: {p1: {hand: [birch]}}
      shared: {clearing: [oak]}

  the wildcat takes nothing into a full hand:
    given:
      players:
        p1:
          hand: [european_wildcat oak left, oak, 8]
          forest: [{kind: beech, bottom: fly_agaric}, {kind: sapling, bottom: fly_agaric}]
    when: [play european_wildcat, host beech, pay oak, use fly_agaric, use fly_agaric, effect]
    then:
      players: {p1: {hand: 10}}
      shared: {clearing: [oak]}
      decides: p2

  L38 L39 the bee swarm stores trees, shrubs and cards with a plant on either half:
    given:
      players: {p1: {hand: [bee_swarm beech left, oak], forest: [sapling]}}
      shared: {clearing: [elderberry, goshawk / moss, chanterelle]}
    when: [play bee_swarm, effect]
    then:
      players: {p1: {cave: [oak, elderberry, goshawk / moss]}}
      shared: {clearing: [chanterelle]}

  the crane fly plays bats:
    given:
      players: {p1: {hand: [crane_fly birch left, oak, common_pipistrelle sycamore right], forest: [sapling]}}
    when: [play crane_fly, pay oak, effect, play common_pipistrelle]
    then:
      check: [bat in forest, hand is empty]
      decides: p2

  L38 L39 the crane fly's bonus takes every card with a bat on either half:
    given:
      players: {p1: {hand: [crane_fly birch left, beech_marten / bechsteins_bat birch right], forest: [sapling]}}
      shared: {clearing: [oak, barbastelle_bat / wild_boar]}
    when: [play crane_fly, skip, bonus]
    then:
      players: {p1: {hand: [bechsteins_bat, barbastelle_bat]}}
      shared: {clearing: [oak]}
      decides: p2

  L39 you choose which of the crane fly's bats fit in your hand:
    given:
      players: {p1: {hand: [crane_fly birch left, birch, 8 beech], forest: [oak]}}
      shared:
        clearing: [barbastelle_bat / wild_boar, bechsteins_bat / wolf, common_pipistrelle / european_bison]
    when:
      - play crane_fly
      - pay birch
      - skip
      - bonus
      - then: {moves: [take barbastelle_bat, take bechsteins_bat, take common_pipistrelle]}
      - take barbastelle_bat
      - take common_pipistrelle
    then:
      players: {p1: {hand: 10}}
      shared: {clearing: [birch, bechsteins_bat]}

  L38 the female boar empties the clearing, and her bonus plays a squeaker:
    given:
      players: {p1: {hand: [female_wild_boar birch left, 2 birch, squeaker sycamore right], forest: [sapling]}}
      shared: {clearing: 3}
    when: [play female_wild_boar, pay birch, pay birch, effect, bonus]
    then:
      shared: {clearing: [], box: 5}
      check: squeaker in forest

  L38 the female boar empties the clearing, and her bonus plays this box's squeaker:
    given:
      players: {p1: {hand: [female_wild_boar birch left, 2 birch, squeaker_edge silver_fir right], forest: [sapling]}}
      shared: {clearing: 3}
    when: [play female_wild_boar, pay birch, pay birch, effect, bonus]
    then:
      shared: {clearing: [], box: 5}
      check: squeaker in forest

  a butterfly may join others above a nettle:
    given:
      players:
        p1:
          hand: [purple_emperor linden]
          forest: [{kind: sapling, top: [map_butterfly, purple_emperor birch], bottom: stinging_nettle}]
    when: [play purple_emperor]
    then:
      check: count(butterfly in forest) is 3

  a nettle opens only its own top slot, and only among butterflies:
    given:
      players:
        p1:
          hand: [purple_emperor linden]
          forest: [{kind: sapling, top: goshawk, bottom: stinging_nettle}, {kind: sapling, top: map_butterfly}]
    then:
      illegal: play purple_emperor

  a squirrel does not join butterflies above a nettle:
    given:
      players:
        p1:
          hand: [red_squirrel oak top]
          forest: [{kind: sapling, top: map_butterfly, bottom: stinging_nettle}]
    then:
      illegal: play red_squirrel

  a butterfly that came before the nettle may be joined:
    given:
      players:
        p1:
          hand: [stinging_nettle birch, purple_emperor linden]
          forest: [{kind: sapling, top: map_butterfly}]
      extra_turns: [p1]
    when: [play stinging_nettle, play purple_emperor]
    then:
      check: count(butterfly in forest) is 2

  a shrub is not a tree for the sycamore or the red deer:
    given:
      players:
        - forest: [sycamore, {kind: common_hazel oak, left: red_deer}]
        - {}
    then: {scores: [2, 0]}  # 1 + 1

  a bee on a shrub does nothing:
    given:
      players:
        - forest:
            - 3 beech
            - {kind: common_hazel beech, top: great_spotted_woodpecker, left: violet_carpenter_bee}
        - forest: [4 sapling]
    then: {scores: [0, 0]}

  a full shrub earns the marten nothing, nor a bat on it the dormouse:
    given:
      players:
        - forest:
            - kind: common_hazel oak
              top: purple_emperor
              bottom: moss
              left: european_fat_dormouse
              right: barbastelle_bat
            - {kind: sapling, left: beech_marten}
        - {}
    then: {scores: [0, 0]}

  a wood ant below a shrub scores only for cards below trees:
    given:
      players:
        - forest: [{kind: common_hazel oak, bottom: wood_ant}, {kind: sapling, bottom: moss}]
        - {}
    then: {scores: [2, 0]}  # 2 × 1

  a shrub's symbol counts for the roe deer, but is no beech for the chaffinch:
    given:
      players:
        - forest: [{kind: common_hazel beech, top: chaffinch birch, right: roe_deer beech}]
        - {}
    then: {scores: [6, 0]}  # 3 × 2

  the nightingale needs a shrub:
    given:
      players:
        - forest: [{kind: common_hazel oak, top: nightingale}]
        - forest: [{kind: sapling, top: nightingale}]
    then: {scores: [5, 0]}

  the barn owl and the crane fly count bats, and the crane fly is no gnat:
    given:
      players:
        - forest:
            - {kind: sapling, top: barn_owl, bottom: tree_frog, left: common_pipistrelle, right: crane_fly}
        - {}
    then: {scores: [4, 0]}  # 3 × 1 + 1 × 1 + 0

  each digitalis scores for plant species, and the bee swarm for plants:
    given:
      players:
        - forest:
            - {kind: sapling, bottom: digitalis, left: bee_swarm}
            - {kind: sapling, bottom: digitalis}
            - {kind: sapling, bottom: moss}
        - {}
    then: {scores: [9, 0]}  # 2 × 3 + 1 × 3

  the nettle counts butterflies, and the bush-cricket insects:
    given:
      players:
        - forest:
            - {kind: sapling, top: [2 map_butterfly, purple_emperor], bottom: stinging_nettle}
            - {kind: sapling, bottom: great_green_bush_cricket}
        - {}
    then: {scores: [13, 0]}  # 2 × 3 + 1 × 4 + 3

  the bison counts oak and beech symbols:
    given:
      players:
        - forest:
            - {kind: oak, left: european_bison beech}
            - beech
            - common_hazel oak
            - blackthorn birch
        - {}
    then: {scores: [8, 0]}  # 2 × 4

  the polecat must be alone, on a tree or a shrub:
    given:
      players:
        - forest:
            - {kind: common_hazel oak, left: european_polecat}
            - {kind: sapling, right: european_polecat}
        - forest: [{kind: sapling, right: european_polecat, bottom: moss}]
    then: {scores: [20, 0]}  # 10 + 10; 0

  the wildcat counts this box's cards, shrubs too:
    given:
      players:
        - forest:
            - {kind: common_hazel oak, top: eurasian_magpie, left: european_wildcat, right: squeaker_edge}
            - {kind: sapling, left: squeaker}
        - {}
    then: {scores: [9, 0]}  # 1 × 4 + 3 + 1 + 1

  both printings of the squeaker count for both boars:
    given:
      players:
        - forest:
            - {kind: sapling, left: female_wild_boar, right: squeaker_edge}
            - {kind: sapling, left: squeaker}
        - forest: [{kind: sapling, left: wild_boar, right: squeaker_edge}]
    then: {scores: [22, 11]}  # 10 × 2 + 1 + 1; 10 + 1
