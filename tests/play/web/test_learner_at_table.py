from pathlib import Path

from zasady.bots.learning import library

SAMPLES = Path(__file__).parents[2] / "compatibility" / "learner_1"


def test_the_page_seats_a_searching_learner_which_also_gives_the_hints(serve):
    """The first trees bear seven fruits each, and a pear is worth three points."""
    library.keep(library.read_weights(SAMPLES / "orchard.json"))
    served = serve(SAMPLES / "orchard.yaml", ["human", "human"])
    assert served.act("new", seats=["learner:orchard.json", "human"])[0] == 422
    assert served.act("new", seats=["learner:100", "human"])[0] == 200
    served.page()
    assert served.host.match.moves == ["take tree"]
    assert "take tree" in served.act("hint")[1].values()
