# Invented house rules: a quicker start, weaker deer and wolves, and a reward for filling the clearing.
format: 1
expansion: house_rules
extends: lesne
name: {en: House rules, pl: Zasady domowe}

patch:
  options:
    starting_hand: 8
  species:
    wolf:
      score: 4 per deer in forest
      text:
        en: "Effect: draw 1 per deer. Bonus: take an extra turn. Points: 4 per deer."
        pl: "Efekt: dobierz 1 za każdego jeleniowatego. Bonus: dodatkowa tura. Punkty: 4 za każdego jeleniowatego."
    red_deer:
      text: {en: "Points: 1 per tree or plant.", pl: "Punkty: 1 za każde drzewo i roślinę."}

remove:
  species:
    red_deer: [bonus]

replace:
  verbs:
    check the clearing: |
      if count(clearing) >= clearing_limit:
        choose card from clearing to store
        move card to cave
        move clearing to box
