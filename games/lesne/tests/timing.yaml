format: 1
game: lesne
about: The order of play. docs/lesne.md lists the rules that the numbers stand for.

tests:
  L26 payment, the card turned up, triggers, effect:
    given:
      players: {p1: {hand: [beech, oak], forest: [{kind: linden, bottom: chanterelle}]}}
      shared: {deck: [sycamore, birch, douglas_fir]}
    when:
      - play beech
      - then: {shared: {clearing: [oak, sycamore]}, moves: [use chanterelle, skip]}
      - use chanterelle
      - then: {players: {p1: {hand: [birch]}}, moves: [effect beech, skip]}
      - effect
    then:
      players: {p1: {hand: [birch, douglas_fir]}}

  L26 the effect comes before the bonus:
    given:
      players: {p1: {hand: [tawny_owl birch, 2 birch], forest: [linden]}}
      shared: {deck: [oak, beech, sycamore]}
    when:
      - play tawny_owl
      - then: {moves: [effect, skip]}
      - effect
      - then: {players: {p1: {hand: [oak]}}, moves: [bonus, skip]}
      - bonus
      - draw_another
    then:
      players: {p1: {hand: [oak, beech, sycamore]}}
      decides: p2

  L26 a card drawn by a trigger cannot pay:
    given:
      players: {p1: {hand: [beech], forest: [{kind: linden, bottom: chanterelle}]}}
    then: {illegal: play beech}

  L27 the bonus may be used without the effect, and a draw stopped early:
    given:
      players: {p1: {hand: [tawny_owl birch, 2 birch], forest: [linden]}}
      shared: {deck: [oak, beech]}
    when: [play tawny_owl, skip, bonus, skip]
    then:
      players: {p1: {hand: [oak]}}
      decides: p2

  L27 a trigger may be declined:
    given:
      players: {p1: {hand: [oak], forest: [{kind: linden, bottom: chanterelle}]}}
    when: [sapling oak, skip]
    then:
      players: {p1: {hand: []}}
      decides: p2

  L27 the raccoon draws all that it stored:
    given:
      players: {p1: {hand: [raccoon douglas_fir left, oak, beech, birch, linden], forest: [sycamore]}}
      shared: {deck: [2 horse_chestnut]}
    when: [play raccoon, pay oak, effect, store beech, store birch, done]
    then:
      players: {p1: {hand: [linden, 2 horse_chestnut], cave: [beech, birch]}}
      decides: p2

  L28 one card of another symbol loses the bonus:
    given:
      players: {p1: {hand: [douglas_fir, douglas_fir, oak]}}
    when: [play douglas_fir]
    then: {decides: p2}

  L28 either half of a card paid may show the symbol:
    given:
      players:
        p1:
          hand: [douglas_fir, goshawk douglas_fir top / moss, european_hare / european_badger douglas_fir right]
    when: [play douglas_fir]
    then: {moves: [bonus douglas_fir, skip]}

  L28 the symbol of the hidden half earns nothing:
    given:
      players: {p1: {hand: [bullfinch douglas_fir top / hedgehog beech bottom, douglas_fir], forest: [oak]}}
    when: [play hedgehog]
    then: {decides: p2}

  L29 the fox draws from the deck, for your own hares:
    given:
      players:
        p1: {hand: [red_fox linden left, 2 oak], forest: [{kind: birch, right: [2 european_hare]}]}
        p2: {forest: [{kind: birch, left: [3 european_hare]}]}
      shared: {deck: [beech, sycamore]}
    when: [play red_fox, effect, draw_another]
    then:
      players: {p1: {hand: [beech, sycamore]}}
      shared: {clearing: [2 oak]}
      decides: p2

  L29 the wolf counts a deer that came in the same batch:
    given:
      players:
        p1:
          hand: [mole oak, wolf douglas_fir left, roe_deer beech right, 7 linden]
          forest: [birch]
      shared: {deck: [sycamore]}
    when: [play mole, pay linden, pay linden, effect, play wolf, play roe_deer, resolve wolf, effect]
    then:
      players: {p1: {hand: [sycamore]}}

  L30 a trigger ignores an opponent's plays:
    given:
      players:
        p1: {hand: [oak]}
        p2: {forest: [{kind: linden, bottom: chanterelle}]}
    when: [sapling oak]
    then: {decides: p2, illegal: use, players: {p2: {hand: []}}}

  L30 a trigger ignores the hidden half:
    given:
      players:
        p1:
          hand: [squeaker oak left / lynx]
          forest: [{kind: linden, bottom: fly_agaric}]
    when: [play squeaker]
    then: {decides: p2}

  L30 each copy reacts, and one play sets off several:
    given:
      players:
        p1:
          hand: [red_squirrel oak top]
          forest: [{kind: oak, bottom: fly_agaric}, {kind: beech, bottom: fly_agaric}, {kind: birch, bottom: penny_bun}]
    when: [play red_squirrel, host oak, use fly_agaric, use fly_agaric, use penny_bun]
    then:
      players: {p1: {hand: 3}}
      decides: p2

  L30 a second parasol mushroom draws one card, through the first:
    given:
      players:
        p1:
          hand: [parasol_mushroom silver_fir, 2 oak]
          forest: [{kind: beech, bottom: parasol_mushroom}, birch]
    when: [play parasol_mushroom, use parasol_mushroom]
    then:
      players: {p1: {hand: 1}}
      decides: p2

  L31 a mushroom that a mole brought waits for the next turn:
    given:
      players: {p1: {hand: [mole oak, chanterelle birch, birch, 4 linden], forest: [oak, beech]}}
      shared: {deck: [6 horse_chestnut]}
    when:
      - play mole
      - host oak
      - pay linden
      - pay linden
      - effect
      - play chanterelle
      - play birch
      - resolve chanterelle
      - then: {moves: [effect birch, skip]}
      - effect
      - draw
      - draw
      - sapling horse_chestnut
    then: {moves: [use chanterelle, skip]}

  L31 with the option off it works at once:
    set: {mushrooms_wait: false}
    given:
      players: {p1: {hand: [mole oak, chanterelle birch, birch, 4 linden], forest: [oak, beech]}}
    when: [play mole, host oak, pay linden, pay linden, effect, play chanterelle, play birch, resolve chanterelle]
    then: {moves: [use chanterelle, skip]}

  L31 an extra turn is a next turn:
    given:
      players: {p1: {hand: [chanterelle birch, birch, 2 linden], forest: [oak]}}
      extra_turns: [p1]
    when: [play chanterelle, pay linden, pay linden, play birch]
    then: {moves: [use chanterelle, skip]}

  L32 a free play skips payment, effect and bonus, but sets off triggers:
    given:
      players:
        p1:
          hand: [european_badger horse_chestnut left, horse_chestnut, beech_marten / brown_bear horse_chestnut right]
          forest: [{kind: oak, bottom: fly_agaric}]
      shared: {deck: [birch]}
    when: [play european_badger, pay horse_chestnut, skip, bonus, use fly_agaric]
    then:
      players: {p1: {hand: [birch], cave: [], forest: [{kind: oak, left: european_badger, right: brown_bear}]}}
      shared: {clearing: [horse_chestnut]}
      decides: p2

  L32 a free play needs the tag on the visible half, and a slot:
    given:
      players:
        p1:
          hand:
            - fire_salamander linden
            - linden
            - squeaker oak left / lynx
            - red_fox beech left / squeaker
            - red_squirrel oak top
          forest: [{kind: oak, top: goshawk}]
    when: [play fire_salamander, pay linden, bonus]
    then: {moves: [play lynx, play red_fox]}

  L32 a hare played for free may join other hares:
    given:
      players:
        p1:
          hand: [fire_salamander linden, linden, european_hare oak left / greater_horseshoe_bat]
          forest: [{kind: oak, left: european_hare birch}]
    when: [play fire_salamander, pay linden, bonus]
    then:
      players: {p1: {forest: [{kind: oak, left: [2 european_hare]}]}}

  L33 the gnat's bats come one by one, as many as you wish:
    given:
      players:
        p1:
          hand:
            - gnat oak right
            - barbastelle_bat horse_chestnut left
            - bechsteins_bat beech left
            - brown_long_eared_bat sycamore left / european_hare
          forest: [oak, beech, birch]
    when: [play gnat, host oak, effect, play barbastelle_bat, host oak, play bechsteins_bat, host beech, skip]
    then:
      players: {p1: {hand: [brown_long_eared_bat]}}
      shared: {clearing: []}
      decides: p2

  L34 an extra turn comes after the clearing is checked:
    given:
      players: {p1: {hand: [eurasian_jay birch top, oak], forest: [linden]}}
      shared: {clearing: 9}
    when: [play eurasian_jay, effect]
    then:
      shared: {clearing: []}
      decides: p1
      moves: [draw]

  L34 extra turns add up:
    given:
      players:
        p1:
          hand: [mole oak, eurasian_jay sycamore, eurasian_jay horse_chestnut, 4 linden]
          forest: [oak, beech]
    when:
      - play mole
      - host oak
      - pay linden
      - pay linden
      - effect
      - play eurasian_jay sycamore
      - host oak
      - play eurasian_jay
      - resolve eurasian_jay sycamore
      - effect
      - effect
      - draw
      - draw
      - then: {decides: p1}
      - draw
      - draw
    then:
      players: {p1: {hand: 4}}
      decides: p2

  L34 an extra turn can earn another:
    given:
      players: {p1: {hand: [3 oak, 3 douglas_fir]}}
    when: [play oak, pay oak, pay oak, bonus, play douglas_fir, bonus]
    then: {decides: p1, players: {p1: {forest: [oak, douglas_fir]}}}

  L35 the mole's cards are all laid out and paid for before any effect:
    given:
      players: {p1: {hand: [mole oak, tawny_owl birch, beech_marten beech left, 5 linden], forest: [oak]}}
      shared: {deck: [birch, sycamore]}
    when:
      - play mole
      - pay linden
      - pay linden
      - effect
      - play tawny_owl
      - play beech_marten
      - then:
          shared: {clearing: [5 linden]}
          moves: [resolve tawny_owl, resolve beech_marten]
      - resolve beech_marten
      - effect beech_marten
      - effect tawny_owl
    then:
      players: {p1: {hand: [birch, sycamore]}}
      decides: p2

  L35 the mole takes no more cards than the hand can pay for:
    given:
      players: {p1: {hand: [mole oak, beech, sycamore, birch, 2 linden], forest: [oak]}}
    when:
      - play mole
      - pay linden
      - pay linden
      - effect
      - then: {legal: [play beech, play sycamore, play birch]}
      - play beech
    then: {moves: [play birch, sapling birch, sapling sycamore, done]}

  L35 a card drawn by the mole's own trigger may be played through it:
    given:
      players: {p1: {hand: [mole oak, 2 linden], forest: [{kind: oak, bottom: fly_agaric}, beech]}}
      shared: {deck: [birch]}
    when: [play mole, use fly_agaric, effect]
    then: {moves: [play birch, sapling birch, done]}

  L35 payment is assigned card by card, for the bonuses:
    given:
      players:
        p1:
          hand: [mole oak, hedgehog beech, european_badger horse_chestnut left, beech, birch, 2 linden]
          forest: [oak, {kind: sycamore, left: lynx}]
      shared: {deck: [douglas_fir]}
    when:
      - play mole
      - host oak
      - pay linden
      - pay linden
      - effect
      - play hedgehog
      - play european_badger
      - pay beech
      - resolve european_badger
      - then: {moves: [bonus hedgehog, skip]}
      - bonus
    then:
      players: {p1: {hand: [douglas_fir]}}
      decides: p2

  L35 a second mole runs its own batch, with the hand as it is by then:
    given:
      players: {p1: {hand: [mole oak, mole sycamore, birch, 4 linden], forest: [oak, beech]}}
      shared: {deck: [sycamore, fireflies beech]}
    when:
      - play mole oak
      - host oak
      - pay linden
      - pay linden
      - effect
      - play mole
      - play birch
      - resolve birch
      - effect birch
      - effect mole
      - play fireflies
    then:
      players: {p1: {hand: [], forest: [oak, beech, {kind: birch, bottom: fireflies}]}}
      decides: p2

  L36 a batch may hold a sapling and its dweller, and turns up cards only at the end:
    given:
      players: {p1: {hand: [mole oak, moss linden bottom, sycamore, birch, 2 linden], forest: [oak]}}
      shared: {deck: [beech, douglas_fir]}
    when:
      - play mole
      - pay linden
      - pay linden
      - effect
      - then: {illegal: play moss}
      - sapling sycamore
      - play moss
      - then: {shared: {clearing: [2 linden]}}
      - play birch
    then:
      players: {p1: {forest: [oak, {kind: sapling, bottom: moss}, birch]}}
      shared: {clearing: [2 linden, beech, douglas_fir]}
      moves: [resolve sapling, resolve moss, resolve birch]

  L38 the bear takes its own payment too:
    given:
      players: {p1: {hand: [brown_bear linden left, 3 oak], forest: [birch]}}
      shared: {clearing: 8}
    when: [play brown_bear, effect]
    then:
      players: {p1: {cave: 11}}
      shared: {clearing: [], box: []}
      scores: [12, 0]

  L40 nine cards stay in the clearing:
    given:
      players: {p1: {hand: [oak]}}
      shared: {clearing: 8}
    when: [sapling oak]
    then:
      shared: {clearing: 9}

  L40 ten cards leave the game:
    given:
      players: {p1: {hand: [oak]}}
      shared: {clearing: 9}
    when: [sapling oak]
    then:
      shared: {clearing: [], box: 10}

  L40 the clearing is checked only after effects and bonuses:
    given:
      players: {p1: {hand: [beech, oak]}}
      shared: {clearing: 9}
    when:
      - play beech
      - then: {shared: {clearing: 11}}
      - effect
    then:
      shared: {clearing: [], box: 11}

  L40 taking cards does not check the clearing:
    given:
      shared: {clearing: 10}
    when: [draw, draw]
    then:
      shared: {clearing: 10}

  L41 a sapling shows nothing of its face:
    about: tests/lesne checks what each seat's view holds.
    given:
      players: {p1: {hand: [oak]}}
    when: [sapling oak]
    then:
      players: {p1: {forest: [{kind: sapling, face_down: true, really: oak}]}}
      check: [oak not in forest, first(forest).symbol is none]

  L42 the third winter card ends the game between two draws:
    given:
      shared: {winters: [2 winter], deck: [oak, winter, beech]}
    when: [draw]
    then:
      players: {p1: {hand: [oak]}}
      over: true

  L42 a tree stays and scores, but its bonus is lost:
    given:
      players: {p1: {hand: [3 douglas_fir]}}
      shared: {winters: [2 winter], deck: [winter], clearing: 9}
    when: [play douglas_fir]
    then:
      shared: {clearing: 11}
      scores: [5, 0]
      winners: [p1]

  L42 the third winter card ends the game in the middle of an effect:
    given:
      players: {p1: {hand: [raccoon douglas_fir left, oak, 3 beech], forest: [birch]}}
      shared: {winters: [2 winter], deck: [linden, winter, sycamore]}
      extra_turns: [p1]
    when: [play raccoon, pay oak, effect, store beech, store beech, store beech]
    then:
      players: {p1: {hand: [linden], cave: 3}}
      scores: [4, 0]
      over: true

  L42 all of a mole's batch scores when its first tree turns up the third winter card:
    given:
      players: {p1: {hand: [mole oak, birch, squeaker oak left, 2 linden], forest: [oak]}}
      shared: {winters: [2 winter], deck: [winter]}
    when: [play mole, pay linden, pay linden, effect, play birch, play squeaker, host birch]
    then: {scores: [2, 0], over: true}

  tied players all win, and hand cards are worth nothing:
    given:
      players:
        - {forest: [douglas_fir], hand: 5}
        - {cave: 5}
        - {forest: [birch]}
      shared: {winters: [2 winter], deck: [winter]}
    when: [draw]
    then: {scores: [5, 5, 1], winners: [p1, p2]}

  the gnat with no bat in hand ends the turn, with or without a listed skip:
    given:
      players: {p1: {hand: [gnat oak right, birch], forest: [oak]}}
    when: [play gnat, effect]
    then:
      decides: p2
