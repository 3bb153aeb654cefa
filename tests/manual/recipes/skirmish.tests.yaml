format: 1
game: skirmish.yaml

tests:
  a rook slides up to the first piece:
    when:
      - from a1
      - then: {moves: [onto b1, onto a2, onto a3, onto a4, onto a5]}
      - onto a5
    then: {players: {p1: {captured: [rook of p2]}}}
  a frog jumps over anything, and taking the king wins:
    given:
      spaces: {a1: [frog of p1], b2: [rook of p2], c3: [king of p2], c1: [king of p1]}
    when:
      - from a1
      - then: {moves: [onto a3, onto c3]}
      - onto c3
    then: {winners: [p1]}
