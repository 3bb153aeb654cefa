format: 1
game: skirmish.yaml

tests:
  a rook slides up to the first piece:
    when:
      - then: {legal: [move a1 b1, move a1 a2, move a1 a3, move a1 a4], illegal: [move a1 c1, move a1 d1, move a1 b2]}
      - move a1 a5
    then: {players: {p1: {captured: [rook of p2]}}}
  a frog jumps over anything, and taking the king wins:
    given:
      spaces: {a1: [frog of p1], b2: [rook of p2], c3: [king of p2], c1: [king of p1]}
    when:
      - then: {legal: move a1 a3, illegal: [move a1 b2, move a1 c1]}
      - move a1 c3
    then: {winners: [p1]}
