"""Random ways to move cards about: what a seat knows follows from its log, and is never wrong."""

import json
import random
from collections import defaultdict

import pytest

from bots.small_games import TWINS, load, script
from zasady.engine.state import machine_of

ZONES = ["deck", "hand", "after(you).hand", "table", "box"]
STEPS = [
    "shuffle deck",
    "deal 1 from deck to {to}",
    "deal 2 from deck to {to}",
    "move {zone} to {to}",
    "move {zone} under deck",
    "pick from {pile} at random as card{n}\nmove card{n} to {to}",
    "pick from {pile} at random as card{n}\nmove card{n} to {to}",
    "pick from {pile} at random as card{n}\nreveal card{n} if card{n} is not none",
    "pick from {pile} at random as card{n}\nmove card{n} to table face down as two",
    "show top of deck to after(you) if any(deck)",
    "everyone passes hand to after(you).hand",
]


def random_game(seed):
    luck, steps = random.Random(seed), ["deal 2 from deck to table", "move table to hand", "shuffle deck"]
    for n in range(6):
        zone, to = luck.sample(ZONES, 2)
        pile = luck.choice(["hand", "after(you).hand", "box"])
        steps.append(luck.choice(STEPS).format(zone=zone, to=to, pile=pile, n=n))
    indented = "\n".join(f"  {line}" for line in "\n".join(steps).splitlines())
    return script(f"if true:\n{indented}\nwait", TWINS)


def cards(state):
    """The kinds in each zone, hidden or not."""
    layout, slots = machine_of(state).engine.layout, machine_of(state).slots
    zones = [(zone, slot) for zone in layout.rules.zones.values() for slot in layout.slots[zone]]
    return str([(list if zone.stack else sorted)(layout.own_look[it] for it in slots[slot]) for zone, slot in zones])


@pytest.mark.parametrize("seed", range(25))
def test_games_with_the_same_log_have_the_same_view_and_samples(seed):
    game, alike = load(random_game(seed)), defaultdict(list)
    for deal in range(24):
        state = game.new(2, deal)
        # The log does not tell in what order cards came into sight.
        view = state.view(1)
        in_sight = [it["kind"] for it in (*view["shared"]["table"], *view["players"][1]["hand"])]
        alike[str([in_sight, [line.text for line in state.log(1)]])].append(state)
    for states in alike.values():
        views = {json.dumps(it.view(1)) for state in states for it in (state, state.sample(1, 0))}
        assert len(views) == 1, random_game(seed)
        for draw in range(2):
            assert len({cards(state.sample(1, draw)) for state in states}) == 1, random_game(seed)
