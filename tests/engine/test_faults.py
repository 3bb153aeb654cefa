"""What only play shows is stopped, and pointed at."""

import pytest

import zasady
from zasady.engine.state import machine_of
from zasady.engine.tables.slots import WORK
from zasady.model import limits

DOUBLING = "\n".join(f"  v{n} (n): v{n - 1}(n) + v{n - 1}(n + 1)" for n in range(1, 45))


def fault_of(game):
    with pytest.raises(zasady.PlayError) as raised:
        state = game.new(2, 0)
        for _ in range(500):
            state.apply(state.legal()[0])
    return raised.value


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("setup: |\n  gold = 1\n  while gold > 0: gold = 1", "endless", 3),
        ("setup: |\n  repeat 999999999999: gold = 1", "endless", 2),
        ("phases: {turn: {repeat: forever, do: gold = 1}}", "endless", 1),
        (
            "setup: |\n  for each a in 1..19000:\n    gold = count(b for each b in 1..19000 where b > a + gold)",
            "endless",
            3,
        ),
        ("setup: |\n  gold = 2\n  repeat: gold = gold * gold", "too-large", 3),
        ("setup: |\n  let n = 1\n  repeat: n += n", "too-large", 3),
        ("setup: |\n  let all = [1]\n  repeat: all += all", "too-large", 3),
        ("setup: |\n  gold = 100000000000\n  let n = gold * 100 > 0", "too-large", 3),
        ("setup: |\n  gold = 999999999999\n  let n = gold * gold * 0", "too-large", 3),
        ("setup: |\n  let player boss = none\n  boss.gold = 1", "none-used", 3),
        ("setup: gold = count(1..(gold + 999999999))", "too-large", 1),
        ("setup: |\n  gold = 1\n  gold = 5 / (gold - 1)", "division-by-zero", 3),
        ("setup: gold = first(market).price", "none-used", 1),
        ("setup: dig\nverbs: {dig: dig}", "too-deep", 2),
        ("setup: end turn", "not-running", 1),
        ("phases:\n  turn:\n    actions: {buy: {if: gold > 0}}", "no-move", 2),
        ("zones: {deck: {}, vault: {holds: gem}}\nsetup: move first(deck) to vault", "wrong-place", 2),
    ],
)
def test_a_fault_is_reported_at_its_line(tiny, text, code, line):
    (finding,) = fault_of(tiny(text)).findings
    assert (finding.code, finding.line) == (code, line)


def test_values_that_double_each_other_are_stopped(tiny):
    game = tiny(f"setup: gold = v44(gold)\nvalues:\n  v0 (n): n + gold\n{DOUBLING}")
    assert fault_of(game).findings[0].code == "endless"


def test_a_fault_names_the_verbs_and_triggers_that_led_there(tiny):
    game = tiny("""
        events: {dawn: {}}
        rules:
          tax:
            when: {dawn: share 5}
        verbs:
          share (n): |
            choose m from 0..1
            gold = n / m
        phases: {turn: {do: announce dawn}}
    """)
    assert fault_of(game).chain == (
        "verb 'share (n)' (tiny.yaml:8:5)",
        "'when dawn' of the rule tax (tiny.yaml:4:18)",
        "event 'dawn' (tiny.yaml:1:10)",
        "phase 'turn' (tiny.yaml:9:21)",
    )


def test_a_state_that_failed_says_so_again(tiny):
    state = tiny("phases: {turn: {actions: {go: gold = 1 / gold}}}").new(2, 0)
    for call in (lambda: state.apply("go"), state.legal, state.save, lambda: state.clone().apply("go")):
        with pytest.raises(zasady.PlayError, match="divides by zero"):
            call()


def test_loops_nested_past_what_python_takes_are_refused_with_a_finding(tiny):
    loops = "".join(f"{'  ' * (depth + 1)}while gold > 0:\n" for depth in range(22))
    with pytest.raises(zasady.RulesError, match=r"1:\d+: error\[too-large\]"):
        tiny(f"setup: |\n{loops}{'  ' * 23}gold = 0").new(2, 0)


def test_no_word_of_a_rule_file_becomes_python(tiny):
    game = tiny("""
        counters: {__import__: {}, S: {}, pc: {}, r0: {start: 3}}
        values: {"exec (n __class__)": __class__ + r0}
        setup: let len = exec(1); __import__ = len; S = 2; pc = 1
    """)
    state = game.new(2, 0)
    assert [state.view(0)["shared"][name] for name in ("__import__", "S", "pc")] == [4, 2, 1]
    code = machine_of(state).engine.code
    assert "__" not in "".join(line.text for line in code.lines) and code.namespace["__builtins__"] == {}


def test_a_sample_does_not_inherit_the_steps_spent_on_the_last_move(tiny):
    busy = "count(a for each a in 1..(gold + 40) where a in (b for each b in 1..(gold + 2) where b > a))"
    state = tiny(f"phases: {{turn: {{do: 'repeat 20: gold = {busy}', actions: {{go: {{if: '{busy} is 0'}}}}}}}}").new(
        2, 0
    )
    machine_of(state).slots[WORK] = limits.WORK
    assert state.sample(0, 0).legal() == ["go"]
