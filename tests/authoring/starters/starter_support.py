import random
from pathlib import Path

from manual.page_runner import zasady as command


def printed(*words):
    status, text = command(*words)
    assert status == 0, text
    return text


def expansion(name, game, body):
    Path(f"{name}.yaml").write_text(f"format: 1\nexpansion: {name}\nextends: {game}\n{body}", encoding="utf-8")
    return f"{name}.yaml"


def played(game, most=1000):
    """The keys of the moves of a game of random play, and its last state."""
    chooser, state, keys = random.Random(1), game.new(seed=1), []
    while not state.over and len(keys) < most:
        keys.append(chooser.choice(state.legal()))
        state.apply(keys[-1])
    return keys, state
