"""Compiles functions of the native subset together with one engine's rules."""

from __future__ import annotations

import importlib
import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from zasady.engine.engine import Engine
from zasady.engine.machine import Machine
from zasady.engine.python.unit import Unit
from zasady.engine.secrets.knowledge import Outset
from zasady.engine.tables.moves import Move
from zasady.engine.tables.slots import JOURNAL, KNOWLEDGE, LUCK
from zasady.errors import Error, RulesError
from zasady.model.collector import collector_paused
from zasady.wasm import AsWord
from zasady.wasm.errors import NativeError, SubsetError

if TYPE_CHECKING:
    from zasady.wasm.native import Native

_compiling = threading.RLock()


class NoNativeCode(Error):
    """Python must play. The message is one line that says why."""

    def __init__(self, reason: object) -> None:
        first_line = str(reason).partition("\n")[0]
        super().__init__(f"The slower Python engine plays, since native code cannot run here: {first_line}")


def check_loading() -> None:
    """Raises `NoNativeCode`. Wasmtime is imported only here, since most programs never need it."""
    try:
        importlib.import_module("wasmtime")
    except (ImportError, OSError, RuntimeError) as error:
        raise NoNativeCode(f"wasmtime does not load ({error}).") from None


def compiled(
    engine: Engine,
    entries: Iterable[Callable[..., Any]],
    *,
    keep: Iterable[object] = (),
    journal: bool = True,
    **options: Any,
) -> Native:
    """Made once for each engine and set of arguments. Raises `NoNativeCode`.

    Without `journal`, nothing is added to any state's journal, and a state comes in without its past. The
    `options` are those of `Native`.
    """
    entries, keep = tuple(entries), tuple(keep)
    key = (entries, *map(id, keep), journal, *options.items())
    with _compiling:
        # A position may have added looks, and with them entries to every table.
        looks, _, found = engine.natives.get(key, (None, (), None))
        if looks != len(engine.layout.looks.all):
            try:
                with collector_paused():
                    found = _compile(engine, entries, keep, journal, options)
            except (SubsetError, NativeError, RulesError) as error:
                found = NoNativeCode(error)
            engine.natives[key] = len(engine.layout.looks.all), keep, found
    if isinstance(found, NoNativeCode):
        raise found
    native: Native = found
    return native


def _compile(
    engine: Engine, entries: tuple[Callable[..., Any], ...], keep: tuple[object, ...], journal: bool, options: Any
) -> Native:
    unit = engine.code
    if engine.explicit or not isinstance(unit, Unit):
        raise NativeError("it has no explicit chance.")
    check_loading()
    from zasady.engine.native.source import NativeSource
    from zasady.wasm.native import Native

    def copied(machine: Machine) -> Machine:
        twin = machine.clone()
        twin.slots[LUCK] = AsWord(twin.slots[LUCK])
        if not journal:
            twin.slots[JOURNAL] = twin.slots[KNOWLEDGE] = None
        return twin

    unit.function(engine.program.main)
    return Native(
        entries,
        keep=(engine, Machine, Outset, *keep),
        generated=NativeSource(unit).generated,
        to_native={Move: engine.moves.to_number, Machine: copied},
        from_native={Move: engine.moves.from_number},
        unread=() if journal else {("S", JOURNAL), ("slots", JOURNAL)},
        cache=not options.get("checked"),
        **options,
    )
