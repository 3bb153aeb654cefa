"""Grids, routes and paths, against arithmetic and against searches that try everything."""

import itertools
import random

import pytest

import zasady
from fuzz.engines import compare

MARKS = "counters: {mark: {per: space}, found: {type: numbers}}\n"


def found(tiny, board, *formulas, more=""):
    steps = "".join(f"\n  found += {it}" for it in formulas)
    return tiny(f"board: {board}\n{MARKS}{more}\nsetup: |{steps}").new().view(None)["shared"]["found"]


def names(tiny, board, formula):
    game = tiny(f"board: {board}\nphases:\n  turn: {{each: player, actions: {{go: {{for: 'spot from {formula}'}}}}}}")
    return {move.key.removeprefix("go ") for move in game.new().legal()}


ISLAND = '{grid: {cells: hexes, edges: true, map: ["  X X X", " X X X X", "X X X X X", " X X X X", "  X X X"]}}'


@pytest.mark.parametrize(
    ("board", "counts"),
    [
        # A hexagon with 3 to a side has 3·3·2 + 1 cells and 6·3² corners. Euler's formula gives the edges.
        (ISLAND, [19, 54, 19 + 54 - 1]),
        ("{grid: {columns: 4, rows: 3, edges: true}}", [12, 5 * 4, 4 * 4 + 5 * 3]),
        ("{grid: {columns: 3, rows: 3, holes: [b2, c3], edges: true}}", [7, 15, 22]),
        ("{grid: {cells: slanted_hexes, columns: 3, rows: 2, edges: true}}", [6, 2 * 4 * 3 - 2, 6 + 22 - 1]),
        ("{grid: {cells: hexes, columns: 3, rows: 2, edges: true}}", [6, 22, 27]),
    ],
)
def test_cells_corners_and_edges_are_counted(tiny, board, counts):
    assert found(tiny, board, "count(cells)", "count(corners)", "count(edges)") == counts


def test_what_meets_on_an_island(tiny):
    formulas = {
        "corners where count(its cells) is 3": 24,
        "corners where count(neighbours) is 2": 18,
        "edges where count(its cells) is 1": 30,
        "edges where count(ends) is 2": 72,
        "cells where count(its corners) is 6 and count(its edges) is 6": 19,
        "cells where count(neighbours) is 6": 7,
    }
    assert found(tiny, ISLAND, *(f"count({it})" for it in formulas)) == list(formulas.values())


@pytest.mark.parametrize(
    ("grid", "formula", "expected"),
    [
        ("cells: hexes, columns: 3, rows: 3", "b2.neighbours", "a2 c2 b1 c1 b3 c3"),
        ("cells: hexes, columns: 3, rows: 4", "b3.neighbours", "a3 c3 a2 b2 a4 b4"),
        ("cells: slanted_hexes, columns: 3, rows: 3", "b2.neighbours", "a2 c2 b1 c1 a3 b3"),
        ("cells: hexes, columns: 3, rows: 4", "ray(a1, north_east)", "a2 b3 b4"),
        ("cells: hexes, columns: 2, rows: 2, corners: true", "b1_nw_corner.cells", "a1 b1 a2"),
        ("columns: 5, rows: 1, holes: [d1]", "ray(a1, east)", "b1 c1"),
        ("map: [XX., .XX]", "spaces", "a2 b2 b1 c1"),
        ("map: [XX., .XX]", "around(b1)", "a2 b2 c1"),
        ("map: [XX., .XX]", "row(1) + column(1)", "b1 c1 a2"),
        ("columns: 60, rows: 2", "z1.neighbours + cell(53, 2)", "y1 aa1 z2 ba2"),
    ],
)
def test_where_things_lie(tiny, grid, formula, expected):
    assert names(tiny, f"{{grid: {{{grid}}}}}", formula) == set(expected.split())


@pytest.mark.parametrize("cells", ["squares", "hexes", "slanted_hexes"])
def test_between_is_the_ray_up_to_the_goal(tiny, cells):
    by_rays = "(leading(ray(start, way), it is not goal) if goal in ray(start, way)) for each way in directions"
    agree = f"all(start from cells, all(goal from cells, between(start, goal) is ({by_rays})))"
    assert found(tiny, f"{{grid: {{cells: {cells}, columns: 5, rows: 4, holes: [c2]}}}}", f"(1 if {agree})") == [1]


def test_between_on_a_chessboard(tiny):
    pairs = ["d4, a1", "a1, b3", "a1, a2", "a1, a1", "a1, cell(9, 9)", "b1, b4"]
    game = measured(tiny, "board: {grid: {columns: 4, rows: 4}}", *(f"count(between({it}))" for it in pairs))
    assert noted(game) == [2, 0, 0, 0, 0, 2]
    assert found(tiny, "{grid: {columns: 4, rows: 4}}", "between(d4, a1).row") == [3, 2]
    compare(game, 2)


def test_a_games_own_between_wins(tiny):
    own = "values:\n  between (space one) (space other): one.row + other.row"
    assert found(tiny, "{grid: {columns: 4, rows: 4}}", "between(a1, a4)", more=own) == [5]


def longest(arcs, stops=()):
    """Tries every order of every choice of arcs, from every start."""
    best = 0
    for count in range(1, len(arcs) + 1):
        for order in itertools.permutations(arcs, count):
            for here in order[0][:2]:
                for nth, (one, other, _) in enumerate(order):
                    if here not in (one, other) or (nth and here in stops):
                        break
                    here = other if here == one else one
                else:
                    best = max(best, sum(arc[2] for arc in order))
    return best


def closure(nodes, pairs):
    joined = {(it, it) for it in nodes} | set(pairs) | {pair[::-1] for pair in pairs}
    for middle, one, other in itertools.product(nodes, repeat=3):
        if (one, middle) in joined and (middle, other) in joined:
            joined.add((one, other))
    return joined


def measured(tiny, head, *formulas):
    """A game that marks spaces and notes these. A table's first turn notes them too."""
    turn = f"{{each: player, repeat: 4, do: 'found = [{', '.join(formulas)}]', actions: {{go: {{for: spot from spaces"
    return tiny(f"{head}\n{MARKS}phases:\n  turn: {turn}, do: spot.mark += 1}}}}}}")


def noted(game, **table):
    return game.position(table).view(None)["shared"]["found"]


def test_walls_against_the_closure_of_the_gaps(tiny):
    cells = [column + row for column in "abc" for row in "123"]
    walls = {f"{a}{row}_e_edge": (f"{a}{row}", f"{b}{row}") for a, b in ("ab", "bc") for row in "123"}
    walls |= {f"{column}{a}_n_edge": (f"{column}{a}", f"{column}{b}") for a, b in ("12", "23") for column in "abc"}
    game = measured(
        tiny,
        "board: {grid: {columns: 3, rows: 3, edges: true}}\nvalues: {gaps: edges where mark is 0}",
        "1 if connected(a1, c3, across(gaps))",
        "count(groups(cells, across(gaps)))",
        "count(across(b2, gaps))",
    )
    luck = random.Random(1)
    for count in [*range(13), 4, 5, 6, 7]:
        built = luck.sample(sorted(walls), count)
        gaps = [pair for wall, pair in walls.items() if wall not in built]
        joined = closure(cells, gaps)
        rooms = {frozenset(other for other in cells if (cell, other) in joined) for cell in cells}
        expected = [int(("a1", "c3") in joined), len(rooms), sum("b2" in pair for pair in gaps)]
        assert noted(game, spaces={wall: {"mark": 1} for wall in built}) == expected
    compare(game, 2)


def test_a_wall_between_hexes_makes_a_detour(tiny):
    formulas = ["distance(a1, b1, across(edges - a1_e_edge))", "count(across(a1_ne_corner, edges))"]
    assert found(tiny, "{grid: {cells: hexes, columns: 2, rows: 2, edges: true}}", *formulas) == [2, 0]


def test_routes_against_every_order(tiny):
    luck, towns = random.Random(1), ["aa", "bb", "cc", "dd", "ee"]
    routes = {f"r{n}": (*luck.sample(towns, 2), luck.randint(1, 6)) for n in range(12)}
    listed = "".join(f"\n  {name}: {{between: [{a}, {b}], length: {n}}}" for name, (a, b, n) in routes.items())
    game = measured(
        tiny,
        "catalogues: {goods: good, rails: {one: rail, fields: {length: number}}}\n"
        f"goods: [salt]\nrails:{listed}\nboard: {{routes: rails, spaces: [{', '.join(towns)}]}}\n"
        "values: {mine: rails where mark > 0}",
        "longest_path(mine)",
        "longest_path(mine, length)",
        "longest_path(mine, length, mark > 0)",
        "1 if connected(aa, ee, mine) else 0",
        "count(groups(mine))",
    )
    for _ in range(30):
        owned, stops = luck.sample(sorted(routes), luck.randint(0, 6)), luck.sample(towns, luck.randint(0, 2))
        arcs = [routes[name] for name in owned]
        joined = closure(towns, [arc[:2] for arc in arcs])
        assert noted(game, spaces={key: {"mark": 1} for key in owned + stops}) == [
            longest([(*arc[:2], 1) for arc in arcs]),
            longest(arcs),
            longest(arcs, stops),
            ("aa", "ee") in joined,
            len({frozenset(it for it in towns if (arc[0], it) in joined) for arc in arcs}),
        ]
    assert not any(has_fault for _, _, has_fault in compare(game))


def test_links_made_in_play_against_every_order(tiny):
    luck, towns = random.Random(2), ["aa", "bb", "cc", "dd", "ee"]
    game = measured(
        tiny,
        f"board: {{spaces: [{', '.join(towns)}], links: {{road: {{made_in_play: true}}}}}}",
        "longest_path(road)",
        "longest_path(players.road)",
        "1 if connected(aa, ee, road) else 0",
        "count(groups(spaces, road))",
    )
    for _ in range(40):
        pairs = luck.sample(list(itertools.combinations(towns, 2)), 6)
        mine = pairs[: luck.randint(0, 6)]
        links = [{"from": a, "to": b, "owner": "p1" if (a, b) in mine else "p2"} for a, b in pairs]
        joined = closure(towns, mine)
        assert noted(game, links=links) == [
            longest([(*it, 1) for it in mine]),
            longest([(*it, 1) for it in pairs]),
            ("aa", "ee") in joined,
            len({frozenset(it for it in towns if (town, it) in joined) for town in towns}),
        ]


def test_a_one_way_link_is_followed_one_way(tiny):
    board = "{spaces: [aa, bb, cc], links: {river: {one_way: true, between: {aa: [bb], cc: [bb]}}}}"
    joined = [f"1 if connected({ends}, river) else 0" for ends in ("aa, bb", "bb, aa", "aa, cc")]
    assert found(tiny, board, *joined, "longest_path(river)", "count(groups(spaces, river))") == [1, 0, 0, 1, 1]


def test_groups_and_chains_of_cells_against_a_flood(tiny):
    luck = random.Random(3)
    cells = {f"{'abcd'[x]}{y + 1}": (x, y) for x in range(4) for y in range(3) if (x, y) != (1, 1)}
    game = measured(
        tiny,
        "board: {grid: {columns: 4, rows: 3, holes: [b2]}}\nvalues: {ones: spaces where mark is 1}",
        "count(groups(spaces, mark))",
        "count(groups(spaces, mark, directions))",
        "max(count(patch) for each patch in groups(spaces, mark))",
        "1 if connected(column(1), column(4), ones) else 0",
        "longest_path(ones)",
    )
    for _ in range(30):
        ones = luck.sample(sorted(cells), luck.randint(0, 6))

        def touch(one, other, far=1):
            return 0 < sum((a - b) ** 2 for a, b in zip(cells[one], cells[other], strict=True)) <= far

        def patches(far, ones=ones):
            alike = [(a, b) for a in cells for b in cells if touch(a, b, far) and (a in ones) == (b in ones)]
            joined = closure(cells, alike)
            return {frozenset(b for b in cells if (a, b) in joined) for a in cells}

        chains = (it for count in range(7) for it in itertools.permutations(ones, count))
        assert noted(game, spaces={key: {"mark": 1} for key in ones}) == [
            len(patches(1)),
            len(patches(2)),
            max(map(len, patches(1))),
            any({"a", "d"} <= {name[0] for name in patch} for patch in patches(1) if patch <= set(ones)),
            max(len(it) for it in chains if all(itertools.starmap(touch, itertools.pairwise(it)))),
        ]
    assert not any(has_fault for _, _, has_fault in compare(game))


def test_a_search_that_would_take_for_ever_is_stopped(tiny):
    with pytest.raises(zasady.PlayError) as caught:
        found(tiny, "{grid: {columns: 12, rows: 12, edges: true}}", "longest_path(edges)")
    assert "longest_path" in str(caught.value)


@pytest.mark.parametrize(
    ("board", "code", "words"),
    [
        ("{grid: {columns: 2500, rows: 2}}", "wrong-value", "rows"),
        ("{grid: {columns: 50, rows: 50, edges: true}}", "too-large", "2,500"),
        (f"{{grid: {{map: [{'X' * 2501}]}}}}", "too-large", "2,500"),
        ("{grid: {map: [XQ]}}", "wrong-value", "'Q' means nothing"),
        ("{grid: {cells: hexes, map: [XX]}}", "wrong-value", "blank between hexes"),
        ("{grid: {map: [XX], rows: 1}}", "wrong-value", "not both"),
        ("{grid: {columns: 2}}", "missing-key", "'rows'"),
        ("{grid: {columns: 2, rows: 1, holes: [a2]}}", "unknown-name", "a2"),
        ("{grid: {columns: 1, rows: 1, holes: [a1]}}", "wrong-value", "all holes"),
        ("{routes: goods}", "missing-key", "two ends"),
        ("{tiles: {of: goods}}", "missing-key", "'grid'"),
    ],
)
def test_a_faulty_board_is_refused_with_the_cause(tiny, board, code, words):
    with pytest.raises(zasady.RulesError) as caught:
        tiny(f"board: {board}")
    assert f"[{code}]" in str(caught.value) and words in str(caught.value)
