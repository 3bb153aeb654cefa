# A whole small game to change: take turns to play a card or draw one, until the deck is empty.
format: 1
game: my_game
name: My game
players: {min: 2, max: 4}

options:  # try another value with --set hand_size=4
  hand_size: {default: 3, min: 1, max: 4}

catalogues:  # the tables of your game, and what each entry may say
  gems:
    one: gem
    home: deck
    fields: {effect: effect, worth: number formula}

gems:
  amber: {name: Amber, copies: 10, worth: 2}
  opal: {name: Opal, copies: 6, worth: 1, effect: draw 1}
  ruby: {name: Ruby, copies: 8, worth: 1 per ruby in chest}

zones:  # where cards lie, and who sees them
  deck: {order: stack, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  chest: {per: player}

setup: |
  shuffle deck
  for each player: draw hand_size

phases:
  turn:
    each: player
    until: deck is empty
    actions:
      play:
        for: card from hand
        do: |
          move card to chest
          run card.effect
      draw: draw 1

verbs:  # your own words, for cards and actions to use
  draw (n): deal n from deck to hand

score:
  gems: {each: chest, points: worth}
