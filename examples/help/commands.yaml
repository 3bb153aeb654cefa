# What `zasady --help` and `zasady COMMAND --help` show. They are data, since they name games.
zasady:
  - zasady run lesne --players 3 --lang pl
  - zasady new expansion lesne my_cards
  - zasady validate my_cards.yaml
run:
  - zasady run lesne --players 3 --lang pl
  - zasady run pingwiny --bots greedy,random --seed 7 --record game.json
  - zasady run lesne --with alpine --set hand_limit=8 --json
replay:
  - zasady replay game.json
  - zasady replay game.json --lang pl
play:
  - zasady play lesne --lang pl
  - zasady play pingwiny --bots human,mcts,human
  - zasady play --resume lesne-save.json
serve:
  - zasady serve lesne --lang pl --open
  - zasady serve lesne --with my_cards.yaml
  - zasady serve lesne --bots human,human --share
  - zasady serve pingwiny --bots human,human,mcts --port 8080
validate:
  - zasady validate my_cards.yaml
  - zasady validate my_game.yaml --with house_rules.yaml --strict
  - zasady validate my_game.yaml --play 100
  - zasady validate my_cards.yaml my_cards.tests.yaml --json
test:
  - zasady test lesne --coverage
  - zasady test my_cards.yaml
  - zasady test lesne --with my_cards.yaml --only owl
score:
  - zasady score lesne table.yaml
  - zasady score lesne table.yaml --with alpine --lang pl
  - zasady score my_game.yaml table.json --json
show:
  - zasady show GAME --with my_cards.yaml
  - zasady show my_cards.yaml my_card --lang pl
  - zasady show GAME verbs
  - zasady show my_cards.yaml --yaml -o whole_game.yaml
new:
  - zasady new expansion GAME my_cards
  - zasady new expansion my_game.yaml "House rules" --set OPTION=VALUE
  - zasady new game my_game
simulate:
  - zasady simulate lesne -n 500 --report lesne.html
  - zasady simulate pingwiny -n 100 --bots greedy,random --seed 1 --json
  - zasady simulate my_cards.yaml --players 3 --csv cards.csv
  - zasady simulate lesne -n 20000 --scheduler tcp://127.0.0.1:8786
compare:
  - zasady compare lesne --with my_cards.yaml -n 500 --report my_cards.html
  - zasady compare lesne --base-with alpine --set hand_limit=8
  - zasady compare lesne --sweep lynx.cost=0..4 --report lynx.html
  - zasady compare pingwiny --sweep airport.cost.gold=0..6:2
train:
  - zasady train lesne --minutes 10
  - zasady train lesne --with my_cards.yaml --players 3
  - zasady train pingwiny --fresh --seed 2 -o pingwiny.json
worth:
  - zasady worth lesne --with my_cards.yaml --report my_cards.html
  - zasady worth lesne lynx wolf
  - zasady worth pingwiny
  - zasady worth picnic --bots greedy -n 2000
tune:
  - zasady tune lesne --with my_cards.csv -o my_cards_tuned.yaml
  - zasady tune lesne --with my_cards.yaml --vary cost=0..3 -o costs.yaml
  - zasady tune pingwiny bank --vary bank.cost.gold -o bank.yaml
sheet:
  - zasady sheet lesne -o cards.xlsx
  - zasady sheet lesne --with alpine --lang pl -o karty.csv
print:
  - zasady print lesne -o cards.pdf --lang pl --backs
  - zasady print lesne --with alpine --only alpine --ink-saving -o alpine.pdf
  - zasady print hearts -o deck.png
schema:
  - zasady schema GAME -o GAME.schema.json
  - zasady schema my_game.yaml --with my_cards.yaml --lang pl
lsp:
  - zasady lsp
