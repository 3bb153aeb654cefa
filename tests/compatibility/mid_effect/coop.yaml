format: 1
game: coop
players: 3
catalogues:
  beasts: {one: beast, home: field, abilities: {live: field, optional: true}}
beasts:
  hen:
    copies: 2
    when: {anyone dusk: gain 1}
  cock:
    copies: 1
    instead:
      gain: |
        choose extra from 0..1
        gain n + extra
zones:
  field: {per: player}
counters:
  eggs: {per: player}
events: {dusk: {}}
verbs:
  gain (n): eggs += n
phases:
  turn:
    each: player
    repeat: 2
    actions:
      wait: announce dusk
      hurry: extra turn; extra turn
      oust: |
        let rival = after(you)
        eliminate rival
        as rival: may gain 1
score: {eggs: eggs}
