# A small game that uses every section of a rule file.
format: 1
game: town
name: {en: Town, pl: Miasto}
players: {min: 2, max: 3}

options:
  rounds: {default: 3, min: 1, max: 9}
  mode: {choices: [short, long]}
  taxes: true

catalogues:
  goods: good
  plans:
    one: plan
    home: deck
    fields:
      price: {type: amounts of good, default: {wood: 1}}
      size: {type: number, default: 1}
      effect: effect
      worth: {type: number formula, default: size}
    printed: [size]
    abilities: {live: yard, react_if: not idle, optional: true}

goods: [wood, stone]
tags: [house, works]

plans:
  hut: {tags: [house], copies: 4}
  villa: {like: hut, counts_as: [hut], price: {stone: 2}, worth: 2 per house in yard}
  mill:
    tags: [works]
    copies: 2
    effect: gain 1 wood
    when:
      anyone built house: gain 1 stone
    changes:
      income: value + 1
  quarry:
    tags: [works]
    instead:
      gain if good is wood: gain n stone

things:
  villas: {kind: villa, size: 1..2}
  split: quarry 1 / hut 1

zones:
  deck: {order: stack, seen_by: nobody}
  hand: {per: player, seen_by: owner, holds: house or works}
  yard: {per: player, one_face: true, accepts: count(zone) < 5}
  annex: {per: thing, in: yard}

counters:
  stock: {per: [player, good], min: 0, max: 9, start: 1}
  idle: {per: thing, in: yard, type: flag, resets: turn}
  walker: {per: player, type: space, start: gate}
  bid: {per: player, min: 0, max: 2, seen_by: owner}

dice:
  die: 1..3
  crop: [wood, wood, stone]

board:
  spaces: [gate, square, well]
  links:
    road:
      between:
        square: [gate, well]
    tunnel: {made_in_play: true}

setup: |
  shuffle deck
  for each player: deal 2 from deck to hand

phases:
  round:
    repeat: rounds
    phases: [auction, turn]
  auction:
    each: player
    do: secretly choose offer from 0..2; bid = offer
  turn:
    each: player
    first: best(players, bid)
    do: |
      roll 2 crop as harvest
      for each good in harvest: gain income good
    actions:
      build:
        for: half from hand.faces
        if: yard.accepts(half)
        cost: half.price
        do: |
          move half to yard
          half.idle = true
          may run half.effect
          announce built half
      walk:
        do: |
          choose goal from walker.road + walker.tunnel
          link walker to goal by tunnel
          walker = goal
      rest:
        do: |
          choose one:
            draw if any(deck): move top of deck to hand
            store card from hand if any(yard): move card to first(yard).annex
            gamble:
              toss twice as pips
              extra turn if pips is 6
    then: end game if mode is short and count(yard) >= 3

score:
  buildings: {each: yard, points: worth}
  tax: -1 if taxes and distance(walker, gate) > 1
evaluate: points + count(hand)

values:
  income: 1
  can_pay (amounts of good bill): all(stock(each_good) >= bill(each_good) for each each_good in goods)

events:
  built (card): {text: {en: "{you} builds {card}", pl: "{you} buduje {card}"}}

verbs:
  gain (n) (good): stock(good) += n
  pay (amounts of good bill): |
    for each good in goods: stock(good) -= bill(good)
  toss twice: |
    let total = 0
    repeat 2:
      roll die as pips
      total += pips
    return total

rules:
  envy:
    when:
      opponent built works: |
        choose up to 1 cards from hand to bury
        move cards under deck

words:
  offer: {en: bid, pl: licytuj}
  build: {en: build, pl: zbuduj}
  walk: {en: walk, pl: idź}
  goal: {en: go to, pl: idź do}
  rest: {en: rest, pl: odpocznij}
  draw: {en: draw, pl: dobierz}
  store: {en: store, pl: schowaj}
  gamble: {en: gamble, pl: zaryzykuj}
  effect: {en: use, pl: użyj}
  bury: {en: bury, pl: zakop}
