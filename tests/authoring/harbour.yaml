# A small game with the corners of positions that the bundled games lack.
format: 1
game: harbour
players: {min: 2, max: 3}

options:
  storms: false

catalogues:
  boats:
    one: boat
    home: sea
    fields:
      size: {type: number, default: 1}
      worth: {type: number formula, default: size}
      effect: effect
    printed: [size]
    abilities: {live: dock}
  tokens: {one: token, home: bag}

boats:
  raft: {name: {en: Raft, pl: Łódź mała}, copies: 4}
  yacht: {worth: 2 * size, effect: gold += 1}
  ferry:
    copies: 1
    when:
      tide: gold += 5

tokens:
  pearl: {copies: 3}

things:
  yachts: {kind: yacht, size: 1..3}
  coin: ferry 2 / raft 2

zones:
  sea: {order: stack, seen_by: nobody}
  bag: {seen_by: nobody}
  dock: {per: player, accepts: count(zone) < 3}
  pile: {accepts: zone is empty or it.size is (top of zone).size + 1}

counters:
  gold: {per: player, min: 0, max: 20}
  bid: {per: player, min: 0, max: 3, seen_by: owner}
  flagship: {per: player, type: thing}
  captain: {type: player, start: first(players)}

dice:
  die: 1..6

events:
  tide: {}

phases:
  day:
    repeat: 2
    phases: [storm, turn, dusk]
  storm:
    if: storms
    do: announce tide
  turn:
    each: player
    first: captain
    actions:
      fish:
        do: |
          move top of sea to dock
          run (top of dock).effect
      gamble:
        do: roll die as pips; gold += pips; extra turn if gold is 19; eliminate you if gold is 20
  dusk:
    by: captain
    actions:
      sleep: {}

score:
  fleet: {each: dock, points: worth}
  purse: gold

words:
  fish: {en: fish, pl: łów}
  gamble: {en: gamble, pl: graj}
  sleep: {en: sleep, pl: śpij}
