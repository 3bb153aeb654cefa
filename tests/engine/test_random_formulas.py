"""Random formulas must give what the same formula gives in Python, however the compiler rewrites them."""

import random

import pytest

from fuzz.engines import compare

GOLD = [3, -2, 7]
ROW = [4, 1, 4, 0, 9]
WEIGHT = [2, 0, 5, 0, 1, 5]
OWNER = [0, None, 2, 1, None, 0]
FORMULAS = 12

HEAD = f"""
board: {{track: 6}}
counters:
  gold: {{per: player, start: "item({GOLD}, seat)"}}
  row: {{type: numbers, start: "{ROW}"}}
  weight: {{per: space, start: "item({WEIGHT}, position(spaces, space))"}}
  keeper: {{per: space, type: player, start: "item(seats, item({[0 if it is None else it + 1 for it in OWNER]}, position(spaces, space)))"}}
  results: {{type: numbers}}
"""  # noqa: E501

# Each pattern is the rules language and Python side by side. A capital stands for a part of that type, and a part
# after `|` may use the name in front of the `|`: n is a number, s a space, p a player.
PATTERNS = {
    "N": [
        ("({N} + {N})", "({} + {})"),
        ("({N} - {N})", "({} - {})"),
        ("({N} * 3 % 11)", "({} * 3 % 11)"),
        ("({N} / 2)", "({} // 2)"),
        ("({N} if {F} else {N})", "({} if {} else {})"),
        ("({N} if {F})", "({} if {} else 0)"),
        ("max({N}, {N})", "max({}, {})"),
        ("count({L})", "len({})"),
        ("count({B})", "len({})"),
        ("sum({L})", "sum({})"),
        ("max({L})", "max({}, default=0)"),
        ("min({L})", "min({}, default=0)"),
        ("first({L})", "[*{}, 0][0]"),
        ("last({L})", "[0, *{}][-1]"),
        ("item({L}, 2)", "[*{}, 0, 0][1]"),
        ("best({L}, it % 3)", "max({}, key=lambda it: it % 3, default=0)"),
        ("count({N} in {L})", "(lambda n, items: items.count(n))({}, {})"),
        ("doubled({N})", "({} * 2 + GOLD[0])"),
    ],
    "F": [
        ("({N} > {N})", "({} > {})"),
        ("({N} is {N})", "({} == {})"),
        ("({F} and {F})", "({} and {})"),
        ("({F} or {F})", "({} or {})"),
        ("(not {F})", "(not {})"),
        ("any({L})", "bool({})"),
        ("any({B})", "bool({})"),
        ("({N} not in {L})", "({} not in {})"),
        ("({P} is {P})", "({} == {})"),
        ("({P} is none)", "({} == None)"),
        ("all({n|F} for each @ in {L})", "all([{} for @ in {}])"),
        ("any(@ for each @ in {L} where {n|F} or hard(@))", "any([{1} or @ % 2 == 1 for @ in {0}])"),
        ("({F} if {F} else {F})", "({} if {} else {})"),
    ],
    "L": [
        ("({L} + {L})", "({} + {})"),
        ("({L} or else {L})", "({} or {})"),
        ("({L} if {F} else {L})", "({} if {} else {})"),
        ("({n|N} for each @ in {L})", "[{} for @ in {}]"),
        ("({s|N} for each @ in {B})", "[{} for @ in {}]"),
        ("({p|N} for each @ in players)", "[{} for @ in range(3)]"),
        ("({n|L} for each @ in {L})", "[x for part in [{} for @ in {}] for x in part]"),
        ("(@ for each @ in {L} where {n|F})", "[@ for @ in {} if {}]"),
        ("leading({L}, it > 0)", "leading({})"),
        ("reversed({L})", "{}[::-1]"),
        ("different({L})", "list(dict.fromkeys({}))"),
        ("sorted({L}, -it)", "sorted({}, reverse=True)"),
        ("heavy({N})", "(lambda n: [w for w in WEIGHT if w > n])({})"),
    ],
    "B": [("(@ for each @ in {B} where {s|F})", "[@ for @ in {} if {}]"), ("({B} + {B})", "({} + {})")],
    "P": [("({P} if {F} else {P})", "({} if {} else {})"), ("({P} or else {P})", "either({}, {})")],
}
VALUES = 'values: {"doubled (n)": n * 2 + gold, "heavy (n)": spaces.weight where it > n, "hard (n)": false}\n'
VALUES += "rules: {odd: {changes: {hard: n % 2 is 1}}}\n"
HELPERS = {
    "GOLD": GOLD,
    "WEIGHT": WEIGHT,
    "OWNER": OWNER,
    "leading": lambda items: items[: [item > 0 for item in [*items, 0]].index(False)],
    "either": lambda first, second: second if first is None else first,
}


def leaves(sort, names):
    numbers, spaces, players = ([name for name in names if name[0] == letter] for letter in "nsp")
    return {
        "N": [("2", "2"), ("0", "0"), ("gold", "GOLD[0]"), *[(it, it) for it in numbers * 3]]
        + [(f"{it}.weight", f"WEIGHT[{it}]") for it in spaces * 3]
        + [(f"{it}.gold", f"GOLD[{it}]") for it in players * 3],
        "F": [("true", "True"), ("(gold > 2)", "True"), ("(gold > 3)", "False")]
        + [(f"({it}.keeper is you)", f"(OWNER[{it}] == 0)") for it in spaces * 2]
        + [(f"({it} is s2)", f"({it} == 1)") for it in spaces],
        "L": [("row", str(ROW)), ("(1..3)", "[1, 2, 3]"), ("(1..gold - 3)", "[]"), ("players.gold", "GOLD")],
        "B": [("spaces", "list(range(6))"), *[(f"{it}.track", f"list(range(6))[{it} + 1:][:1]") for it in spaces]],
        "P": [("you", "0"), ("s2.keeper", "None"), ("s3.keeper", "2"), *[(it, it) for it in players]]
        + [(f"{it}.keeper", f"OWNER[{it}]") for it in spaces * 2],
    }[sort]


def formula(rng, sort, depth, names=()):
    if depth == 0 or rng.random() < 0.1:
        return rng.choice(leaves(sort, names))
    ours, python = rng.choice(PATTERNS[sort])
    head, *rest = ours.split("{")
    holes = [part.partition("}") for part in rest]
    letter = next((hole[0] for hole, _, _ in holes if "|" in hole), "n")
    name = f"{letter}_{len(names)}_{depth}"
    parts = [formula(rng, hole[-1], depth - 1, (*names, name) if "|" in hole else names) for hole, _, _ in holes]
    ours = head.replace("@", name) + "".join(
        part[0] + after.replace("@", name) for part, (_, _, after) in zip(parts, holes, strict=True)
    )
    return ours, python.replace("@", name).format(*(part[1] for part in parts))


@pytest.mark.parametrize("seed", range(25))
def test_compiled_formulas_agree_with_python(tiny, seed):
    rng = random.Random(seed)
    pairs = [formula(rng, "N", rng.randint(2, 5)) for _ in range(FORMULAS)]
    setup = "".join(f"  results += {ours}\n" for ours, _ in pairs)
    found = tiny(f"{HEAD}{VALUES}setup: |\n{setup}").new(3, 0).view(0)["shared"]["results"]
    for (ours, python), result in zip(pairs, found, strict=True):
        assert result == eval(python, dict(HELPERS)), ours


@pytest.mark.parametrize("seed", range(4))
def test_native_formulas_give_the_same(tiny, seed):
    rng = random.Random(seed)
    setup = "".join(f"  results += {formula(rng, 'N', rng.randint(2, 5))[0]}\n" for _ in range(FORMULAS))
    ((_, _, has_fault),) = compare(tiny(f"{HEAD}{VALUES}setup: |\n{setup}"), 3, range(1), decisions=1)
    assert not has_fault
