"""Single features of the language, each with a value worked out by hand."""

import pytest

from zasady import RulesError
from zasady.authoring.validation import validate


def gold_after(tiny, text, players=2):
    return tiny(text).new(players, 0).view(0)["players"][0]["gold"]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("2 per card in deck where price > 1", 6),
        ("count(card in deck where price is 1)", 3),
        ("count(market or else deck)", 6),
        ("(first(market) or else last(deck)).price", 5),
        ("count(all_best(deck, -price)) + 10 * count(all_worst(deck, -price))", 13),
        ("last(market.price) + item(market.price, 1) + best(market.price, it) + 1", 1),
        ("sum(first(deck, 4).price) + 10 * sum(last(deck, 2).price)", 75),
        ("first(top(deck, 2)).price + 10 * count(top(deck, 9))", 65),
        ("count(first(deck, -1) + last(deck, 0) + top(deck, 0) + top(deck, -2))", 0),
        ("sum(seat for each player) + 10 * sum(seat for each opponent)", 23),
        ("count(deck if gold > 0) + 10 * count(deck if gold is 0)", 60),
        ("first(frequencies(deck)) + 10 * count(frequencies(deck))", 33),
        ("0 - 7 / 2", -3),
        ("(0 - 7) / 2", -4),
    ],
)
def test_formulas(tiny, formula, expected):
    assert gold_after(tiny, f"setup: gold = {formula}") == expected


@pytest.mark.parametrize(
    ("loop", "steps", "place"), [("false", 2, 5), ("false", 3, 0), ("false", -2, 1), ("true", 3, 1), ("true", -3, 5),
                                 ("true", 5 * 10**11 + 1, 4)]
)  # fmt: skip
def test_a_track_ends_or_goes_round(tiny, loop, steps, place):
    text = f"board: {{track: {{length: 5, loop: {loop}}}}}\nsetup: gold = position(spaces, ahead(s3, {steps}))"
    assert gold_after(tiny, text) == place


def test_a_bound_may_be_a_value_that_is_just_a_number(tiny):
    assert gold_after(tiny, "counters: {gold: {per: player, max: purse}}\nvalues: {purse: 6}\nsetup: gold = 9") == 6


def test_a_range_to_choose_from_may_start_below_zero(tiny):
    assert tiny("setup: choose n from -1..1").new(2, 0).legal() == ["n -1", "n 0", "n 1"]


@pytest.mark.parametrize(("move", "gold"), [("n 0", 10), ("n 1", 11), ("skip", 20)])
def test_declining_a_number_is_not_choosing_zero(tiny, move, gold):
    state = tiny("setup: |\n  may choose n from 0..1: gold = 10 + n\n  else: gold = 20 + n").new(2, 0)
    state.apply(move)
    assert state.view(0)["players"][0]["gold"] == gold


@pytest.mark.parametrize(
    ("step", "winners"),
    [
        ("win", [0]),
        ("lose", [1, 2]),
        ("declare a draw", [0, 1, 2]),
        ("declare [] winners", []),
        ("eliminate you; end game", [1, 2]),
    ],
)
def test_ways_to_end(tiny, step, winners):
    state = tiny(f"setup: {step}").new(3, 0)
    assert (state.over, state.winners) == (True, winners)


def test_extra_turns_add_up_and_the_eliminated_are_passed_over(tiny):
    game = tiny("""
        phases:
          turn:
            each: player
            repeat: forever
            actions: {rest: {}, twice: extra turn; extra turn, quit: eliminate you}
    """)
    state, seats = game.new(3, 0), []
    for move in ["twice", "rest", "rest", "quit", "rest", "rest", "rest"]:
        seats.append(state.player)
        state.apply(move)
    assert seats == [0, 0, 0, 1, 2, 0, 2]


def test_a_secret_phase_keeps_its_action_from_the_others(tiny):
    state = tiny("phases: {turn: {each: player, secret: true, actions: {bluff: {}, fold: {}}}}").new(2, 0)
    state.apply("bluff")
    assert ["bluff" in " ".join(map(str, state.log(seat))) for seat in (0, 1, None)] == [True, False, False]


def test_a_shown_counter_is_known_until_it_changes(tiny):
    game = tiny("""
        counters: {bid: {per: player, min: 0, max: 9, seen_by: owner}}
        setup: "for each player: bid = seat"
        phases: {turn: {repeat: forever, actions: {open: reveal players.bid, raise: bid += 1}}}
    """)
    state, seen = game.new(2, 0), []
    for move in ["open", "raise", "open"]:
        seen.append(state.view(1)["players"][0]["bid"])
        state.apply(move)
    assert [*seen, state.view(1)["players"][0]["bid"]] == [None, 1, None, 2]


def test_words_put_the_chosen_item_in_their_blank(tiny):
    state = tiny("setup: choose n from 1..2 to bid\nwords: {bid: 'offer {} coins'}").new(2, 0)
    assert [str(move) for move in state.legal()] == ["offer 1 coins", "offer 2 coins"]


def test_a_catalogue_stands_for_all_its_kinds_among_things(tmp_path):
    path = tmp_path / "pack.yaml"
    path.write_text(
        "format: 1\ngame: pack\nplayers: 1\nzones: [deck]\nphases: {turn: {do: shuffle deck}}\n"
        "catalogues: {ranks: {one: rank, home: deck, fields: {suit: suit}, printed: suit}, suits: suit}\n"
        "ranks: [low, high]\nsuits: [red, blue, green]\nthings: {pack: {kind: ranks, suit: suits}}\n"
    )
    assert len(validate(path).analysis.program.rules.designs) == 6


@pytest.mark.parametrize(
    ("condition", "keys"), [("gold > 1", ["rest"]), ("rival.gold > 1", ["rest", "rob p2", "rob p3"])]
)
def test_beside_an_action_on_a_rival_a_bare_counter_is_still_yours(tiny, condition, keys):
    action = f"rob: {{for: rival from opponents, if: {condition}}}"
    game = tiny(f"setup: 'for each player: gold = seat'\nphases: {{turn: {{actions: {{rest: {{}}, {action}}}}}}}")
    assert game.new(3, 0).legal() == keys


@pytest.mark.parametrize(("ties", "winners"), [("[]", [0, 1, 2]), ("seat / 2", [1, 2]), ("[seat / 2, -seat]", [1])])
def test_ties_are_broken_in_order(tiny, ties, winners):
    assert tiny(f"score: {{gold: gold}}\nties: {ties}\nsetup: end game").new(3, 0).winners == winners


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("setup: let gold = 4; gold += 1", "hides the counter"),
        ("setup: may gold += 1", "may LABEL: gold += 1"),
        ("setup: gold *= 2", "NAME = NAME *"),
        ("setup: win if 1 < gold < 3", "join two comparisons"),
        ("setup: gold = max(1, 2, 3)", "max([a, b, c])"),
        ("setup: pass", "do nothing"),
        ("setup: move salt to market", "first(salt in ZONE)"),
        ("rules: {wage: {when: {turn: gold += 1}}}", "is a phase"),
        ("rules: {wage: {instead: {move: gold += 1}}}", "own verbs"),
        ("phases: {turn: {do: choose pips from 1..6, actions: {go: gold += pips}}}", "keep it in a counter"),
        ("score: {double: lead}\nvalues: {lead: points}", "sum of all parts"),
    ],
)
def test_a_common_wrong_guess_gets_the_right_way(tiny, text, words):
    with pytest.raises(RulesError) as refusal:
        tiny(text)
    assert len(refusal.value.findings) == 1 and words in str(refusal.value)


def test_a_kind_may_start_in_a_zone_of_its_own(tiny):
    text = "goods: {salt: {copies: 2, home: market}, silk: {copies: 1}}\nsetup: gold = 10 * count(market) + count(deck)"
    assert gold_after(tiny, text) == 21


def test_a_copied_effect_is_about_the_copier(tiny):
    goods = "goods: {salt: {copies: 1, effect: gold = this.price}, gem: {copies: 1, price: 5}}"
    assert gold_after(tiny, f"{goods}\nsetup: run first(deck).effect for last(deck)") == 5


def test_a_counter_of_one_zone_cannot_be_set_elsewhere(tiny):
    counters = "counters: {gold: {per: player}, wear: {per: thing, in: market}}"
    steps = "let it_ = top of deck; it_.wear = 3; move it_ to market; it_.wear += 1; gold = it_.wear"
    assert gold_after(tiny, f"{counters}\nsetup: {steps}") == 1


def test_a_value_that_takes_a_player_is_about_you_also_inside_a_condition_on_players(tiny):
    values = "values: {poorer (player rival): rival.gold < gold}"
    counts = "count(opponents where poorer) + 10 * count(opponents where poorer(it))"
    assert gold_after(tiny, f"{values}\nsetup: gold = 1; gold = {counts}", 3) == 22


def test_an_argument_is_the_owner_of_last_resort(tiny):
    assert gold_after(tiny, "values: {dear (card): price * 2}\nsetup: gold = dear(top of deck)") == 10


def test_a_spaces_id_is_a_space_also_as_a_result(tiny):
    text = "board: {track: 3}\nvalues: {goal: s3 if seat is 1 else s1}\nsetup: gold = distance(s1, goal)"
    assert gold_after(tiny, text) == 2


def test_a_line_of_a_menu_may_do_nothing(tiny):
    state = tiny("setup: |\n  choose one:\n    wait: do nothing\n    work: gold += 1").new(2, 0)
    state.apply("wait")
    assert (state.legal(), state.view(0)["players"][0]["gold"]) == (["rest"], 0)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("count(spaces where step(it, north) is a2)", 1),
        ("count(spaces where any(ray(it, east)))", 110),
        ("count(area(a1, true, diagonal))", 61),
        ("count(area(a1, true, [north, south]))", 11),
        ("distance(a1, k11, directions)", 10),
        ("distance(a1, k11, [north, east, north_west])", 20),
        ("distance(a1, a2, diagonal)", -1),
        ("step(f6, opposite(north_east)).row", 5),
        ("count(directions where step(step(f6, it), opposite(it)) is f6)", 8),
        ("sum(different([b2, c3, b2]).row)", 5),
    ],
)
def test_a_large_grid(tiny, formula, expected):
    assert gold_after(tiny, f"board: {{grid: {{columns: 11, rows: 11}}}}\nsetup: gold = {formula}") == expected


def test_a_closing_for_each_governs_an_assignment(tiny):
    players = tiny("setup: gold = 10 * seat for each player").new(3, 0).view(0)["players"]
    assert [player["gold"] for player in players] == [10, 20, 30]


def test_a_closing_for_each_into_a_list_needs_brackets(tiny):
    text = "counters: {gold: {per: player}, tray: {type: numbers}}\nsetup: tray = %s; gold = sum(tray)"
    assert gold_after(tiny, text % "(seat for each player)", 3) == 6
    with pytest.raises(RulesError, match="two things"):
        tiny(text % "seat for each player")


def test_a_readmitted_player_has_their_place_again(tiny):
    state = tiny("setup: eliminate first(players, 2); readmit first(seats); gold = sum(players.seat)").new(3, 0)
    assert (state.player, state.view(0)["out"], state.view(0)["players"][0]["gold"]) == (0, [1], 4)


LONG_RESET = """
board: {grid: {columns: 8, rows: 8}}
counters: {mark: {per: space, start: space.row, resets: turn}, total: {}}
phases:
  turn:
    each: player
    repeat: 2
    do: total = sum(spaces.mark)
    take: any
    actions: {raise: a1.mark += 5; h8.mark += 1}
"""


@pytest.mark.parametrize("copy", ["clone", "restore", "sample", "position"])
def test_a_long_counter_goes_back_to_its_starts(tiny, copy):
    game = tiny(LONG_RESET)
    state = game.new(2, 0)
    for move in ("raise", "done", "raise", "raise"):
        state.apply(move)
    state = {
        "clone": state.clone,
        "restore": lambda: game.restore(state.save()),
        "sample": lambda: state.sample(0, 1),
        "position": lambda: game.position({"spaces": {"b2": {"mark": 9}}}),
    }[copy]()
    state.apply("done")
    assert state.view(0)["shared"]["total"] == 8 * 36
