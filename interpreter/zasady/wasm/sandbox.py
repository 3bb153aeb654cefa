"""A running module, in wasmtime."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import threading
from concurrent.futures import Future, wait
from typing import Any

import wasmtime

from zasady.wasm.errors import NativeError
from zasady.wasm.runtime.memory import STOP

_GLANCE = 0.1


@functools.cache
def _engine(cache: bool) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.wasm_wide_arithmetic = config.wasm_threads = True
    # A pool of compiling threads would not survive a fork.
    config.parallel_compilation = False
    if cache:
        with contextlib.suppress(wasmtime.WasmtimeError):
            config.cache = True
    return wasmtime.Engine(config)


@functools.lru_cache(8)
def _module(text: str, cache: bool) -> wasmtime.Module:
    try:
        return wasmtime.Module(_engine(cache), text)
    except wasmtime.WasmtimeError as error:
        raise NativeError(f"Native code could not be made: {error}") from None


class Sandbox:
    def __init__(self, text: str, cache: bool) -> None:
        self._store = store = wasmtime.Store(_engine(cache))
        self._exports: Any = wasmtime.Instance(store, _module(text, cache), []).exports(store)
        memory: Any = self._exports["memory"]
        whole = (ctypes.c_char * memory.data_len(store)).from_address(ctypes.addressof(memory.data_ptr(store).contents))
        self.words = memoryview(whole).cast("B").cast("q")

    def get(self, name: str) -> int:
        return int(self._exports[name].value(self._store))

    def set(self, name: str, word: int) -> None:
        self._exports[name].set_value(self._store, word)

    def interrupt(self) -> None:
        self.words[STOP // 8] = 1

    def call(self, function: int, arguments: int, is_brief: bool = False) -> int:
        if is_brief or threading.current_thread() is not threading.main_thread():
            return self._call(function, arguments)
        # Python only notices Ctrl-C in the main thread, and only between its own instructions.
        outcome: Future[int] = Future()

        def work() -> None:
            try:
                outcome.set_result(self._call(function, arguments))
            except Exception as error:
                outcome.set_exception(error)

        try:
            threading.Thread(target=work, daemon=True).start()
            while not outcome.done():
                wait([outcome], _GLANCE)
        except BaseException:
            self.interrupt()
            raise
        return outcome.result()

    def _call(self, function: int, arguments: int) -> int:
        try:
            return int(self._exports["call"](self._store, arguments, function))
        except (wasmtime.Trap, wasmtime.WasmtimeError) as trap:
            cause = "it was interrupted." if self.words[STOP // 8] else trap
            raise NativeError(f"Native code stopped: {cause}") from None
