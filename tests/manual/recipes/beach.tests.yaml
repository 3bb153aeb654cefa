format: 1
game: beach.yaml

tests:
  picks are shown together and the hands pass on:
    given:
      players: [{hand: [pearl, shell, shell]}, {hand: [crab, crab, pearl]}, {hand: [shell, crab, crab]}]
    when:
      - keep pearl
      - keep crab
      - then: {check: players.bucket is empty}
      - keep shell
    then:
      players:
        p1: {bucket: [pearl], hand: [crab, crab]}
        p2: {bucket: [crab], hand: [shell, shell]}
        p3: {bucket: [shell], hand: [crab, pearl]}
  sets score:
    given:
      players: [{hand: 1, bucket: [2 pearl, 2 shell, 3 crab]}, {bucket: [4 shell, crab]}]
    then: {scores: [13, 9]}
