# Five sailors, of whom two are secretly smugglers. Three safe voyages win for the crew, and three lost ones for them.
format: 1
game: smugglers
name: Smugglers
players: 5

teams:
  smugglers: smuggler in papers
  crew: otherwise

catalogues:
  roles: {one: role, home: deck}

roles:
  sailor: {copies: 3, display: {symbol: ⚓}}
  smuggler: {copies: 2, display: {symbol: 🏴}}

zones:
  deck: {order: stack, seen_by: nobody}
  papers: {per: player, seen_by: owner}

counters:
  aboard: {type: players, resets: turn}
  drilled: {per: player, type: flag, seen_by: owner, resets: turn}
  safe: {name: safe voyages}
  lost: {name: lost voyages}

setup: |
  shuffle deck
  for each player: deal 1 from deck to papers
  for each player: show papers to teammates if you in smugglers

phases:
  turn:
    each: player
    until: safe is 3 or lost is 3
    do: |
      choose 2 mates from players to send
      aboard = mates
      for each mate in aboard:
        as mate:
          # An honest sailor is asked too, so that being asked gives nobody away.
          secretly always choose one:
            sail: do nothing
            drill if you in smugglers: drilled = true
      if any(aboard, drilled): lost += 1
      else: safe += 1
  harbour:
    do: |
      reveal players.papers
      declare (crew if safe is 3 else smugglers) winners

evaluate: safe - lost if you in crew else lost - safe
