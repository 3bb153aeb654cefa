format: 1
game: hex
name: {en: Hex, pl: Hex}
# The players take turns to put a stone on an empty hex. The first joins the bottom row to the top row with a chain of
# their stones, and the second joins the left side to the right. A full board always has a winner.
players: 2

options:
  size: {default: 11, min: 2, max: 26}

board:
  grid: {cells: slanted_hexes, columns: size, rows: size}

counters:
  stone: {name: {en: stone, pl: kamień}, per: space, type: player}

values:
  chain: spaces where stone is you
  way: {name: {en: crosses to the, pl: kierunek}, is: north_east if seat is 1 else east, shown: for each player}
  has_crossed: >
    connected(row(1), row(size), chain) if seat is 1
    else connected(column(1), column(size), chain)

phases:
  turn:
    name: {en: turn, pl: tura}
    each: player
    repeat: forever
    actions:
      place:
        name: {en: place a stone on, pl: połóż kamień na}
        for: cell from spaces where stone is none
        do: |
          cell.stone = you
          win if has_crossed
