format: 1
game: mint
players: 3
catalogues:
  goods: good
goods:
  coin: {made_in_play: 3}
  charm: {changes: {worth until end of game: value + 10}}
zones:
  purse: {per: player, seen_by: owner}
values:
  worth: count(purse)
phases:
  turn:
    each: player
    actions:
      rest: {}
      gift: |
        as last(seats): create 2 coin in purse; grant charm to you; extra turn
score: {worth: worth}
