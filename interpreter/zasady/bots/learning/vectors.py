"""The loop in which a learner spends its time. Native code takes two floats a step, with the same results."""

from __future__ import annotations

from typing import Any

from zasady.wasm import natively
from zasady.wasm.runtime import memory as m

WIDTH = 20
"""Of a row of weights."""


def _add_four(to: Any, whence: Any, factor: Any) -> None:
    m.wasm(
        "{0} i32.wrap_i64 {0} i32.wrap_i64 v128.load offset=8 "
        "{1} i32.wrap_i64 v128.load offset=8 {2} i64x2.splat f64x2.mul f64x2.add v128.store offset=8 "
        "{0} i32.wrap_i64 {0} i32.wrap_i64 v128.load offset=24 "
        "{1} i32.wrap_i64 v128.load offset=24 {2} i64x2.splat f64x2.mul f64x2.add v128.store offset=24 i64.const 0",
        to,
        whence,
        factor,
    )


def _add_row_natively(target: list[float], at: int, source: list[float], start: int, factor: float) -> None:
    to = m.wasm("{} i32.wrap_i64 i64.load offset=8", target) + (at << 3)
    whence = m.wasm("{} i32.wrap_i64 i64.load offset=8", source) + (start << 3)
    bits = m.wasm("{}", factor)
    _add_four(to, whence, bits)
    _add_four(to + 32, whence + 32, bits)
    _add_four(to + 64, whence + 64, bits)
    _add_four(to + 96, whence + 96, bits)
    _add_four(to + 128, whence + 128, bits)


@natively(_add_row_natively)
def add_row(target: list[float], at: int, source: list[float], start: int, factor: float) -> None:
    pairs = zip(target[at : at + WIDTH], source[start : start + WIDTH], strict=True)
    target[at : at + WIDTH] = [total + weight * factor for total, weight in pairs]
