"""What must hold all through seeded random games."""

import itertools
import json
import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import zasady
from games.lesne.lesne_support import (
    BOXES,
    WINTER,
    OpenTable,
    box_id,
    choose,
    decisions,
    future,
    lesne,
    listed_cards,
    rows,
)

SPECIES = {row["id"]: row for row in rows("species.csv", BOXES[-1])}


def at_every_player_count(boxes):
    tables = [pytest.param(box, players, id=f"{box_id(box)}-{players}") for box in boxes for players in range(2, 6)]
    return pytest.mark.parametrize(("expansions", "players"), tables)


each_table = at_every_player_count(BOXES)
with_and_without_expansions = at_every_player_count([BOXES[0], BOXES[-1]])


def check_slots(host):
    slots = {side: [card["kind"] for card in cards] for side, cards in host.get("slot", {}).items()}
    assert SPECIES[host["kind"]]["slots"] in ("tree", "shrub")
    for side, kinds in slots.items():
        assert all(card["side"] == side and "slot" not in card for card in host["slot"][side])
        butterflies = all("butterfly" in SPECIES[kind]["tags"] for kind in kinds)
        assert (
            len(kinds) <= 1
            or set(kinds) == {"european_hare"}
            or kinds == ["common_toad"] * 2
            or (butterflies and slots["bottom"] == ["stinging_nettle"])
        )


@each_table
def test_a_game_keeps_its_cards_and_limits_and_ends_in_the_third_winter(expansions, players):
    for seed in range(3):
        cards = None
        for state in decisions(lesne(expansions), players, seed):
            table = OpenTable(state)
            cards = cards or sorted(table.everywhere())
            assert sorted(table.everywhere()) == cards
            assert all(len(table.zone("hand", seat)) <= 10 for seat in range(players))
            assert state.over == (len(table.zone("winters")) == 3) == (not state.legal())
        assert Counter(map(table.card, cards)) == Counter(listed_cards(expansions))
        assert [table.card(number) for number in table.zone("winters")] == [WINTER] * 3
        assert state.winners == [seat for seat, score in enumerate(state.scores()) if score == max(state.scores())]
        # No card ever leaves a forest, so the last table shows every placement.
        for player in state.view(None)["players"]:
            for host in player["forest"]:
                check_slots(host)


@pytest.mark.parametrize(
    "options",
    [
        {"hand_limit": 1},
        {"hand_limit": 50, "clearing_limit": 100, "starting_hand": 10},
        {"starting_hand": 0, "clearing_limit": 1, "mushrooms_wait": False, "butterfly_sets": "largest"},
    ],
    ids=str,
)
def test_no_setting_of_the_options_leads_to_a_dead_end(options):
    game = zasady.load("lesne", expansions=[*BOXES[-1], "beaver", "house_rules"], options=options)
    for players in (2, 5):
        for state in decisions(game, players, seed=players):
            assert state.over or state.legal()
            assert len(OpenTable(state).zone("hand", 0)) <= game.options["hand_limit"]
        assert len(OpenTable(state).zone("winters")) == 3


@with_and_without_expansions
def test_a_clone_and_a_restored_save_have_the_same_future(expansions, players):
    game, luck = lesne(expansions), random.Random(players)
    state, copies, questions = game.new(players=players, seed=11), [], set()
    while not state.over:
        # Once for each sort of question, so most copies are made in the middle of an effect.
        question = frozenset(move.key.split()[0] for move in state.legal())
        if question not in questions:
            questions.add(question)
            copies += [state.clone(), game.restore(state.save())]
        move = choose(state, luck)
        for copy in copies:
            assert (copy.player, copy.legal()) == (state.player, state.legal())
            copy.apply(move)
        state.apply(move)
    assert {"pay", "host", "effect"} <= set().union(*questions)
    for copy in copies:
        assert (copy.over, copy.scores(), copy.view(0)) == (True, state.scores(), state.view(0))


def named(card):
    """A card of a view, in the form that OpenTable gives."""
    faces = card.get("faces", [card])
    return tuple((it["kind"], it.get("symbol", None if it["kind"] == "winter" else it["kind"])) for it in faces)


def follow_secrets(secrets, table, players, removed):
    """Keeps `secrets` to the cards that at most one seat has seen, each with that seat."""
    for seat in range(players):
        for number in table.zone("hand", seat):
            if secrets.get(number, seat) is None:
                secrets[number] = seat
    # A card that left the game during play may have passed through the clearing.
    for number in table.zone("clearing") + table.zone("box")[removed:]:
        secrets.pop(number, None)


@each_table
def test_a_view_holds_no_hidden_card(expansions, players):
    secrets = None
    for count, state in enumerate(decisions(lesne(expansions), players, seed=21)):
        table, seat = OpenTable(state), count % players
        if secrets is None:
            secrets, removed = dict.fromkeys(table.everywhere()), len(table.zone("box"))
        follow_secrets(secrets, table, players, removed)
        if count % 7:
            continue
        view = state.view(seat)
        assert all(card is None or card["kind"] == "winter" for card in view["shared"]["deck"])
        assert Counter(map(named, view["players"][seat]["hand"])) == Counter(map(table.card, table.zone("hand", seat)))
        is_placing = any(move.key.startswith("host") for move in state.legal())
        closed = [("box", None, view["shared"]["box"])]
        for owner, zones in enumerate(view["players"]):
            faces = [host.get("really") for host in zones["forest"]]
            closed += [("hand", owner, zones["hand"]), ("cave", owner, zones["cave"]), ("forest", owner, faces)]
        for zone, owner, cards in closed:
            may_know = [table.card(number) for number in table.zone(zone, owner) if secrets.get(number, seat) == seat]
            too_much = Counter(map(named, filter(None, cards))) - Counter(may_know)
            # The card being played is shown before its player chooses where it goes.
            assert too_much.total() <= (is_placing and (zone, owner) == ("hand", state.player)), (zone, owner)


@with_and_without_expansions
def test_a_sample_looks_the_same_and_keeps_the_winter_in_the_last_third(expansions, players):
    states, decks = decisions(lesne(expansions), players, seed=31), set()
    for count, state in enumerate(itertools.islice(states, 0, None, 40)):
        if count == 0:
            table = OpenTable(state)
            last_third = (len(listed_cards(expansions)) - 3 - len(table.zone("box"))) // 3 + 3
        seat = count % players
        sample = state.sample(seat, count)
        table = OpenTable(sample)
        winters = [depth for depth, number in enumerate(table.zone("deck"), 1) if table.card(number) == WINTER]
        assert sample.view(seat) == state.view(seat)
        assert len(winters) == 3 - len(table.zone("winters"))
        assert all(depth <= last_third for depth in winters)
        assert Counter(map(table.card, table.everywhere())) == Counter(listed_cards(expansions))
        decks.add(table.zone("deck") == OpenTable(state).zone("deck"))
    assert False in decks


REPLAY = """
import json, sys
from games.lesne.lesne_support import future, lesne
tables, saves = json.load(sys.stdin)
fresh = [future(lesne(tuple(box)).new(players=players, seed=41), 1) for box, players in tables]
json.dump([fresh, [future(lesne(tuple(box)).restore(text), 2) for box, text in saves]], sys.stdout)
"""


@pytest.mark.parametrize(("hash_seed", "box"), [("1", BOXES[0]), ("2", BOXES[-1])], ids=["base", "both"])
def test_a_seed_or_a_save_gives_the_same_game_in_another_process(hash_seed, box):
    tables = [(box, players) for players in range(2, 6)]
    saves = []
    for players in range(2, 6):
        late = itertools.islice(decisions(lesne(box), players, seed=42), 60, None)
        saves.append((box, next(state for state in late if state.legal()[0].key.startswith("pay")).save()))
    there = subprocess.run(
        [sys.executable, "-c", REPLAY],
        input=json.dumps([tables, saves]),
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(there.stdout) == [
        [future(lesne(box).new(players=players, seed=41), 1) for box, players in tables],
        [future(lesne(box).restore(text), 2) for box, text in saves],
    ]
