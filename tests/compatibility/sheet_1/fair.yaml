format: 1
game: fair
players: 2
catalogues:
  prizes:
    one: prize
    home: deck
    fields: {worth: number formula, end: {type: end, default: none}, colour: {type: colour, default: none}}
    printed: [colour, end]
    real_cards: {end: [none, head / tail], colour: colours}
  ends: end
  colours: colour
ends: [head, tail]
colours: [red, green, blue]
prizes: prizes.csv
zones:
  deck: {order: stack}
  bag: {per: player, one_face: true}
setup: shuffle deck
phases:
  turn:
    each: player
    repeat: 3
    actions:
      take: {for: half from deck.faces, do: move half to bag}
score:
  loot: {each: bag, points: worth}
