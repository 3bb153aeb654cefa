# A game that takes a fraction of a millisecond. Each player is dealt four wares and sells three.
format: 1
game: stall
players: {min: 2, max: 3}

options:
  rounds: {default: 3, min: 1, max: 4}
  head_start: {default: 0, about: Points for the first seat.}
  unused: {choices: [this, that]}

catalogues:
  wares:
    one: ware
    home: deck
    fields: {worth: {type: number formula}, weight: {type: number, default: 1}}

wares:
  apple: {name: {en: Apple, pl: Jabłko}, copies: 5, worth: 1}
  pear: {copies: 5, worth: 2}
  plum: {copies: 5, worth: 3}
  quince: {copies: 2, worth: 2 * this.weight}
  rumour: {worth: 9}

zones:
  deck: {order: stack, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  sold: {per: player}

setup: |
  shuffle deck
  for each player: deal 4 from deck to hand

phases:
  turn:
    each: player
    repeat: rounds
    actions:
      sell:
        for: card from hand
        do: move card to sold

score:
  goods: {each: sold, points: worth}
  start: head_start if seat is 1
