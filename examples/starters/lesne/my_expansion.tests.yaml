format: 1
game: my_expansion.yaml

tests:
  the stork draws a card and scores for amphibians:
    given:
      players:
        p1:
          hand: [black_stork oak, birch, birch]
          forest: [{kind: sapling, bottom: common_toad}]
      shared:
        deck: [linden]  # the top of the deck
    when: [play black_stork, effect]
    then:
      players:
        p1: {hand: [linden]}
      scores: [3, 0]
