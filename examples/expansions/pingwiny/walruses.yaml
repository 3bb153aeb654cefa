# An expansion of our own, with a new building, a new kind of pawn, a new phase and another map.
format: 1
expansion: walruses
extends: pingwiny
name: {en: Walruses, pl: Morsy}
about: Walruses join the war, and pawns drift from island to island on ice floes.

add:
  troops:
    walrus: {name: {en: Walrus, pl: Mors}, strength: 3, copies: 2, display: {symbol: 🦭}}

  buildings:
    walrus_colony:
      name: {en: Walrus colony, pl: Kolonia morsów}
      text:
        en: 1 walrus for each blank you harvest on a die. Your base defends with 1 more strength.
        pl: 1 mors za każde pudło na kości w zbiorach. Twoja baza broni się z siłą większą o 1.
      display: {color: "#96604a", symbol: 🦭}
      cost: {aluminium: 4, cement: 4, gold: 4}
      when:
        rolled blank: recruit 1 walrus
      changes:
        base_strength: value + 1

  phases:
    drift:
      about: Unless the wind die shows a blank, pawns that have not moved may drift to the next island's floe.
      name: {en: drift, pl: dryf}
      after: move
      if: any(rafts)
      do: |
        roll die as wind
        if wind is not blank:
          may choose raft from rafts to drift:
            send raft.unmoved to raft.downstream

  values:
    rafts: floe in spaces where holder is you and any(unmoved) and count(unmoved) <= downstream.room
    downstream (space): first(space.sea_current)

  words:
    drift: {en: drift from, pl: odpłyń z pola}

  board:
    links:
      sea_current:
        name: {en: sea current, pl: prąd morski}
        display: {color: "#3b8fc4", symbol: ≈}
        one_way: true
        between:
          floe: [floe@next]

# A round island with the factory in the middle, and one trench on each side.
replace:
  board:
    spaces:
      base: {at: [2, 0], name: {en: Base, pl: Baza}, display: {color: "#44506b", symbol: 🏰}}
      north_wind_base: {at: [1, 1]}
      bank: {at: [2, 1]}
      laboratory: {at: [3, 1]}
      cement_works: {at: [1, 2]}
      factory: {at: [2, 2]}
      aluminium_works: {at: [3, 2]}
      walrus_colony: {at: [1, 3]}
      airport: {at: [3, 3]}
      floe: {at: [2, 4], name: {en: Ice floe, pl: Kra}, display: {color: "#7cc4d8", symbol: 🧊}}
      trench_left: {at: [4, 2], name: {en: Left trench, pl: Lewy okop}, display: {color: "#9db4c0", symbol: ≡}}
      trench_right: {at: [0, 2], name: {en: Right trench, pl: Prawy okop}, display: {color: "#9db4c0", symbol: ≡}}
    links:
      road:
        between:
          base: [north_wind_base, bank, laboratory]
          factory: [bank, cement_works, aluminium_works, walrus_colony, airport]
          cement_works: [north_wind_base, trench_right, walrus_colony]
          aluminium_works: [laboratory, trench_left, airport]
          floe: [walrus_colony, airport]
      bridge_site:
        between:
          trench_left: [trench_right@next]
