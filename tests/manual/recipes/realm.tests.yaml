format: 1
game: realm.yaml

tests:
  majorities and ties:
    given:
      spaces:
        city: [knight of p1, knight of p2]
        hills: [2 knight of p1, knight of p2]
    then: {scores: [5, 2]}
  knights march along roads:
    given:
      spaces: {city: [knight of p1]}
    when:
      - march city
      - then: {moves: [enter hills, enter coast]}
      - enter coast
    then: {scores: [2, 0]}
