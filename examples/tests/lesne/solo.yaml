format: 1
game: lesne
with: [solo]

tests:
  the woodcutter turns up a card and takes the dearest:
    given:
      players: [{hand: [birch]}]
      shared: {clearing: [oak], deck: [linden, beech]}
    when: [sapling birch]
    then:
      shared: {sawmill: [oak], clearing: [linden, beech]}
      decides: p1

  the sawmill is your rival for the most lindens:
    given:
      players: [{forest: [linden]}]
      shared: {sawmill: [2 linden]}
    then: {scores: [1]}

  a tie with the sawmill is enough:
    given:
      players: [{forest: [linden]}]
      shared: {sawmill: [linden]}
    then: {scores: [3]}

  you win with the goal at the third winter:
    set: {goal: 5}
    given:
      players: [{forest: [douglas_fir]}]
      shared: {winters: [2 winter], deck: [winter]}
    when: [draw]
    then: {over: true, winners: [p1]}

  and lose one point short of it:
    set: {goal: 6}
    given:
      players: [{forest: [douglas_fir]}]
      shared: {winters: [2 winter], deck: [winter]}
    when: [draw]
    then: {over: true, winners: []}
