"""What a seat is shown of the moves that were made: steps, battles, tricks and winning lines."""

import random

import pytest
from attrs import asdict

import zasady
from play.scene.scene_helpers import SPIES, load, play
from zasady.play.scene.match import Match
from zasady.play.scene.scene import scene_of
from zasady.play.scene.steps import Playback


def followed(game_id, players, seed, most, reader=0):
    """After each move: the match, and that move's steps."""
    match, luck = Match(load(game_id), ["human"] * players, seed), random.Random(seed)
    playback = Playback(match, reader, "en")
    while not match.state.over and len(match.moves) < most:
        match.play(luck.choice(match.state.legal()))
        yield match, playback.steps(len(match.moves) - 1)


def counts(scene, name):
    return [next(it.count for it in player.area.piles if it.name == name) for player in scene.players]


def test_a_whole_trick_is_seen_before_it_is_taken_and_stays_in_view():
    laid = []
    for match, steps in followed("hearts", 4, 1, 12):
        laid.append((match.deciders[-1], match.moves[-1].split()[1]))
        if len(laid) % 4:
            assert [it.scene for it in steps] == [None]
            continue
        whole, taken = steps
        assert (counts(whole.scene, "card played"), taken.scene) == ([1, 1, 1, 1], None)
        assert sum(counts(whole.scene, "cards taken")) == len(laid) - 4
        scene = scene_of(match.state, 0, "en")
        (trick,) = scene.episodes
        assert [(it.seat, it.card.faces[0].name.lower()) for it in trick.parts] == laid[-4:]
        assert trick.outcome == [f"Taken by Player {match.state.player + 1}"]
        assert sum(player.area.meters[0].number for player in scene.players) == len(laid) // 4


def _battle(dice):
    position = {
        "phase": "move",
        "spaces": {"bank@1": {"pawns": ["agent of p1", "clone of p1"]}, "factory@1": {"pawns": ["clone of p2"]}},
        "dice": dice,
    }
    return play(load("pingwiny").position(position), "from bank@1", "go factory@1", "send agent", "send clone")


def test_a_battle_outlasts_the_next_harvest_with_its_dice_sums_and_losses():
    state = _battle(
        ["penguin", "gold", "gold", "gold", "penguin", "penguin", "blank", "gold", *["cement"] * 3, "joker"]
    )
    for seat in (0, 1, None):
        battle, harvest = scene_of(state, seat, "en").episodes
        # 3 + 1 against 1 + 2 - 1. The margin of 2 keeps the agent.
        assert [(it.seat, it.text, [die.name for die in it.dice]) for it in battle.parts] == [
            (0, "Strength 3, total 4", ["gold", "gold", "gold", "penguin"]),
            (1, "Strength 1, total 2", ["gold", "penguin", "penguin", "blank"]),
        ]
        assert battle.outcome == ["Player 1 wins the battle, 4 to 2"]
        assert [(it.seat, it.text) for it in battle.changes] == [(0, "loses 1 × Clone"), (1, "loses 1 × Clone")]
        assert [(it.seat, it.text) for it in (*harvest.parts, *harvest.changes)] == [(1, "Harvest"), (1, "cement +3")]


def test_a_conquest_stays_in_view_when_it_has_ended_the_game():
    spaces = {"bank@2": {"pawns": ["agent of p1"] * 3}}
    state = load("pingwiny").position({"phase": "move", "spaces": spaces, "dice": ["penguin"] * 4 + ["blank"] * 4})
    play(state, "from bank@2", "go base@2", "send agent", "send agent")
    assert state.winners == [0]
    (battle,) = scene_of(state, 1, "en").episodes
    assert [[die.name for die in it.dice] for it in battle.parts] == [["penguin"] * 4, ["blank"] * 4]
    assert "Player 1 conquers the base of Player 2" in battle.outcome


def test_one_players_throws_for_one_purpose_share_a_row():
    scene = scene_of(load("homesteads").new(seed=2), 0, "en")
    (throws,) = scene.episodes
    numbers = [it.text for space in scene.board.spaces for it in space.area.meters if it.name == "number"]
    assert [sorted(die.name for die in part.dice) for part in throws.parts] == [sorted(numbers)]


def test_every_battle_of_a_game_reaches_the_table_roll_by_roll():
    match, battles = Match(load("pingwiny"), ["greedy"] * 2, 3), 0
    playback = Playback(match, 0, "en")
    while battles < 3:
        match.play(match.suggestion())
        steps = playback.steps(len(match.moves) - 1)
        if attack := next((line for it in steps for line in it.lines if " attacks " in line), None):
            battles += 1
            scenes = [it.scene or scene_of(match.state, 0, "en") for it in steps]
            rolled = [len(it.parts) for scene in scenes for it in scene.episodes[-2:] if attack in it.opening]
            assert rolled[0] == 1 and rolled[-1] == 2
            assert any(attack in it.opening for it in scenes[-1].episodes)


SLEIGHT = """
format: 1
game: sleight
players: 3
catalogues: {cards: {one: card_kind, home: deck}}
cards: {secret_one: {copies: 2}, secret_two: {copies: 2}}
dice: {die: [100..999]}
zones: {deck: {order: stack, seen_by: nobody}, hand: {per: player, seen_by: owner}, bin: {seen_by: nobody}}
counters: {code: {per: player, seen_by: owner, min: 0, max: 999}}
events: {drew (card): {text: "{you} drew {card}"}, paused: {text: a pause}}
setup: shuffle deck
phases:
  turn:
    each: player
    actions:
      conjure: |
        deal 1 from deck to hand
        secretly roll die as digits
        code = digits
        roll die as luck
        announce paused
        announce drew first(hand)
        move hand to bin
"""


def test_what_is_hidden_in_the_middle_of_a_move_stays_hidden(tmp_path):
    (path := tmp_path / "sleight.yaml").write_text(SLEIGHT)
    match = Match(zasady.load(path), ["human"] * 3, 1)
    match.play("conjure")
    code = str(match.state.view(0)["players"][0]["code"])
    for reader in (0, 1, None):
        shown = [*Playback(match, reader, "en").steps(0), scene_of(match.state, reader, "en")]
        text = str([asdict(it) for it in shown])
        assert len(shown) > 3
        assert ("secret " in text, code in text) == (reader == 0, reader == 0)


@pytest.mark.parametrize(("game_id", "players"), [("lesne", 2), (SPIES, 3), ("chess", 2)])
def test_the_steps_tell_what_the_log_tells(game_id, players):
    told = set()
    for match, steps in followed(game_id, players, 4, 30, reader=1):
        told.update(line for step in steps for line in step.lines)
        new = [it.text for it in match.log(1, "en") if it.moves == len(match.moves) and it.role != "phase"]
        assert set(new) <= told or "…" in told
    assert told


@pytest.mark.parametrize(
    ("game_id", "moves", "line"),
    [
        ("tic_tac_toe", ["mark a1", "mark a2", "mark c3", "mark b3", "mark c1", "mark c2", "mark b2"], "a1 b2 c3"),
        ("connect_four", [f"drop {n}" for n in (1, 2, 1, 2, 1, 2, 3, 2)], "b1 b2 b3 b4"),
        ("tic_tac_toe", ["mark a1", "mark a2", "mark b1"], ""),
    ],
)
def test_the_winning_line_is_marked(game_id, moves, line):
    board = scene_of(play(load(game_id).new(), *moves), None, "en").board
    assert sorted(it.title for it in board.spaces if it.winning) == line.split()


def test_the_winning_chain_is_marked():
    state = zasady.load("hex", options={"size": 3}).new()
    play(state, "place a1", "place b1", "place a2", "place b2", "place c1", "place c2", "place a3")
    assert [it.title for it in scene_of(state, None, "en").board.spaces if it.winning] == ["a1", "a2", "a3"]
