"""Who plays with whom, and wins, losses and draws."""

import json

import pytest

import zasady
from fuzz.engines import compare
from zasady.cli import main
from zasady.play.scene.scene import scene_of

PAIRS = "players: 4\nteams: {odd: seat % 2 is 1, even: otherwise}\n"
ALL = "teams: {all: everyone}\n"
W, L, D = "win", "loss", "draw"


def ending(step):
    return f"phases:\n  turn:\n    each: player\n    actions:\n      go: |\n        {step}\n"


@pytest.mark.parametrize(
    ("rules", "step", "results", "verdict"),
    [
        (PAIRS, "your team wins", [W, L, W, L], "Winners: odd (Player 1, Player 3)"),
        (PAIRS, "lose", [L, W, L, W], "Winners: even (Player 2, Player 4)"),
        (PAIRS, "eliminate teammates; win", [W, L, W, L], "Winners: odd (Player 1, Player 3)"),
        (PAIRS, "declare even winners", [L, W, L, W], "Winners: even (Player 2, Player 4)"),
        (PAIRS, "declare a draw", [D] * 4, "Draw between: odd (Player 1, Player 3), even (Player 2, Player 4)"),
        (PAIRS + "score: {gold: gold}\n", "gold = 1; end game", [W, L, W, L], "Winners: odd (Player 1, Player 3)"),
        (PAIRS + "score: {gold: gold}\n", "end game", [D] * 4, "Draw between: odd (Player 1, Player 3), even"),
        (ALL, "everyone wins", [W, W], "Everybody wins."),
        (ALL, "everyone loses", [L, L], "Nobody wins."),
        (ALL, "lose", [L, L], "Nobody wins."),
        ("players: 4\n", "declare [you, after(after(you))] winners", [W, L, W, L], "Winners: Player 1, Player 3"),
        ("", "declare players winners", [W, W], "Everybody wins."),
        ("", "declare a draw", [D, D], "Draw between: Player 1, Player 2"),
        ("players: 1\n", "lose", [L], "Nobody wins."),
        ("players: 1\n", "win", [W], "Winner: Player 1"),
    ],
)
def test_endings_are_told_apart_also_after_a_save(tiny, rules, step, results, verdict):
    game = tiny(rules + ending(step))
    state = game.new()
    assert state.results() == []
    state.apply("go")
    assert state.results() == game.restore(state.save()).results() == results
    assert game.playouts(1, engine="python")[0].results == results
    assert scene_of(state, 0, "en").outcome.startswith(verdict)


def test_both_engines_agree(tiny):
    steps = "gold += seat; eliminate first(teammates) if gold is 3; your team loses if sum(team.gold) > 7"
    game = tiny(PAIRS + "score: {gold: sum(rivals.gold)}\n" + ending(steps).replace("each:", "repeat: 3\n    each:"))
    assert not any(has_fault for *_, has_fault in compare(game))
    drawn = tiny(PAIRS + ending("eliminate you; declare a draw"))
    assert drawn.playouts(1, engine="native")[0].results == [L, D, D, D]


def test_a_player_who_fits_no_team_plays_alone(tiny):
    counts = "setup: |\n  for each player: gold = 100 * count(team) + 10 * count(teammates) + count(rivals)\n"
    state = tiny("players: 3\nteams: {pair: seat < 3}\n" + counts).new()
    assert state.teams() == ["pair", "pair", None]
    assert [it["gold"] for it in state.view(0)["players"]] == [211, 211, 102]


@pytest.mark.parametrize("members", ["[1, 3]", "[first(seats), last(seats)]"])
def test_a_list_names_the_members(tiny, members):
    assert tiny(f"players: 3\nteams: {{ends: '{members}'}}").new().teams() == ["ends", None, "ends"]


def test_a_games_own_names_come_first(tiny):
    own = """
        catalogues: {teams: team, goods: {one: good, home: deck}}
        teams: [reds, blues]
        goods: {salt: {copies: 1}}
        values: {rivals: count(teams)}
        setup: gold = rivals
    """
    state = tiny(own).new()
    assert (state.teams(), state.view(0)["players"][0]["gold"]) == ([None, None], 2)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("teams: {all: everyone, late: seat is 1}", "Put that team last"),
        ("teams: {rich: gold}", "condition"),
        ("teams: {loop: count(teammates) > 0}", "itself"),
        ("zones: {deck: {}, hand: {per: player, seen_by: team}}", "needs the section 'teams'"),
        ("teams: {rich: gold > 0}\nzones: {deck: {}, hand: {per: player, seen_by: team}}", "by the seat alone"),
        ("zones: {deck: {seen_by: others}}", "needs 'per: player'"),
    ],
)
def test_mistakes_are_explained(tiny, rules, message):
    with pytest.raises(zasady.RulesError, match=message):
        tiny(rules)


def test_an_expansion_adds_and_changes_teams(tmp_path):
    path = tmp_path / "change.yaml"
    path.write_text("format: 1\nexpansion: change\nextends: hearts\nadd: {teams: {us: seat < 3, them: otherwise}}")
    assert zasady.load("hearts", [path]).new().teams() == ["us", "us", "them", "them"]
    path.write_text("format: 1\nexpansion: change\nextends: euchre\npatch: {teams: {north_south: {if: seat is 1}}}")
    assert zasady.load("euchre", [path]).new().teams() == ["north_south", *["east_west"] * 3]


def test_a_study_counts_wins_by_role_and_losses_of_all(capsys):
    def study(game):
        assert main(["simulate", game, "-n", "30", "--bots", "random", "--jobs", "1", "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    found = study("smugglers")
    wins = {name: it["wins"] for name, it in found["teams"].items()}
    assert (found["draws"], found["losses"], sum(wins.values())) == (0, 0, 30)
    assert sum(it["wins"] for it in found["seats"]) == 2 * wins["smugglers"] + 3 * wins["crew"]
    found = study("lanterns")
    assert (found["draws"], found["losses"]) == (0, 30)


@pytest.mark.parametrize("bot", ["greedy", "mcts:20"])
def test_bots_raise_a_shared_score(tiny, bot):
    actions = "{harm: gold -= 1, idle: {}, help: gold += 1}"
    rules = f"counters: {{gold: {{}}}}\nphases: {{turn: {{each: player, repeat: 3, actions: {actions}}}}}\n"
    assert tiny(ALL + rules + "score: {gold: gold}").playouts(1, bots=bot)[0].scores == [6, 6]


def test_bots_give_to_their_partner(tiny):
    give = "phases: {turn: {each: player, actions: {give: {for: friend from opponents, do: friend.gold += seat}}}}\n"
    assert tiny(PAIRS + give + "score: {gold: gold}\nevaluate: gold").playouts(1, bots="greedy")[0].scores == [
        3,
        4,
        1,
        2,
    ]


def test_a_hidden_team_is_known_only_to_those_who_were_shown():
    state = zasady.load("smugglers").new(seed=2)
    teams = state.teams()
    for seat, team in enumerate(teams):
        guesses = {tuple(state.sample(seat, seed).teams()) for seed in range(60)}
        # A sailor has four others, of whom any two may be the smugglers.
        assert len(guesses) == (1 if team == "smugglers" else 6) and tuple(teams) in guesses
        assert [it.team for it in scene_of(state, seat, "en").players] == [None] * 5
    assert scene_of(zasady.load("euchre").new(), 0, "en").players[2].team == "North and South"
