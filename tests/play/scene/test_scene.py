import itertools
import math

import pytest
from attrs import asdict

import zasady
from play.scene.scene_helpers import SPIES, forest_game, load, play, random_moments
from zasady.files.bundled import game_ids
from zasady.play.scene.scene import scene_of

FROM_THE_PAST = ("recent", "picked", "trail", "episodes")


def lasting(scene):
    """A sample has no past, so what is drawn from the past is left out."""
    return asdict(scene, filter=lambda attribute, _: attribute.name not in FROM_THE_PAST)


def keys(scene, moves):
    return [scene.question.choices[number].key for number in moves]


def pile(area, name):
    return next(it for it in area.piles if it.name == name)


@pytest.mark.parametrize("game", [*game_ids(), SPIES])
def test_a_scene_is_the_same_whatever_is_hidden(game):
    for state in itertools.islice(random_moments(game, 5, most=60), 0, None, 1 if game == SPIES else 11):
        for seat in range(0 if state.over else state.players):
            # Which of two alike things a move is numbered for may differ, so the question is left out.
            seen, guessed = (scene_of(it, seat, "en", asking=False) for it in (state, state.sample(seat, 99)))
            assert lasting(seen) == lasting(guessed)


def test_points_for_hidden_things_are_unknown_until_the_end():
    state = load(SPIES).new(seed=3)
    worth = {"alpha": 1, "bravo": 2, "charlie": 3, "delta": 4, "foxtrot": 5}
    held = [worth[state.view(seat)["players"][seat]["hand"][0]["kind"]] for seat in range(3)]
    players = scene_of(play(state, "publish"), 1, "en").players
    assert [[part.points for part in player.parts] for player in players] == [[held[0], 0], [0, held[1]], [0, None]]
    assert [player.score.points for player in players] == [held[0], held[1], None]
    assert [player.score.points for player in scene_of(state, None, "en").players] == [held[0], None, None]
    play(state, *["peek"] * 5)
    assert [player.score.points for player in scene_of(state, 1, "en").players] == held


def test_identical_cards_are_all_targets_until_picked():
    state = play(forest_game(["oak", "birch", "birch", "beech"]), "play oak")
    scene = scene_of(state, 0, "en")
    hand = pile(scene.players[0].area, "hand").cards
    assert [keys(scene, card.moves) for card in hand] == [["pay birch"], ["pay birch"], ["pay beech"]]
    assert (scene.question.text, scene.question.about[0].name) == ("Pay with… (choose 2)", "Oak")
    scene = scene_of(play(state, "pay birch"), 0, "en")
    hand = pile(scene.players[0].area, "hand").cards
    assert sorted((card.picked, len(card.moves)) for card in hand[:2]) == [(False, 1), (True, 0)]
    assert (scene.question.text, scene.question.trail) == ("Pay with… (choose 1 more)", ["play Oak", "pay with Birch"])


def test_each_half_of_a_card_has_its_own_move_and_facts():
    card = {
        "faces": [{"kind": "european_hare", "symbol": "oak"}, {"kind": "greater_horseshoe_bat", "symbol": "linden"}]
    }
    scene = scene_of(forest_game([card], ["birch"]), 0, "pl")
    (drawn,) = pile(scene.players[0].area, "ręka").cards
    hare, bat = drawn.faces
    assert (hare.name, hare.side, bat.side) == ("Zając szarak", "left", "right")
    assert [(it.number, it.badge and it.badge.name) for it in bat.fields] == [(1, None), (None, "Lipa")]
    assert [key.split()[:2] for key in keys(scene, hare.moves)] == [["play", "european_hare"]]
    assert bat.moves == []  # Nothing is left to pay with.
    assert keys(scene, drawn.moves)[0].startswith("sapling")
    assert keys(scene, pile(scene.shared, "stos").moves) == ["draw"]


def test_a_column_is_aimed_at_through_its_free_cells():
    scene = scene_of(play(load("connect_four").new(), "drop 3"), 1, "en")
    column = [keys(scene, space.moves) for space in scene.board.spaces if space.title.startswith("c")]
    assert column == [[], *[["drop 3"]] * 5]


def test_a_move_tells_its_price_unless_that_is_hidden(tmp_path):
    path = tmp_path / "shop.yaml"
    path.write_text(f"""
format: 1
game: shop
players: 2
catalogues: {{wares: {{one: ware, home: deck, fields: {{worth: number}}}}}}
wares: {{{", ".join(f"w{n}: {{copies: 1, worth: {n}}}" for n in range(1, 21))}}}
zones: {{deck: {{order: stack, seen_by: nobody}}}}
counters: {{coins: {{per: player}}}}
setup: |
  shuffle deck
  for each player: coins = 30
phases:
  round:
    phases: [turn]
  turn:
    each: player
    actions:
      buy: {{do: coins -= 2}}
      work: {{do: coins += 1}}
      gamble: {{do: coins -= (top of deck).worth}}
""")
    scene = scene_of(play(zasady.load(path).new(seed=1), "work"), 1, "en")
    assert [it.price for it in scene.question.choices] == ["pay: coins 2", "", ""]
    assert scene.phase == "Round 1 · Player 2: turn"


def test_the_dice_of_an_earlier_phase_are_cleared_away():
    for state in random_moments("pingwiny", 2):
        scene = scene_of(state, 0, "en", asking=False) if state.view(0)["phase"] == "harvest" else None
        throws = scene and [[(it.seat, it.text) for it in each.parts] for each in scene.episodes if not each.battle]
        assert scene is None or throws == [[(state.player, "Harvest")]]


def test_only_the_seat_that_decides_is_asked():
    state = load("kuhn_poker").new(seed=1)
    assert [choice.key for choice in scene_of(state, 0, "en").question.choices] == ["pass", "bet"]
    assert scene_of(state, 1, "en").question is None


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_spaces_of_a_map_do_not_overlap_and_bridges_are_short(players):
    board = scene_of(load("pingwiny").new(players, 1), 0, "en").board
    points = [(space.x, space.y) for space in board.spaces]
    assert min(itertools.starmap(math.dist, itertools.combinations(points, 2))) > 0.99
    assert all(0.5 < x < board.width - 0.5 and 0.5 < y < board.height - 0.5 for x, y in points)
    assert max(math.dist(points[line.start], points[line.end]) for line in board.lines) < 3


@pytest.mark.parametrize("count", [1, 3, 12, 60])
def test_a_game_without_any_hint_is_drawn(tmp_path, count):
    path = tmp_path / "bare.yaml"
    path.write_text(f"""
format: 1
game: bare
players: 1
board: {{spaces: [{", ".join(f"n{n}" for n in range(count))}]}}
catalogues: {{items: {{one: item_kind, home: bag, fields: {{worth: number formula}}}}}}
items: {{old_key: {{copies: 1, worth: 2 + 1}}}}
zones: {{bag: {{}}, floor: {{per: space}}}}
phases:
  turn: {{each: player, actions: {{drop: {{for: spot from spaces, do: move bag to spot.floor}}}}}}
""")
    scene = scene_of(zasady.load(path).new(), 0, "pl")
    (key,) = pile(scene.shared, "bag").cards[0].faces
    assert (key.name, key.text) == ("old key", "Wartość: 2 + 1.")
    points = [(space.x, space.y) for space in scene.board.spaces]
    assert all(math.dist(a, b) > 0.99 for a, b in itertools.combinations(points, 2))
    assert [keys(scene, space.moves) for space in scene.board.spaces] == [[f"drop n{n}"] for n in range(count)]


def test_pieces_that_look_alike_are_named_by_their_spaces():
    question = scene_of(zasady.load(SPIES.with_name("draughts.yaml")).new(), 0, "en").question
    assert [choice.text for choice in question.choices] == ["step man (a1)", "step man (c1)"]
