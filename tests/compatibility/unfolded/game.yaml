# save.json is from the first release with its optimiser's effort used up, as it is in a huge game.
format: 1
game: unfolded
players: 2
counters: {gold: {per: player}}
values: {limit: 2 + 2}
setup: |
  let most = limit
  let mine = gold + 1
  if most < 0: choose never from 1..2
  choose n from 1..most
  gold = n + most + mine
phases: {turn: {do: do nothing}}
score: {gold: gold}
