format: 1
game: camp
players: 4
teams:
  north: seat in [1, 3]
  south: otherwise
tags: [heavy]
catalogues:
  tools: {one: tool, home: deck, fields: {weight: number, bonus: {type: number, default: 0}}}
tools:
  axe: {copies: 4, weight: 3, bonus: 2, tags: [heavy]}
  rope: {copies: 4, weight: 1}
  peg: {weight: 1, made_in_play: 3}
zones:
  deck: {order: stack, seen_by: nobody}
  pack: {per: player, seen_by: others}
  tent: {per: player, seen_by: team}
counters:
  code: {per: player, min: 0, max: 6, seen_by: owner}
  told: {per: thing, in: pack}
events:
  parity (n): {text: "{you} leaves {n} over"}
setup: |
  shuffle deck
  for each player: deal 2 from deck to pack
phases:
  turn:
    each: player
    repeat: 2
    actions:
      whittle: create 2 peg in tent
      burn: {for: card from tent, do: destroy card}
      unpack: {for: card from pack, do: move card to tent}
      point: |
        for each card in first(teammates).pack: card.told = card.weight
      lock: |
        secretly choose number from 1..6
        code = number
        announce parity code % 2
      feast: everyone wins
score:
  tools: {each: tent, points: weight + bonus + (10 if it is heavy)}
