format: 1
game: canals
name: {en: Canals, pl: Kanały}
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
  grass: {name: {en: grass, pl: łąka}, display: {color: "#c5dc94", symbol: "."}}
  canal: {name: {en: canal, pl: kanał}, display: {color: "#3d95d6", symbol: "~"}}
  wood: {name: {en: wood, pl: las}, display: {color: "#2f7a45", symbol: "♣"}}

# Edges go clockwise from the north. 'canal 2' is another canal, which does not join the first on this tile.
tiles:
  wharf: {name: {en: wharf, pl: przystań}, copies: 1, edges: [wood, canal, grass, canal]}
  reach: {name: {en: reach, pl: prosta}, copies: 4, edges: [canal, grass, canal, grass]}
  bend: {name: {en: bend, pl: zakole}, copies: 5, edges: [canal, canal, grass, grass]}
  lock: {name: {en: lock, pl: śluza}, copies: 3, edges: [grass, canal, canal 2, canal 3]}
  spring: {name: {en: spring, pl: źródło}, copies: 2, edges: [grass, grass, canal, grass]}
  copse: {name: {en: copse, pl: zagajnik}, copies: 4, edges: [wood, grass, grass, grass]}
  glade: {name: {en: glade, pl: polana}, copies: 2, edges: [wood, grass, wood 2, grass]}
  thicket: {name: {en: thicket, pl: gąszcz}, copies: 2, edges: [wood, wood, grass, grass]}
  towpath: {name: {en: towpath, pl: ścieżka flisaków}, copies: 2, edges: [wood, wood, canal, canal]}

figures:
  keeper: {name: {en: keeper, pl: dozorca}, copies: 3, display: {symbol: ♟}}

board:
  grid: {columns: width, rows: width}
  tiles: {of: tiles, grows: true}

zones:
  bag: {name: {en: bag, pl: worek}, order: stack, seen_by: nobody}
  drawn: {name: {en: drawn, pl: dobrany}}
  box: {name: {en: box, pl: pudełko}}
  crew: {name: {en: crew, pl: załoga}, per: player}
  standing: {name: {en: standing, pl: na polu}, per: space}

counters:
  earned: {name: {en: earned, pl: zdobyte}, per: player}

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
    name: {en: turn, pl: tura}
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
  finished:
    name: {en: finished, pl: ukończone}
    points: earned
  unfinished:
    name: {en: unfinished, pl: nieukończone}
    each: features where you in masters(it)
    points: size(it)

words:
  lay: {en: lay, pl: połóż}
  keep: {en: "put a keeper on {}", pl: "postaw dozorcę: {}"}
