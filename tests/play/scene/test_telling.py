"""Prices, questions, scores and shown values say what is so."""

import itertools
import re

import pytest
from attrs import asdict

import zasady
from play.scene.scene_helpers import forest_game, load, play, random_moments
from zasady.files.bundled import game_ids
from zasady.game import loaded_of
from zasady.play.scene.scene import scene_of
from zasady.play.terminal.drawing import Drawer


def written(tmp_path, text):
    (path := tmp_path / "mine.yaml").write_text(f"format: 1\ngame: mine\nplayers: 2\n{text}")
    return zasady.load(path)


def island(phase, store, spaces):
    return load("pingwiny").position({"phase": phase, "players": [{"store": store}, {}], "spaces": spaces})


def prices(state):
    return {it.key: it.price for it in scene_of(state, 0, "en").question.choices}


def test_gold_that_covers_a_shortfall_is_listed_once():
    # A bank costs 2 of each.
    state = island("build", {"aluminium": 1, "cement": 2, "gold": 3}, {})
    assert sorted(prices(state)["build bank@1"].removeprefix("pay: ").split(", ")) == [
        "aluminium 1",
        "cement 2",
        "gold 3",
    ]


def test_a_fare_is_told_before_the_flight_and_once_while_boarding():
    airport = {"airport@1": {"builder": "p1", "pawns": ["clone of p1", "agent of p1"]}}
    state = play(island("move", {"aluminium": 1, "gold": 1}, airport), "from airport@1")
    told = prices(state)
    assert sorted(told["go airport@2"].removeprefix("pay: ").split(", ")) == ["aluminium 1", "gold 1"]
    assert told["go factory@1"] == ""
    question = scene_of(play(state, "go airport@2"), 0, "en").question
    assert (question.price, {it.price for it in question.choices}) == (told["go airport@2"], {""})


def test_each_site_shows_its_own_price_before_it_can_be_paid():
    scene = scene_of(island("move", {}, {"bank@1": {"pawns": ["clone of p1"]}}), 0, "en")
    spaces = {it.title: it for it in scene.board.spaces}
    assert [it.text for it in spaces["Bank (island 1)"].prices] == ["2 aluminium, 2 cement, 2 gold"]
    assert [it.text for it in spaces["Bank (island 3)"].prices] == ["6 aluminium, 6 cement, 6 gold"]
    assert spaces["Bank (island 3)"].face.fields == []
    assert {it.name: it.text for it in scene.prices}["Flight"] == "1 aluminium, 1 gold"


def test_the_price_of_an_action_is_listed_unless_it_is_hidden(tmp_path):
    game = written(
        tmp_path,
        f"""
catalogues: {{wares: {{one: ware, home: deck, fields: {{worth: number}}}}}}
wares: {{{", ".join(f"w{n}: {{copies: 1, worth: {n}}}" for n in range(1, 21))}}}
zones: {{deck: {{order: stack, seen_by: nobody}}}}
counters: {{coins: {{per: player}}}}
values: {{can_pay (n): coins >= n, next_worth: {{is: (top of deck).worth, shown: once}}}}
verbs: {{pay (n): coins -= n}}
setup: shuffle deck
phases:
  turn:
    each: player
    actions: {{wait: {{}}, buy: {{cost: 7}}, rent: {{cost: 7}}, gamble: {{cost: next_worth}}}}
""",
    )
    scene = scene_of(game.new(seed=1), 0, "en")
    assert [(it.name, it.text) for it in scene.prices] == [("Buy", "7"), ("Rent", "7")]
    assert [(it.name, it.text) for it in scene.shared.meters] == [("next worth", "?")]


def test_an_effect_is_told_when_it_is_offered_and_a_second_card_is_no_new_turn():
    question = scene_of(play(forest_game(["beech", "birch"]), "play beech"), 0, "en").question
    assert (question.text, question.effect) == ("Use the effect: Beech?", "Draw 1 card.")
    state = play(forest_game(["beech"], clearing=["oak"]), "draw")
    assert scene_of(state, 0, "en").question.text == "Take a second card (choose one)"


def test_a_further_question_names_the_move_that_it_goes_on_from(tmp_path):
    game = written(
        tmp_path,
        "phases:\n  turn:\n    actions:\n      fish: |\n        choose one:\n          keep: win\n          free: lose",
    )
    assert scene_of(play(game.new(), "fish"), 0, "en").question.text == "Fish – and next?"


@pytest.mark.parametrize("count", ["2", "two", "1 + 1", "pair"])
def test_a_series_of_picks_says_how_many(tmp_path, count):
    text = (
        f"counters: {{two: {{start: 2}}}}\nvalues: {{pair: 2}}\nphases: {{turn: {{do: choose {count} xs from 1..5}}}}"
    )
    state = written(tmp_path, text).new()
    assert scene_of(state, 0, "en").question.text == "Xs… (choose 2)"
    assert scene_of(play(state, "xs 1"), 0, "en").question.text == "Xs… (choose 1 more)"


def test_the_terminal_gives_the_numbers_that_are_printed_on_a_card(tmp_path):
    game = written(
        tmp_path,
        """
catalogues:
  colours: colour
  cards: {one: design, home: table, fields: {colour: colour, rank: number}, printed: [colour, rank]}
colours: [red]
cards: [rocket]
things: {pack: {kind: rocket, colour: colours, rank: 4..5}}
zones: [table]
phases: {turn: {actions: {pass: {}}}}
""",
    )
    lines = Drawer("en", ["human"] * 2).table(scene_of(game.new(), 0, "en"))
    assert "table: rocket (red) (4), rocket (red) (5)" in lines


def test_the_terminal_says_which_of_my_hidden_cards_are_marked(tmp_path):
    game = written(
        tmp_path,
        """
catalogues: {cards: {one: design, home: deck}}
cards: {red: {copies: 3}, blue: {copies: 3}}
zones: {deck: {order: stack, seen_by: nobody}, hand: {per: player, order: stack, seen_by: nobody}}
counters: {marked: {per: thing, in: hand, type: flag}}
setup: |
  shuffle deck
  deal 3 from deck to hand
  for each card in hand: card.marked = true
  first(hand).marked = false
phases: {turn: {actions: {pass: {}}}}
""",
    )
    lines = [it.strip() for it in Drawer("en", ["human"] * 2).table(scene_of(game.new(), 0, "en"))]
    assert [it for it in lines if it.startswith("no. ")] == ["no. 1 ?", *(f"no. {n} ? {{marked: yes}}" for n in (2, 3))]


def test_a_failing_score_shows_its_error_and_line_and_leaves_the_other_parts(tmp_path):
    text = "counters: {wolves: {}}\nphases: {turn: {actions: {pass: {}}}}\nscore:\n  base: 3\n  prey: 6 / wolves"
    scene = scene_of(written(tmp_path, text).new(), 0, "en")
    assert [(it.points, it.fails) for it in scene.players[0].parts] == [(3, False), (None, True)]
    (fault,) = scene.faults
    assert (fault.path, fault.line, "zero" in fault.message) == ("mine.yaml", 8, True)
    assert any("mine.yaml, line 8" in line for line in Drawer("en", ["human"] * 2).scores(scene))


def test_poker_says_fold_and_call_only_after_a_bet():
    def words(state):
        return [(it.key, it.text) for it in scene_of(state, state.player, "en").question.choices]

    state = load("kuhn_poker").new(seed=1)
    assert words(play(state, "pass")) == [("pass", "pass"), ("bet", "bet")]
    assert words(play(state, "bet")) == [("pass", "fold"), ("bet", "call")]
    assert play(state, "pass").log()[-1].text == "Player 1 folds"


def test_pig_shows_its_target():
    meters = scene_of(zasady.load("pig", options={"target": 30}).new(), 0, "pl").shared.meters
    assert (meters[-1].name, meters[-1].number) == ("cel", 30)


def test_a_column_goes_by_the_letter_of_its_cells():
    state = load("connect_four").new()
    question = scene_of(state, 0, "en").question
    assert [it.short for it in question.choices] == list("abcdefg")
    assert question.text == "Drop into column… (choose one)"
    assert "wrzuć do kolumny d" in [it.text for it in play(state, "drop 4").log(0, "pl")]


def test_what_is_only_shown_is_no_change_of_the_rules(tmp_path):
    text = "values: {goal: {is: 3%s}}\nphases: {turn: {actions: {pass: {do: win if goal > 2%s}}}}"
    plain = loaded_of(written(tmp_path, text % ("", ""))).identity
    assert loaded_of(written(tmp_path, text % (", shown: once", ", called: {fold: goal > 1}"))).identity == plain


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("values: {twice (n): {is: 2 * n, shown: once}}\nphases: {turn: {do: win}}", "nothing in brackets"),
        ("phases: {turn: {actions: {pass: {called: {fold: stakes > 1}}}}}", "stakes"),
    ],
)
def test_mistakes_in_what_is_shown_are_found(tmp_path, text, message):
    with pytest.raises(zasady.RulesError, match=message):
        written(tmp_path, text)


_NOT_SHOWN = ("key", "side", "color", "part", "picture", "code")
_BOTH_LANGUAGES = re.compile("agent|aluminium|bank|bonus|cement|echo|euchre|joker|mana|poker|salamander|symbol")


@pytest.mark.parametrize("game_id", game_ids())
def test_a_polish_table_has_no_english_word(game_id):
    words = {"en": set(), "pl": set()}
    for state in itertools.islice(random_moments(game_id, 1, most=90), 0, None, 15):
        for lang, found in words.items():
            scene = scene_of(state, max(0, state.player), lang)
            texts = [*_texts(asdict(scene)), *(line.text for line in state.log(0, lang))]
            found.update(re.findall(r"[^\W\d_]{4,}", " ".join(texts).lower()))
    assert [it for it in words["en"] & words["pl"] if not _BOTH_LANGUAGES.fullmatch(it)] == []


def _texts(data):
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key not in _NOT_SHOWN]
    if isinstance(data, list | tuple):
        return [text for item in data for text in _texts(item)]
    return [data] if isinstance(data, str) else []
