# Light three strings of lanterns together, each from 1 to 4. You see every hand but your own.
format: 1
game: lanterns
name: {en: Lanterns, pl: Lampiony}
players: {min: 2, max: 4}

teams:
  lamplighters:
    name: {en: lamplighters, pl: latarnicy}
    if: everyone

catalogues:
  colours: colour
  lights:
    one: light
    home: deck
    fields:
      colour: {type: colour, name: {en: colour, pl: kolor}}
      size: {type: number, name: {en: size, pl: wielkość}}
    printed: [colour, size]

colours:
  amber: {name: {en: amber, pl: bursztyn}, display: {color: orange}}
  jade: {name: {en: jade, pl: jadeit}, display: {color: green}}
  plum: {name: {en: plum, pl: śliwka}, display: {color: purple}}
lights:
  lantern: {name: {en: lantern, pl: lampion}, display: {symbol: 🏮}}

things:
  lanterns: {kind: lantern, colour: colours, size: 1..4, copies: 2}

zones:
  deck: {name: {en: deck, pl: talia}, order: stack, seen_by: nobody}
  hand: {name: {en: hand, pl: ręka}, per: player, seen_by: others}
  string: {name: {en: string, pl: sznur}, per: colour}
  discards: {name: {en: discards, pl: odrzucone}}

counters:
  whispers: {name: {en: whispers, pl: szepty}, start: 5, max: 5}
  matches: {name: {en: matches, pl: zapałki}, start: 3}
  last_turns: {name: {en: last turns, pl: ostatnie tury}}
  # Hints are marks on the cards, which their holder sees too.
  told_colour: {name: {en: colour, pl: kolor}, per: thing, in: hand, type: colour}
  told_size: {name: {en: size, pl: wielkość}, per: thing, in: hand}

setup: |
  shuffle deck
  for each player: deal 3 from deck to hand

phases:
  turn:
    name: {en: turn, pl: tura}
    each: player
    until: last_turns is count(players)
    do: last_turns += 1 if deck is empty
    actions:
      light:
        for: card from hand
        do: |
          if card.size is count(string(card.colour)) + 1:
            move card to string(card.colour)
          else:
            move card to discards
            matches -= 1
          everyone loses if matches is 0
          everyone wins if lit is 12
          deal 1 from deck to hand
      discard:
        for: card from hand
        do: |
          move card to discards
          whispers += 1
          deal 1 from deck to hand
      whisper:
        for: friend from teammates
        if: whispers > 0
        do: |
          whispers -= 1
          choose one:
            colour hint from different(friend.hand.colour):
              for each card in friend.hand where colour is hint: card.told_colour = hint
            size hint from different(friend.hand.size):
              for each card in friend.hand where size is hint: card.told_size = hint
  dusk:
    name: {en: dusk, pl: zmierzch}
    do: |
      everyone wins if lit >= 8
      everyone loses

values:
  lit: sum(count(string(colour)) for each colour in colours)

score:
  lanterns:
    name: {en: lanterns, pl: lampiony}
    points: lit
evaluate: 4 * lit + 3 * matches + count(deck) / 2 + count(players.hand where told_size > 0)

words:
  light: {en: light, pl: zapal}
  discard: {en: discard, pl: odrzuć}
  whisper: {en: "whisper to {}", pl: "szepnij: {}"}
  colour: {en: colour, pl: kolor}
  size: {en: size, pl: wielkość}
