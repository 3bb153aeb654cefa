format: 1
game: chess

tests:
  the fool's mate:
    when: [move f2 f3, move e7 e5, move g2 g4, move d8 h4]
    then: {winners: [p2]}

  a pawn goes two squares only from its row, and never through a piece:
    when: [move g1 f3, move a7 a6, move e2 e3, move h7 h6]
    then: {legal: move d2 d4, illegal: [move e3 e5, move f2 f4]}

  a pinned piece stays on its line:
    given:
      spaces: {e1: king of p1, e2: rook of p1, e7: rook of p2, e8: king of p2}
    then: {legal: move e2 e7, illegal: move e2 d2}

  a king cannot step back along the line of a check:
    given:
      spaces: {e2: king of p1, e7: rook of p2, e8: king of p2}
    then: {legal: move e2 d1, illegal: move e2 e1}

  castling moves the rook too:
    given:
      players: {p1: {castling: [a1, h1]}, p2: {}}
      spaces: {e1: king of p1, a1: rook of p1, h1: rook of p1, e8: king of p2}
    when: [castle e1 c1]
    then:
      spaces: {c1: king of p1, d1: rook of p1, h1: rook of p1}
      players: {p1: {castling: []}}

  the king may not castle across an attacked square, but the rook may:
    given:
      players: {p1: {castling: [a1, h1]}, p2: {}}
      spaces: {e1: king of p1, a1: rook of p1, h1: rook of p1, e8: king of p2, b8: rook of p2, f8: rook of p2}
    then: {legal: castle e1 c1, illegal: castle e1 g1}

  no castling out of check:
    given:
      players: {p1: {castling: [h1]}, p2: {}}
      spaces: {e1: king of p1, h1: rook of p1, e8: king of p2, e7: rook of p2}
    then: {illegal: castle e1 g1}

  a rook that has moved and come back cannot castle:
    given:
      players: {p1: {castling: [a1, h1]}, p2: {}}
      spaces: {e1: king of p1, a1: rook of p1, h1: rook of p1, e8: king of p2}
    when: [move h1 h2, move e8 e7, move h2 h1, move e7 e8]
    then: {legal: castle e1 c1, illegal: castle e1 g1}

  en passant takes the pawn that went by:
    when: [move e2 e4, move a7 a6, move e4 e5, move d7 d5, en_passant e5 d6]
    then:
      spaces: {d6: pawn of p1, d5: [], e5: []}

  en passant is now or never:
    when: [move e2 e4, move a7 a6, move e4 e5, move d7 d5, move h2 h3, move h7 h6]
    then: {illegal: en_passant e5 d6}

  en passant may not open a row to the king:
    given:
      turn: p2
      spaces: {a5: king of p1, b5: pawn of p1, c7: pawn of p2, h5: rook of p2, h8: king of p2}
    when: [move c7 c5]
    then: {illegal: en_passant b5 c6}

  a promoted pawn is its new piece:
    given:
      spaces: {g6: king of p1, a7: pawn of p1, g8: king of p2}
    when: [move a7 a8, promote rook]
    then: {winners: [p1]}

  stalemate is a draw:
    given:
      spaces: {f7: king of p1, g5: queen of p1, h8: king of p2}
    when: [move g5 g6]
    then: {winners: [p1, p2]}

  a position may come twice:
    when: [move g1 f3, move g8 f6, move f3 g1, move f6 g8, move g1 f3, move g8 f6, move f3 g1]
    then: {over: false}

  the third time is a draw:
    when: [move g1 f3, move g8 f6, move f3 g1, move f6 g8, move g1 f3, move g8 f6, move f3 g1, move f6 g8]
    then: {winners: [p1, p2]}

  a position is another once the right to castle is lost:
    given:
      players: {p1: {castling: [h1]}, p2: {}}
      spaces: {e1: king of p1, h1: rook of p1, e8: king of p2}
    when: [move h1 h2, move e8 e7, move h2 h1, move e7 e8, move h1 h2, move e8 e7, move h2 h1, move e7 e8]
    then: {over: false}

  fifty moves each without a capture or a pawn's move are a draw:
    given:
      shared: {clock: 99}
      spaces: {g6: king of p1, a7: rook of p1, g8: king of p2}
    when: [move a7 a6]
    then: {winners: [p1, p2]}

  a mate on the fiftieth move stands:
    given:
      shared: {clock: 99}
      spaces: {g6: king of p1, a7: rook of p1, g8: king of p2}
    when: [move a7 a8]
    then: {winners: [p1]}

  a lone knight cannot mate:
    given:
      spaces: {e1: king of p1, b1: knight of p1, e8: king of p2, c3: pawn of p2}
    when: [move b1 c3]
    then: {winners: [p1, p2]}

  nor can bishops on one colour:
    given:
      spaces: {e1: king of p1, c1: bishop of p1, e8: king of p2, f8: bishop of p2, e3: pawn of p2}
    when: [move c1 e3]
    then: {winners: [p1, p2]}

  bishops on both colours can:
    given:
      spaces: {e1: king of p1, c1: bishop of p1, e8: king of p2, c8: bishop of p2, e3: pawn of p2}
    when: [move c1 e3]
    then: {over: false}
