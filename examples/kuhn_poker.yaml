format: 1
game: kuhn_poker
name: {en: Kuhn poker, pl: Poker Kuhna}
players: 2

catalogues:
  ranks: {one: rank, home: deck}

ranks:  # from the lowest
  jack: {name: {en: Jack, pl: Walet}, display: {symbol: J}, copies: 1}
  queen: {name: {en: Queen, pl: Dama}, display: {symbol: Q}, copies: 1}
  king: {name: {en: King, pl: Król}, display: {symbol: K}, copies: 1}

zones:
  deck: {name: {en: deck, pl: talia}, order: stack, seen_by: nobody}
  hand: {name: {en: hand, pl: ręka}, per: player, seen_by: owner}

counters:
  stake: {name: {en: stake, pl: stawka}, per: player, start: 1, min: 1, max: 2}

setup: |
  shuffle deck
  for each player: deal 1 from deck to hand

phases:
  turn:
    name: {en: turn, pl: tura}
    each: player
    repeat: forever
    actions:
      pass:
        name: {en: pass, pl: pas}
        called: {fold: stake < opponent.stake}
        do: |
          if stake < opponent.stake:
            announce folded
            lose
      bet:
        name: {en: bet, pl: postaw}
        called: {call: stake < opponent.stake}
        do: |
          announce called if stake < opponent.stake
          stake += 1
    then: |
      if turn >= 2 and stake is opponent.stake:
        reveal players.hand
        declare best(players, first(hand).kind) winner

values:
  opponent: first(opponents)

events:
  folded: {text: {en: "{you} folds", pl: "{you} rzuca karty"}}
  called: {text: {en: "{you} calls", pl: "{you} sprawdza"}}

words:
  fold: {en: fold, pl: rzuć karty}
  call: {en: call, pl: sprawdź}

score:
  chips:
    name: {en: chips, pl: żetony}
    points: 0 if winners is empty else opponent.stake if you in winners else -stake
