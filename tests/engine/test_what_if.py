"""`illegal if`, `can`, counters `per_position`, and moves that name several items."""

import pickle
from pathlib import Path

import pytest

import zasady
from fuzz.bots import check
from fuzz.engines import compare
from zasady.engine.queries.numbering import Numbering
from zasady.engine.state import machine_of

HANDS = "setup: |\n  for each player: move [first(salt in deck), first(silk in deck)] to hand\n"


def turn(actions, more=""):
    lines = "".join(f"      {line}\n" for line in actions.splitlines())
    return f"{more}\nphases:\n  turn:\n    each: player\n    repeat: 9\n    actions:\n      rest: {{}}\n{lines}"


def keys(state):
    return [move.key for move in state.legal() if move != "rest"]


def play(state, *moves):
    for move in moves:
        state.apply(move)
    return state


def findings(tiny, text):
    with pytest.raises(zasady.RulesError) as caught:
        tiny(text)
    return [(it.code, it.message) for it in caught.value.findings]


@pytest.mark.parametrize("chance", ["seeded", "explicit"])
def test_a_trial_runs_costs_verbs_and_triggers_and_leaves_no_trace(tiny, chance):
    more = """
events: {got (n): {}}
rules: {bonus: {when: {got: gold += 1}}}
values: {can_pay (n): true}
verbs:
  pay (n): gold += n
  gain (n): gold += n; announce got n
"""
    state = tiny(turn("take: {for: n from 1..5, cost: 1, do: gain n; illegal if gold > 5}", more)).new(chance=chance)
    assert keys(state) == ["take 1", "take 2", "take 3"]
    assert (state.view(0)["players"][0]["gold"], state.log(0)) == (0, [])
    assert play(state, "take 3").view(0)["players"][0]["gold"] == 5


def test_each_illegal_sees_the_table_as_it_is_there(tiny):
    steps = "repeat n:\n      gold += 1\n      illegal if gold is 3\n    gold = 0\n    illegal if n is 1"
    assert keys(tiny(turn(f"climb:\n  for: n from 0..4\n  do: |\n    {steps}")).new()) == ["climb 0", "climb 2"]


@pytest.mark.parametrize("ending", ["win", "end turn", "end game"])
def test_a_move_that_ends_before_illegal_is_legal(tiny, ending):
    more = f"verbs:\n  finish (n): {ending} if n is 2"
    state = tiny(turn("try: {for: n from 1..3, do: finish n; illegal}", more)).new()
    assert (keys(state), state.over, list(state.winners)) == (["try 2"], False, [])


def test_luck_and_questions_may_follow_the_last_illegal(tiny):
    action = "draw: illegal if count(hand) > 0; shuffle deck; deal 1 from deck to hand; choose n from 1..2"
    assert keys(play(tiny(turn(action)).new(2), "draw", "n 1", "rest")) == []


def test_a_trial_may_use_your_hand_and_count_or_fill_hidden_zones(tiny):
    action = "bury: {for: card from hand, do: move card to deck; illegal if sum(hand.price) < count(deck) - 1}"
    assert keys(tiny(turn(action, HANDS)).new(2)) == ["bury salt"]


@pytest.mark.parametrize(
    ("steps", "cannot"),
    [
        ("choose n from 1..2; illegal if n is 1", "ask a question"),
        ("shuffle market; illegal", "use luck"),
        ("pick from 1..2 at random as n; illegal", "use luck"),
        ("deal 1 from deck to market; illegal if gem in market", "look at 'deck'"),
        ("illegal if top of deck is gem", "look at 'deck'"),
        ("illegal if gem in after(you).hand", "look at 'hand'"),
        ("illegal if after(you).is_rich", "look at 'hand'"),
        ("illegal if count(gem in things) > 0", "look at 'things'"),
        ("peek; illegal if gold > 0", "look at 'deck'"),
    ],
)
def test_a_trial_never_looks_at_secrets_or_luck(tiny, steps, cannot):
    more = "values: {is_rich: gem in hand}\nverbs: {peek: gold += last(deck).price}"
    [(code, message)] = findings(tiny, turn(f"try: {steps}", more))
    assert code == "unforeseeable" and f"cannot {cannot}" in message


def test_illegal_belongs_to_an_action(tiny):
    assert findings(tiny, "setup: illegal")[0][0] == "wrong-phrase"


def test_a_games_own_words_win(tiny):
    more = "verbs: {illegal: gold += 1}\nvalues: {can (n): n > 1}"
    state = play(tiny(turn("try: {if: can(2), do: illegal}", more)).new(), "try")
    assert state.view(0)["players"][0]["gold"] == 1


def test_can_tells_whether_an_action_has_a_move(tiny):
    actions = (
        "jump: {for: 'a from 1..2, b from a..2', do: gold += a + b; illegal if gold > 3}\nwalk: {if: not can(jump)}"
    )
    state = tiny(turn(actions)).new(2)
    assert keys(state) == ["jump 1 1", "jump 1 2"]
    assert keys(play(state, "jump 1 1", "rest")) == ["walk"]


@pytest.mark.parametrize(("named", "code"), [("wakl", "unknown-name"), ("walk", "cycle")])
def test_mistakes_with_can(tiny, named, code):
    assert [it for it, _ in findings(tiny, turn(f"walk: {{if: not can({named})}}"))] == [code]


STALL = """
zones: {deck: {}, market: {}}
counters:
  seen: {per_position: [market, dust]}
  dust: {per: thing, in: market}
"""
SHUTTLE = """\
put: {for: card from deck, do: seen += 1; move card to market; illegal if seen > 0}
take: {for: card from market, do: seen += 1; move card to deck; illegal if seen > 0}
mark: {for: card from market, do: seen += 1; card.dust = 1 - card.dust; illegal if seen > 0}"""


def test_a_position_ignores_order_and_which_copy_but_not_listed_counters(tiny):
    game = tiny(turn(SHUTTLE, STALL))
    state = play(game.new(2), "put salt", "put silk", "take salt")
    assert sorted(keys(state)) == ["mark silk", "put gem", "put silk"]
    assert "mark silk" not in keys(play(state, "mark silk"))
    for twin in (game.restore(state.save()), state.sample(1, 5), state.clone()):
        assert keys(twin) == keys(state)


def test_a_save_still_knows_its_earlier_positions():
    stored = Path(__file__).parents[1] / "compatibility" / "mid_effect"
    state = zasady.load(stored / "shuttle.yaml").restore((stored / "shuttle.json").read_text(encoding="utf-8"))
    # The stone came to c1 by way of a1 and b1, and is about to go on. Only d1 is new.
    assert keys(play(state, "go_on", "rest")) == ["shift c1 d1"]


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ("per_position: [hand]", "wrong-value"),
        ("per_position: [markt]", "unknown-name"),
        ("per_position: [seen]", "wrong-value"),
        ("per_position: [market], max: 3", "wrong-value"),
    ],
)
def test_mistakes_with_per_position(tiny, entry, code):
    assert [it for it, _ in findings(tiny, f"counters: {{seen: {{{entry}}}}}")] == [code]


GIVE = """\
give:
  name: give {} the {} for {}
  for: rival from opponents, card from hand, n from 1..card.price
  do: move card to rival.hand; may choose tip from 0..n"""


def test_a_move_names_several_items(tiny):
    game = tiny(turn(GIVE, HANDS))
    state = game.new(2)
    assert keys(state) == ["give p2 salt 1", "give p2 silk 1", "give p2 silk 2"]
    assert pickle.loads(pickle.dumps(state.legal()[-1])).text() == "give Player 2 the silk for 2"
    assert set(state.legal()) <= set(Numbering(machine_of(state).engine).moves)
    play(state, "give p2 silk 2")
    assert keys(game.restore(state.save())) == ["tip 0", "tip 1", "tip 2", "skip"]
    assert state.view(0)["question"]["so_far"] == {"rival": 1, "card": {"kind": "silk"}, "n": 2}


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ("for: a from 1..2 and b from 1..2", "wrong-phrase"),
        ("for: 'a from 1..2, a from 1..2'", "duplicate-name"),
        ("for: 'a from 1..b, b from 1..2'", "unknown-name"),
        ("for: 'a from 1..2, b from 1..2', name: '{} {} {}'", "wrong-value"),
    ],
)
def test_mistakes_with_several_items(tiny, entry, code):
    assert [it for it, _ in findings(tiny, turn(f"try: {{{entry}}}"))] == [code]


OFFER = """\
offer:
  for: rival from opponents, card from hand
  do: |
    as rival:
      may accept: move card to hand"""


def test_a_later_item_stays_hidden(tiny):
    deal = "setup: |\n  shuffle deck\n  for each player: deal 2 from deck to hand"
    state = tiny(turn(OFFER, deal)).new(3, seed=1)
    play(state, keys(state)[0])
    assert str(state.log(1)[-1]) == "offer Player 2 → (hidden)"
    taken = [play(state.sample(1, seed), "accept").view(1)["players"][1]["hand"] for seed in range(30)]
    assert len({str(hand) for hand in taken}) > 1


def test_a_missing_item_is_left_out_of_a_list_in_brackets(tiny):
    action = "sell: {for: 'card from [first(gem in hand), first(salt in hand)] where price > 0'}"
    assert keys(tiny(turn(action, HANDS)).new(2)) == ["sell salt"]


TWINS = "counters: {gold: {per: player}, dust: {per: thing}}\nsetup: first(salt in deck).dust = 1"
FOUR = "mix: {for: 'a from deck, n from [-3, 900], rival from opponents, b from deck where it is not a', do: gold += n}"
CLIMB = "climb: {for: n from 1..4, do: gold += n; win if gold is 7; end turn if n is 2; illegal if gold % 3 is 0}"
MAKING = """\
catalogues: {goods: {one: good, home: deck}}
goods: {salt: {copies: 2, made_in_play: 3}, silk: {copies: 1}, gem: {copies: 1}}"""


@pytest.mark.parametrize(
    "text",
    [
        turn(f"{FOUR}\n{CLIMB}\nwait: {{if: not can(climb)}}", TWINS),
        turn(SHUTTLE, STALL),
        turn("make: {for: n from 1..3, do: create n salt in market; illegal if count(market) > 2}", MAKING),
    ],
    ids=["items and trials", "positions", "made things"],
)
def test_both_engines_agree(tiny, text):
    for steps, _, has_fault in compare(tiny(text), 3):
        assert steps and not has_fault


def test_items_too_large_for_native_code_are_played_by_python(tiny):
    action = "bid: {for: 'a from [999999999], b from [999999999]', do: win}"
    game = tiny(turn(action).replace("rest: {}", "rest: {if: false}"))
    assert [list(it.winners) for it in game.playouts(2, players=2, engine="native")] == [[0], [0]]


def test_items_from_a_hand_that_only_the_others_see_are_named_by_place(tiny):
    zones = "zones: {deck: {}, market: {}, hand: {per: player, seen_by: others}}\n"
    swap = "swap: {for: 'a from hand, n from [7], b from hand where it is not a', do: gold = 10 * a.price + b.price}"
    game = tiny(turn(swap, zones + HANDS))
    assert keys(game.new(2)) == ["swap 1 7 2", "swap 2 7 1"]
    assert play(game.new(2), "swap 2 7 1").view(0)["players"][0]["gold"] == 21
    compare(game)


def test_bots_on_both_engines_guess_a_hidden_later_item_alike(tiny):
    more = "setup: |\n  shuffle deck\n  for each player: deal 2 from deck to hand\nscore: {rich: sum(hand.price)}"
    check(tiny(turn(OFFER, more)), range(1), 12)
