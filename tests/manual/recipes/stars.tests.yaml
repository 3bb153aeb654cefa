format: 1
game: stars.yaml

tests:
  suit is followed, and a low star beats an ace:
    given:
      players:
        - hand: [ace suns, jack moons]
        - hand: [jack suns, ace stars]
        - hand: [jack stars, ace moons]
    when:
      - play ace suns
      - then: {moves: [play jack suns]}
      - play jack suns
      - play jack stars
    then: {scores: [0, 0, 1], decides: p3}
  with no star the highest of the suit led wins:
    given:
      players: [{hand: [jack suns]}, {hand: [king suns]}, {hand: [ace moons]}]
    when: [play jack, play king, play ace]
    then: {winners: [p2]}
