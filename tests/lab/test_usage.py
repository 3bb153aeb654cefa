"""What counts as played or built, in short games whose every move is written out."""

import pytest

import zasady
from zasady.bots import make_bots, play_out
from zasady.engine.queries.usage import usage_of

TOWN = """
format: 1
game: town
players: 2
catalogues:
  cards: {one: design, home: hand, fields: {worth: {type: number, default: 0}}}
  crafts: {one: craft}
  pieces: {one: piece, home: supply}
cards:
  barn: {copies: 2, worth: 3}
  spell: {copies: 1}
  debt: {copies: 1, worth: -2}
  ruin: {}
crafts: [weaving, brewing]
pieces:
  worker: {copies: 2}
board:
  spaces: [mill, well]
zones:
  hand: {per: player, seen_by: owner}
  yard: {per: player}
  cellar: {per: player, seen_by: owner}
  supply: {per: player}
  discard: {}
  crew: {per: space}
counters:
  keeper: {per: space, type: player}
  skill: {per: [player, craft]}
  trade: {per: player, type: craft}
  coins: {per: player}
phases:
  turn:
    each: player
    repeat: 3
    actions:
      build: {for: card from hand, do: move card to yard}
      wreck: {for: card from hand, do: move card to yard face down as ruin}
      cast: {for: card from hand, do: move card to discard}
      hide: {for: card from hand, do: move card to cellar}
      fetch: {for: card from discard, do: move card to hand}
      claim: {for: site from spaces, do: site.keeper = you}
      give: {for: site from spaces, do: site.keeper = first(opponents)}
      visit: {for: site from spaces, do: coins += 1}
      staff: {for: site from spaces, do: move first(supply) to site.crew}
      learn: {for: art from crafts, do: skill(art) += 1}
      adopt: {for: art from crafts, do: trade = art}
      rest: coins += 0
score:
  built: {each: yard, points: worth}
  owed: {each: debt in cellar, points: worth}
  purse: coins
"""


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    path = tmp_path_factory.mktemp("usage") / "town.yaml"
    path.write_text(TOWN)
    return zasady.load(path)


def after(game, *moves):
    state = game.new(2, 1)
    for move in (*moves, *["rest"] * (6 - len(moves))):
        state.apply(move)
    return usage_of(state)


@pytest.mark.parametrize(
    ("moves", "wanted"),
    [
        (["build barn", "rest", "build barn"], {("barn", 0): (2, 1, 6)}),
        (["rest", "rest", "rest", "build barn"], {("barn", 1): (1, 2, 3)}),
        (["wreck barn"], {("ruin", 0): (1, 1, 0)}),
        (["cast spell", "fetch spell"], {("spell", 0): (1, 1, None)}),
        (
            ["cast spell", "rest", "fetch spell", "rest", "build barn"],
            {("spell", 0): (1, 1, None), ("barn", 0): (1, 3, 3)},
        ),
        (["hide barn"], {}),
        (["hide debt"], {("debt", 0): (1, None, -2)}),
        (["claim mill", "claim mill"], {("mill", 0): (1, 1, None), ("mill", 1): (1, 1, None)}),
        (["give mill", "visit well"], {}),
        (["staff well"], {("well", 0): (1, 1, None), ("worker", 0): (1, 1, None)}),
        (
            ["learn brewing", "adopt weaving", "learn brewing"],
            {("brewing", 0): (1, 1, None), ("weaving", 1): (1, 1, None)},
        ),
    ],
)
def test_copies_first_turn_and_points(town, moves, wanted):
    kinds = after(town, *moves).kinds
    found = {(kind, seat): (it.copies, it.first_turn, it.points) for kind in kinds for seat, it in kinds[kind].items()}
    assert found == wanted


def test_turns_order_and_parts(town):
    usage = after(town, "visit mill", "build barn", "build barn")
    assert (usage.turns, usage.parts) == (6, {"built": 6, "owed": 0, "purse": 1})
    assert usage.kinds["barn"][1].order < usage.kinds["barn"][0].order


def played_out(game_id, seed):
    state, moves, made = zasady.load(game_id).new(2, seed), [], []
    replay = state.clone()
    play_out(state, make_bots(["random"] * 2, seed), moves)
    for move in moves:
        made.append((replay.player, move.key))
        replay.apply(move)
    return state, made


def test_pingwinys_buildings_are_those_of_its_build_moves():
    state, made = played_out("pingwiny", 1)
    built = {(seat, key.split()[1].partition("@")[0]) for seat, key in made if key.startswith("build ")}
    kinds = usage_of(state).kinds
    assert len(built) > 5
    assert {(seat, kind) for kind in kinds.keys() - {"clone", "agent"} for seat in kinds[kind]} == built


def test_lesnes_cards_and_other_parts_add_up_to_the_score():
    state, made = played_out("lesne", 1)
    usage = usage_of(state)
    by_card = sum(use.points or 0 for uses in usage.kinds.values() for use in uses.values())
    assert by_card + usage.parts["butterflies"] + usage.parts["cave"] == sum(state.scores())
    assert usage.kinds["sapling"][0].copies == sum(seat == 0 and key.startswith("sapling ") for seat, key in made)
