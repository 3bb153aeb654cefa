"""Zones, carried things, faces and choices among things."""

import pytest

CARTS = """
catalogues:
  goods: {one: good, home: deck}
goods: {cart: {copies: 2}, salt: {copies: 3}, crate: {}}
zones:
  deck: {}
  yard: {per: player, one_face: true}
  load: {per: thing, in: yard}
counters:
  worn: {per: thing, in: yard}
setup: |
  let wagon = first(cart in deck)
  move wagon to yard
  move first(salt in deck) to wagon.load
  wagon.worn = 2
  STEPS
"""
LOADED = {"kind": "cart", "load": [{"kind": "salt"}], "worn": 2}


def kinds(things):
    return [thing and thing["kind"] for thing in things]


def after(tiny, steps):
    return tiny(CARTS.replace("STEPS", steps)).new(2, 0)


def test_a_carrier_takes_its_load_and_counters_to_a_zone_of_the_same_sort(tiny):
    view = after(tiny, "move yard to after(you).yard").view(0)
    assert [seat["yard"] for seat in view["players"]] == [[], [LOADED]]


def test_a_carrier_that_leaves_is_unloaded_and_loses_its_counters(tiny):
    view = after(tiny, "move wagon to deck").view(0)
    assert view["players"][0]["yard"] == []
    assert view["shared"]["deck"] == [{"kind": kind} for kind in ["cart", "salt", "salt", "salt", "cart"]]


def test_a_face_down_thing_is_itself_again_when_it_leaves(tiny):
    down = "let one = first(salt in deck); move one to yard face down as crate"
    assert kinds(after(tiny, down).view(0)["players"][0]["yard"]) == ["cart", "crate"]
    assert kinds(after(tiny, f"{down}; move one to deck").view(0)["shared"]["deck"]) == ["cart", "salt", "salt"]


@pytest.mark.parametrize(
    ("steps", "keys"),
    [
        ("choose it_is from deck to take", ["take cart", "take salt"]),
        ("move cart in deck to yard; choose one_ from cart in yard to take", ["take cart", "take cart@2"]),
        ("choose one_ from salt in things to take", ["take salt", "take salt@3"]),
        ("may choose one_ from salt in deck to take", ["take salt", "skip"]),
        ("choose one_ from salt in deck to take", ["rest"]),
        ("choose one_ from crate in deck to take", ["rest"]),
    ],
)
def test_only_things_that_differ_are_offered_apart(tiny, steps, keys):
    assert after(tiny, steps).legal() == keys


@pytest.mark.parametrize(
    ("steps", "deck", "market"),
    [
        ("deal 2 from deck to market", ["silk", "salt", "salt", "salt"], ["gem", "silk"]),
        ("deal 9 from deck to market", [], ["gem", "silk", "silk", "salt", "salt", "salt"]),
        ("deal 0 - 1 from deck to market", ["gem", "silk", "silk", "salt", "salt", "salt"], []),
        ("deal 2 from deck to market; move market under deck", ["silk", "salt", "salt", "salt", "silk", "gem"], []),
        ("move top of market to deck", ["gem", "silk", "silk", "salt", "salt", "salt"], []),
    ],
)
def test_dealing_goes_from_the_top(tiny, steps, deck, market):
    shared = tiny(f"zones: {{deck: {{order: stack}}, market: {{}}}}\nsetup: {steps}").new(2, 0).view(0)["shared"]
    assert (kinds(shared["deck"]), kinds(shared["market"])) == (deck, market)


def test_everyone_passes_at_the_same_moment(tiny):
    game = tiny("""
        setup: |
          for each player: deal seat from deck to hand
          everyone passes hand to after(you).hand
    """)
    state = game.new(3, 0)
    hands = [kinds(state.view(seat)["players"][seat]["hand"]) for seat in range(3)]
    assert hands == [["salt"] * 3, ["gem"], ["silk"] * 2]


def test_a_swap_keeps_what_an_onlooker_knows(tiny):
    state = tiny("setup: deal 1 from deck to hand for each player; swap hand with after(you).hand").new(3, 0)
    assert [kinds(seat["hand"]) for seat in state.view(None)["players"]] == [["silk"], ["gem"], ["silk"]]


def test_gathering_all_things_does_not_tell_what_hidden_ones_were(tiny):
    game = tiny("setup: shuffle deck; deal 2 from deck to after(you).hand; move things to deck")
    assert len({tuple(map(str, game.new(2, seed).log(0))) for seed in range(20)}) == 1
