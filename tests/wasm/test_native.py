"""The border between the host and native code: data, generated code, failures and memory."""

from __future__ import annotations

import signal
import subprocess
import sys
import threading
import time
from collections import defaultdict
from typing import Any

import pytest

from zasady.wasm import NATIVE, AsWord, Word, natively, tidy
from zasady.wasm.errors import NativeError, SubsetError
from zasady.wasm.native import Native
from zasady.wasm.sources import Generated

RULES = """
def count(S, pc, v0, v1=None):
    t0 = {}
    for t1 in S[1]:
        if t1 in K1: t0[t1] = add(t1, v0)
    t0 = len(t0) if v1 is None else t0[v1]
    S[0] += t0
    return ((0, v0),) if not pc else None
"""


def add(a: int, b: int) -> int:
    return a + b


def resume_all(slots: list[Any], routines: list[Any], frames: tuple[Any, ...]) -> tuple[Any, ...]:
    return [routines[0](slots, *frame) for frame in frames], slots


def rules_with(wanted):
    names = {"add": add, "K1": wanted}
    exec(compile(RULES, "<rules>", "exec"), names)
    routines = [names["count"]]
    generated = Generated(RULES, names, {"S": list[Any]})
    return routines, Native([resume_all], keep=[routines], generated=dict.fromkeys(routines, generated).get)


def test_generated_code_goes_on_from_frames_of_any_length():
    routines, native = rules_with({2, 3})
    result = native.call(resume_all, [0, (1, 2, 3)], routines, ((0, 10), (1, 10, 3)))
    assert result == ([((0, 10),), None], [2 + 13, (1, 2, 3)])


def test_tables_stay_out_of_the_module():
    assert rules_with({2, 3})[1].text == rules_with({1, 500, 70000})[1].text


def same(value: Any) -> Any:
    return value


def as_word(slots: list[Any]) -> Word:
    luck: Word = slots[0]
    return luck


def test_values_cross_with_their_sharing_cycles_and_long_chains():
    native, chain, ring, thing = Native([same, as_word]), None, [], object()
    for number in range(20_000):
        chain = (chain, number)
    ring += [ring, chain, chain, 1 << 5000, -(1 << 63), thing, "text"]
    back = native.call(same, ring)
    assert back[0] is back and back[1] is back[2] and back[3:] == ring[3:]
    chain, total = back[1], 0
    while chain:
        chain, total = chain[0], total + chain[1]
    assert total == 19_999 * 20_000 // 2
    assert native.call(as_word, [AsWord(2**64 - 2)]) == 2**64 - 2


class Refusal(Exception):
    pass


def fail(how: int) -> int:
    hoard: list[list[int]] = []
    while how == 1:
        hoard.append([0] * 1000)
    while how == 2:
        pass
    if how == 3:
        raise Refusal
    if how == 4:
        return fail(4) + 1
    return {5: 1}[how] if how == 6 else (1, 2)[how << 20] if how == 7 else 10 // (how - 5)


@pytest.fixture(scope="module")
def failing():
    return Native([fail], memory=8 << 20)


@pytest.mark.parametrize("how", [1, 3, 4, 5, 6, 7])
def test_a_failure_is_one_error_and_the_next_call_works(failing, how):
    with pytest.raises(NativeError) as caught:
        failing.call(fail, how)
    assert caught.value.raised is (Refusal if how == 3 else None)
    assert failing.call(fail, 0) == -2


def test_another_thread_can_interrupt(failing):
    threading.Timer(0.2, failing.interrupt).start()
    with pytest.raises(NativeError, match="interrupt"):
        failing.call(fail, 2)
    assert failing.call(fail, 0) == -2


def test_ctrl_c_ends_an_endless_call(failing):
    earlier, threads = signal.signal(signal.SIGINT, signal.default_int_handler), set(threading.enumerate())
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            failing.call(fail, 2)
    finally:
        signal.signal(signal.SIGINT, earlier)
    while set(threading.enumerate()) - threads:
        time.sleep(0.01)
    assert failing.call(fail, 0) == -2


def search(cache: dict[int, list[int]], laps: int) -> int:
    total = 0
    for lap in range(laps):
        total += cache.setdefault(lap % 97, [lap % 97] * 3)[2] + len([lap] * 50)
        tidy()
    return total


def searches(cache: dict[int, list[int]], count: int, laps: int) -> int:
    total = 0
    for _ in range(count):
        total += search(cache, laps)
        tidy()
    return total


def test_memory_stays_flat_and_an_older_cache_survives():
    cache = {}
    native = Native([searches], keep=[cache], memory=16 << 20)
    for count, laps in [(2, 97 * 5000), (5000, 97), *[(1, 97 * 50)] * 20]:
        assert native.call(searches, cache, count, laps) == count * laps * (48 + 50)


def beyond(items: list[int]) -> int:
    return items[len(items)]


def test_checked_code_stops_at_a_wrong_index():
    with pytest.raises(NativeError):
        Native([beyond], checked=True).call(beyond, [1])


def walks_a_set(items: set[int]) -> list[int]:
    return list(items)


def loses_a_float(slots: list[Any]) -> None:
    slots[0] = 0.5


def catches_pythons_error(table: dict[int, int]) -> int:
    try:
        return table[0]
    except KeyError:
        return 0


def yields() -> Any:
    yield 1


def prints() -> None:
    print(1)


def forgets_an_argument() -> int:
    return len()


@pytest.mark.parametrize(
    "function", [walks_a_set, loses_a_float, catches_pythons_error, yields, prints, forgets_an_argument]
)
def test_code_outside_the_subset_is_refused_with_its_place(function):
    with pytest.raises(SubsetError) as caught:
        Native([function])
    assert caught.value.place == f"{__file__}:{function.__code__.co_firstlineno + 1}"


@pytest.mark.parametrize(("value", "reason"), [(defaultdict(int), "fills itself"), (add, "keep"), (-(1 << 70), "64")])
def test_data_outside_the_subset_is_refused(value, reason):
    native = Native([same])
    with pytest.raises(SubsetError, match=reason):
        native.call(same, value)
    assert native.call(same, 1) == 1


def test_the_markers_do_not_load_the_compiler():
    script = "import sys, zasady.wasm; sys.exit('wasmtime' in sys.modules or 'zasady.wasm.types' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def _doubled(number: int) -> int:
    return 2 * number


@natively(_doubled)
def halved(number: int) -> int:
    return number // 2


def noting(slots: list[Any], number: int) -> list[Any]:
    slots[1] = (slots[1], slots.pop())
    slots[0] = halved(number) if NATIVE else print(number)
    return slots


def test_twins_stand_in_and_unread_items_keep_only_their_effects():
    assert Native([noting]).call(noting, [0, 0, 7], 4) == [8, (0, 7)]
    assert Native([noting], unread={("slots", 1)}).call(noting, [0, 0, 7], 4) == [8, 0]
