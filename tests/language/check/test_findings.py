import pytest

from zasady.authoring.validation import validate

GRID = "board: {grid: {columns: 3, rows: 3}}\n"
HEXES = "board: {grid: {cells: hexes, columns: 3, rows: 3}}\n"
TILES = "board: {grid: {columns: 3, rows: 3}, tiles: {of: plans}}\n"
WAGE = "values: {wage: 1}\nevaluate: wage\n"
TEAMS = "teams: {spies: seat is 1, guards: otherwise}\n"

# Sections, then the code and the marked text of their only finding, and words of its message.
ONE_ERROR = [
    # Places inside each form of text.
    ('setup: "gold += 1;\\x20glod += 1"', "unknown-name", "glod", "'gold'"),
    ("setup: |\n  if gold > 1:\n    shuffle dekc", "unknown-name", "dekc", "'deck'"),
    ("evaluate: >\n  gold\n  + cuont(deck)", "unknown-name", "cuont", "'count'"),
    # One slip, many consequences.
    ("plans:\n  hut: {effect: shufle deck}\n  a: {like: hut}\n  b: {like: hut}", "unknown-verb", "shufle", "'shuffle'"),
    ("zones: [dekc]\nsetup: shuffle deck", "unknown-name", "dekc", "'deck' here"),
    ("evaluate: fame + 1\nscore: {a: fame, b: fame, c: fame}", "unknown-name", "fame", "line 2"),
    ("setup: |\n  let x = glod\n  gold += x\n  gold += x", "unknown-name", "glod", "'gold'"),
    ("verbs: {toss: return glod}\nsetup: toss as x; gold += x", "unknown-name", "glod", "'gold'"),
    ("setup: may chose card from deck; reveal card", "unknown-verb", "chose", "'choose'"),
    ("catalogues: {plans: {one: plan, fields: {cost: number}}}\nplans: [a, b, c, d]", "missing-key", "a", "b, c, d"),
    ("catalogues: {plans: {one: plan, fields: {cots: number}, printed: [cost]}}\nplans: [a, b]", "unknown-name",
     "cost", "'cots'"),
    ("plans: {a: {like: b}, b: {like: a}}", "cycle", "a", "'like'"),
    ("wins: lowest\ncuonters:\n  gold: {per: player}\n# \ncounters: {}", "unknown-key", "cuonters", "'counters'"),
    ("counters:\n  gold: {per: player}\n  zones:\n  deck: {order: stack}\nzones: {}", "bad-indent", "zones", "indent"),
    # What to try.
    ("counters: {gold: {per: player, order: stack}}", "unknown-key", "order", "entry of 'zones'"),
    ("setup: deal 1 form deck to deck", "wrong-phrase", "form", "'from'"),
    ("setup: deal 1 to deck", "wrong-phrase", "deal 1 to deck", "For example: deal 2 from deck to hand"),
    ("setup: |\n  repeat 2\n    gold += 1", "effect-syntax", "2", "':'"),
    ("setup: gold += deck", "wrong-type", "deck", "count(deck)"),
    ("setup: choose card from deck to play twice", "wrong-phrase", "play twice", "'play_twice'"),
    ("setup: deal 1 from (deck or else deck) to deck", "wrong-type", "(deck or else deck)", "'ONE if any(ONE)"),
    ("evaluate: count(first(deck) + deck)", "wrong-type", "first(deck)", "[first(deck)]"),
    ("plans:\n  hut:\n    copies: 2 * count(players)", "wrong-value", "2 * count(players)", "not a formula"),
    ("phases:\n  turn:\n    actions:\n      go:\n        for: a from deck b from deck", "wrong-phrase",
     "a from deck b from deck", "Put a comma between two"),
    ("board: {grid: {columns: 2, rows: 2}}\nevaluate: sum(1 for each way in diagonal)", "wrong-type", "diagonal",
     "'diagonal in directions'"),
    ("evaluate: 1 + shuffle", "effect-in-formula", "shuffle", "step of its own"),
    # What YAML accepts, and only a field's type can refuse.
    *((f"plans: {{hut: {{cost: {typed}}}}}", "wrong-value", typed, "whole number")
      for typed in ["0x10", "1_000", "1:30", "1.10", "1e3", "2024-13-45", ".nan", "NO", "9" * 5000]),
    ("plans:\n  hut:\n    cost:", "missing-value", "cost", "whole number"),
    ("setup:\n  - if gold > 1: win", "wrong-value", "- if gold > 1: win", "'setup: |'"),
    ("setup: >\n  shuffle deck\n  win", "folded-effect", ">\n  shuffle deck\n  win", "'|'"),
    ("plans:\n  hut:\n    copies: 1\n  tags: [home]", "unknown-key", "tags", "indent"),
    ("plans:\n  hut:\n    copies: 1\n  cost: 2", "unknown-key", "cost", "indent"),
    ("evaluate: =", "effect-syntax", "=", "'is'"),
    ("evaluate: “gold” + 1", "effect-syntax", "“", "quoted"),
    # Habits from rulebooks and from other languages.
    ("evaluate: count(largest(deck))", "unknown-name", "largest", "'best(LIST, MEASURE)'"),
    ("evaluate: len(deck)", "unknown-name", "len", "'count(LIST)'"),
    ("evaluate: size(deck)", "wrong-type", "deck", "'count(LIST)'"),
    ("evaluate: count(deck, cost > 1)", "wrong-arguments", "count(deck, cost > 1)", "count(LIST where CONDITION)"),
    ("evaluate: sum(deck, cost)", "wrong-arguments", "sum(deck, cost)", "sum(NUMBER for each NAME in LIST)"),
    ("evaluate: sum(deck)", "wrong-type", "deck", "Say which number"),
    ("evaluate: 1 if deck is hut", "wrong-type", "deck is hut", "'KIND in LIST'"),
    ("setup: you win", "unknown-verb", "you", "leave 'you' out"),
    ("setup: shuffle deck unless gold > 1", "wrong-phrase", "unless", "'if not (CONDITION)'"),
    ("setup: |\n  for each player where gold > 1: win", "effect-syntax", "where", "'for each NAME in players where"),
    (TEAMS + "setup: spies win", "wrong-phrase", "spies win", "'declare spies winners'"),
    (TEAMS + "setup: spies lose", "wrong-phrase", "spies lose", "'declare (players - spies) winners'"),
    ("setup: destroy a hut in deck", "wrong-phrase", "a hut in deck", "'first(hut in deck)'"),
    ("phases: {turn: {each: player, take: 2, actions: {rest: {}}}}", "wrong-value", "2", "inner phase with 'repeat'"),
    # Named items.
    ("evaluate: count(card from deck)", "wrong-phrase", "card from deck", "leave out 'card from'"),
    ("evaluate: 1 if any(players, any(deck, owner is it))", "wrong-type", "owner is it", "'NAME from LIST'"),
    # Abilities with a place or a time.
    (WAGE + "setup: wage += 1", "not-changeable", "wage", "'wage until end of turn: value + 1'"),
    (WAGE + "plans: {hut: {changes: {wage this turn: 2}}}", "wrong-phrase", "wage this turn", "until end of PHASE"),
    (WAGE + "plans: {hut: {changes: {wage if gold > 1 while in deck: 2}}}", "wrong-phrase", "while in", "before the"),
    (WAGE + "plans: {hut: {changes: {wage until your next game: 2}}}", "unknown-name", "game", "phase"),
    (WAGE + "plans: {hut: {changes: {wage until your next turn: 2}}}\nsetup: grant hut to deck", "wrong-type", "deck",
     "granted to a player"),
    (WAGE + "plans: {hut: {changes: {wage until your next day: 2}}}\nphases: {day: {do: gold += 1}}", "wrong-value",
     "wage until your next day", "no one player's"),
    # Boards.
    (GRID + "teams: {north: everyone}", "duplicate-name", "north", "one of the grid's directions"),
    (GRID + "score: {areas: {each: groups(cells), points: size}}", "wrong-arguments", "size", "'count(it)'"),
    (GRID + "evaluate: distance(a1, b2, across(cells))", "wrong-type", "across(cells)", "'edges: true'"),
    (GRID + "evaluate: count(adjacent(a1))", "unknown-name", "adjacent", "'neighbours'"),
    (GRID + "evaluate: d4.row", "unknown-name", "d4", "no such cell"),
    (HEXES + "evaluate: count(ray(a1, north))", "unknown-name", "north", "'north_east' or 'north_west'"),
    (GRID + "counters: {gold: {per: player}, wall: {per: edge}}", "unknown-name", "edge", "the type is 'space'"),
    (GRID + "zones: {deck: {}, lot: {per: space}}\nsetup: move deck to first(spaces)", "wrong-type", "first(spaces)",
     "'first(spaces).lot'"),
    (TILES + "setup: choose spot from placements(first(deck)); move deck to spot", "wrong-type", "spot",
     "'lay TILE at spot'"),
    ("board:\n  grid:\n    cells: hexes\n    map: |\n       X X\n      X X X", "needs-quotes", "|", '- " X X"'),
]  # fmt: skip


@pytest.mark.parametrize(("text", "code", "spot", "words"), ONE_ERROR, ids=lambda value: ascii(value)[:30])
def test_one_mistake_gives_one_error(text, code, spot, words, findings):
    found = findings(text)
    assert [(finding.code, finding.span.text) for finding in found] == [(code, spot)]
    assert words in found[0].message


def test_independent_mistakes_are_all_reported(findings):
    lines = ["author: Ann", "wins: most", "plans: {hut: {cots: 1}}", "setup: shuffle dekc", "evaluate: (gold"]
    assert [found.line for found in findings("\n".join(lines))] == [1, 2, 3, 4, 5]


def test_a_mistake_in_a_patch_is_placed_in_the_expansion(write):
    write()
    [found] = validate(write("patch:\n  plans:\n    hut: {effect: shuffle dekc}", "day")).findings
    assert (found.path, found.line, found.column) == ("day.yaml", 3, 27)


def test_values_are_read_by_their_field(write):
    text = "name: NO\nplans:\n  on: {name: 2:1, cost: 010, copies: 08, effect: gold += 2 – 1}\ntags: []\n"
    rules = validate(write(text + "about: 1.10 #version")).analysis.program.rules
    [kind] = rules.kinds
    assert (rules.name, rules.about) == ({"en": "NO"}, {"en": "1.10"})
    assert (kind.id, kind.name, kind.values, rules.designs[0].copies) == ("on", {"en": "2:1"}, {"cost": 10}, 8)
