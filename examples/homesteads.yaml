format: 1
game: homesteads
name: {en: Homesteads, pl: Zagrody}
about: >
  Farms stand on the corners of the hexes, and paths run along their edges. Each roll of the die makes the hexes with
  that number yield to the farms around them. A farm is worth 1 and the longest trail 2. Reach 6 to end the game.
players: {min: 2, max: 3}

options:
  rounds: {default: 25, min: 1, max: 100, about: The game ends after so many at the latest.}

catalogues:
  goods: good
  works: {one: work, fields: {price: {type: amounts of good, name: {en: price, pl: cena}}}}

goods:
  timber: {name: {en: timber, pl: drewno}, display: {color: "#6fae63", symbol: 🌲}}
  stone: {name: {en: stone, pl: kamień}, display: {color: "#a9adb3", symbol: 🗻}}
  grain: {name: {en: grain, pl: zboże}, display: {color: "#ecc95b", symbol: 🌾}}

works:
  new_path: {name: {en: new path, pl: nowa ścieżka}, price: {timber: 1, stone: 1}}
  new_farm: {name: {en: new farm, pl: nowa zagroda}, price: {timber: 1, stone: 1, grain: 2}}

board:
  grid:
    cells: hexes
    edges: true
    legend: {T: timber, S: stone, G: grain}
    map:
      - " T G S T"
      - "G S . G S"
      - " T G T S"

dice:
  die: [1..6]

counters:
  number: {name: {en: number, pl: liczba}, per: space}
  farm: {name: {en: farm, pl: zagroda}, per: space, type: player, display: {symbol: 🏠}}
  path: {name: {en: path, pl: ścieżka}, per: space, type: player}
  store: {name: {en: store, pl: zapasy}, per: [player, good]}

values:
  paths: edges where path is you
  farms: corners where farm is you
  free_sites: corners where farm is none and all(neighbours, farm is none)
  is_rivals (space): farm in opponents
  junctions: (farms + paths.ends) where not is_rivals
  trail: longest_path(paths, 1, is_rivals)  # a rival's farm cuts it
  can_pay (work): all(goods, store >= work.price(it))

verbs:
  pay (work): |
    for each good in goods: store(good) -= work.price(good)
  found a farm: |
    choose site from free_sites to settle
    site.farm = you
    for each land in site.cells: store(land.terrain) += 1
    choose way from site.edges where path is none to clear:
      way.path = you

setup: |
  let left = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]
  for each land in cells:
    pick from left at random as drawn
    land.number = drawn
    left -= drawn
  for each founder in players + reversed(players):
    as founder: found a farm

phases:
  turn:
    name: {en: turn, pl: tura}
    each: player
    repeat: rounds
    until: any(players, points >= 6)
    do: |
      roll die as pips
      for each land in cells where number is pips:
        for each farmer in land.corners.farm: farmer.store(land.terrain) += 1
    take: any
    actions:
      clear:
        for: way from different(junctions.edges) where path is none
        cost: new_path
        do: way.path = you
      settle:
        for: site from free_sites where any(its edges, path is you)
        cost: new_farm
        do: site.farm = you
      barter:
        for: given from goods where store >= 3
        do: |
          choose wanted from goods - given to take
          store(given) -= 3
          store(wanted) += 1

score:
  farms:
    name: {en: farms, pl: zagrody}
    points: count(farms)
  longest_trail:
    name: {en: longest trail, pl: najdłuższy szlak}
    points: 2 if trail >= 4 and all(opponents, trail < your trail)

evaluate: 20 * points + 3 * trail + sum(store(good) for each good in goods)

words:
  clear: {en: "clear a path at {}", pl: "wytycz ścieżkę: {}"}
  settle: {en: "build a farm at {}", pl: "zbuduj zagrodę: {}"}
  barter: {en: "give three {}", pl: "oddaj trzy: {}"}
  take: {en: take, pl: weź}
