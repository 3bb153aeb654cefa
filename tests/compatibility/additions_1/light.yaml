format: 1
expansion: light
extends: camp
add:
  tools:
    hatchet: {like: axe, copies: 1, not: [bonus, tags heavy]}
  zones:
    wagon: {also_called: [cart]}
patch:
  zones:
    tent: {also_called: [shelter]}
  phases:
    turn: {also_called: [day]}
