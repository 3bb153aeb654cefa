# A small game in which cards cost coins and need not be played. Each turn a player plays one, or works for 2 coins.
format: 1
game: fair
players: {min: 2, max: 3}

options:
  wage: {default: 2, min: 0, max: 6}

catalogues:
  booths:
    one: booth
    home: deck
    fields:
      cost: {type: number, default: 0}
      fame: {type: number formula, default: 0}
      effect: {type: effect}
    abilities: {live: row}

booths:
  juggler: {copies: 6, cost: 0, fame: 3}
  baker: {copies: 6, cost: 1, fame: 4}
  potter: {copies: 6, cost: 2, fame: 6}
  smith: {copies: 6, cost: 3, fame: 8}
  carousel: {copies: 6, cost: 5, fame: 11}
  pedlar: {copies: 6, cost: 0, fame: 2, effect: coins += 1}
  crier: {copies: 6, cost: 1, fame: 3, effect: deal 2 from deck to hand}
  fiddler: {copies: 6, cost: 2, fame: 2 per card in row where cost < 2}

zones:
  deck: {order: stack, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  row: {per: player}

counters:
  coins: {per: player, start: 3}

events:
  opened: {}

setup: |
  shuffle deck
  for each player: deal 5 from deck to hand

phases:
  turn:
    each: player
    repeat: 8
    actions:
      work:
        do: coins += wage; deal 1 from deck to hand
      open:
        for: card from hand
        if: card.cost <= coins
        do: |
          coins -= card.cost
          announce opened
          move card to row
          run card.effect

score:
  fame: {each: row, points: fame}
