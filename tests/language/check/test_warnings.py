import pytest

from zasady.authoring.validation import validate

ROAD = "board:\n  spaces: [a, b, c, d]\n  links:\n"
DAWN = "events: {dawn: {}}\nrules: {wages: {when: {dawn: gold += 1}}}\n"
LASTING = "values: {wage: 1}\nevaluate: wage\nplans: {hut: {copies: 1, changes: {wage until end of turn: 2}}}\n"
MILL = "plans: {hut: {copies: 1}, mill: {copies: 1}}\n"
WALLS = "board: {grid: {columns: 2, rows: 2, edges: true}}\nvalues: {gaps: edges where gold is 0}\n"
TILES = "board: {grid: {columns: 2, rows: 2}, tiles: {of: plans}}\n"

WARNED = [
    (
        MILL + "evaluate: count(hut in deck + first(mill in deck, 2))",
        "in-a-sum",
        "hut in deck + first(mill in deck, 2)",
    ),
    (WALLS + "evaluate: distance(a1, b2, gaps)", "along-edges", "gaps"),
    (WALLS + "evaluate: 1 if connected(a1, b2, gaps)", "along-edges", "gaps"),
    (WALLS + "evaluate: 1 if connected(row(1), row(2), gaps)", "along-edges", "gaps"),
    (WALLS + "evaluate: count(groups(cells, gaps))", "along-edges", "gaps"),
    (TILES + "evaluate: count(cells where tile.owner is you)", "bare-cell", "tile.owner"),
    (TILES + "evaluate: count(spaces where it.tile.cost > 1 and row is 1)", "bare-cell", "it.tile.cost"),
    ("evaluate: 1 if any(deck, gold > 1)", "same-for-all", "gold > 1"),
    ("evaluate: 1 if any(rival from players, gold > 1)", "same-for-all", "gold > 1"),
    ("evaluate: best(players, count(deck where owner is you)).gold", "same-for-all", "count(deck where owner is you)"),
    ("board: {spaces: [a, b]}\nevaluate: count(spaces where it is hut)", "no-such-space", "it is hut"),
    (LASTING, "never-applies", "wage until end of turn"),
    ("verbs: {rest: gold += 1}", "unused", "rest"),
    ("verbs: {rest: rest if gold > 1}", "unused", "rest"),
    ("verbs: {rest: gold += 1}\nrules: {lazy: {instead: {rest: win}}}", "unused", "rest"),
    ("values: {prize: 3}\nrules: {rich: {changes: {prize: 4}}}", "unused", "prize"),
    ("options: {prize: 3}", "unused", "prize"),
    ("dice: {die: [1..6]}\nsetup: roll die as gold", "same-name", "gold"),
    ("tags: [spare]", "unused", "spare"),
    ("plans: {hut: {copies: 1}, mill: {effect: win if mill in deck}}", "unused", "mill"),
    ("plans: {hut: {copies: 1}, mill: {}}\nevaluate: count(plans)", "unused", "mill"),
    (DAWN, "never-announced", "dawn"),
    (ROAD + "    road: {between: {a: [b, c]}}", "unreachable-space", "d"),
    (ROAD + "    road: {between: {a: [b], c: [d]}}", "unreachable-space", "c"),
    (ROAD + "    road: {one_way: true, between: {a: [b], b: [d], c: [d]}}", "unreachable-space", "c"),
    ("name: {en: Tiny, pl: Mała}\nzones: {deck: {name: {pl: talia}}}", "missing-translation", "talia"),
    ("name: {en: Tiny, pl: Mała}\nsetup: choose bid from 1..2", "missing-translation", "bid"),
]
QUIET = [
    MILL + "evaluate: count(hut in deck + deck) + count(hut in deck + first(hut in deck))",
    MILL + "evaluate: count(hut in deck + (deck where it is not mill))",
    WALLS + "evaluate: distance(a1_ne_corner, b2_ne_corner, gaps) + distance(a1, b2, across(gaps))",
    TILES + "evaluate: count(cells where tile is not none and tile.owner is you)",
    TILES + "evaluate: count(cells where tile.kind is hut) + count(cells.tile where owner is you)",
    "evaluate: 1 if any(players, gold > 1)",
    "evaluate: 1 if any(card from deck, any(other from deck, other.cost > card.cost))",
    "board: {spaces: [hut, b]}\nevaluate: count(spaces where it is hut)",
    LASTING + "setup: grant hut to you",
    LASTING + "setup: grant first(deck) to you",
    "options: {huts: 3}\nplans: {hut: {copies: huts}}",
    "tags: [home]\nplans: {hut: {copies: 1, tags: [home]}}",
    "plans: {model: {cost: 1}, hut: {like: model, copies: 1}, spare: {copies: 0}}",
    "plans: {hut: {}}\nthings: {one: hut}",
    "catalogues: {plans: plan}\nplans: [hut, mill]\nsetup: choose pick from plans",
    DAWN + "setup: announce dawn",
    "board: {spaces: [a, b]}",
    "board: {grid: {columns: 2, rows: 2}, spaces: [exit], links: {door: {between: {a1: [exit]}}}}",
    ROAD + "    road: {between: {a: [b]}}\n    track: {between: {c: [d]}}",
    ROAD + "    road: {one_way: true, between: {a: [b], b: [c], c: [d]}}",
    "name: {en: Tiny, pl: Mała}\nabout: In English only.",
    "name: Tiny\nsetup: choose bid from 1..2",
]


@pytest.mark.parametrize(("text", "code", "spot"), WARNED)
def test_warned(text, code, spot, findings):
    assert [(found.severity, found.code, found.span.text) for found in findings(text)] == [("warning", code, spot)]


@pytest.mark.parametrize("text", QUIET)
def test_quiet(text, findings):
    assert findings(text) == []


def test_an_error_that_hides_a_use_gives_no_warning(findings):
    assert [found.code for found in findings("options: {prize: 3}\nsetup: gold += (prize")] == ["effect-syntax"]


def test_an_expansion_answers_for_its_own_lines(write):
    game = write("tags: [spare]\nverbs: {rest: gold += 1}\nsetup: rest")
    expansion = write("remove: [setup]\nadd: {options: {prize: 3}}", "day")
    assert [found.span.text for found in validate(expansion).findings] == ["prize"]
    assert [found.span.text for found in validate(game, [expansion]).findings] == ["prize", "spare"]


def test_an_expansion_may_have_fewer_languages_than_its_game(write):
    write("name: {en: Tiny, pl: Mała}")
    assert validate(write("add: {zones: {barn: {name: Barn}}}", "day")).findings == []
