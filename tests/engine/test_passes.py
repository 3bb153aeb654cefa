"""The operations, and what the passes make of checked code."""

import json
from pathlib import Path

import pytest

import zasady
from zasady.engine.passes import inlining
from zasady.engine.passes.routines import Flat
from zasady.engine.state import machine_of
from zasady.game import loaded_of
from zasady.model import operations
from zasady.model.printing import printed


def flat(game, title):
    state = game.new(2, 0)
    state.scores()
    lowered = machine_of(state).engine.code.lowered
    return "\n".join(printed(title, it.body) for it in lowered if isinstance(it, Flat) and it.routine.title == title)


def test_each_operation_has_a_kernel_function_that_takes_its_arguments():
    kernel = loaded_of(zasady.load("pig")).engine(2).code.kernel
    for row in set(operations.ALL.values()) - {operations.LISTED}:
        function, _, takes_parts, takes_slots = kernel[row]
        given = takes_parts + takes_slots + hasattr(function, "__self__")
        assert function.__code__.co_argcount - given == len(row.takes), row


def test_checked_code_can_be_printed(tiny):
    program = loaded_of(tiny("setup: |\n  let n = gold * 3\n  if n > 2: gold = n")).program
    assert printed("setup", program.main.body[0].call.target.body).splitlines() == [
        "setup:",
        "  let n = multiply(read(address(gold, you)), 3)",
        "  if(less(2, n))",
        "    write(gold, address(gold, you), n)",
    ]


def test_checks_are_explicit_and_left_out_where_they_cannot_fail(tiny):
    assert "bounded(multiply(" in flat(tiny("setup: gold = gold * 3"), "setup")
    assert "bounded" not in flat(tiny("setup: gold = count(market) * 3"), "setup")
    assert flat(tiny("setup: let card = first(deck); gold = card.price + card.price"), "setup").count("need(") == 1


def test_a_value_that_a_formula_uses_twice_is_worked_out_once(tiny):
    game = tiny("values: {dear: count(deck where price > 1)}\nsetup: gold = dear * dear")
    assert flat(game, "setup").count("each(") == 1


def test_a_list_that_is_only_counted_is_not_built(tiny):
    padding = " and ".join(f"price is not {n + 10}" for n in range(30))
    game = tiny(f"values: {{dear: deck where {padding}}}\nsetup: gold = count(dear)")
    assert "each(" in flat(game, "value 'dear'") and "new_list" not in flat(game, "value 'dear'")


@pytest.mark.parametrize("factors", ["* 101", "* 100", "* 100 * 100 * 100 * 100", "* gold"])
def test_every_product_has_the_same_limit(tiny, factors):
    with pytest.raises(zasady.PlayError, match="too-large"):
        tiny(f"setup: gold = 999999999999; win if gold {factors} > 0").new(2, 0)


def test_a_value_is_asked_of_nobody_without_a_fault_unless_it_needs_somebody(tiny):
    padding = " + ".join(["count(deck)"] * 50)
    rules = "counters: {{gold: {{per: player}}, boss: {{type: player}}}}\nvalues: {{goal: {}}}\nsetup: gold = boss.goal"
    assert tiny(rules.format(f"0 * ({padding}) + 7")).new(2, 0).view(0)["players"][0]["gold"] == 7
    with pytest.raises(zasady.PlayError, match="none-used"):
        tiny(rules.format(f"{padding} + gold")).new(2, 0)


PAUSING = """
    values: {limit: 2 + 2}
    setup: |
      let most = limit
      let mine = gold + 1
      if most < 0: choose never from 1..2
      choose n from 1..most
      gold = n + most + mine
"""


def test_what_a_pause_keeps_does_not_depend_on_the_optimiser(tiny, monkeypatch):
    optimised = tiny(PAUSING).new(2, 0).save()
    monkeypatch.setattr(inlining, "_MOST_EFFORT", 0)
    assert tiny(PAUSING).new(2, 0).save() == optimised
    assert json.loads(optimised)["waiting"][0] == ["setup: answer 1", 0, 1]


def test_a_save_that_the_first_release_made_without_folding_values_opens():
    folder = Path(__file__).parents[1] / "compatibility" / "unfolded"
    state = zasady.load(folder / "game.yaml").restore((folder / "save.json").read_text(encoding="utf-8"))
    state.apply("n 3")
    assert state.scores() == [3 + 4 + 1, 0]
