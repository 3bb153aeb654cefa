"""Compiles functions with all that they reach, and calls them."""

from __future__ import annotations

import copy
import threading
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, TypeVarTuple

from zasady.wasm import types as t
from zasady.wasm.errors import NativeError, SubsetError
from zasady.wasm.lower.functions import compile_pending
from zasady.wasm.marshal import Image, Reader
from zasady.wasm.program import Options, Program
from zasady.wasm.runtime import collector
from zasady.wasm.runtime import memory as m
from zasady.wasm.sandbox import Sandbox, module_of

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
_PAGE = 1 << 16
_CONSTANTS = 1024
"""The room that is first left for them."""


class Native:
    """A module and its memory. Calls from several threads take turns.

    `keep` lists host objects to copy in once, for all calls, and classes whose instances later arguments may hold.
    The other keywords are those of `Options`.
    """

    def __init__(self, entries: Iterable[Callable[..., Any]], *, keep: Iterable[object] = (), **options: Any) -> None:
        self._program = program = Program(Options(**options))
        self._entries = {entry: program.number(entry) for entry in (*entries, collector.collect)}
        self._kept, self._lock = list(keep), threading.Lock()
        for cls in self._kept:
            if isinstance(cls, type):
                program.classes.number(cls)
        self._image = self._lay_out(_CONSTANTS)
        self._sizes = len(program.table), len(program.classes.numbers)
        self._roots = self._image.add_roots()
        self._mark = m.CONSTANTS + 8 * len(self._image.words)
        self.text = program.link(min(program.options.memory, 1 << 31) // _PAGE)
        """The module, in WebAssembly's text format."""
        self._module = module_of(self.text, program.options.cache)
        self._sandbox: Sandbox | None = self._start()

    def twin(self) -> Native:
        """The same module with a memory of its own, in which the kept objects are as they began."""
        twin = copy.copy(self)
        Native._start_afresh(twin)
        return twin

    def _start_afresh(self) -> None:
        self._lock, self._sandbox = threading.Lock(), None

    def _start(self) -> Sandbox:
        sandbox, self._due = Sandbox(self._module, self._program.options.cache), 0
        self._append(sandbox, m.CONSTANTS, self._image)
        sandbox.words[m.ROOTS // 8], sandbox.words[m.ROOT_BYTES // 8] = self._roots
        sandbox.words[m.HEAP // 8] = self._mark
        return sandbox

    def _lay_out(self, room: int) -> Image:
        """The data may hold functions and classes, whose code may read more data."""
        program, done = self._program, 0
        image = Image(program, m.CONSTANTS, None, room)
        kept = self._kept[:]
        compile_pending(program)
        while True:
            if len(program.constants) > room:
                return self._lay_out(4 * len(program.constants))
            for place, (value, type_) in enumerate(program.constants[done:], done):
                image.words[place] = image.add(value, type_)
            done = len(program.constants)
            while kept:
                image.add(value := kept.pop(), t.of_value(value))
            image.add_fields()
            if not compile_pending(program):
                image.finish([])
                return image

    def call(self, entry: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """What native code changes in kept objects lasts to later calls, until one fails."""
        with self._lock:
            try:
                result: Result = self._call(entry, arguments)
            except BaseException:
                self._sandbox = None
                raise
        return result

    def interrupt(self) -> None:
        """From any thread: make the call that is running raise NativeError."""
        if sandbox := self._sandbox:
            sandbox.interrupt()

    def _call(self, entry: Any, arguments: tuple[Any, ...]) -> Any:
        sandbox = self._sandbox = self._sandbox or self._start()
        program, sandbox.words[m.STOP // 8] = self._program, 0
        function, start = program.function(entry), sandbox.get("top")
        if entry not in self._entries or not 0 <= len(function.parameters) - len(arguments) <= len(function.defaults):
            raise SubsetError("This is not an entry, or it takes other arguments.", function.place)
        image = Image(program, start, self._image)
        try:
            words = [image.add(*pair) for pair in zip(arguments, function.parameters.values(), strict=False)]
            image.add_fields()
            words = image.finish(words)
        finally:
            self._refuse_news()
        self._append(sandbox, start, image)
        word = self._enter(sandbox, entry, words)
        if raised := sandbox.get("raised"):
            cls = [*program.classes.numbers][(sandbox.words[(raised & 0xFFFFFFFF) >> 3] >> m.CLASS_SHIFT) - 1]
            raise NativeError(f"Native code raised {cls.__name__}.", cls)
        result = Reader(sandbox.words, image, program.options.from_native).value(word, function.result)
        if sandbox.get("top") > self._due:
            self._enter(sandbox, collector.collect, [self._mark, 0])
            self._due = 2 * sandbox.get("top") + collector.SLACK
        return result

    def _refuse_news(self) -> None:
        """Arguments cannot bring code that the module lacks."""
        table, numbers = self._program.table, self._program.classes.numbers
        news: list[Any] = [table.popitem()[0].live for _ in range(len(table) - self._sizes[0])]
        news += [numbers.popitem()[0] for _ in range(len(numbers) - self._sizes[1])]
        if news:
            raise SubsetError(f"The module does not know '{news[0].__qualname__}'. Add it to 'keep'.")

    def _append(self, sandbox: Sandbox, start: int, image: Image) -> None:
        end = start // 8 + len(image.words)
        if end > len(sandbox.words):
            raise NativeError("The data does not fit in native code's memory.")
        sandbox.words[start // 8 : end] = image.words
        sandbox.set("top", 8 * end)

    def _enter(self, sandbox: Sandbox, entry: Any, words: list[int]) -> int:
        for index, word in enumerate(words, m.ARGUMENTS // 8):
            sandbox.words[index] = word
        return sandbox.call(self._entries[entry], len(words), is_brief=entry is collector.collect)
