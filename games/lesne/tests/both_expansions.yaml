format: 1
game: lesne
with: [alpine, woodland_edge]
about: Alpine and Woodland Edge together.

tests:
  90 cards go back in the box with two players:
    players: 2
    then:
      shared: {box: 90}

  six different butterflies give 35, and seven 55:
    given:
      players:
        - forest:
            - kind: sapling
              top: [camberwell_beauty, large_tortoiseshell, peacock_butterfly,
                    purple_emperor, silver_washed_fritillary, phoebus_apollo, map_butterfly]
              bottom: stinging_nettle
        - forest:
            - kind: sapling
              top: [camberwell_beauty, large_tortoiseshell, peacock_butterfly,
                    purple_emperor, silver_washed_fritillary, phoebus_apollo]
              bottom: stinging_nettle
    then: {scores: [69, 47]}  # 55 + 2 × 7; 35 + 2 × 6

  the Apollo above a nettle sets off the black trumpet and the blackthorn:
    given:
      players:
        p1:
          hand: [phoebus_apollo douglas_fir]
          forest:
            - {kind: blackthorn birch, top: map_butterfly, bottom: stinging_nettle}
            - {kind: sapling, bottom: black_trumpet}
    when: [play phoebus_apollo, host blackthorn, use blackthorn, use black_trumpet]
    then:
      players: {p1: {hand: 2}}
