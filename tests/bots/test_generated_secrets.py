"""In games made of random steps, states that a seat cannot tell apart give it the same view, moves and samples."""

import json
import random
from collections import defaultdict

import pytest

from bots.small_games import load

TABLE = """
catalogues: {ranks: {one: rank, home: deck, fields: {worth: number}}}
ranks: {ace: {copies: 2, worth: 1}, two: {copies: 2, worth: 2}, three: {copies: 1, worth: 3}}
zones: {deck: {order: stack, seen_by: nobody}, hand: {per: player, seen_by: owner}, box: {seen_by: nobody}, table: {}}
dice: {die: [1..2]}
counters:
  total: {}
  code: {per: player, min: 0, max: 3, seen_by: owner}
  vault: {min: 0, max: 3, seen_by: nobody}
  cursed: {per: thing, type: flag, seen_by: nobody}
events: {told (n): {text: "It is {n}."}, hushed (n): {text: Hush.}}
setup: |
  shuffle deck
  for each player: deal 2 from deck to hand
verbs:
  wait: |
    as after(you): choose n from 1..2 to wait
  hold (n): |
    wait
    total += n
  double (n): return 2 * n
  peek: return sum(hand.worth)
"""
# {new} is a fresh name, and {n} a number that is in reach.
BINDING = [
    "secretly choose {new} from 1..2",
    "choose {new} from 1..2",
    "secretly roll die as {new}",
    "roll die as {new}",
    "let {new} = {n} + {n}",
    "let {new} = sum(hand.worth)",
    "let {new} = count(after(you).hand where worth > 1)",
    "let {new} = code + vault",
    "double {n} as {new}",
    "peek as {new}",
    "let {new} = 0\nfor each card in hand: {new} += card.worth",
    "let {new} = 0\nfor each player: {new} += code",
    "let {new} = 0\n{new} = 1 if {n} > 1",
    "let {new} = 0\nrepeat {n}: {new} += 1",
    "let {new} = 0\nwhile {new} < {n}: {new} += 1",
    "let {new} = 0\nsecretly may boast: {new} = 1",
    "let {new} = 0\nchoose card from hand: {new} = card.worth",
]
PLAIN = [
    "code = {n}",
    "code += 1 if {n} > 1",
    "after(you).code = {n}",
    "vault = {n}",
    "announce told {n}",
    "announce hushed {n}",
    "total += 1 if {n} > 1",
    "reveal code",
    "show code to after(you)",
    "hold {n}",
    "wait",
    "wait",
    "deal 1 from deck to hand",
    "choose card from hand: move card to table",
    "choose card from hand: move card to box",
    "secretly choose card from hand: card.cursed = true",
    "move table to deck\nshuffle deck",
]


def generated(luck):
    names, lines = ["1"], []
    for number in range(luck.randint(3, 5)):
        step = luck.choice(BINDING if number == 0 or luck.random() < 0.4 else PLAIN)
        lines += step.format(new=f"v{number}", n=luck.choice(names[-2:])).splitlines()
        names += [f"v{number}"] * ("{new}" in step)
    # At the end every local comes to light, so a sample that kept one has another future.
    lines += ["wait", *(f"total = 7 * total + {name}" for name in names)]
    body = "".join(f"      {line}\n" for line in lines)
    return f"{TABLE}phases:\n  turn:\n    each: player\n    do: |\n{body}"


def alike(game, luck):
    """Pairs of different games in which a seat has read the same log, and seen the same players asked."""
    groups = defaultdict(dict)
    for seed in range(24):
        state, asked = game.new(2, seed), ()
        while not state.over:
            asked += (state.player,)
            for seat in range(2):
                log = tuple((line.text, line.moves) for line in state.log(seat))
                groups[seat, asked, log][seed] = state
            state = state.clone()
            state.apply(luck.choice(state.legal()[:2]))
    pairs = [(key[0], *luck.sample(list(group.values()), 2)) for key, group in groups.items() if len(group) > 1]
    return luck.sample(pairs, min(4, len(pairs)))


def future(state):
    """All that anybody sees from here on, if everyone makes the first move."""
    state, story = state.clone(), []
    while True:
        story.append([state.view(seat) for seat in range(2)])
        if state.over:
            return json.dumps(story)
        state.apply(state.legal()[0])


@pytest.mark.parametrize("number", range(30))
def test_states_that_a_seat_cannot_tell_apart(number):
    luck = random.Random(number)
    game = load(generated(luck))
    pairs = alike(game, luck)
    assert pairs
    for seat, one, other in pairs:
        assert one.view(seat) == other.view(seat)
        assert one.player != seat or one.legal() == other.legal()
        sample = one.sample(seat, number)
        assert sample.view(seat) == one.view(seat)
        assert one.player != seat or sample.legal() == one.legal()
        assert future(other.sample(seat, number)) == future(sample)
        assert future(game.restore(other.save()).sample(seat, number)) == future(sample)
        assert future(other.sample(seat, 1000).sample(seat, number)) == future(sample)
        # A sample's save has no past, so these are drawn without one.
        forgetful = [game.restore(state.sample(seat, 1000).save()) for state in (one, other)]
        assert len({future(state.sample(seat, number)) for state in forgetful}) == 1
