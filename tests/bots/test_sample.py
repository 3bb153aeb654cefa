"""A sample keeps all that a seat knows, and nothing else."""

import itertools
import json
from collections import Counter, defaultdict

import pytest

from bots.small_games import CARDS, SIGNS, TWINS, after, bundled, load, random_states, script
from zasady.engine.secrets.knowledge import knowledge_of
from zasady.engine.state import machine_of
from zasady.game import loaded_of

BUNDLED = [("lesne", 2), ("lesne", 4), ("pingwiny", 2), ("hearts", 4), ("picnic", 3), ("kuhn_poker", 2), ("pig", 2)]

SECRETS = {
    "a choice": """
        secretly choose hidden from 1..3
        as after(you):
          choose guess from 1..3
          win if guess is hidden
        win""",
    "a roll": """
        secretly roll 2 die as dice
        wait
        total = sum(dice)""",
    "a pick at random": """
        secretly pick from 1..3 at random as hidden
        wait
        total = hidden""",
    "several picks": """
        secretly choose 2 hidden from 1..4
        wait
        total = sum(hidden)""",
    "a choice that may be declined": """
        secretly may choose hidden from players
        wait
        total = 0 if hidden is none else 1 if hidden is you else 2""",
    "a number that may be declined": """
        secretly may choose hidden from 1..2
        wait
        total = hidden""",
    "a number with steps of its own": """
        secretly choose hidden from 1..3:
          wait
          total = hidden""",
    "a card with steps of its own": """
        deal 3 from deck to table
        secretly may choose card from table:
          wait
          total = card.worth""",
    "a line of a menu": """
        secretly choose one:
          bid hidden from 1..3:
            wait
            total = hidden""",
    "what is worked out from a choice": """
        let most = 3
        secretly choose hidden from 1..most
        let double = 2 * hidden
        wait
        total = double""",
    "a choice handed to a verb": """
        secretly choose hidden from 1..3
        settle hidden""",
    "what is worked out from a hand": """
        shuffle deck
        deal 2 from deck to hand
        let strength = sum(hand.worth)
        wait
        total = strength""",
    "a card chosen on the table": """
        deal 3 from deck to table
        secretly choose card from table
        wait
        total = card.worth""",
    "a card chosen in a known hand": """
        deal 3 from deck to table
        move table to hand
        choose card from hand
        wait
        total = card.worth""",
    "a card chosen in an unknown hand": """
        shuffle deck
        deal 2 from deck to hand
        secretly choose card from hand
        wait
        total = card.worth""",
    "a card picked at random on the table": """
        deal 3 from deck to table
        secretly pick from table at random as card
        wait
        total = card.worth""",
    "a card put away": """
        deal 3 from deck to table
        move table to hand
        choose card from hand
        move card to box
        wait
        total = card.worth""",
    "a hidden number": """
        secretly choose hidden from 1..3
        bid = hidden
        wait
        total = bid""",
    "hidden dice": """
        secretly roll 2 die as dice
        cup = dice
        wait
        total = sum(cup)""",
    "a hidden counter that may be none": """
        secretly may choose hidden from players
        target = hidden
        wait
        total = 0 if target is none else 1 if target is you else 2""",
    "whether a counter was written": """
        secretly may cheat: bid = 2
        wait
        total = bid""",
    "which counter was written": """
        secretly choose victim from players
        your grudge(victim) = true
        wait
        total = 1 if your grudge(you) else 2""",
    "a hidden counter handed to a verb": """
        secretly choose hidden from 1..3
        bid = hidden
        settle bid""",
    "a verb's result": """
        secretly choose hidden from 1..3
        twice hidden as double
        wait
        total = double""",
    "a sum made in a loop": """
        shuffle deck
        deal 2 from deck to hand
        let strength = 0
        for each card in hand: strength += card.worth
        move hand to box
        wait
        total = strength""",
    "what a secret branch assigned": """
        let bonus = 0
        secretly may cheat: bonus = 2
        wait
        total = bonus""",
    "the line of a menu that asks": """
        secretly choose one:
          low: wait; total = 1
          high: wait; total = 2""",
    "an argument that the event's text leaves out": """
        secretly choose hidden from 1..3
        announce hushed hidden
        wait
        total = hidden""",
    "dice to come": """
        wait
        roll die as pips
        total = pips""",
}
TABLE = f"""{CARDS}
dice: {{die: [1..3]}}
events: {{told (n): {{text: "It is {{n}}."}}, hushed (n): {{text: Hush.}}}}
counters:
  total: {{}}
  bid: {{per: player, min: 1, max: 3, seen_by: owner}}
  cup: {{per: player, type: numbers, min: 1, max: 3, seen_by: owner}}
  target: {{per: player, type: player, seen_by: owner}}
  grudge: {{per: [player, player], type: flag, seen_by: nobody}}
"""


def with_secret(steps):
    return script(steps, TABLE) + "  settle (n): |\n    wait\n    total = n\n  twice (n): return 2 * n\n"


def future(state):
    """How the game goes on if everyone makes the first move, with all that everyone then sees."""
    state, story = state.clone(), []
    for _ in range(12):
        story.append([state.view(seat) for seat in range(state.players)])
        if not state.over:
            state.apply(state.legal()[0])
    return story


def ending(state):
    state = state.clone()
    while not state.over:
        state.apply(state.legal()[0])
    return state.view(0)


def total(state):
    return ending(state)["shared"]["total"]


def ways_to_seat_one(game):
    """States in which seat 1 is first asked, after all that seat 0 and a few seeds can do."""
    pending = [game.new(2, seed) for seed in range(8)]
    for state in pending:
        if state.player == 1:
            yield state
        for move in state.legal() if state.player == 0 else ():
            pending.append(state.clone())
            pending[-1].apply(move)


def kinds(things):
    return [thing and thing["kind"] for thing in things]


def hand_of(state, seat):
    return sorted(kinds(state.view(seat)["players"][seat]["hand"]))


@pytest.mark.parametrize("secret", SECRETS)
def test_states_that_look_alike_give_the_same_samples(secret):
    states = list(ways_to_seat_one(load(with_secret(SECRETS[secret]))))
    assert len({json.dumps([state.view(1), list(map(str, state.log(1)))]) for state in states}) == 1
    assert len({json.dumps(ending(state)) for state in states}) > 1, "there is a secret"
    for seed in range(2):
        assert len({json.dumps(future(state.sample(1, seed))) for state in states}) == 1


@pytest.mark.parametrize("secret", SECRETS)
def test_samples_show_every_ending_that_the_secret_allows(secret):
    states = list(ways_to_seat_one(load(with_secret(SECRETS[secret]))))
    samples = [states[0].sample(1, seed) for seed in range(60)]
    outcome = (lambda state: ending(state)["winners"][0]) if secret == "a choice" else total
    assert set(map(outcome, samples)) >= set(map(outcome, states))
    assert all(sample.view(1) == states[0].view(1) for sample in samples)


@pytest.mark.parametrize(
    "secret", [name for name in SECRETS if name not in ("dice to come", "which counter was written")]
)
def test_a_seat_keeps_its_own_secret(secret):
    for state in list(ways_to_seat_one(load(with_secret(SECRETS[secret]))))[-3:]:
        if secret != "a card put away":
            assert {total(state.sample(0, seed)) for seed in range(6)} == {total(state)}
        assert state.sample(0, 0).view(0) == state.view(0)


@pytest.mark.parametrize(
    "steps",
    [
        "secretly choose hidden from 1..3\ntotal = hidden\nwait\ntotal = hidden",
        "secretly choose hidden from 1..3\nbid = hidden\nannounce told hidden\nwait\ntotal = bid",
        "secretly choose hidden from 1..3\nlet more = hidden + 1\nannounce told more\nwait\ntotal = hidden",
        "secretly choose hidden from 1..3\nbid = hidden\nreveal bid\nwait\ntotal = hidden",
        "shuffle deck\ndeal 2 from deck to hand\nannounce told sum(hand.worth)\nwait\ntotal = sum(hand.worth)",
        "secretly choose hidden from 1..3\nbid = hidden\nreveal bid\nwait\ntotal = bid",
        "secretly choose hidden from 1..3\nbid = hidden\nshow bid to after(you)\nwait\ntotal = bid",
        "shuffle deck\ndeal 3 from deck to hand\nsecretly choose card from hand\nreveal card\nwait\ntotal = card.worth",
        "shuffle deck\nshow top of deck to after(you)\nwait\ndeal 1 from deck to table\ntotal = sum(table.worth)",
    ],
)
def test_a_secret_that_was_told_stays(steps):
    for state in list(ways_to_seat_one(load(with_secret(steps))))[-4:]:
        assert {total(state.sample(1, seed)) for seed in range(8)} == {total(state)}


def test_a_counter_that_was_plainly_given_a_value_is_never_none():
    table = SIGNS + "counters: {thrown: {per: player, type: sign, seen_by: owner}}"
    text = script("secretly choose sign from signs\nthrown = sign\nwait\nthrown = none\nwait", table)
    state = after(text, "sign rock")
    assert {state.sample(1, seed).view(0)["players"][0]["thrown"] for seed in range(30)} == {
        "rock",
        "paper",
        "scissors",
    }
    state.apply("wait 1")
    assert {state.sample(1, seed).view(0)["players"][0]["thrown"] for seed in range(10)} == {None}


def assert_even(counts, expected):
    """Each outcome is within four standard deviations of its share."""
    size = counts.total()
    assert counts.keys() == expected.keys()
    for outcome, share in expected.items():
        assert abs(counts[outcome] - size * share) < 4 * (size * share * (1 - share)) ** 0.5, outcome


def test_unknown_hands_are_equally_likely():
    state = after(script("shuffle deck\ndeal 2 from deck to hand\nwait", CARDS))
    hands = itertools.combinations(sorted(["ace", "two", "three", "four", "five"]), 2)
    assert_even(Counter(tuple(hand_of(state.sample(1, seed), 0)) for seed in range(1000)), dict.fromkeys(hands, 1 / 10))


def test_a_known_card_that_may_have_been_put_away_is_in_the_hand_or_the_box():
    steps = """
        move ace in deck to table
        move table to hand
        shuffle deck
        deal 2 from deck to hand
        pick from hand at random as card
        move card to box
        wait
        move box to table
        wait"""
    state, places = after(script(steps, CARDS)), Counter()
    for seed in range(600):
        sample = state.sample(1, seed)
        sample.apply("wait 1")
        places["ace" in hand_of(sample, 0), "ace" in kinds(sample.view(0)["shared"]["table"])] += 1
    assert_even(places, {(True, False): 2 / 3, (False, True): 1 / 3})


def test_copies_of_a_card_are_not_told_apart():
    steps = """
        move first(ace in deck) to table
        move table to hand
        shuffle deck
        deal 3 from deck to hand
        pick from hand at random as card
        move card to box
        if ace in hand:
          pick from (ace in hand) at random as shown
          move shown to table
          wait"""
    game = load(script(steps, TWINS))
    states = [state for seed in range(40) if not (state := game.new(2, seed)).over]
    assert (
        len(
            {
                knowledge_of(machine_of(state).slots, 1).is_pinned(loaded_of(game).engine(2).layout.things[0])
                for state in states
            }
        )
        == 2
    )
    for seed in range(10):
        assert len({tuple(hand_of(state.sample(1, seed), 0)) for state in states}) == 1


def test_a_card_taken_from_the_open_stays_known_in_a_hand():
    state = next(
        state
        for state in random_states(bundled("lesne"), 2, 1)
        if any(move.key.startswith("take") for move in state.legal())
    )
    taker, card = state.player, state.view(0)["shared"]["clearing"][0]
    state.apply(next(move for move in state.legal() if move.key.startswith("take")))
    for seed in range(10):
        assert card in state.sample(1 - taker, seed).view(taker)["players"][taker]["hand"]


def test_winter_cards_stay_in_the_bottom_third():
    """Of 158 cards 30 go back in the box. A third of the rest is 42, with two winter cards in it and one on top."""
    state, seen = bundled("lesne").new(2, 5), set()
    layout = machine_of(state).engine.layout
    deck, looks = layout.slots[layout.rules.zones["deck"]].start, layout.looks
    for seed in range(300):
        slots = machine_of(state.sample(0, seed)).slots
        ids = [layout.rules.kinds[looks.kind[slots[thing]]].id for thing in slots[deck]]
        from_bottom = [index for index, name in enumerate(ids) if name == "winter"]
        assert len(from_bottom) == 3 and from_bottom[2] == 44
        seen.update(from_bottom[:2])
    assert seen == set(range(44))


def test_a_hand_that_was_passed_on_is_remembered():
    state = bundled("picnic").new(2, 3)
    passed = Counter(hand_of(state, 0))
    kept = state.legal()[0]
    passed[kept.key.split()[1]] -= 1
    state.apply(kept)
    state.apply(state.legal()[0])
    for seed in range(10):
        assert Counter(hand_of(state.sample(0, seed), 1)) == +passed


def test_a_pick_from_a_known_hand_is_not_known():
    state = bundled("picnic").new(2, 3)
    for _ in range(2):
        state.apply(state.legal()[0])
    hand = set(hand_of(state, 0))
    state.apply(state.legal()[0])
    assert {state.sample(1, seed).view(0)["players"][0]["chosen"][0]["kind"] for seed in range(60)} == hand


@pytest.mark.parametrize("chance", ["seeded", "explicit"])
@pytest.mark.parametrize(("name", "players"), BUNDLED)
def test_a_sample_of_a_bundled_game_looks_the_same_and_tells_nothing(name, players, chance):
    game = bundled(name)
    states = list(itertools.islice(random_states(game, players, 7, chance), 500))
    for number, state in enumerate(states[:: len(states) // 6 + 1]):
        seat = number % players
        sample = state.sample(seat, number)
        assert sample.view(seat) == state.view(seat)
        assert state.player != seat or sample.legal() == state.legal()
        again, direct = sample.sample(seat, 99), state.sample(seat, 99)
        restored = game.restore(state.save()).sample(seat, 99)
        for other in range(players):
            assert again.view(other)["players"][other] == direct.view(other)["players"][other]
            assert restored.view(other) == direct.view(other)
        for _ in range(30):
            if not sample.over:
                sample.apply(sample.legal()[-1])
        game.restore(sample.save())


@pytest.mark.parametrize(("name", "players"), BUNDLED)
def test_what_a_seat_knows_is_true(name, players):
    for state in itertools.islice(random_states(bundled(name), players, 3), 200):
        for seat in (0, None):
            may_be = knowledge_of(machine_of(state).slots, seat).may_be
            assert all(may_be[thing] >> thing & 1 for thing in machine_of(state).engine.layout.things)


def test_real_games_that_look_alike_give_the_same_samples():
    alike = defaultdict(list)
    for seed in range(60):
        for state in random_states(bundled("kuhn_poker"), 2, seed):
            if not state.over:
                alike[json.dumps([state.view(state.player), list(map(str, state.log(state.player)))])].append(state)
    assert len(alike) == 12
    for states in alike.values():
        assert len({state.sample(state.player, 4).save() for state in states}) == 1
