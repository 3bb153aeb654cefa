format: 1
game: builders.yaml

tests:
  two sawmills and a toll gate:
    given:
      players:
        - {town: [2 sawmill], stock: {wood: 4, stone: 4}}
        - {town: [toll_gate]}
    when: [build hall]
    then: {players: {p1: {stock: {wood: 3, stone: 1}}}, scores: [7, 1]}
  a price stops at nothing:
    given:
      players:
        p1: {town: [2 sawmill, toll_gate], stock: {stone: 1}}
    when: [{then: {illegal: build hall}}, build sawmill]
    then: {players: {p1: {stock: {wood: 0, stone: 0}}}}
