# One deal of Hearts, with no passing of cards.
format: 1
game: hearts
name: {en: Hearts, pl: Kierki}
players: 4

catalogues:
  ranks: {one: rank, home: deck, fields: {suit: {type: suit, name: {en: suit, pl: kolor}}}, printed: [suit]}
  suits: suit

suits:
  clubs: {name: {en: clubs, pl: trefl}, display: {symbol: ♣, color: black}}
  diamonds: {name: {en: diamonds, pl: karo}, display: {symbol: ♦, color: red}}
  hearts: {name: {en: hearts, pl: kier}, display: {symbol: ♥, color: red}}
  spades: {name: {en: spades, pl: pik}, display: {symbol: ♠, color: black}}

ranks:  # from the lowest
  two: {name: {en: Two, pl: Dwójka}, display: {symbol: "2"}}
  three: {name: {en: Three, pl: Trójka}, display: {symbol: "3"}}
  four: {name: {en: Four, pl: Czwórka}, display: {symbol: "4"}}
  five: {name: {en: Five, pl: Piątka}, display: {symbol: "5"}}
  six: {name: {en: Six, pl: Szóstka}, display: {symbol: "6"}}
  seven: {name: {en: Seven, pl: Siódemka}, display: {symbol: "7"}}
  eight: {name: {en: Eight, pl: Ósemka}, display: {symbol: "8"}}
  nine: {name: {en: Nine, pl: Dziewiątka}, display: {symbol: "9"}}
  ten: {name: {en: Ten, pl: Dziesiątka}, display: {symbol: "10"}}
  jack: {name: {en: Jack, pl: Walet}, display: {symbol: J}}
  queen: {name: {en: Queen, pl: Dama}, display: {symbol: Q}}
  king: {name: {en: King, pl: Król}, display: {symbol: K}}
  ace: {name: {en: Ace, pl: As}, display: {symbol: A}}

things:
  pack: {kind: ranks, suit: suits}

zones:
  deck: {name: {en: deck, pl: talia}, order: stack, seen_by: nobody}
  hand: {name: {en: hand, pl: ręka}, per: player, seen_by: owner}
  played: {name: {en: card played, pl: zagrana karta}, per: player, display: {middle: true}}
  taken: {name: {en: cards taken, pl: wzięte karty}, per: player}

counters:
  leader: {name: {en: leader, pl: wychodzi}, type: player}
  led: {name: {en: suit led, pl: kolor wyjścia}, type: suit, resets: trick}
  broken: {name: {en: hearts broken, pl: kiery otwarte}, type: flag}

setup: |
  shuffle deck
  for each player: deal 13 from deck to hand
  leader = first(players where any(hand, opens))

phases:
  trick:
    name: {en: trick, pl: lewa}
    repeat: 13
    phases: [turn]
    then: |
      leader = best(players.played where suit is led, kind).owner
      move players.played to leader.taken
  turn:
    name: {en: turn, pl: tura}
    each: player
    first: leader
    actions:
      play:
        name: {en: play, pl: zagraj}
        for: card from (leads if you is leader else follows)
        do: |
          move card to played
          led = card.suit if you is leader
          broken = true if card.penalty > 0

values:
  tricks: {name: {en: tricks, pl: lewy}, is: count(taken) / 4, shown: for each player}
  opens (card): card is two and card.suit is clubs
  penalty (card): 1 if card.suit is hearts else 13 if card is queen and card.suit is spades
  # The two of clubs leads first. Hearts are led only once broken, or when nothing else is left.
  leads: (hand where opens) or else (hand where broken or suit is not hearts) or else hand
  # Follow suit if you can. If not, throw any card, but on the first trick no penalty card if you can help it.
  follows: (hand where suit is led) or else (hand where trick > 1 or penalty is 0) or else hand
  shot_the_moon: sum(taken.penalty) is 26

wins: lowest
score:
  cards: {name: {en: penalty cards, pl: karty karne}, each: taken where penalty > 0, points: penalty}
  moon:
    name: {en: shooting the moon, pl: wzięcie wszystkich}
    points: -26 if shot_the_moon else 26 if any(opponents, shot_the_moon)
