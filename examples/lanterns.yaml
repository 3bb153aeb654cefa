# Light three strings of lanterns together, each from 1 to 4. You see every hand but your own.
format: 1
game: lanterns
name: Lanterns
players: {min: 2, max: 4}

teams:
  lamplighters: everyone

catalogues:
  colours: colour
  lights: {one: light, home: deck, fields: {colour: colour, size: number}, printed: [colour, size]}

colours:
  amber: {display: {color: orange}}
  jade: {display: {color: green}}
  plum: {display: {color: purple}}
lights:
  lantern: {display: {symbol: 🏮}}

things:
  lanterns: {kind: lantern, colour: colours, size: 1..4, copies: 2}

zones:
  deck: {order: stack, seen_by: nobody}
  hand: {per: player, seen_by: others}
  string: {per: colour}
  discards: {}

counters:
  whispers: {start: 5, max: 5}
  matches: {start: 3}
  last_turns: {}
  # Hints are marks on the cards, which their holder sees too.
  told_colour: {name: colour, per: thing, in: hand, type: colour}
  told_size: {name: size, per: thing, in: hand}

setup: |
  shuffle deck
  for each player: deal 3 from deck to hand

phases:
  turn:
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
    do: |
      everyone wins if lit >= 8
      everyone loses

values:
  lit: sum(count(string(colour)) for each colour in colours)

score:
  lanterns: lit
evaluate: 4 * lit + 3 * matches + count(deck) / 2 + count(players.hand where told_size > 0)
