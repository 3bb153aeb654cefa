import hashlib
import json
import random
from unittest import mock

import pytest

import zasady


@pytest.fixture(scope="module")
def forest():
    return zasady.load("lesne")


@pytest.fixture(scope="module")
def saved(forest):
    state, rng = forest.new(2, 1), random.Random(1)
    for _ in range(90):
        state.apply(rng.choice(state.legal()))
    return state.save()


def signed(data):
    data = {key: value for key, value in data.items() if key != "checksum"}
    return json.dumps(data | {"checksum": hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]})


def test_a_save_survives_an_editor(forest, saved):
    pretty = "\ufeff" + json.dumps(json.loads(saved), indent=2).replace("\n", "\r\n")
    assert forest.restore(pretty).save() == forest.restore(saved.encode("utf-16")).save() == saved


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:-9], "cut short"),
        (lambda text: "[" * 100_000, "cut short"),
        (lambda text: "[1]", "not a save"),
        (lambda text: None, "state.save"),
        (lambda text: text.replace('"players":2', '"players":3'), "checksum"),
        (lambda text: text.replace('"save":1', '"save":2'), "format 2"),
    ],
)
def test_a_damaged_save_is_refused_in_one_line(forest, saved, damage, words):
    with pytest.raises(zasady.Error, match=words) as refusal:
        forest.restore(damage(saved))
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("other", "words"),
    [({"game": "pig"}, "game 'lesne'"), ({"game": "lesne", "options": {"hand_limit": 9}}, "'hand_limit': 10")],
)
def test_a_save_of_other_rules_is_refused(saved, other, words):
    with pytest.raises(zasady.Error, match=words):
        zasady.load(**other).restore(saved)


def test_names_and_comments_may_change_under_a_save_but_rules_may_not(tiny):
    saved = tiny("goods: {salt: {copies: 3}}").new(2, 0).save()
    assert tiny("goods:  # mine\n  salt: {name: Sól, copies: 3}").restore(saved).legal() == ["rest"]
    named = "goods: {salt: {copies: 3}}\nphases: {turn: {each: player, actions: {rest: {name: Nap}}}}\nevaluate: gold"
    assert tiny(named).restore(saved).legal() == ["rest"]
    with pytest.raises(zasady.Error, match="rule files have changed"):
        tiny("goods: {salt: {copies: 3, price: 1}}").restore(saved)


def leaves(data, path=()):
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in items:
        yield (*path, key)
        yield from leaves(value, (*path, key))


def test_a_forged_save_is_refused_or_is_a_state_that_works(forest, saved):
    rng, paths = random.Random(0), list(leaves(json.loads(saved)))
    by_section = {path[0]: [it for it in paths if it[0] == path[0]] for path in paths if len(path) == 1}
    outcomes = set()
    for _ in range(250):
        data = holder = json.loads(saved)
        *way, key = rng.choice(by_section[rng.choice([*by_section, *["stores", "waiting", "looks"] * 4])])
        for step in way:
            holder = holder[step]
        holder[key] = rng.choice([None, -1, 0, 1, 3, 160, 10**30, 1.5, True, "oak", "__class__", [], {}, [[0]]])
        try:
            state = forest.restore(signed(data))
            state.view(0), state.sample(1, 0), state.scores()
            for _ in range(10):
                state.apply(rng.choice(state.legal() or ["none"]))
            state.log(0), state.save()
            outcomes.add("works")
        except zasady.Error:
            outcomes.add("refused")
    assert outcomes == {"works", "refused"}


@pytest.mark.parametrize(
    ("unit", "words", "parsed"),
    [("[],", "too large", False), ("{},", "too large", False), ("9" * 4000 + ",", "not valid JSON", True)],
    ids=["lists", "objects", "long numbers"],
)
def test_a_save_that_is_costly_to_read_is_refused_unread(forest, unit, words, parsed):
    # Each is valid JSON, so a reader that got to its end would have blamed the checksum.
    text = '{"save": 1, "stores": [' + unit * (19_800_000 // len(unit)) + "0]}"
    with mock.patch("json.loads", wraps=json.loads) as loads, pytest.raises(zasady.Error, match=words):
        forest.restore(text)
    assert loads.called == parsed
