# Forest Shuffle: Woodland Edge by Kosch, © Lookout GmbH. An unofficial description; see docs/lesne.md.
format: 1
expansion: woodland_edge
extends: lesne
name: {en: Woodland Edge, pl: Skraj lasu}

patch:
  values:
    # With 2, 3, 4 and 5 players.
    removed_cards: table(count(players) - 1, [55, 40, 25, 10])

with:
  alpine:
    patch:
      values:
        removed_cards: table(count(players) - 1, [90, 60, 45, 30])

add:
  tags:
    shrub: {en: shrub, pl: krzew}
    woodland_edge: {en: woodland edge, pl: skraj lasu}

  words:
    each shrub: {pl: każdy krzew}
    many shrub: {pl: krzewów}
    each woodland_edge: {en: each Woodland Edge card, pl: każdą kartę ze skraju lasu}
    many woodland_edge: {pl: kart ze skraju lasu}

  verbs:
    take a card from the clearing:
      words: {en: take 1 card from the clearing, pl: weź 1 kartę z polany}
      do: |
        if room > 0:
          choose card from clearing to take
          move card to hand

    take every (sort) from the clearing:
      about: If your hand has no room for them all, you choose which.
      words: {en: "take {sort:each} from the clearing", pl: "weź z polany {sort:each}"}
      do: |
        choose room cards from sort in clearing to take
        move cards to hand

    plant any cards as saplings:
      about: They go down together, so a card drawn for one of them cannot be planted too.
      words: {en: plant any cards from your hand as saplings, pl: zasadź dowolne karty z ręki jako sadzonki}
      do: |
        choose any cards from hand to sapling
        for each card in cards: plant card
        repeat count(cards): turn up a card
        for each card in cards: set off triggers for card

  species:
    # Shrubs. Having no side, they stand in the forest as trees do, but they are not trees.
    blackthorn:
      name: {en: Blackthorn, pl: Śliwa tarnina}
      tags: [shrub, woodland_edge]
      cost: 2
      when:
        played butterfly: draw 1
      bonus: play butterfly for free
      display: {symbol: 🍃}
    common_hazel:
      name: {en: Common Hazel, pl: Leszczyna pospolita}
      tags: [shrub, woodland_edge]
      cost: 2
      when:
        played bat: draw 1
      bonus: play bat for free
      display: {symbol: 🍃}
    elderberry:
      name: {en: Elderberry, pl: Bez czarny}
      tags: [shrub, woodland_edge]
      cost: 2
      when:
        played plant: draw 1
      bonus: play plant for free
      display: {symbol: 🍃}

    # Above a tree
    barn_owl:
      name: {en: Barn Owl, pl: Płomykówka}
      tags: [bird, woodland_edge]
      cost: 2
      effect: extra turn if bat in forest
      score: 3 per bat in forest
      display: {symbol: 🦉}
    eurasian_magpie:
      name: {en: Eurasian Magpie, pl: Sroka zwyczajna}
      tags: [bird, woodland_edge]
      cost: 1
      effect: take a card from the clearing
      bonus: choose up to 2 cards from clearing to store; move cards to cave
      score: 3
      display: {symbol: 🐦}
    nightingale:
      name: {en: Nightingale, pl: Słowik rdzawy}
      tags: [bird, woodland_edge]
      cost: 1
      bonus: extra turn
      score: 5 if host is shrub
      display: {symbol: 🐦}
    map_butterfly:
      name: {en: Map Butterfly, pl: Rusałka kratkowiec}
      tags: [butterfly, insect, woodland_edge]
      cost: 0
      display: {symbol: 🦋}

    # Below a tree
    digitalis:
      name: {en: Digitalis, pl: Naparstnica purpurowa}
      tags: [plant, woodland_edge]
      cost: 0
      score: table(species_of(plant), [1, 3, 6, 10, 15])
      display: {symbol: 🌸}
    great_green_bush_cricket:
      name: {en: Great Green Bush-Cricket, pl: Pasikonik zielony}
      tags: [insect, woodland_edge]
      cost: 1
      effect: play bird for free
      score: 1 per insect in forest
      display: {symbol: 🦗}
    stinging_nettle:
      name: {en: Stinging Nettle, pl: Pokrzywa zwyczajna}
      tags: [plant, woodland_edge]
      cost: 0
      changes:
        may_share: true if place is host.slot(top) and newcomer is butterfly and butterfly in place
      score: 2 per butterfly in forest
      text:
        en: "Any number of butterflies may share the slot above it. Points: {score}."
        pl: "Miejsce nad nią może dzielić dowolnie wiele motyli. Punkty: {score}."
      display: {symbol: 🌿}
    water_vole:
      name: {en: Water Vole, pl: Karczownik ziemnowodny}
      tags: [pawed, woodland_edge]
      cost: 2
      effect: plant any cards as saplings
      bonus: extra turn
      display: {symbol: 🐀}

    # Beside a tree
    bee_swarm:
      name: {en: Bee Swarm, pl: Rój pszczół miodnych}
      tags: [insect, woodland_edge]
      cost: 1
      effect: move (plant or shrub or tree) in clearing to cave
      score: 1 per plant in forest
      display: {symbol: 🐝}
    common_pipistrelle:
      name: {en: Common Pipistrelle, pl: Karlik malutki}
      tags: [bat, woodland_edge]
      cost: 1
      score: 5 if species_of(bat) >= 3
      display: {symbol: 🦇}
    crane_fly:
      name: {en: Crane Fly, pl: Komarnica}
      tags: [insect, woodland_edge]
      cost: 1
      effect: play any bat for free
      bonus: take every bat from the clearing
      score: 1 per bat in forest
      display: {symbol: 🦟}
    european_bison:
      name: {en: European Bison, pl: Żubr europejski}
      tags: [cloven_hoofed, woodland_edge]
      cost: 3
      effect: extra turn
      score: 2 per card in forest where symbol is (oak or beech)
      display: {symbol: 🐃}
    european_polecat:
      name: {en: European Polecat, pl: Tchórz zwyczajny}
      tags: [pawed, woodland_edge]
      cost: 2
      bonus: extra turn
      score: 10 if count(host.dwellers) is 1
      display: {symbol: 🐾}
    european_wildcat:
      name: {en: European Wildcat, pl: Żbik europejski}
      tags: [pawed, woodland_edge]
      cost: 1
      effect: take a card from the clearing
      score: 1 per woodland_edge in forest
      display: {symbol: 🐈}
    female_wild_boar:
      name: {en: Wild Boar (female), pl: Dzik euroazjatycki (locha)}
      tags: [cloven_hoofed, woodland_edge]
      cost: 2
      effect: move clearing to box
      bonus: play squeaker for free
      score: 10 per squeaker in forest
      display: {symbol: 🐗}
    squeaker_edge:
      name: {en: Squeaker (Woodland Edge), pl: Warchlak (Skraj lasu)}
      tags: [cloven_hoofed, woodland_edge]
      counts_as: [squeaker]
      cost: 0
      score: 1
      display: {symbol: 🐖}

  # The cards under their printed numbers. Each half is: species, symbol, side.
  things:
    B01: elderberry linden
    B02: elderberry sycamore
    B03: elderberry birch
    B04: elderberry oak
    B05: common_hazel horse_chestnut
    B06: common_hazel oak
    B07: common_hazel beech
    B08: common_hazel birch
    B09: blackthorn douglas_fir
    B10: blackthorn birch
    B11: blackthorn silver_fir
    B12: blackthorn sycamore
    B13: map_butterfly linden top / digitalis douglas_fir bottom
    B14: map_butterfly sycamore top / stinging_nettle birch bottom
    B15: map_butterfly oak top / great_green_bush_cricket silver_fir bottom
    B16: map_butterfly silver_fir top / water_vole sycamore bottom
    B17: eurasian_magpie beech top / digitalis birch bottom
    B18: eurasian_magpie silver_fir top / stinging_nettle horse_chestnut bottom
    B19: eurasian_magpie birch top / great_green_bush_cricket beech bottom
    B20: nightingale beech top / digitalis sycamore bottom
    B21: nightingale oak top / stinging_nettle sycamore bottom
    B22: nightingale horse_chestnut top / water_vole beech bottom
    B23: barn_owl birch top / digitalis oak bottom
    B24: barn_owl sycamore top / great_green_bush_cricket oak bottom
    B25: female_wild_boar birch left / bee_swarm sycamore right
    B26: european_bison oak left / female_wild_boar sycamore right
    B27: female_wild_boar silver_fir left / european_wildcat horse_chestnut right
    B28: common_pipistrelle linden left / squeaker_edge silver_fir right
    B29: squeaker_edge horse_chestnut left / crane_fly beech right
    B30: european_polecat silver_fir left / squeaker_edge douglas_fir right
    B31: bee_swarm beech left / common_pipistrelle sycamore right
    B32: european_wildcat oak left / bee_swarm birch right
    B33: common_pipistrelle birch left / european_bison beech right
    B34: european_bison beech left / european_polecat sycamore right
    B35: crane_fly birch left / european_polecat oak right
    B36: european_wildcat sycamore left / crane_fly oak right
