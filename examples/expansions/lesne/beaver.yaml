# An invented card, which rewards the saplings that players otherwise plant only when they must.
# Is it too strong? Ask:  zasady compare lesne --with beaver
format: 1
expansion: beaver
extends: lesne
name: {en: Beaver, pl: Bóbr}

add:
  species:
    eurasian_beaver:
      name: {en: Eurasian Beaver, pl: Bóbr europejski}
      tags: [pawed]
      cost: 2
      effect: move tree in clearing to cave
      bonus: draw 2
      score: 4 per sapling in forest
      display: {symbol: 🐾}

  # Four copies. Each half is: species, symbol, side.
  things:
    beaver_1: eurasian_beaver birch left / eurasian_beaver oak right
    beaver_2: eurasian_beaver linden left / eurasian_beaver birch right
    beaver_3: eurasian_beaver beech left / eurasian_beaver sycamore right
    beaver_4: eurasian_beaver oak left / eurasian_beaver beech right
