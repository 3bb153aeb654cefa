"""The typed question and events that the rooms above the engine read."""

from zasady.engine.queries.events import Began, Changed, Chose, Moved, events, latest
from zasady.engine.queries.question import question_of
from zasady.engine.state import machine_of

SHOP = """
setup: move deck to market
phases:
  turn:
    each: player
    actions:
      rest: {}
      shop:
        do: |
          gold += 4
          let wanted = gold - 2
          choose wanted wares from market
          move wares to hand
"""


def test_a_question_tells_a_phases_actions_from_the_picks_within_one(tiny):
    state = tiny(SHOP).new(2, 1)
    question = question_of(state)
    assert (question.is_action, question.phase, question.labels) == (True, "turn", ["rest", "shop"])
    assert question.named == {"rest": None, "shop": None}
    state.apply("shop")
    question = question_of(state)
    assert (question.is_action, question.picks, question.least) == (False, [], 2)
    move, named = next(iter(question.named.items()))
    state.apply(move)
    assert question_of(state).picks == [named]


def test_events_since_an_earlier_state_come_in_order(tiny):
    before = tiny(SHOP).new(2, 1)
    state, layout = before.clone(), machine_of(before).engine.layout
    state.apply("shop")
    for _ in range(2):
        state.apply(state.legal()[0])
    shopped, paid, first, second, *moved, _ = found = events(state, since=before)
    assert [type(it) for it in found] == [Chose, Changed, Chose, Chose, Moved, Moved, Began]
    assert (shopped.seat, shopped.move, shopped.named) == (0, "shop", None)
    assert (layout.describe(paid.target)[0].id, paid.old, paid.new) == ("gold", 0, 4)
    assert [it.things for it in moved] == [(first.named.thing,), (second.named.thing,)]
    assert {(layout.zone_at(it.source).id, layout.zone_at(it.target).id) for it in moved} == {("market", "hand")}
    assert list(latest(state))[:7] == found[::-1]
