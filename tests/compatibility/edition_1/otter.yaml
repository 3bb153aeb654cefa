format: 1
expansion: otter
extends: lesne
name: {en: Otter, pl: Wydra}

add:
  species:
    eurasian_otter:
      name: {en: Eurasian Otter, pl: Wydra europejska}
      tags: [pawed]
      cost: 2
      effect: move tree in clearing to cave
      bonus: draw 2
      score: 4 per sapling in forest
      text:
        en: "Effect: put the clearing's trees in your cave. Bonus: draw 2. Points: 4 per sapling."
        pl: "Efekt: schowaj w jaskini drzewa z polany. Premia: dobierz 2. Punkty: 4 za każdą sadzonkę."
      display: {symbol: 🐾}

  # Four copies. Each half is: species, symbol, side.
  things:
    otter_1: eurasian_otter birch left / eurasian_otter oak right
    otter_2: eurasian_otter linden left / eurasian_otter birch right
    otter_3: eurasian_otter beech left / eurasian_otter sycamore right
    otter_4: eurasian_otter oak left / eurasian_otter beech right
