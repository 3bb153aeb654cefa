# `zasady new expansion pingwiny NAME` starts from this file. The building is invented.
format: 1
expansion: my_expansion
extends: pingwiny

add:
  buildings:
    salvage_yard:
      name: Salvage yard
      cost: {aluminium: 2, cement: 2, gold: 1}
      when:
        rolled blank: gain 1 aluminium  # for each such die in your harvest

  # A building needs a field with its id, and a road to it. Every island gets both.
  board:
    spaces:
      salvage_yard: {at: [4, 1]}  # where it is drawn
    links:
      road:
        between:
          salvage_yard: [laboratory, aluminium_works]
