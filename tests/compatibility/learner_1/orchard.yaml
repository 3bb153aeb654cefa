# Eight turns each. A tree scores nothing, but bears a fruit on each later turn.
format: 1
game: orchard
players: 2

catalogues:
  goods: {one: good, home: stall, fields: {worth: {type: number, default: 0}, crop: {type: number, default: 0}}}
  omens: {one: omen, home: deck, fields: {luck: number}}
goods:
  pear: {copies: 16, worth: 3}
  tree: {copies: 16, crop: 1}
  stone: {copies: 16}
omens:
  rain: {copies: 2, luck: 1}
  frost: {copies: 2, luck: 0}

zones:
  stall: {}
  deck: {order: stack, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  garden: {per: player}
counters:
  fruit: {per: player}
  days: {start: 16}

setup: |
  shuffle deck
  for each player: deal 1 from deck to hand

phases:
  turn:
    each: player
    repeat: 8
    do: |
      fruit += sum(garden.crop)
      days -= 1
    actions:
      take:
        for: card from stall
        do: move card to garden

score:
  all: fruit + sum(garden.worth) + sum(hand.luck)
