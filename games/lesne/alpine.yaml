# Forest Shuffle: Alpine by Kosch, © Lookout GmbH. An unofficial description; see docs/lesne.md.
format: 1
expansion: alpine
extends: lesne
name: {en: Alpine, pl: Alpy}

patch:
  values:
    # With 2, 3, 4 and 5 players.
    removed_cards: table(count(players) - 1, [55, 40, 25, 10])

add:
  tags:
    alps: {en: Alps, pl: Alpy}

  words:
    each alps: {en: each Alps card, pl: każdą kartę alpejską}
    many alps: {pl: kart alpejskich}

  verbs:
    play (sort one) plus (sort other) for free:
      about: One card of each sort, in either order. A card of both sorts may stand for either.
      words: {en: "play {one} and {other} for free", pl: "zagraj za darmo {one} i {other}"}
      do: |
        choose half from free_plays(one or other) to play
        return if half is none
        put half down for free
        let partners = (free_plays(other) if half is one) + (free_plays(one) if half is other)
        may choose second from partners to play
        put second down for free if second is not none

  species:
    # Trees
    european_larch:
      name: {en: European Larch, pl: Modrzew europejski}
      tags: [tree, alps]
      symbol: european_larch
      copies: 7
      cost: 1
      bonus: play alps for free
      score: 3
      display: {color: "#7d55b8", symbol: ✚}
    stone_pine:
      name: {en: Stone Pine, pl: Sosna limba}
      tags: [tree, alps]
      symbol: stone_pine
      copies: 7
      cost: 2
      effect: draw 1
      bonus: draw 1
      score: 1 per alps in forest
      display: {color: "#e06aa8", symbol: ♠}

    # Above a tree
    bearded_vulture:
      name: {en: Bearded Vulture, pl: Orłosęp}
      tags: [bird, alps]
      cost: 1
      effect: choose up to 2 cards from clearing to store; move cards to cave
      score: 1 per card in cave
      display: {symbol: 🦅}
    common_raven:
      name: {en: Common Raven, pl: Kruk zwyczajny}
      tags: [bird, alps]
      cost: 1
      effect: draw 1
      score: 5
      display: {symbol: 🐦}
    golden_eagle:
      name: {en: Golden Eagle, pl: Orzeł przedni}
      tags: [bird, alps]
      cost: 1
      score: 1 per (pawed or amphibian) in forest
      display: {symbol: 🦅}
    phoebus_apollo:
      name: {en: Phoebus Apollo, pl: Parnassius phoebus}
      tags: [butterfly, insect, alps]
      cost: 0
      display: {symbol: 🦋}

    # Below a tree
    alpine_newt:
      name: {en: Alpine Newt, pl: Traszka górska}
      tags: [amphibian, alps]
      cost: 1
      bonus: play alps plus insect for free
      score: 2 per insect in forest
      display: {symbol: 🦎}
    black_trumpet:
      name: {en: Black Trumpet, pl: Lejkowiec dęty}
      tags: [mushroom, alps]
      cost: 2
      when:
        played alps: draw 1
      display: {symbol: 🍄}
    blueberry:
      name: {en: Blueberry, pl: Borówka czarna}
      tags: [plant, alps]
      cost: 1
      effect: play amphibian for free
      score: 2 per species_of(bird)
      display: {symbol: 🌿}
    edelweiss:
      name: {en: Edelweiss, pl: Szarotka alpejska}
      tags: [plant, alps]
      cost: 1
      effect: draw 1
      bonus: draw 1
      score: 3
      display: {symbol: 🌼}
    gentian:
      name: {en: Gentian, pl: Goryczka}
      tags: [plant, alps]
      cost: 0
      effect: play butterfly for free
      score: 3 per butterfly in forest
      display: {symbol: 🌸}

    # Beside a tree
    alpine_marmot:
      name: {en: Alpine Marmot, pl: Świstak alpejski}
      tags: [pawed, alps]
      cost: 1
      score: 3 per species_of(plant)
      display: {symbol: 🐾}
    capercaillie:
      name: {en: Capercaillie, pl: Głuszec zwyczajny}
      tags: [bird, alps]
      cost: 1
      effect: play plant for free
      score: 1 per plant in forest
      display: {symbol: 🐓}
    chamois:
      name: {en: Chamois, pl: Kozica północna}
      tags: [cloven_hoofed, alps]
      cost: 1
      score: 3 per card in forest where symbol is this.symbol
      display: {symbol: 🐐}
    mountain_hare:
      name: {en: Mountain Hare, pl: Zając bielak}
      tags: [pawed, alps]
      counts_as: [european_hare]
      cost: 0
      score: 1 per european_hare in forest
      text:
        en: "Counts as a European hare, but never shares a slot. Points: {score}."
        pl: "Liczy się jako szarak, ale nie dzieli miejsca. Punkty: {score}."
      display: {symbol: 🐇}
    savis_pipistrelle:
      name: {en: Savi's Pipistrelle, pl: Przymroczek Saviego}
      tags: [bat, alps]
      cost: 1
      score: 5 if species_of(bat) >= 3
      display: {symbol: 🦇}
    steinbock:
      name: {en: Steinbock, pl: Koziorożec alpejski}
      tags: [cloven_hoofed, alps]
      cost: 3
      effect: extra turn
      score: 10
      display: {symbol: 🐐}

  # The cards under their printed numbers. Each half is: species, symbol, side.
  things:
    A15: alpine_marmot beech left / chamois stone_pine right
    A16: alpine_marmot european_larch left / capercaillie douglas_fir right
    A17: mountain_hare silver_fir left / alpine_marmot stone_pine right
    A18: steinbock european_larch left / alpine_marmot birch right
    A19: chamois european_larch left / capercaillie beech right
    A20: mountain_hare european_larch left / chamois douglas_fir right
    A21: savis_pipistrelle silver_fir left / steinbock stone_pine right
    A22: capercaillie european_larch left / savis_pipistrelle stone_pine right
    A23: capercaillie stone_pine left / steinbock douglas_fir right
    A24: phoebus_apollo stone_pine top / black_trumpet european_larch bottom
    A25: phoebus_apollo douglas_fir top / edelweiss stone_pine bottom
    A26: phoebus_apollo european_larch top / blueberry birch bottom
    A27: phoebus_apollo silver_fir top / alpine_newt stone_pine bottom
    A28: golden_eagle beech top / black_trumpet stone_pine bottom
    A29: bearded_vulture silver_fir top / gentian european_larch bottom
    A30: golden_eagle european_larch top / alpine_newt douglas_fir bottom
    A31: common_raven european_larch top / gentian beech bottom
    A32: common_raven douglas_fir top / blueberry stone_pine bottom
    A33: bearded_vulture european_larch top / alpine_newt silver_fir bottom
    A34: bearded_vulture stone_pine top / edelweiss european_larch bottom
    A35: golden_eagle silver_fir top / gentian stone_pine bottom
    A36: savis_pipistrelle european_larch left / mountain_hare stone_pine right
