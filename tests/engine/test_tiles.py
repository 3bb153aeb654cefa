"""Shapes and edges, against known counts and against turning them by hand."""

import random

import pytest

import zasady
from fuzz.engines import compare
from zasady.game import load_carried

GAME = """\
format: 1
game: tiling
players: 1
catalogues: {{terrains: terrain, pieces: {{one: piece, home: box}}}}
terrains: [road, field, town]
pieces: {pieces}
board:
  grid: {{{grid}}}
  tiles: {{of: pieces, {tiles}}}
zones: [box]
phases:
  turn:
    each: player
    repeat: 9
    actions:
      put:
        for: spot from placements(first(box))
        do: lay first(box) at spot
    otherwise: do nothing
score:
  all_told: {score}
"""


def game_of(pieces, grid="columns: 5, rows: 5", tiles="", score="count(cells where tile is not none)"):
    return load_carried([("tiling.yaml", GAME.format(pieces=pieces, grid=grid, tiles=tiles, score=score))], {})


def picture(rows):
    return "[" + ", ".join(f'"{row}"' for row in rows.split("/")) + "]"


def poses(state):
    return {tuple(move.key.split()[3:]) for move in state.legal()}


@pytest.mark.parametrize(
    ("cells", "shapes", "turned", "flipped"),
    [
        # There are 19 fixed tetrominoes.
        ("squares", "XXXX XX/XX XXX/.X. X./X./XX .XX/XX.", [2, 1, 4, 4, 2], [2, 1, 4, 8, 4]),
        # There are 11 fixed trihexes. The last shape is a tetrahex with no symmetry.
        ("hexes", "X_X_X X_X/_X X_X/___X X_X_X/_X", [3, 2, 6, 6], [3, 2, 6, 12]),
    ],
)
def test_turns_that_look_alike_count_once(cells, shapes, turned, flipped):
    for shape, *counts in zip(shapes.split(), turned, flipped, strict=True):
        piece, grid = f"{{one: {{copies: 1, shape: {picture(shape.replace('_', ' '))}}}}}", "columns: 5, rows: 5"
        games = (game_of(piece, f"cells: {cells}, {grid}", it) for it in ("turn: false", "", "flip: true"))
        assert [len(poses(game.new())) for game in games] == [1, *counts]


def covered_by(move):
    """As its words for players list them."""
    return frozenset(it.strip(",") for it in move.text().split() if it[0] in "abcde" and it[1].isdigit())


@pytest.mark.parametrize("grows", [False, True])
def test_placements_against_every_turn_on_every_cell(grows):
    game = game_of(
        "{ell: {copies: 9, shape: [X., X., XX]}}",
        "columns: 5, rows: 5, holes: [b4]",
        f"flip: true, grows: {str(grows).lower()}",
    )
    board = {complex(x, y): f"{'abcde'[x]}{y + 1}" for x in range(5) for y in range(5) if (x, y) != (1, 3)}
    ell = [0, 1, 1j, 2j]
    forms = [[it * 1j**turn for it in side] for side in (ell, [it.conjugate() for it in ell]) for turn in range(4)]
    for seed in range(4):
        state, luck, taken = game.new(), random.Random(seed), set()
        while True:
            free = {point for point, name in board.items() if name not in taken}
            beside = {it + 1j**turn for it in board.keys() - free for turn in range(4)} or {2 + 2j}
            spots = [{start + it for it in form} for form in forms for start in board]
            expected = [{board[it] for it in spot} for spot in spots if spot <= free and (spot & beside or not grows)]
            if not expected:
                break
            assert sorted(sorted(covered_by(it)) for it in state.legal()) == sorted(map(sorted, expected))
            move = luck.choice(state.legal())
            taken |= covered_by(move)
            state.apply(move)
            state = game.restore(state.save())
            assert state.scores() == [len(taken)]
        assert state.over
    assert not any(has_fault for _, _, has_fault in compare(game))


@pytest.mark.parametrize(
    ("move", "shown"),
    [("a2", "a2 b2"), ("a2 turned 1", "a2 a1"), ("a2 turned 2", "b2 a2"), ("a2 turned 3", "a1 a2")],
)
def test_a_tile_turns_clockwise_with_its_terrain(move, shown):
    road, town = shown.split()
    score = f"count([{road}.terrain is road, {town}.terrain is town] where it) + count(cells.terrain)"
    state = game_of(
        "{pair: {copies: 1, shape: XX, terrain: [road, town]}}", "columns: 2, rows: 2", score=f"'{score}'"
    ).new()
    state.apply(f"put pair {move}")
    assert state.scores() == [4]


@pytest.mark.parametrize(
    ("cells", "sides", "mirror"),
    [
        ("squares", ["n", "e", "s", "w"], [0, 3, 2, 1]),
        ("hexes", ["ne", "e", "se", "sw", "w", "nw"], [5, 4, 3, 2, 1, 0]),
    ],
)
def test_edges_are_flipped_and_then_turned(cells, sides, mirror):
    count = len(sides)
    edges = ", ".join(["road", "town", *["field"] * (count - 2)])
    score = " + ".join(
        f"({10 * n} if a1_{it}_edge.terrain is road else {n} if a1_{it}_edge.terrain is town else 0)"
        for n, it in enumerate(sides)
    )
    game = game_of(f"{{one: {{copies: 1, edges: [{edges}]}}}}", f"cells: {cells}, map: X", "flip: true", score)
    assert len(game.new().legal()) == 2 * count
    for move in game.new().legal():
        state, words = game.new(), move.key.split()
        turn = int(words[words.index("turned") + 1]) if "turned" in words else 0
        road, town = mirror[:2] if "flipped" in words else (0, 1)
        state.apply(move)
        assert state.scores() == [10 * ((road + turn) % count) + (town + turn) % count]


def test_matching_and_features_against_a_count_by_hand():
    written = ["road", "road", "town", "road 2"]
    game = game_of(
        f"{{one: {{copies: 9, edges: [{', '.join(written)}]}}}}",
        "columns: 3, rows: 3",
        "grows: true",
        "count(features)",
    )
    steps = [1j, 1, -1j, -1]
    cells = {f"{'abc'[x]}{y + 1}": complex(x, y) for x in range(3) for y in range(3)}
    for seed in range(6):
        state, luck, laid = game.new(), random.Random(seed), {}
        while not state.over:
            expected = {}
            for name, point in cells.items():
                for turn in range(4):
                    sides = {point + steps[(n + turn) % 4] / 2: it for n, it in enumerate(written)}
                    met = [(it, tile[edge]) for tile in laid.values() for edge, it in sides.items() if edge in tile]
                    if point not in laid and (met if laid else name == "b2") and all(a[:4] == b[:4] for a, b in met):
                        expected[f"put one {name}" + f" turned {turn}" * bool(turn)] = point, sides
            assert {move.key for move in state.legal()} == set(expected)
            key = luck.choice(sorted(expected))
            state.apply(key)
            laid |= [expected[key]]
            features = []
            for part in ({edge for edge in tile if tile[edge] == it} for tile in laid.values() for it in set(written)):
                features = [it for it in features if not it & part] + [
                    part.union(*(it for it in features if it & part))
                ]
            assert state.scores() == [len(features)]
    assert not any(has_fault for _, _, has_fault in compare(game))


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        (f"shape: {'X' * 51}", "may cover 50 cells"),
        ("shape: ['..']", "has no cell"),
        ("shape: [' X', XX]", "not a blank"),
        ("shape: [XO]", "'O' means nothing"),
        ("shape: XXX, terrain: [road, town]", "one for each cell"),
        ("edges: [road, road]", "north, east, south, west"),
        ("edges: [road, road, road, raod]", "Did you mean 'road'"),
        ("shape: XX, edges: [road, road, road, road]", "one cell"),
    ],
)
def test_a_faulty_tile_is_refused_with_the_cause(piece, words):
    with pytest.raises(zasady.RulesError, match=words):
        game_of(f"{{one: {{{piece}}}}}")


def test_a_position_is_told_of_a_tile_that_cannot_lie_there():
    game = game_of("{bar: {copies: 2, shape: XXX}}")
    assert game.position({"spaces": {"e3": {"laid": ["bar"], "turned": 1}}}).scores() == [3]
    with pytest.raises(zasady.Error, match="sticks out of the board"):
        game.position({"spaces": {"e3": {"laid": ["bar"]}}})


@pytest.mark.parametrize(("cell", "fits"), [("c1", True), ("d1", False)])
def test_a_tile_that_is_laid_on_a_cell_must_fit_the_board(cell, fits):
    text = GAME.format(pieces="{bar: {copies: 2, shape: XXX}}", grid="columns: 5, rows: 1", tiles="", score=0)
    game = load_carried([("tiling.yaml", f"{text}setup: lay first(box) at {cell}")], {})
    assert [has_fault for _, _, has_fault in compare(game, seeds=range(1))] == [not fits]


def test_an_expansion_adds_and_reshapes_tiles(tmp_path):
    path = tmp_path / "more.yaml"
    path.write_text(
        "format: 1\nexpansion: more\nextends: canals\n"
        "add: {tiles: {weir: {like: lock, copies: 1}}}\npatch: {tiles: {wharf: {edges: [canal, wood, wood, wood]}}}"
    )
    state = zasady.load(path, options={"width": 3}).position(
        {"shared": {"bag": ["weir", 1]}, "spaces": {"b2": {"laid": ["wharf"]}}}
    )
    # Any of its three canals may face the wharf's one.
    assert [move.key for move in state.legal()] == [f"lay weir b3{it}" for it in ("", " turned 1", " turned 3")]
