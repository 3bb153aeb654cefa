"""Battles enumerated through explicit chance, against battle-odds.csv: fractions of all 6^8 rolls, by arithmetic."""

import csv
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

import zasady
from games.pingwiny.pingwiny_choosers import load

HERE = Path(__file__).parent
COLUMNS = ("p_attacker_win", "p_tie", "p_defender_win", "expected_attacker_survivors", "expected_defender_survivors")
ODDS = {
    (int(row["attacker_strength"]), int(row["defender_strength"])): [Fraction(row[name]) for name in COLUMNS]
    for row in csv.DictReader((HERE / "battle-odds.csv").read_text(encoding="utf-8").splitlines())
}
STRENGTHS = range(1, 9)


def group(strength, owner):
    """As many clones as a field allows."""
    agents = max(0, strength - 4)
    return [f"agent of {owner}"] * agents + [f"clone of {owner}"] * (strength - 2 * agents)


def before_the_dice(game, attack, target, defenders):
    spaces = {"bank@2": group(attack, "p1"), target: defenders}
    state = game.position({"players": 2, "phase": "move", "spaces": spaces}, chance="explicit")
    state.apply("from bank@2")
    state.apply(f"go {target}")
    while state.player != zasady.CHANCE:
        state.apply(next(move for move in state.legal() if move.startswith("send")))
    return state


def every_roll(state):
    return state.chances()


def one_roll_for_each_bonus(state):
    """Rolls with the same penguins less blanks, taken together. That makes 9 of the 126."""
    rolls, chances = {}, Counter()
    for roll, chance in state.chances():
        bonus = roll.key.count("penguin") - roll.key.count("blank")
        chances[rolls.setdefault(bonus, roll)] += chance
    return chances.items()


def outcomes(state, rolls, sides=2):
    if not sides:
        yield state, 1
        return
    for roll, chance in rolls(state):
        rolled = state.clone()
        rolled.apply(roll)
        yield from ((end, chance * rest) for end, rest in outcomes(rolled, rolls, sides - 1))


def field_odds(attack, defence, rolls):
    state = before_the_dice(load(HERE / "strength.yaml"), attack, "factory@2", group(defence, "p2"))
    survivors = Counter()
    for end, chance in outcomes(state, rolls):
        survivors[tuple(end.scores())] += chance
    columns = [
        (attackers > 0, attackers == defenders == 0, defenders > 0, attackers, defenders)
        for attackers, defenders in survivors
    ]
    return [
        sum(value * chance for value, chance in zip(column, survivors.values(), strict=True))
        for column in zip(*columns, strict=True)
    ]


def test_a_battle_over_every_pair_of_rolls():
    assert field_odds(5, 4, every_roll) == ODDS[5, 4]


@pytest.mark.parametrize("attack", STRENGTHS)
def test_battles_of_all_strengths(attack):
    for defence in STRENGTHS:
        assert field_odds(attack, defence, one_roll_for_each_bonus) == ODDS[attack, defence], defence


@pytest.mark.parametrize("base_tie", ["holds", "falls"])
def test_a_base_falls_as_often_as_a_defender_of_strength_four(base_tie):
    for attack in STRENGTHS:
        state = before_the_dice(load(base_tie=base_tie), attack, "base@2", [])
        falls = sum(chance for end, chance in outcomes(state, one_roll_for_each_bonus) if end.winners == [0])
        win, tie, *_ = ODDS[attack, 4]
        assert falls == (win + tie if base_tie == "falls" else win), attack
