# Every sort of secret that the language has. Each name is a word that stands nowhere else.
format: 1
game: spies
players: 3

catalogues:
  papers: {one: paper, home: deck, fields: {worth: number}}
  covers: cover
  signals: signal

papers:
  alpha: {worth: 1, copies: 1}
  bravo: {worth: 2, copies: 1}
  charlie: {worth: 3, copies: 1}
  delta: {worth: 4, copies: 1}
  foxtrot: {worth: 5, copies: 1}
covers: [decoy]
signals: [kilo, lima]

dice:
  die: [701, 702]

zones:
  deck: {order: stack, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  safe: {per: player, seen_by: nobody}
  desk: {per: player, one_face: true}

counters:
  code: {per: player, type: signal, seen_by: owner}
  luck: {per: player, min: 0, max: 702, seen_by: owner}
  stamps: {per: thing}
  marked: {type: thing}

events:
  filed (card): {text: "{you} files {card}"}

setup: |
  shuffle deck
  for each player: deal 1 from deck to hand

phases:
  turn:
    each: player
    repeat: 2
    actions:
      hide:
        for: card from hand
        do: |
          card.stamps += 1
          marked = card
          announce filed card
          move card to safe
      bluff:
        for: card from hand
        do: |
          move card to desk face down as decoy
          move card to hand
      peek:
        do: show top of deck to you
      whisper:
        do: |
          secretly choose signal from signals to send
          code = signal
          secretly roll die as pips
          luck = pips
      confide:
        do: show code to after(you)
      publish:
        for: card from hand
        do: move card to desk

score:
  published: {each: desk where it is not decoy, points: worth}
  held: {each: hand, points: worth}
