format: 1
game: tide
players: [{shells: 1}, {shells: 2}]
winners: [p1, p2]
draw: true
