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
