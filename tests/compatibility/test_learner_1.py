"""A learner's file, and a game that it played. Never regenerate or edit them."""

from pathlib import Path

import zasady
from zasady.bots import make_bots, play_out
from zasady.bots.learning.weights import read_weights
from zasady.loading.records import read_record

HERE = Path(__file__).parent / "learner_1"


def test_the_file_plays_the_recorded_game_again():
    record, state, moves = read_record(HERE / "record.json"), zasady.load(HERE / "orchard.yaml").new(2, 1), []
    play_out(state, make_bots([f"learner:{HERE / 'orchard.json'}"] * 2, 1, "python"), moves)
    assert tuple(move.key for move in moves) == record.moves
    assert set(record.learned.values()) == {read_weights(HERE / "orchard.json").file_name}
    assert min(state.scores()) > 8 * 3, "more than pears alone would give"
