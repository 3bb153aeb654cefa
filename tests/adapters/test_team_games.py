"""Payoffs by team, and observations of a row with marks."""

import pytest

import zasady

pytest.importorskip("pettingzoo")

from zasady.adapters.pettingzoo import env as make_env


@pytest.mark.parametrize(
    ("teams", "step", "payoffs"),
    [
        ("{us: seat < 3, them: otherwise}", "win", [0.5, 0.5, -1]),
        ("{us: seat < 3, them: otherwise}", "lose", [-0.5, -0.5, 1]),
        ("{us: seat < 3, them: otherwise}", "declare a draw", [0, 0, 0]),
        ("{us: everyone}", "everyone wins", [1, 1, 1]),
        ("{us: everyone}", "everyone loses", [-1, -1, -1]),
        ("{us: everyone}", "declare a draw", [0, 0, 0]),
    ],
)
def test_payoffs(write, teams, step, payoffs):
    env = make_env(write(f"teams: {teams}\nphases: {{turn: {{actions: {{go: {step}}}}}}}", players=3))
    env.reset(seed=0)
    env.step(0)
    assert list(env.rewards.values()) == payoffs


def test_a_hint_is_observed_at_its_place():
    env = make_env("lanterns", players=2)
    env.reset(seed=1)
    sizes = [it["size"] for it in zasady.load("lanterns").new(2, 1).view(0)["players"][1]["hand"]]
    for key in ("whisper p2", f"size {sizes[-1]}"):
        env.step([move.key for move in env.moves].index(key))
    for agent in env.agents:
        told = env.split(env.observe(agent)["observation"])["zone.hand.places.told_size"]
        assert told[1, :3, 0].tolist() == [it if it == sizes[-1] else 0 for it in sizes]
