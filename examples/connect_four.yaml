format: 1
game: connect_four
name: {en: Connect four, pl: Czwórki}
players: 2

board:
  grid: {columns: 7, rows: 6}

counters:
  disc: {name: {en: disc, pl: krążek}, per: space, type: player}

phases:
  turn:
    name: {en: turn, pl: tura}
    each: player
    until: turn is 42
    actions:
      drop:
        name: {en: "drop into column {letter}", pl: "wrzuć do kolumny {letter}"}
        for: slot from 1..7 where cell(slot, 6).disc is none
        do: |
          let bottom = first(column(slot) where disc is none)
          bottom.disc = you
          win if line(bottom, disc is you) >= 4
