# A small drafting game. Everyone picks a card at once and in secret; the picks are shown, and the hands pass on.
format: 1
game: picnic
name: {en: Picnic, pl: Piknik}
players: {min: 2, max: 4}

catalogues:
  treats: {one: treat, home: deck, fields: {worth: number formula}}

treats:
  apple:
    name: {en: Apple, pl: Jabłko}
    text: {en: 2 points., pl: 2 punkty.}
    display: {color: green, symbol: 🍏}
    copies: 6
    worth: 2
  bread:
    name: {en: Bread, pl: Chleb}
    text: {en: 1 point., pl: 1 punkt.}
    display: {color: tan, symbol: 🍞}
    copies: 5
    worth: 1
  cheese:
    name: {en: Cheese, pl: Ser}
    text: {en: 4 points if you have bread., pl: "4 punkty, jeśli masz chleb."}
    display: {color: gold, symbol: 🧀}
    copies: 6
    worth: 4 if bread in basket
  cherry:
    name: {en: Cherry, pl: Wiśnia}
    text: {en: 1 point for each of your cherries., pl: 1 punkt za każdą twoją wiśnię.}
    display: {color: red, symbol: 🍒}
    copies: 8
    worth: 1 per cherry in basket
  cake:
    name: {en: Cake, pl: Ciasto}
    text: {en: 4 points if you have the most cakes alone., pl: "4 punkty, jeśli masz więcej ciast niż każdy inny gracz."}
    display: {color: brown, symbol: 🍰}
    copies: 5
    worth: 4 if all(opponents, cakes < your cakes)

zones:
  deck: {name: {en: deck, pl: talia}, order: stack, seen_by: nobody}
  hand: {name: {en: hand, pl: ręka}, per: player, seen_by: owner}
  chosen: {name: {en: card chosen, pl: wybrana karta}, per: player, seen_by: owner}
  basket: {name: {en: basket, pl: koszyk}, per: player}

setup: |
  shuffle deck
  for each player: deal 6 from deck to hand

phases:
  round:
    name: {en: round, pl: runda}
    until: hand is empty
    phases: [choice]
    then: |
      for each player: move chosen to basket
      everyone passes hand to after(you).hand
  choice:
    name: {en: choice, pl: wybór}
    each: player
    secret: true
    actions:
      keep:
        name: {en: keep, pl: zatrzymaj}
        for: card from hand
        do: move card to chosen

values:
  cakes: count(cake in basket)

score:
  treats: {name: {en: treats, pl: smakołyki}, each: basket, points: worth}
