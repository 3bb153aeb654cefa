"""Chess against the published counts of move sequences, and move for move against OpenSpiel."""

import os
import random
import re

import pytest

import zasady

SLOW = bool(os.environ.get("ZASADY_SLOW"))
PIECES = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}
CORNERS = {"K": "h1", "Q": "a1", "k": "h8", "q": "a8"}

# From https://www.chessprogramming.org/Perft_Results: the start, "Kiwipete", and positions 3 to 5.
COUNTS = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq": [20, 400, 8902, 197_281],
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq": [48, 2039, 97_862],
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w -": [14, 191, 2812, 43_238],
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq": [6, 264, 9467, 422_333],
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ": [44, 1486, 62_379],
}


@pytest.fixture(scope="module")
def chess():
    return zasady.load("chess")


def state_at(chess, fen):
    board, _, rights = fen.split()
    spaces = {
        f"{column}{8 - down}": f"{PIECES[letter.lower()]} of p{1 + letter.islower()}"
        for down, row in enumerate(re.sub(r"\d", lambda gap: "." * int(gap[0]), board).split("/"))
        for column, letter in zip("abcdefgh", row, strict=True)
        if letter != "."
    }
    players = [{"castling": [CORNERS[it] for it in side if it in rights]} for side in ("KQ", "kq")]
    return chess.position({"format": 1, "game": "chess", "players": players, "spaces": spaces})


def whole_moves(state):
    """Each move by its squares, with the decisions that make it: a promotion takes two."""
    found = {}
    for move in state.legal():
        _, start, goal = move.key.split()
        after = state.clone()
        if start[1] + goal[1] in ("78", "21"):
            after.apply(move)
        promotions = [it for it in after.legal() if it.key.startswith("promote")]
        found |= {(start, goal, it.key.split()[1]): [move, it] for it in promotions} or {(start, goal, None): [move]}
    return found


def sequences(state, depth):
    if depth == 1:
        return len(whole_moves(state))
    total = 0
    for decisions in whole_moves(state).values():
        after = state.clone()
        for move in decisions:
            after.apply(move)
        total += sequences(after, depth - 1)
    return total


@pytest.mark.parametrize("fen", COUNTS)
def test_the_known_counts_of_move_sequences(chess, fen):
    state = chess.new() if fen.startswith("rnbqkbnr") else state_at(chess, fen)
    counts = [count for count in COUNTS[fen] if SLOW or count < 9000]
    assert [sequences(state, depth + 1) for depth in range(len(counts))] == counts


def their_moves(pyspiel, theirs):
    found = {}
    for action in theirs.legal_actions():
        text = pyspiel.chess.action_to_move(action, theirs.board()).to_lan()
        found[text[:2], text[2:4], PIECES.get(text[4:])] = action
    return found


def test_move_for_move_against_openspiel(chess):
    pyspiel = pytest.importorskip("pyspiel")
    luck = random.Random(1)
    for game in range(200 if SLOW else 2):
        ours, theirs = chess.new(), pyspiel.load_game("chess").new_initial_state()
        undoing = [None, None]
        while not theirs.is_terminal():
            moves, actions = whole_moves(ours), their_moves(pyspiel, theirs)
            assert (ours.player, moves.keys()) == (1 - theirs.current_player(), actions.keys()), str(theirs)
            # In every other game they like to take a move back, so that positions recur.
            goes_back = game % 2 and undoing[ours.player] in moves and luck.random() < 0.4
            chosen = undoing[ours.player] if goes_back else luck.choice(list(actions))
            undoing[ours.player] = chosen[1], chosen[0], None
            for move in moves[chosen]:
                ours.apply(move)
            theirs.apply_action(actions[chosen])
        assert ours.over, str(theirs)
        assert [seat in ours.winners for seat in (1, 0)] == [result >= 0 for result in theirs.returns()]
