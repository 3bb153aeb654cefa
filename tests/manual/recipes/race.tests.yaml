format: 1
game: race.yaml

tests:
  a ladder, mud, a bump and a six:
    given:
      dice: [3, 6]
      spaces: {s1: [runner of p1], s3: [runner of p2]}
    when: [roll, {then: {spaces: {s7: [runner of p1]}}}, roll]
    then: {spaces: {s7: [runner of p2], s1: [runner of p1]}, decides: p2}
  passing the end wins:
    given:
      dice: [5]
      spaces: {s18: [runner of p1], s1: [runner of p2]}
    when: [roll]
    then: {winners: [p1]}
