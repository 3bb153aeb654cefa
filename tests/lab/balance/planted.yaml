# Cards for fair.yaml whose verdicts are plain without any bot.
format: 1
expansion: planted
extends: fair
add:
  booths:
    palace: {copies: 3, cost: 1, fame: 25}
    mint: {copies: 3, cost: 0, fame: 3, effect: coins += 30; deal 3 from deck to hand}
    herald: {copies: 3, cost: 1, when: {opened: applause += 7}}
    thief: {copies: 3, cost: 0, fame: 3, effect: "for each rival in opponents: move rival.row to deck"}
    ruin: {copies: 3, cost: 4, fame: 1}
    lock: {copies: 3, cost: 1, fame: 2}
    key: {copies: 3, cost: 1, fame: 2 + (25 if lock in row else 0)}
    other_potter: {like: potter, copies: 3}
  counters:
    applause: {per: player}
  score:
    applause: applause
