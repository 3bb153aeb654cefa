"""The built-in bots play well, fairly and repeatably."""

import functools
import os
import subprocess
import sys

import pytest

import zasady
from bots.small_games import SIGNS, after, bundled, load, random_states, script
from zasady.bots import decide, make_bots, play_out
from zasady.engine.machine import Machine

SEARCHERS = ["greedy", "mcts:24"]


def play(game, names, seed):
    state, moves = game.new(len(names), seed), []
    play_out(state, make_bots(names, seed), moves)
    return state, moves


def choice(name, state, seed=0):
    return decide(make_bots([name], seed)[0], state)


def wins_against_random(game, name, games):
    players, won = game.players.start, 0
    for seed in range(games):
        names = [name if seat == seed % players else "random" for seat in range(players)]
        won += play(game, names, seed)[0].winners == [seed % players]
    return won


@pytest.mark.parametrize(
    ("game", "games"), [("lesne", 2), ("pingwiny", 4), ("connect_four", 2), ("pig", 4), ("picnic", 2)]
)
def test_greedy_beats_random(game, games):
    assert wins_against_random(bundled(game), "greedy", games) == games


def test_greedy_blocks_a_line_and_prefers_to_finish_its_own():
    state = bundled("tic_tac_toe").new(2, 0)
    cells = state.legal()
    for cell in (0, 4, 1):
        state.apply(cells[cell])
    assert {choice("greedy", state, seed) for seed in range(5)} == {cells[2]}
    for cell in (3, 8):
        state.apply(cells[cell])
    assert {choice("greedy", state, seed) for seed in range(5)} == {cells[5]}


def test_greedy_penguins_end_by_conquest():
    assert [len(play(bundled("pingwiny"), ["greedy"] * players, 1)[0].winners) for players in (2, 4)] == [1, 1]


@functools.cache
def perfect_result(marks):
    """For the player to move in tic-tac-toe: 1, 0 or -1. `marks` has each player's cells, the mover's first."""
    own, other = marks
    if any(set(line) <= other for line in ("012", "345", "678", "036", "147", "258", "048", "246")):
        return -1
    return max((-perfect_result((other, own | {cell})) for cell in set("012345678") - own - other), default=0)


@pytest.mark.parametrize("opening", [0, 1, 4])
def test_no_way_to_play_beats_mcts_at_tic_tac_toe(opening):
    start = bundled("tic_tac_toe").new(2, 0)
    cells = {move: str(index) for index, move in enumerate(start.legal())}
    pending = [(start, start.legal()[opening], (frozenset(), frozenset()))]
    for before, move, (own, other) in pending:
        state, marks = before.clone(), (other, own | {cells[move]})
        state.apply(move)
        if state.player == 0:
            assert perfect_result(marks) <= 0
        replies = [choice("mcts:100", state)] if state.player == 1 else state.legal()
        pending += [(state, reply, marks) for reply in replies]
    assert len(pending) > 100


@pytest.mark.parametrize("name", SEARCHERS)
@pytest.mark.parametrize(("wins", "best"), [("highest", "n 3"), ("lowest", "n 1")])
def test_bots_know_which_score_wins(name, wins, best):
    table = f"counters: {{tally: {{per: player}}}}\nwins: {wins}\nscore: {{all: tally}}"
    assert choice(name, after(script("choose n from 1..3\ntally = n\nfor each opponent: tally = 2", table))) == best


@pytest.mark.parametrize("name", SEARCHERS)
def test_a_turn_of_small_decisions_is_seen_as_a_whole(name):
    steps = """
        choose way from 1..2
        tally = 5 if way is 1 else -3
        choose door from 1..4
        tally += 20 if way is 2 and door is 3 else 0
        wait"""
    state = after(script(steps, "counters: {tally: {per: player}}\nevaluate: tally\nscore: {all: tally}"))
    bot, moves = make_bots([name], 0)[0], []
    while state.player == 0:
        moves.append(decide(bot, state))
        state.apply(moves[-1])
    assert moves == ["way 2", "door 3"]


@pytest.mark.parametrize("name", SEARCHERS)
@pytest.mark.parametrize(("game", "step"), [("lesne", 40), ("pingwiny", 60), ("hearts", 9), ("picnic", 3), ("pig", 5)])
def test_the_choice_is_the_same_in_states_that_look_alike(name, game, step):
    states = random_states(bundled(game), bundled(game).players.start, 2)
    state = next(state for number, state in enumerate(states) if number >= step and len(state.legal()) > 1)
    twins = [state.sample(state.player, seed) for seed in range(2)]
    assert twins[0].save() != twins[1].save()
    assert [choice(name, twin) for twin in twins] == [choice(name, state)] * 2


@pytest.mark.parametrize("name", SEARCHERS)
def test_bots_do_not_see_a_secret_choice_or_the_next_roll(name):
    table = SIGNS + "dice: {die: [1..3]}"
    guessing = script(
        "secretly choose n from 1..3\nas after(you):\n  choose guess from 1..3\n  win if guess is n\nwin", table
    )
    assert len({choice(name, after(guessing, f"n {n}")) for n in (1, 2, 3)}) == 1
    betting = script("choose guess from 1..3\nroll die as pips\nwin if guess is pips\nas after(you): win", table)
    assert len({choice(name, after(betting, seed=seed)) for seed in range(6)}) == 1


@pytest.mark.parametrize("name", SEARCHERS)
@pytest.mark.parametrize("gain", [0, 1])
def test_bots_finish_a_game_that_nobody_wants_to_end(name, gain, monkeypatch):
    monkeypatch.setattr("zasady.bots.searcher._SEARCHES", (25, 50))
    text = f"""
counters: {{coins: {{per: player}}}}
evaluate: coins
phases:
  turn:
    each: player
    repeat: forever
    actions:
      hoard: {{do: coins += {gain}}}
      resign: {{do: declare after(you) winner}}
"""
    _, moves = play(load(text), [name.replace("24", "3")] * 2, 0)
    assert 12 < len(moves) <= (100 if gain else 36)


def test_a_fault_in_an_imagined_game_is_not_an_error_but_one_on_the_real_table_is():
    steps = "choose n from 0..1\ntally = 1 / n\nwait"
    state = after(script(steps, "counters: {tally: {}}\nevaluate: tally"))
    assert choice("greedy", state) in state.legal()
    state = after(script("choose n from 0..1\ntally = n\nwait", "counters: {tally: {start: 1}}\nevaluate: 1 / tally"))
    assert choice("greedy", state) in state.legal()
    state.apply("n 0")
    with pytest.raises(zasady.PlayError, match="zero"):
        choice("greedy", state)


def test_one_seed_gives_one_game_in_another_process():
    program = (
        "import zasady; from zasady.bots import *\n"
        "moves = []; play_out(zasady.load('picnic').new(3, 5), make_bots(['greedy', 'mcts:20', 'random'], 5), moves)\n"
        "print([move.key for move in moves])"
    )
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    printed = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, env=environment, check=True
    )
    _, moves = play(bundled("picnic"), ["greedy", "mcts:20", "random"], 5)
    assert printed.stdout.strip() == str([move.key for move in moves])


def test_bots_leave_the_game_and_its_luck_alone():
    state = bundled("pingwiny").new(2, 3)
    before = state.save()
    for name in ("random", *SEARCHERS):
        choice(name, state)
    assert state.save() == before


WIDE = """
board: {grid: {columns: 26, rows: 26}}
counters: {stone: {per: space, type: player}}
phases:
  turn:
    each: player
    until: all(spaces, stone is not none)
    actions:
      put:
        for: spot from spaces where stone is none
        do: |
          spot.stone = you
          win if line(spot, stone is you) >= 5
"""


def test_among_hundreds_of_moves_greedy_imagines_few_and_still_sees_a_win(monkeypatch):
    state, made, apply = after(WIDE, *[f"put {column}{row}" for column in "abcd" for row in (9, 20)]), [], Machine.apply
    monkeypatch.setattr(Machine, "apply", lambda *args: made.append(1) or apply(*args))
    assert decide(make_bots(["greedy"], 0, "python")[0], state) == "put e9"
    # Whole games after each move would be 130,000.
    assert len(made) < 6000
