# Five sailors, of whom two are secretly smugglers. Three safe voyages win for the crew, and three lost ones for them.
format: 1
game: smugglers
name: {en: Smugglers, pl: Przemytnicy}
players: 5

teams:
  smugglers:
    name: {en: smugglers, pl: przemytnicy}
    if: smuggler in papers
  crew:
    name: {en: crew, pl: załoga}
    if: otherwise

catalogues:
  roles: {one: role, home: deck}

roles:
  sailor: {name: {en: sailor, pl: marynarz}, copies: 3, display: {symbol: ⚓}}
  smuggler: {name: {en: smuggler, pl: przemytnik}, copies: 2, display: {symbol: 🏴}}

zones:
  deck: {name: {en: deck, pl: talia}, order: stack, seen_by: nobody}
  papers: {name: {en: papers, pl: papiery}, per: player, seen_by: owner}

counters:
  aboard: {name: {en: aboard, pl: na pokładzie}, type: players, resets: turn}
  drilled: {name: {en: drilled, pl: dziura w dnie}, per: player, type: flag, seen_by: owner, resets: turn}
  safe: {name: {en: safe voyages, pl: udane rejsy}}
  lost: {name: {en: lost voyages, pl: stracone rejsy}}

setup: |
  shuffle deck
  for each player: deal 1 from deck to papers
  for each player: show papers to teammates if you in smugglers

phases:
  turn:
    name: {en: turn, pl: tura}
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
    name: {en: harbour, pl: port}
    do: |
      reveal players.papers
      declare (crew if safe is 3 else smugglers) winners

evaluate: safe - lost if you in crew else lost - safe

words:
  send: {en: send, pl: wyślij}
  sail: {en: sail, pl: płyń}
  drill: {en: drill, pl: przedziuraw dno}
