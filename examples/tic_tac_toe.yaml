format: 1
game: tic_tac_toe
name: {en: Tic-tac-toe, pl: Kółko i krzyżyk}
players: 2

board:
  grid: {columns: 3, rows: 3}

counters:
  mark: {name: {en: mark, pl: znak}, per: space, type: player}

phases:
  turn:
    name: {en: turn, pl: tura}
    each: player
    until: turn is 9
    actions:
      mark:
        name: {en: mark, pl: zaznacz}
        for: cell from spaces where mark is none
        do: |
          cell.mark = you
          win if line(cell, mark is you) >= 3
