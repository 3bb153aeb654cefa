"""A running module, in wasmtime."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

import wasmtime
from wasmtime import _ffi

from zasady.wasm.errors import NativeError
from zasady.wasm.runtime.memory import STOP

_GLANCE = 0.1
_STACK = 64 << 20
"""For native code. Its thread gets a little more. Only the pages that are touched take memory."""
_starting = threading.Lock()


@functools.cache
def _engine(cache: bool) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.wasm_wide_arithmetic = config.wasm_threads = True
    # A pool of compiling threads would not survive a fork.
    config.parallel_compilation = False
    config.max_wasm_stack = _STACK
    # Wasmtime insists that this is no smaller, though nothing here is asynchronous.
    _ffi.wasmtime_config_async_stack_size_set(config.ptr(), _STACK)
    if cache:
        with contextlib.suppress(wasmtime.WasmtimeError):
            config.cache = True
    return wasmtime.Engine(config)


@functools.lru_cache(8)
def module_of(text: str, cache: bool) -> wasmtime.Module:
    try:
        return wasmtime.Module(_engine(cache), text)
    except wasmtime.WasmtimeError as error:
        raise NativeError(f"Native code could not be made: {error}") from None


def _start_thread(work: Callable[[], None]) -> None:
    with _starting:
        usual = threading.stack_size(_STACK + (2 << 20))
        try:
            threading.Thread(target=work, daemon=True).start()
        except RuntimeError as error:
            raise NativeError(f"Native code could not be started: {error}.") from None
        finally:
            threading.stack_size(usual)


class Sandbox:
    def __init__(self, module: wasmtime.Module, cache: bool) -> None:
        self._store = store = wasmtime.Store(_engine(cache))
        try:
            self._exports: Any = wasmtime.Instance(store, module, []).exports(store)
        except wasmtime.WasmtimeError as error:
            raise NativeError(f"Native code could not be started: {error}") from None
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
        if is_brief:
            return self._call(function, arguments)
        # A thread of its own has room for deep calls. And Python only notices Ctrl-C between its own instructions.
        outcome: Future[int] = Future()

        def work() -> None:
            try:
                outcome.set_result(self._call(function, arguments))
            except Exception as error:
                outcome.set_exception(error)

        try:
            _start_thread(work)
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
