format: 1
game: chess
name: {en: Chess, pl: Szachy}
about: The first player is White. A draw that a player could claim is declared at once.
players: 2

board:
  grid: {columns: 8, rows: 8}

catalogues:
  pieces:
    one: piece
    home: box
    fields:
      worth: {name: {en: worth, pl: wartość}, type: number}
      attacks: spaces formula
      moves: {type: spaces formula, default: attacks where not is_yours}

pieces:
  king:
    name: {en: king, pl: król}
    text: {en: One step in any direction., pl: O jedno pole w dowolną stronę.}
    display: {symbol: ♚}
    copies: 1
    worth: 0
    attacks: around(space)
  queen:
    name: {en: queen, pl: hetman}
    text: {en: "Any distance, straight or diagonally.", pl: "Dowolnie daleko, prosto lub na skos."}
    display: {symbol: ♛}
    copies: 1
    worth: 9
    attacks: slide(space, way) for each way in directions
  rook:
    name: {en: rook, pl: wieża}
    text: {en: "Any distance, straight.", pl: "Dowolnie daleko, prosto."}
    display: {symbol: ♜}
    copies: 2
    worth: 5
    attacks: slide(space, way) for each way in orthogonal in directions
  bishop:
    name: {en: bishop, pl: goniec}
    text: {en: "Any distance, diagonally.", pl: "Dowolnie daleko, na skos."}
    display: {symbol: ♝}
    copies: 2
    worth: 3
    attacks: slide(space, way) for each way in diagonal in directions
  knight:
    name: {en: knight, pl: skoczek}
    text: {en: Leaps one step straight and one diagonally., pl: Skacze o pole prosto i pole na skos.}
    display: {symbol: ♞}
    copies: 2
    worth: 3
    attacks: leaps(space)
  pawn:
    name: {en: pawn, pl: pionek}
    text: {en: "Steps forward, and takes diagonally.", pl: "Idzie naprzód, a bije na skos."}
    display: {symbol: ♟}
    copies: 8
    worth: 1
    attacks: beside(step(space, owner.forward))
    moves: >
      leading(first(ray(space, forward), 2 if space in pawn_row else 1), square is empty)
      + (attacks where is_theirs)

zones:
  box: {per: player, display: {hide: true}}
  square: {name: {en: square, pl: pole}, per: space}
  captured: {name: {en: captured, pl: zbite}, per: player}

counters:
  castling: {about: The corners whose rooks may still castle., per: player, type: spaces, quiet: true}
  passed: {about: Where a pawn can be taken in passing., type: space, quiet: true}
  clock: {about: Moves since a capture or a pawn's move., quiet: true}
  seen: {about: How often you have had this position., per: player, per_position: [square, castling, passed]}

values:
  forward: north if seat is 1 else south
  home_row: row(1 if seat is 1 else 8)
  pawn_row: step(start, forward) for each start in home_row
  on_board: things where space is not none
  army: on_board where owner is you
  is_yours (space): any(square, owner is you)
  is_theirs (space): any(square, owner is not you)
  beside (space): "[step(space, east), step(space, west)] if space is not none"
  blocker (space) (direction): first(ray(space, direction) where any(square))
  slide (space) (direction): leading(ray(space, direction), square is empty) + blocker(space, direction)
  # One step straight, and one more diagonally away.
  leaps (space): around(next) where distance(space, it) is 3 for each next in space.neighbours
  throne: first(king in things where owner is you).space
  in_sight (space): (blocker(space, way) for each way in directions) + leaps(space)
  is_attacked (space target): any(in_sight(target).square, owner is not you and target in attacks)
  in_check: is_attacked(throne)
  # Squares of one colour are those that a bishop can travel between.
  nobody_can_mate: >
    not any((pawn or rook or queen) in on_board) and (count(on_board) <= 3 or (knight not in on_board
    and all(bishop in on_board, distance(space, first(bishop in on_board).space, diagonal) >= 0)))

setup: |
  for each player:
    for each sort in [rook, knight, bishop, queen, king, bishop, knight, rook]:
      move first(sort in box) to first(home_row where square is empty).square
    for each start in pawn_row: move first(pawn in box) to start.square
    castling = [first(home_row), last(home_row)]

phases:
  turn:
    name: {en: turn, pl: tura}
    each: player
    repeat: forever
    do: |
      if not can(en_passant): passed = none
      seen += 1
      declare a draw if seen is 3 or nobody_can_mate or (clock >= 100 and can(move))
    actions:
      move:
        name: {en: "move {} to {}", pl: "ruch z {} na {}"}
        for: start from army.space, goal from first(start.square).moves
        do: |
          let mover = first(start.square)
          clock = 0 if mover is pawn or any(goal.square) else clock + 1
          move goal.square to captured
          move mover to goal.square
          illegal if in_check

          castling = [] if mover is king else castling - start
          castling -= goal for each opponent
          passed = none
          if mover is pawn and goal is item(ray(start, forward), 2): passed = step(start, forward)
          if mover is pawn and goal in after(you).home_row:
            choose promotion from [queen, rook, bishop, knight] to promote
            turn mover into promotion
      en_passant:
        name: {en: "take en passant from {} to {}", pl: "bicie w przelocie z {} na {}"}
        if: passed is not none
        for: start from (pawn in army where passed in attacks).space, goal from [passed]
        do: |
          move step(goal, opposite(forward)).square to captured
          move start.square to goal.square
          illegal if in_check
          passed = none
      castle:
        name: {en: "castle from {} to {}", pl: "roszada z {} na {}"}
        for: >
          start from [throne],
          goal from (item(ray(start, way), 2) for each way in [east, west] where blocker(start, way) in castling)
        do: |
          let between = first(beside(start) where it in beside(goal))
          illegal if in_check or is_attacked(between)
          move start.square to goal.square
          move worst(castling, distance(it, goal)).square to between.square
          illegal if in_check

          castling = []
          passed = none
          clock += 1
    otherwise: |
      lose if in_check
      declare a draw

evaluate: sum(army.worth) - sum(after(you).army.worth)

words:
  promote: {en: "promote to {}", pl: "promocja: {}"}
