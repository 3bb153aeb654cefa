format: 1
game: homesteads
name: Homesteads
about: >
  Farms stand on the corners of the hexes, and paths run along their edges. Each roll of the die makes the hexes with
  that number yield to the farms around them. A farm is worth 1 and the longest trail 2. Reach 6 to end the game.
players: {min: 2, max: 3}

options:
  rounds: {default: 25, min: 1, max: 100, about: The game ends after so many at the latest.}

catalogues:
  goods: good
  works: {one: work, fields: {price: amounts of good}}

goods:
  timber: {display: {color: "#6fae63", symbol: 🌲}}
  stone: {display: {color: "#a9adb3", symbol: 🗻}}
  grain: {display: {color: "#ecc95b", symbol: 🌾}}

works:
  new_path: {price: {timber: 1, stone: 1}}
  new_farm: {price: {timber: 1, stone: 1, grain: 2}}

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
  number: {per: space}
  farm: {per: space, type: player, display: {symbol: 🏠}}
  path: {per: space, type: player}
  store: {per: [player, good]}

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
  farms: count(farms)
  longest_trail: 2 if trail >= 4 and all(opponents, trail < your trail)

evaluate: 20 * points + 3 * trail + sum(store(good) for each good in goods)

words:
  clear: clear a path at {}
  settle: build a farm at {}
  barter: give three {}
