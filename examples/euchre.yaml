# One deal of Euchre. The dealer is stuck with naming trumps if all pass twice, and nobody defends alone.
format: 1
game: euchre
name: {en: Euchre, pl: Euchre}
players: 4

teams:
  north_south: {name: {en: North and South, pl: Północ i Południe}, if: "seat in [1, 3]"}
  east_west: {name: {en: East and West, pl: Wschód i Zachód}, if: otherwise}

catalogues:
  ranks:
    one: rank
    home: deck
    fields:
      suit: {type: suit, name: {en: suit, pl: kolor}}
      height: {type: number, quiet: true}
    printed: [suit]
  suits: {one: suit, fields: {twin: suit}}  # the other suit of its colour

suits:
  clubs: {name: {en: clubs, pl: trefl}, twin: spades, display: {symbol: ♣, color: black}}
  diamonds: {name: {en: diamonds, pl: karo}, twin: hearts, display: {symbol: ♦, color: red}}
  hearts: {name: {en: hearts, pl: kier}, twin: diamonds, display: {symbol: ♥, color: red}}
  spades: {name: {en: spades, pl: pik}, twin: clubs, display: {symbol: ♠, color: black}}

ranks:
  nine: {name: {en: nine, pl: dziewiątka}, height: 1, display: {symbol: "9"}}
  ten: {name: {en: ten, pl: dziesiątka}, height: 2, display: {symbol: "10"}}
  jack: {name: {en: jack, pl: walet}, height: 3, display: {symbol: J}}
  queen: {name: {en: queen, pl: dama}, height: 4, display: {symbol: Q}}
  king: {name: {en: king, pl: król}, height: 5, display: {symbol: K}}
  ace: {name: {en: ace, pl: as}, height: 6, display: {symbol: A}}

things:
  pack: {kind: ranks, suit: suits}

zones:
  deck: {name: {en: deck, pl: talia}, order: stack, seen_by: nobody}
  upcard: {name: {en: upcard, pl: odkryta}}
  hand: {name: {en: hand, pl: ręka}, per: player, seen_by: owner}
  buried: {name: {en: buried, pl: odłożona}, per: player, seen_by: owner}
  played: {name: {en: played, pl: zagrana}, per: player, display: {middle: true}}
  taken: {name: {en: taken, pl: wzięte}, display: {heap: true}}

counters:
  dealer: {name: {en: dealer, pl: rozdaje}, type: player}
  maker: {name: {en: maker, pl: rozgrywa}, type: player}
  trumps: {name: {en: trumps, pl: atu}, type: suit}
  resting: {name: {en: resting, pl: odpoczywa}, type: player}  # the partner of a maker who goes alone
  leader: {name: {en: leader, pl: wychodzi}, type: player}
  led: {name: {en: led, pl: kolor wyjścia}, type: suit, resets: trick}
  tricks: {name: {en: tricks, pl: lewy}, per: player}

setup: |
  pick from players at random as chosen
  dealer = chosen
  shuffle deck
  repeat 5:
    as dealer:
      for each player: deal 1 from deck to hand
  deal 1 from deck to upcard

phases:
  ordering:
    name: {en: ordering, pl: przyjęcie atu}
    each: player
    first: after(dealer)
    repeat: 1
    until: maker is not none
    actions:
      pass: {}
      name:
        for: suit from upcard.suit
        do: |
          make suit trumps
          as dealer:
            choose card from hand to discard
            move card to buried
            move upcard to hand
  naming:
    name: {en: naming, pl: wybór atu}
    each: player
    first: after(dealer)
    repeat: 1
    until: maker is not none
    actions:
      pass: {if: you is not dealer}
      name: {for: suit from suits where it not in upcard.suit, do: make suit trumps}
  company:
    name: {en: company, pl: towarzystwo}
    by: maker
    actions:
      alone: resting = first(teammates)
      together: {}
    then: leader = after(dealer)
  trick:
    name: {en: trick, pl: lewa}
    repeat: 5
    phases: [turn]
    then: |
      leader = best(players.played, strength).owner
      leader.tricks += 1
      move players.played to taken
  turn:
    name: {en: turn, pl: tura}
    each: player
    first: leader
    do: end turn if you is resting
    actions:
      play:
        for: card from (hand where belongs is led) or else hand
        do: |
          move card to played
          led = card.belongs if led is none

verbs:
  make (suit) trumps: maker = you; trumps = suit

values:
  # The jack of the trumps' twin suit is a trump too, second only to their own jack.
  belongs (card): trumps if card is jack and card.suit.twin is trumps else card.suit
  trump_strength (card): card.height if card is not jack else 8 if card.suit is trumps else 7
  strength (card): 10 + card.trump_strength if card.belongs is trumps else card.height if card.suit is led
  won: sum(team.tricks)

score:
  made:
    name: {en: made, pl: ugrane}
    points: 1 if maker in team and won in 3..4
  march:
    name: {en: march, pl: komplet}
    points: (2 if resting is none else 4) if maker in team and won is 5
  euchred:
    name: {en: euchred, pl: wpadka}
    points: 2 if maker in rivals and won >= 3
evaluate: 3 * points + won

words:
  pass: {en: pass, pl: pas}
  name: {en: name, pl: ogłoś atu}
  discard: {en: discard, pl: odłóż}
  alone: {en: alone, pl: graj samotnie}
  together: {en: together, pl: graj z partnerem}
  play: {en: play, pl: zagraj}
