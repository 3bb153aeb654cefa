# An expansion that uses every kind of change.
format: 1
expansion: fair
extends: town
name: Fair

add:
  tags: [stall]
  plans:
    booth:
      tags: [stall, works]
      copies: 2
      effect: haggle
      worth: 1 per stall in yard
  verbs:
    haggle: gain 1 stone if walker is square
  board:
    spaces: [green]
    links:
      road:
        between:
          well: [green]

patch:
  options:
    rounds: 4
  plans:
    mill: {copies: 3}
  values:
    income: 2

replace:
  score:
    tax: -2 if taxes

remove:
  rules: [envy]
