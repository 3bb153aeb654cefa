"""Things made in play, abilities with a place or a time, placing rules and reprints."""

import random
from pathlib import Path
from textwrap import dedent

import pytest

import zasady
from fuzz.engines import compare
from zasady.cli import main
from zasady.game import load_carried
from zasady.play.scene.scene import scene_of
from zasady.play.terminal.drawing import Drawer
from zasady.positions.writing import describe

MINT = """
    catalogues:
      goods:
        one: good
        home: deck
        made_in_play: 2
        abilities: {live: market}
        printed: [size]
        fields: {size: {type: number, default: 0}}
    goods:
      salt: {copies: 3}
      silk: {copies: 2}
      gem: {}
      coin: {made_in_play: 3}
    things:
      small: gem 1
      large: gem 2
    counters:
      gold: {per: player}
      dust: {per: thing}
    score: {gold: gold}
"""


def setup(tiny, steps, rules=MINT):
    return tiny(dedent(rules) + "setup: |\n" + "".join(f"  {line}\n" for line in steps.splitlines()))


def kinds(things):
    return [it and it["kind"] for it in things]


@pytest.mark.parametrize(
    ("steps", "market", "gold"),
    [
        ("create 2 coin in market", ["coin"] * 2, 0),
        ("create a coin in market as made; gold = 7 if made in market", ["coin"], 7),
        ("create 9 coin in market as made; gold = count(made)", ["coin"] * 3, 3),
        ("create 0 - 1 coin in market", [], 0),
        ("create 3 coin in market; destroy market; create 3 coin in market", ["coin"] * 3, 0),
        ("create 3 coin in market; gold = count(things)", ["coin"] * 3, 7 + 3),
        ("destroy silk in deck; gold = count(things); create 9 silk in market", ["silk"] * 4, 5),
        ("create a copy of first(deck where size is 2) in market as made; gold = made.size", ["gem"], 2),
        ("create 5 copies of first(deck) in market", ["salt"] * 2, 0),
        ("create a copy of first(market) in market", [], 0),
        ("turn first(deck) into coin; create a copy of first(deck) in market", ["coin"], 0),
        (
            "create 3 coin in market as old; let c = first(old); c.dust = 4; turn c into salt; destroy c\n"
            "create 1 coin in market; gold = sum(market.dust)",
            ["coin"] * 3,
            0,
        ),
    ],
)
def test_creating_and_destroying(tiny, steps, market, gold):
    game = setup(tiny, steps)
    for chance in ("seeded", "explicit"):
        state = game.restore(game.new(2, 0, chance).save())
        assert (kinds(state.view(0)["shared"]["market"]), state.scores()[0]) == (market, gold)


def test_the_log_tells_what_is_made_and_what_cannot_be(tiny):
    state = tiny(dedent(MINT) + "phases: {turn: {do: 'create 4 coin in hand; destroy first(hand)'}}").new(2, 0)
    assert [line.text for line in state.log(1)] == [
        "Turn",
        "hand (Player 1): created 3 × coin",
        "hand (Player 1): nothing is left to create",
        "hand (Player 1): destroyed 1 unseen",
    ]


def test_a_copy_of_a_hidden_card_is_as_hidden_as_the_card(tiny):
    states = [
        setup(tiny, f"shuffle deck\nmove first({kind} in deck) to hand\ncreate a copy of first(hand) in hand").new(2, 0)
        for kind in ("salt", "silk")
    ]
    assert kinds(states[0].view(0)["players"][0]["hand"]) == ["salt", "salt"]
    assert states[0].view(1) == states[1].view(1) and states[0].log(1) == states[1].log(1)
    guesses = {tuple(kinds(states[0].sample(1, seed).view(0)["players"][0]["hand"])) for seed in range(40)}
    assert any("salt" not in hand for hand in guesses)


def test_spares_are_never_guessed_to_be_in_a_deck_or_a_hand(tiny):
    game = setup(tiny, "shuffle deck; deal 3 from deck to hand")
    for state in (game.new(2, 0), game.position({"players": [{"hand": 3}, {}], "rest": "deck"})):
        hands = [kinds(state.sample(1, seed).view(0)["players"][0]["hand"]) for seed in range(30)]
        assert not any("coin" in hand or hand.count("silk") > 2 for hand in hands)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("setup: create 2 salt in market", "missing-key"),
        ("setup: create a copy of first(deck) in market", "missing-key"),
        (dedent(MINT) + "setup: create 2 coin", "wrong-phrase"),
        (dedent(MINT).replace("made_in_play: 2", "made_in_play: 9000"), "too-large"),
        ("setup: grant salt to you", "wrong-value"),
        ("values: {v: 1}\nrules: {r: {changes: {v while in hand: 2}}}", "wrong-phrase"),
        ("values: {v: 1}\ngoods: {salt: {copies: 1, changes: {v until end of trun: 2}}}", "unknown-name"),
        ("goods: {salt: {copies: 1, fits_in: {markt: true}}}", "unknown-name"),
        ("goods: {salt: {reprint_of: silk}, silk: {reprint_of: salt}}", "cycle"),
    ],
)
def test_mistakes(tiny, text, code):
    with pytest.raises(zasady.RulesError) as caught:
        tiny(text)
    assert {finding.code for finding in caught.value.findings} == {code}


def test_a_game_s_own_words_come_first(tiny):
    game = tiny("""
        catalogues:
          goods: {one: good, home: reserve, fields: {made_in_play: flag, fits_in: number, reprint_of: good}}
        goods:
          salt: {copies: 2, made_in_play: true, fits_in: 30, reprint_of: silk}
          silk: {copies: 1, made_in_play: false, fits_in: 0, reprint_of: silk}
        zones: [reserve]
        verbs:
          destroy (things): gold += count(things)
          create (n): return n
          grant (n) to (player): player.gold += n
        setup: |
          destroy first(reserve)
          create 200 as made
          grant made + first(reserve).fits_in to you
          gold += 1000 * count(different(reserve))
        score: {gold: gold}
    """)
    assert game.new(2, 0).scores()[0] == 2231


ABLE = """
    catalogues:
      goods: {one: good, home: deck, abilities: {live: stall}}
    zones: {deck: {}, stall: {per: player}, hand: {per: player, seen_by: owner}, bin: {per: player}}
    events: {dusk: {}}
    values: {worth (card): 1}
    verbs:
      earn (n): {do: gold += n, replacements: all}
    goods:
      salt: {copies: 4}
      moth:
        copies: 1
        when:
          dusk: gold += 1; move this to bin
          dusk while in bin: gold += 10
      spy:
        copies: 1
        when: {opponent dusk while in hand: gold += 5}
      charm:
        when: {anyone dusk until end of turn: gold += 1}
        changes: {worth until end of round if card is this: value + 10}
        instead: {earn until end of game: earn 2 * n}
    score: {gold: gold, worth: sum(stall.worth)}
    phases:
      round: {repeat: 3, phases: [turn]}
      turn:
        each: player
        actions:
          wait: announce dusk
          work: earn 1
          bless: grant charm to you; grant charm to you; announce dusk
          polish: grant charm to first(stall); announce dusk
          drop: grant charm to stall; move stall to bin; move bin to stall
          rush: grant charm to you; end round
"""


@pytest.mark.parametrize(
    ("players", "moves", "scores"),
    [
        ([{"stall": ["moth"]}, {}], ["wait"], [1, 0]),
        ([{"stall": ["moth"]}, {}], ["wait", "wait", "wait"], [11, 0]),
        ([{}, {"hand": ["spy"]}], ["wait", "wait"], [0, 5]),
        ([{}, {"stall": ["spy"]}], ["wait"], [0, 1]),
        ([{}, {}], ["bless", "wait"], [2, 0]),
        ([{}, {}], ["bless", "work", "work"], [2 + 4, 1]),
        ([{}, {}], ["rush", "wait"], [0, 0]),
        ([{"stall": ["2 salt"]}, {}], ["polish"], [1 + 11 + 1, 0]),
        ([{"stall": ["2 salt"]}, {}], ["polish", "wait"], [1 + 2, 0]),
        ([{"stall": ["2 salt"]}, {}], ["drop"], [2, 0]),
        ([{"stall": [{"kind": "salt", "until_end_of_round": ["charm"]}]}, {}], [], [11, 0]),
    ],
)
def test_abilities_with_a_place_or_a_time(tiny, players, moves, scores):
    game = tiny(ABLE)
    state = game.position({"players": players})
    for move in moves:
        state.apply(move)
        state = game.restore(state.save())
    assert state.scores() == scores


TRUCE = """
    goods:
      salt: {copies: 1}
      truce:
        when: {anyone dusk until your next turn: gold += 1}
        changes: {opponent wage until your next turn: 0}
    events: {dusk: {}}
    values: {wage: 10}
    score: {gold: gold}
    phases:
      turn:
        each: player
        repeat: 3
        actions:
          work: gold += wage; announce dusk
          parley: grant truce to you; announce dusk
          rush: grant truce to you; extra turn
"""


@pytest.mark.parametrize(
    ("moves", "scores"),
    [
        ("parley work work", [3, 0, 0]),
        ("parley work work work work", [3 + 10, 10, 0]),
        ("parley parley work work work", [3 + 0, 3 + 10, 0]),
        ("rush work work", [10, 10, 0]),
    ],
)
def test_an_ability_lasts_until_its_holder_s_next_turn(tiny, moves, scores):
    game = tiny(TRUCE)
    state = game.new(3)
    for move in moves.split():
        state.apply(move)
        state = game.restore(state.save())
    assert state.scores() == scores


def test_what_lasts_until_the_next_turn_is_set_shown_and_alike_in_both_engines(tiny):
    game = tiny(TRUCE)
    state = game.position({"players": [{}, {"yours_until_next_turn": ["truce"]}]})
    assert "until next turn: truce" in "\n".join(Drawer("en", ["human", "human"]).table(scene_of(state, 0, "en")))
    state.apply("work")
    assert state.scores() == [0, 1]
    compare(game, 3)


def lesne_with(tmp_path, species, things="{}"):
    path = tmp_path / "mod.yaml"
    path.write_text(f"format: 1\nexpansion: mod\nextends: lesne\nadd:\n  species: {species}\n  things: {things}\n")
    return zasady.load("lesne", [path])


@pytest.mark.parametrize("card", ["swift oak top / badger oak left", "badger oak left / swift oak top"])
def test_one_half_of_a_card_changes_its_own_price_in_hand(tmp_path, card):
    swift = "{cost: 3, changes: {price while in hand: value - 1 per insect in forest if card is this}}"
    game = lesne_with(tmp_path, f"{{swift: {swift}, badger: {{cost: 3}}}}", f"{{x: {card}}}")
    state = game.position(
        {"players": [{"hand": ["swift", "2 oak"], "forest": [{"kind": "birch", "right": "gnat"}]}, {}]}
    )
    assert [move.key for move in state.legal() if "oak " in move.key and "play" in move.key] == ["play swift oak top"]
    state.apply("play swift oak top")
    assert len(state.view(0)["shared"]["clearing"]) == 2


def test_a_reprint_is_the_same_species(tmp_path):
    game = lesne_with(
        tmp_path,
        "{glow: {reprint_of: fireflies, side: bottom, copies: 1}, moor: {reprint_of: birch, copies: 1},"
        " bog: {reprint_of: moor, copies: 1}, sage: {tags: [tree], copies: 1, score: 100 * species_of(tree)}}",
    )
    forest = [{"kind": "birch", "bottom": "fireflies"}, {"kind": "moor", "bottom": "glow"}, "bog", "sage"]
    assert game.position({"players": [{"forest": forest}, {}]}).scores() == [3 + 10 + 200, 0]


def test_a_card_s_own_placing_rule_decides_its_moves_and_its_positions(tmp_path):
    game = lesne_with(
        tmp_path,
        "{jay: {side: top, copies: 1, fits_in: {slot: zone.carrier is oak}}, chick: {like: jay, copies: 1},"
        " yew: {tags: [tree], copies: 1, fits_in: {forest: oak in forest}}}",
    )

    def playable(tree):
        state = game.position({"players": [{"hand": ["jay", "chick", "yew"], "forest": [tree]}, {}]})
        return [move.key.split()[1] for move in state.legal() if move.key.startswith("play")]

    assert (sorted(playable("oak")), playable("birch")) == (["chick", "jay", "yew"], [])
    game.position({"players": [{"forest": [{"kind": "oak", "top": "jay"}, "yew"]}, {}]})
    for forest in ([{"kind": "birch", "top": "jay"}], ["yew"]):
        with pytest.raises(zasady.Error, match="not-accepted"):
            game.position({"players": [{"forest": forest}, {}]})


@pytest.mark.parametrize("seed", range(3))
def test_the_duel_goes_through_saves_samples_and_positions(seed):
    game, luck = zasady.load("spell_duel"), random.Random(seed)
    state = game.new(2, seed)
    for made in range(500):
        if state.over:
            break
        if made % 7 == 0:
            seat = made % 2
            assert state.sample(seat, made).view(seat) == state.view(seat) == game.restore(state.save()).view(seat)
            written = describe(state)
            assert game.position(written).scores() == state.scores()
        state.apply(luck.choice([move for move in state.legal() if move != "done"] or ["done"]))
    assert state.over


STEPS = dedent("""\
    format: 1
    game: base
    players: 1
    catalogues: {goods: {one: good, fields: {effect: effect, size: {type: number, default: 0}}}}
    goods: {salt: {effect: note 4}, silk: {}, wool: {like: salt}}
    counters: {tape: {}}
    events: {dusk: {}}
    verbs:
      note (n): tape = 10 * tape + n
      work: let n = 2; note n
    rules: {r: {when: {dusk: note 5}}}
    setup: note 1
    phases: {turn: {actions: {go: work; run salt.effect; run silk.effect; announce dusk}}}
    score: {tape: tape}
""")


def with_steps(*changes):
    files = [
        (f"{name}.yaml", f"format: 1\nexpansion: {name}\nextends: base\n{text}")
        for name, text in zip("ab", changes, strict=False)
    ]
    return load_carried([("base.yaml", STEPS), *files], {})


@pytest.mark.parametrize(
    ("changes", "tape"),
    [
        (["before: {setup: note 8}\nafter: {setup: note 9}"], 819245),
        (["after: {verbs: {work: note n + 1}}"], 12345),
        (["before: {goods: {salt: {effect: note 3}}, rules: {r: {when: {dusk: note 9}}}}"], 123495),
        (["after: {goods: {silk: {effect: note 9}}, phases: {turn: {then: note 6, actions: {go: note 7}}}}"], 1249576),
        (["after: {setup: note 8}", "after: {setup: note 9}"], 189245),
        (["after: {setup: note 8}", "patch: {setup: note 9}"], 98245),
        (["after: {setup: note 8}", "requires: a\npatch: {setup: note 9}"], 9245),
    ],
)
def test_an_expansion_adds_steps_before_or_after_an_effect(changes, tape):
    state = with_steps(*changes).new()
    state.apply("go")
    assert state.scores() == [tape]


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        (["after: {score: {tape: note 1}}"], "no-target"),
        (["after: {verbs: {wrk: note 1}}"], "no-target"),
        (["after: {goods: {salt: {size: note 1}}}"], "no-target"),
        (["after: {goods: {wool: {effect: note 1}}}"], "no-target"),
        (["after: {setup: [note 1]}"], "wrong-value"),
        (["after: {setup: nite 1}"], "unknown-verb"),
        (["after: {setup: note 1}", "remove: [setup]"], "conflict"),
    ],
)
def test_steps_that_cannot_be_added_are_refused_in_the_expansion(changes, code):
    with pytest.raises(zasady.RulesError) as caught:
        with_steps(*changes)
    assert [(it.code, it.span.path in ("a.yaml", "b.yaml")) for it in caught.value.findings] == [(code, True)]


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("goods: {salt: {copies: 1, trigger: {dusk: gold += 1}}}", "when"),
        ("rules: {tax: {triggers: {dusk: gold += 1}}}\nevents: {dusk: {}}", "when"),
        ("dice: {die: [1-6]}", "1..6"),
        ("dice: {die: 1 to 6}", "1..6"),
    ],
)
def test_other_languages_habits_are_put_right(tiny, text, fix):
    with pytest.raises(zasady.RulesError) as caught:
        tiny(text)
    assert [finding.fix for finding in caught.value.findings] == [fix]


def test_added_steps_are_shown_with_their_own_file(capsys):
    assert main(["show", "lesne", "--with", "solo", "setup"]) == 0
    files = [line.partition(":")[0] for line in capsys.readouterr().out.splitlines() if "deal" in line]
    assert (files[0], files[-1]) == ("lesne.yaml", "solo.yaml")


def test_what_is_granted_is_drawn_and_the_reserve_is_not():
    holdings = {"field": [{"kind": "boar", "until_end_of_turn": ["surge"]}], "yours_until_end_of_turn": ["war_cry"]}
    scene = scene_of(zasady.load("spell_duel").position({"players": [holdings, {}]}), 0, "en")
    drawn = "\n".join(Drawer("en", ["human", "human"]).table(scene))
    assert "until end of turn: Surge" in drawn and "until end of turn: War Cry" in drawn and "Imp" not in drawn


def test_a_save_with_made_things_grants_and_an_interrupted_order_still_opens():
    stored = Path(__file__).parents[1] / "compatibility" / "mid_effect"
    state = zasady.load(stored / "mint.yaml").restore((stored / "mint.json").read_text(encoding="utf-8"))
    seats = []
    while not state.over:
        seats.append(state.player)
        state.apply("rest")
    # The third player, who has two coins and a charm, is in the extra turn that the first gave.
    assert (seats, state.scores()) == ([2, 1, 2], [0, 0, 2 + 10])


@pytest.mark.parametrize(
    "rules",
    [
        ABLE + "    setup: move first(deck, 2) to hand; move deck to stall",
        MINT + "    phases: {turn: {each: player, repeat: 9, actions: {make: create 2 coin in hand, burn: destroy hand,"
        " copy: create a copy of top of deck in market, out: eliminate you, again: 'as before(you): extra turn'}}}",
    ],
    ids=["abilities", "things"],
)
def test_native_code_plays_them_alike(tiny, rules):
    for steps, _, has_fault in compare(tiny(rules), 3):
        assert steps and not has_fault
