format: 1
game: canals
name: Canals
about: >
  Lay a tile so that its edges match, and perhaps put a keeper on one of its canals or woods that nobody keeps yet.
  A finished canal scores 1 for each tile, and a wood 2, for whoever has most keepers there. At the end, what is
  unfinished scores 1 for each tile.
players: {min: 2, max: 4}

options:
  width: {default: 17, min: 3, max: 25, about: How far the table may grow.}

catalogues:
  terrains: terrain
  tiles: {one: tile, home: bag}
  figures: {one: figure, home: crew}

terrains:
  grass: {display: {color: "#c5dc94", symbol: "."}}
  canal: {display: {color: "#3d95d6", symbol: "~"}}
  wood: {display: {color: "#2f7a45", symbol: "♣"}}

# Edges go clockwise from the north. 'canal 2' is another canal, which does not join the first on this tile.
tiles:
  wharf: {copies: 1, edges: [wood, canal, grass, canal]}
  reach: {copies: 4, edges: [canal, grass, canal, grass]}
  bend: {copies: 5, edges: [canal, canal, grass, grass]}
  lock: {copies: 3, edges: [grass, canal, canal 2, canal 3]}
  spring: {copies: 2, edges: [grass, grass, canal, grass]}
  copse: {copies: 4, edges: [wood, grass, grass, grass]}
  glade: {copies: 2, edges: [wood, grass, wood 2, grass]}
  thicket: {copies: 2, edges: [wood, wood, grass, grass]}
  towpath: {copies: 2, edges: [wood, wood, canal, canal]}

figures:
  keeper: {copies: 3}

board:
  grid: {columns: width, rows: width}
  tiles: {of: tiles, grows: true}

zones:
  bag: {order: stack, seen_by: nobody}
  drawn: {}
  box: {}
  crew: {per: player}
  standing: {per: space}

counters:
  earned: {per: player}

values:
  size (spaces stretch): count(different(stretch.cells where any(laid)))
  is_finished (spaces stretch): all(stretch.cells, any(laid))
  keepers (spaces stretch): stretch.standing
  masters (spaces stretch): all_best(different(keepers(stretch).owner), count(it in keepers(stretch).owner))

verbs:
  reward (spaces stretch): |
    let rate = 2 if first(stretch).terrain is wood else 1
    for each master in masters(stretch): master.earned += rate * size(stretch)
    for each figure in keepers(stretch): move figure to figure.owner.crew

setup: |
  lay first(wharf in bag) at first(placements(wharf))
  shuffle bag

phases:
  turn:
    each: player
    until: bag is empty
    do: deal 1 from bag to drawn
    actions:
      lay:
        for: spot from placements(first(drawn))
        do: |
          lay first(drawn) at spot
          if any(crew):
            may choose part from spot.space.parts where terrain is not grass and keepers(feature) is empty to keep:
              move first(crew) to part.standing
          for each part in spot.space.parts where is_finished(feature):
            reward feature(part)
    otherwise: move drawn to box

score:
  finished: earned
  unfinished:
    each: features where you in masters(it)
    points: size(it)

words:
  keep: put a keeper on {}
