"""Rule files with one secret each, and ways to play them."""

import functools
import random
import tempfile
from pathlib import Path

import zasady

CARDS = """
catalogues:
  ranks: {one: rank, home: deck, fields: {worth: {type: number, default: 0}}}
ranks:
  ace: {copies: 1, worth: 1}
  two: {copies: 1, worth: 2}
  three: {copies: 1, worth: 3}
  four: {copies: 1, worth: 4}
  five: {copies: 1, worth: 5}
zones:
  deck: {order: stack, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  table: {}
  box: {seen_by: nobody}
"""
TWINS = CARDS.replace("ace: {copies: 1", "ace: {copies: 3")
SIGNS = "catalogues: {signs: sign}\nsigns: {rock: {}, paper: {}, scissors: {}}\n"


@functools.cache
def load(text, players=2):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "small.yaml")
        path.write_text(f"format: 1\ngame: small\nplayers: {players}\n{text}", encoding="utf-8")
        return zasady.load(path)


def script(steps, table=""):
    """A game that is these steps, made by seat 0. `wait` asks seat 1 a question of no consequence."""
    body = "".join(f"      {line.removeprefix(' ' * 8)}\n" for line in steps.strip().splitlines())
    verbs = "verbs:\n  wait: |\n    as after(you): choose n from 1..2 to wait\n"
    return f"{table}\nphases:\n  round:\n    do: |\n{body}{verbs}"


def after(text, *moves, seed=0):
    state = load(text).new(2, seed)
    for move in moves:
        state.apply(move)
    return state


def random_states(game, players, seed, chance="seeded"):
    """Every state of one random game."""
    luck, state = random.Random(seed), game.new(players, seed, chance)
    while not state.over:
        yield state
        state = state.clone()
        state.apply(luck.choice(state.legal()))
    yield state


@functools.cache
def bundled(name):
    return zasady.load(name)
