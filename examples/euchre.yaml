# One deal of Euchre. The dealer is stuck with naming trumps if all pass twice, and nobody defends alone.
format: 1
game: euchre
name: Euchre
players: 4

teams:
  north_south: {name: North and South, if: "seat in [1, 3]"}
  east_west: {name: East and West, if: otherwise}

catalogues:
  ranks: {one: rank, home: deck, fields: {suit: suit, height: number}, printed: [suit]}
  suits: {one: suit, fields: {twin: suit}}  # the other suit of its colour

suits:
  clubs: {twin: spades, display: {symbol: ♣, color: black}}
  diamonds: {twin: hearts, display: {symbol: ♦, color: red}}
  hearts: {twin: diamonds, display: {symbol: ♥, color: red}}
  spades: {twin: clubs, display: {symbol: ♠, color: black}}

ranks:
  nine: {height: 1, display: {symbol: "9"}}
  ten: {height: 2, display: {symbol: "10"}}
  jack: {height: 3, display: {symbol: J}}
  queen: {height: 4, display: {symbol: Q}}
  king: {height: 5, display: {symbol: K}}
  ace: {height: 6, display: {symbol: A}}

things:
  pack: {kind: ranks, suit: suits}

zones:
  deck: {order: stack, seen_by: nobody}
  upcard: {}
  hand: {per: player, seen_by: owner}
  buried: {per: player, seen_by: owner}
  played: {per: player, display: {middle: true}}
  taken: {}

counters:
  dealer: {type: player}
  maker: {type: player}
  trumps: {type: suit}
  resting: {type: player}  # the partner of a maker who goes alone
  leader: {type: player}
  led: {type: suit, resets: trick}
  tricks: {per: player}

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
    each: player
    first: after(dealer)
    repeat: 1
    until: maker is not none
    actions:
      pass: {if: you is not dealer}
      name: {for: suit from suits where it not in upcard.suit, do: make suit trumps}
  company:
    by: maker
    actions:
      alone: resting = first(teammates)
      together: {}
    then: leader = after(dealer)
  trick:
    repeat: 5
    phases: [turn]
    then: |
      leader = best(players.played, strength).owner
      leader.tricks += 1
      move players.played to taken
  turn:
    each: player
    first: leader
    do: end turn if you is resting
    actions:
      play:
        for: card from (hand where belongs is led) or else hand
        do: |
          led = card.belongs if led is none
          move card to played

verbs:
  make (suit) trumps: maker = you; trumps = suit

values:
  # The jack of the trumps' twin suit is a trump too, second only to their own jack.
  belongs (card): trumps if card is jack and card.suit.twin is trumps else card.suit
  trump_strength (card): card.height if card is not jack else 8 if card.suit is trumps else 7
  strength (card): 10 + card.trump_strength if card.belongs is trumps else card.height if card.suit is led
  won: sum(team.tricks)

score:
  made: 1 if maker in team and won in 3..4
  march: (2 if resting is none else 4) if maker in team and won is 5
  euchred: 2 if maker in rivals and won >= 3
evaluate: 3 * points + won
