# A solo variant of our own, not the publisher's: race a woodcutter, who fells a card after each of your turns.
format: 1
expansion: solo
extends: lesne
name: {en: The woodcutter (solo), pl: Drwal (solo)}

patch:
  players: 1
  values:
    have_most: tally(sort) >= count(sort in sawmill)

add:
  options:
    goal: {default: 150, min: 0, about: The points that you need by the third winter card.}
  zones:
    sawmill: {name: {en: sawmill, pl: tartak}, holds: not winter}
  verbs:
    fell a card:
      about: The woodcutter turns up a card, and takes the dearest in the clearing; of equals, the one that came first.
      do: |
        turn up a card
        move best(clearing, max(faces.cost)) to sawmill
        check the clearing

after:
  setup: |
    deal count(deck) / 4 from deck to box
    repeat 2: turn up a card
  phases:
    turn:
      then: fell a card

before:
  verbs:
    close the season: |
      win if points >= goal
      declare [] winners
