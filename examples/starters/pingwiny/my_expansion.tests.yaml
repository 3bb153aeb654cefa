format: 1
game: my_expansion.yaml

tests:
  the salvage yard turns blanks into aluminium:
    given:
      phase: harvest
      dice: [blank, blank, gold, cement]  # the next rolls
      spaces:
        salvage_yard@1: {builder: p1}
    then:
      players:
        p1: {aluminium: 2, gold: 1, cement: 1}
