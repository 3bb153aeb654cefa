"""Native code plays the games that Python plays."""

import pytest

import zasady
from fuzz.engines import compare, native_of, story, story_from
from zasady.bots.player import Player
from zasady.bots.playouts import whole_games
from zasady.bots.reading import Reader
from zasady.engine.kernel.binding import Kernel
from zasady.engine.kernel.odds import ExplicitChance
from zasady.engine.native.compiled import NoNativeCode, compiled
from zasady.engine.state import machine_of
from zasady.engine.tables.geometry import Geometry
from zasady.files import bundled
from zasady.game import loaded_of
from zasady.model import limits
from zasady.model import operations as op
from zasady.wasm.native import Native


@pytest.mark.parametrize("name", bundled.game_ids())
def test_bundled_games_go_the_same_way(name):
    game = zasady.load(name, [it for it in bundled.expansion_ids(name) if name == "lesne" and it != "solo"])
    for steps, _, has_fault in compare(game, game.players[-1], decisions=60 if name == "chess" else 400):
        assert steps and not has_fault


def runs_in_play(operation, kernel):
    """Explicit chance and tracing are Python's alone. Tables are made beforehand."""
    home = getattr(kernel[operation].function, "__self__", None)
    if isinstance(home, Geometry):
        return bool(operation.reads) or any(it.base not in ("space", "region", "kind") for it in operation.takes)
    return not isinstance(home, ExplicitChance) and operation not in (op.SEATS, op.WATCHED)


def test_every_operation_compiles():
    kernel: Kernel = machine_of(zasady.load("pingwiny").new()).engine.code.kernel
    operations = [it for it in op.ALL.values() if it is not op.LISTED and runs_in_play(it, kernel)]
    functions = [getattr(found := kernel[it].function, "__func__", found) for it in operations]
    text = Native(functions).text
    assert "$move_together" not in text and "$Things.move_together:" in text


def test_a_restored_state_is_copied_in():
    game = zasady.load("hearts")
    state = game.new(4, 3)
    for _ in range(9):
        state.apply(state.legal()[-1])
    machine = machine_of(game.restore(state.save()))
    assert native_of(machine.engine).call(story_from, machine, 1, 99) == story_from(machine, 1, 99)


def test_explicit_chance_is_refused_in_one_line():
    engine = machine_of(zasady.load("pig").new(chance="explicit")).engine
    with pytest.raises(NoNativeCode, match=r"^The slower Python engine plays, [^\n]*explicit chance\.$"):
        compiled(engine, [story_from])


DEEP = "verbs:\n  dig (n): |\n    if n > 0: dig n - 1\n    gold += 1\nsetup: dig %d"
WAITING = DEEP.replace("gold += 1", "may draw: gold += 1")


@pytest.mark.parametrize(
    ("text", "has_fault"),
    [
        (DEEP % (limits.DEPTH - 1), False),
        (DEEP % (limits.DEPTH + 1), True),
        (WAITING % 2000, False),
        (WAITING % (limits.DEPTH + 1), True),
        ("setup: |\n  gold = 1\n  while gold > 0: gold = 1", True),
        ("setup: |\n  gold = 999999999999\n  let n = gold * gold * 0", True),
        ("setup: |\n  let all = [1]\n  repeat: all += all", True),
        ("setup: |\n  gold = -7\n  gold = 1000 * (gold / 2) + gold % 3 + 10 * (7 / gold)", False),
        ("setup: |\n  gold = 999999999999\n  choose n from [-gold, 0, gold]\n  gold = n", False),
        ("setup: gold = first(market).price", True),
        ("setup: end turn", True),
        ("zones: {deck: {}, vault: {holds: gem}}\nsetup: move first(deck) to vault", True),
    ],
)
def test_limits_and_faults_are_the_same(tiny, text, has_fault):
    assert compare(tiny(text), seeds=range(1), decisions=5)[0][2] == has_fault


def test_a_search_of_too_many_paths_ends_in_its_fault_and_not_in_a_full_memory(tiny):
    game = tiny("board: {grid: {columns: 12, rows: 12, edges: true}}\nsetup: gold = longest_path(edges)")
    engine = loaded_of(game).playable_engine(None, "seeded")
    assert compiled(engine, [story], memory=32 << 20).call(story, engine, 0, 0) == ([], [], True)


def test_memory_stays_flat():
    engine = machine_of(zasady.load("tic_tac_toe").new()).engine
    reader, players = engine.derived(Reader), [Player(0)] * 2
    native = compiled(engine, [whole_games], keep=[reader, Player], journal=False, memory=16 << 20)
    # Each game makes several kilobytes.
    for _ in range(3):
        assert len(native.call(whole_games, reader, players, [*range(10_000)])) == 4 * 10_000
