"""Cards that act on one another, and the order of turns. Each expected value follows from the manual's rule."""

import json
from pathlib import Path
from textwrap import dedent

import pytest

import zasady
from zasady.game import load_carried
from zasady.model import limits

YARD = """\
format: 1
game: yard
players: 3
catalogues:
  beasts: {one: beast, home: box, abilities: {live: %(live)s}}
beasts: %(beasts)s
zones: {box: {}, pit: {}, table: {}, field: {per: player}}
counters:
  eggs: {per: player}
  life: {per: player, start: 20}
events: {dusk: {}, hurt: {}, healed: {}}
values:
  crop: 1
verbs:
  gain (n): {do: eggs += n, replacements: %(replacements)s}
  heal: announce healed
  suffer: life -= 1; lose if life is 0; announce hurt
  ask: |
    choose n from 1..2
phases:
  turn:
    each: player
    repeat: 2
    actions:
      go: %(go)s
      quit: eliminate you
score: {eggs: eggs}
"""


def yard(beasts, fields, go="announce dusk", live="field", replacements="first", **position):
    beasts = json.dumps({name: {"copies": 3, **it} for name, it in beasts.items()})
    text = YARD % {"beasts": beasts, "go": json.dumps(go), "live": live, "replacements": replacements}
    players = [it if isinstance(it, dict) else {"field": it} for it in fields]
    game = load_carried([("yard.yaml", text)], {})
    return game, game.position({"players": players, **position})


def played(game, state, *moves):
    """Through a save at every step."""
    for move in moves:
        state.apply(move)
        state = game.restore(state.save())
    return state


HEN = {"when": {"anyone dusk": "eggs += 1"}}


@pytest.mark.parametrize(
    "step",
    ["move hen in field to pit", "turn first(hen in field) into stone", "eliminate you", "ask; move field to pit"],
)
def test_a_trigger_is_silent_once_its_card_or_its_holder_is_gone(step):
    game, state = yard({"fox": {"when": {"dusk": step}}, "hen": HEN, "stone": {}}, [["fox", "hen"], ["hen"], []])
    assert played(game, state, "go", *["n 1"] * ("ask" in step)).scores() == [0, 1, 0]


@pytest.mark.parametrize("asks", [False, True])
def test_a_card_that_is_handed_on_is_set_off_once_for_each_event(asks):
    potato = {"when": {"anyone dusk": "eggs += 1; move this to after(you).field" + "; ask" * asks}}
    game, state = yard({"potato": potato}, [["potato"], ["potato"], []])
    state = played(game, state, "go", *["n 1"] * 2 * asks)
    assert state.scores() == [1, 1, 0]
    assert played(game, state, "go", *["n 1"] * 2 * asks).scores() == [1, 2, 1]


def test_a_card_that_is_live_for_all_works_for_each():
    game, state = yard({"hen": HEN}, [[], [], []], live="table", shared={"table": ["hen"]})
    assert played(game, state, "go").scores() == [1, 1, 1]


@pytest.mark.parametrize(
    ("ability", "step"),
    [
        ({"when": {"dusk": "eggs += 9"}}, "eggs += 1; announce dusk"),
        ({"changes": {"crop": "9"}}, "eggs += crop"),
        ({"instead": {"gain": "gain 9"}}, "gain 1"),
    ],
)
def test_no_ability_works_for_a_player_who_is_out(ability, step):
    game, state = yard({"cow": ability}, [["cow"], [], []], go=f"eliminate you; {step}")
    assert played(game, state, "go").scores() == [1, 0, 0]


def test_the_rules_still_answer_to_a_player_who_is_out(tiny):
    game = tiny("""
        events: {fell: {}}
        rules:
          pension: {when: {fell: gold += 5}}
          wake: {when: {anyone fell: gold += 1}}
        setup: eliminate you; announce fell
        score: {gold: gold}
    """)
    assert game.new(3, 0).scores() == [5, 1, 1]


@pytest.mark.parametrize(("which", "eggs"), [("first", 6), ("all", 3 * 2 * 2 - 1)])
def test_replacements_pass_on_only_if_the_verb_says_so(which, eggs):
    beasts = {
        "scales": {"instead": {"gain": "gain 2 * n"}},
        "toll": {"instead": {"opponent gain": "as actor: gain n - 1"}},
    }
    game, state = yard(beasts, [["scales", "scales"], ["toll"], []], go="gain 3", replacements=which)
    assert played(game, state, "go").scores() == [eggs, 0, 0]


def test_a_replacement_that_passes_on_is_still_for_the_one_who_used_the_verb():
    beasts = {"toll": {"instead": {"opponent gain": "ask; move this to pit; gain n - 1"}}}
    game, state = yard(beasts, [[], ["toll", "toll"], ["toll"]], go="gain 9", replacements="all")
    # As with any step of an ability, the verb is the holder's: p2 takes 8, and then p3 takes 7 and p2 again 6.
    assert played(game, state, "go", "n 1", "n 1", "n 1").scores() == [0, 6, 0]


@pytest.mark.parametrize(("life", "step"), [(4000, "heal"), (1500, "may heal")])
def test_a_long_chain_that_ends_is_played_out(life, step):
    beasts = {"fang": {"when": {"opponent hurt": step}}, "priest": {"when": {"healed": "as after(you): suffer"}}}
    game, state = yard(beasts, [["fang", "priest"], {"life": life}, []], go="heal")
    state.apply("go")
    for made in range(life - 1 if step == "may heal" else 0):
        state = game.restore(state.save()) if made == 1000 else state
        state.apply("heal")
    assert state.winners == [0, 2]


def test_a_chain_of_questions_that_never_ends_is_stopped(tiny, monkeypatch):
    monkeypatch.setattr(limits, "PAUSED_DEPTH", 50)
    state = tiny("setup: dig\nverbs:\n  dig: 'may dig; gold = 1'").new(2, 0)
    with pytest.raises(zasady.PlayError, match="too-deep"):
        for _ in range(50):
            state.apply("dig")


@pytest.mark.parametrize(
    "phase",
    [
        "{by: first(seats), actions: {a: {}, b: {}}}",
        "{by: first(seats), until: 'false', take: all, actions: {a: {}}, otherwise: gold += 9}",
        "{repeat: forever, actions: {a: {}}}",
        "{by: first(seats), phases: [inner]}\n  inner: {take: any, actions: {a: {}}}",
        "{by: last(seats), do: 'as first(seats): choose n from 8..9; gold += n'}",
        "{do: 'choose n from 9..10: gold += n'}",
        "{do: 'choose n from [9]: gold += n'}",
        "{do: 'choose 2 ns from [4, 5]; gold += sum(ns)'}",
        "{do: 'while gold < 9: choose n from 1..2; gold += n'}",
        "{each: player, first: first(seats), next: first(seats), until: turn > 0 or true, actions: {a: {}}}",
    ],
)
def test_a_player_who_is_out_is_not_asked(tiny, phase):
    phases = f"phases:\n  early: {phase}\n  turn: {{each: player, actions: {{rest: {{}}}}}}"
    state = tiny(f"setup: eliminate you\nscore: {{gold: gold}}\n{phases}").new(3, 0)
    assert (state.player, state.legal(), state.scores()) == (1, ["rest"], [0, 0, 0])


def test_a_player_who_goes_out_while_all_are_asked_in_turn_is_passed_over(tiny):
    state = tiny("setup: |\n  for each player:\n    may oust: eliminate after(you)").new(3, 0)
    state.apply("oust")
    assert state.player == 2


@pytest.mark.parametrize("text", ["setup: %s\nphases:", "phases:\n  dawn: {do: '%s'}", "phases:\n  dawn: {then: '%s'}"])
def test_the_first_seat_has_no_turn_to_finish_between_turns(tiny, text):
    game = tiny(text % "eliminate you; choose n from 1..2" + "\n  turn: {each: player, actions: {rest: {}}}")
    assert game.new(3, 0).player == 1


def test_a_player_who_goes_out_finishes_their_own_turn(tiny):
    state = tiny("phases: {turn: {each: player, take: any, actions: {quit: eliminate you}}}").new(3, 0)
    state.apply("quit")
    assert state.player == 0


TURNS = """
    phases:
      turn:
        each: player
        %s
        actions:
          rest: {}
          gift: {for: friend from seats, do: "as friend: extra turn"}
          all: "for each opponent: extra turn"
          curse: "as before(you): extra turn; eliminate you"
"""


@pytest.mark.parametrize(
    ("order", "moves", "seats"),
    [
        ("repeat: 2", ["rest", "gift p1"], "1213123"),
        ("repeat: 1", ["gift p2"], "1223"),
        ("repeat: 1", ["rest", "rest", "gift p2"], "1232"),
        ("repeat: 1", ["all"], "12323"),
        ("repeat: 1", ["all", "gift p1"], "121323"),
        ("repeat: 1", ["gift p3", "gift p3"], "13323"),
        ("repeat: 1", ["curse"], "12"),
        ("next: before(you)", [], "132"),
        ("next: before(you)", ["gift p2"], "1232"),
        ("next: before(you)\n        repeat: 2", ["rest", "rest", "curse"], "13232"),
    ],
)
def test_the_order_of_turns(tiny, order, moves, seats):
    game, found = tiny(TURNS % order), ""
    state, moves = game.new(3, 0), iter(moves)
    while not state.over:
        found += str(state.player + 1)
        state = played(game, state, next(moves, "rest"))
    assert found == seats


def test_a_line_called_skip_runs_and_is_logged(tiny):
    game = tiny("""
        score: {gold: gold}
        setup: |
          repeat 2:
            may choose one:
              skip if gold is 0: gold += 5
              work: gold += 1
            else: gold += 100
    """)
    state = played(game, game.new(2, 0), "skip")
    assert (state.scores()[0], state.legal()) == (5, ["work", "skip"])
    state.apply("skip")
    assert state.scores()[0] == 105
    state = game.new(2, 0)
    state.apply("skip")
    state.apply("skip")
    assert sum("skip" in line.text for line in state.log(1)) == 1


@pytest.mark.parametrize("label", ["skip", "done"])
def test_an_action_is_logged_whatever_it_is_called(tiny, label):
    state = tiny(f"phases: {{turn: {{each: player, actions: {{{label}: do nothing, fold: {{}}}}}}}}").new(2, 0)
    state.apply(label)
    assert [line.text for line in state.log(1) if line.role == "choice"] == [label]


@pytest.mark.parametrize(
    "verbs",
    [
        "depth (n): |\n  let far = 0\n  if n > 0:\n    depth (n - 1) as more\n    far = more + 1\n  return far",
        "depth (n): |\n  return if n is 0\n  depth (n - 1) as more\n  return more + 1",
        "depth (n): |\n  path n as way\n  return count(way)\n"
        "path (n): |\n  if n > 0:\n    path (n - 1) as way\n    return way + n\n  return 1..0",
        "depth (n): |\n  if n > 0:\n    deeper n as more\n    return more\n  return 0\n"
        "deeper (n): |\n  depth (n - 1) as more\n  return more + 1",
    ],
)
def test_a_verb_may_use_its_own_result_before_its_first_return(tiny, verbs):
    verbs = "".join(f"  {line}\n" for line in verbs.splitlines())
    assert tiny(f"setup: depth 3 as n; gold = n\nscore: {{gold: gold}}\nverbs:\n{verbs}").new(2, 0).scores() == [3, 0]


ROOKS = dedent("""\
    format: 1
    expansion: rooks
    extends: lesne
    add:
      species:
        rook: {tags: [bird], side: top, copies: 3, cost: 2, changes: {price: value - 1 if card is bird}}
""")


@pytest.mark.parametrize(
    ("hand", "moves", "paid"),
    [
        (["rook", "3 oak"], ["play rook"], 2),
        (
            ["mole", "2 rook", "6 oak"],
            ["play mole", *["pay oak"] * 2, "effect mole", "play rook", "play rook", "done"],
            5,
        ),
    ],
)
def test_the_price_offered_is_the_price_paid(tmp_path, hand, moves, paid):
    (tmp_path / "rooks.yaml").write_text(ROOKS)
    state = zasady.load("lesne", [tmp_path / "rooks.yaml"]).position(
        {"players": [{"hand": hand, "forest": ["linden", "birch"]}, {}]}
    )
    wanted = list(moves)
    while state.player == 0:
        keys = [move.key for move in state.legal()]
        found = next((key for key in keys if wanted and key.startswith(wanted[0])), None)
        wanted = wanted[bool(found) :]
        state.apply(found or keys[0])
    assert (wanted, len(state.view(0)["shared"]["clearing"])) == ([], paid)


STORED = Path(__file__).parents[1] / "compatibility" / "mid_effect"


@pytest.mark.parametrize(
    "case", json.loads((STORED / "saves.json").read_text(encoding="utf-8")), ids=lambda it: it["at"]
)
def test_the_first_release_s_saves_go_on_from_inside_triggers_payments_and_extra_turns(case):
    game = zasady.load(STORED / case["game"] if case["game"].endswith(".yaml") else case["game"])
    state = game.restore(case["save"])
    for move in case["moves"]:
        state.apply(move)
    assert (state.player, state.scores()) == (case["player"], case["scores"])
