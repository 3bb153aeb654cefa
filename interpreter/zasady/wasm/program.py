"""All that a module is made of, as it is found: functions, constants and classes. Links them into its text."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Collection, Mapping
from types import FunctionType
from typing import Any, NamedTuple

from attrs import frozen

from zasady.wasm import types as t
from zasady.wasm.classes import Classes, member
from zasady.wasm.errors import SubsetError
from zasady.wasm.runtime import memory as m
from zasady.wasm.sources import Function, Generated

INDIRECT, RAISE = "$indirect", "$raise"
"""Among a function's callees, these stand for any function value and for a `raise` of its own."""


class Compiled(NamedTuple):
    text: str
    callees: set[str]


def check_after(label: str, handler: str) -> str:
    """Becomes a test for a pending exception, if the function turns out to raise any."""
    return f"\0{label} {handler}\0"


def size_of(number: int) -> str:
    """Becomes the number of a class's fields, once all are known."""
    return f"\0{number} \0"


@frozen
class Options:
    """docs/native-subset.md describes each."""

    generated: Callable[[FunctionType], Generated | None] = lambda live: None
    to_native: Mapping[type, Callable[[Any], Any]] = {}
    from_native: Mapping[type, Callable[[int], Any]] = {}
    unread: Collection[tuple[str, int]] = ()
    memory: int = 512 << 20
    cache: bool = False
    checked: bool = False


class Program:
    def __init__(self, options: Options) -> None:
        self.options, self.checked, self.classes = options, options.checked, Classes(self.function)
        self._functions: dict[FunctionType, Function] = {}
        self.called: dict[Function, None] = {}
        self.compiled: dict[str, Compiled] = {}
        self.table: dict[Function, int] = {}
        """The functions that are values. Their numbers start at 1."""
        self.constants: list[tuple[Any, t.Type]] = []
        self.templates: dict[object, tuple[str, dict[str, str]]] = {}
        """The text and the locals of a function of the library that is written out in place of its calls."""
        self.serials = itertools.count()
        self._constant_places: dict[int, int] = {}
        self._dispatched: dict[tuple[type, str], tuple[str, int]] = {}
        self._tested: dict[type, str] = {}

    def function(self, live: Any) -> Function:
        live = getattr(live, "fget", live)
        live = getattr(live, "native_twin", live)
        if not isinstance(live, FunctionType):
            raise SubsetError(f"{getattr(live, '__name__', live)!r} is outside the subset.")
        if live not in self._functions:
            name = re.sub(r"[^\w.]", "", live.__qualname__, flags=re.ASCII)
            self._functions[live] = Function(live, self.options.generated(live), f"${name}:{len(self._functions)}")
        return self._functions[live]

    def label(self, function: Function) -> str:
        self.called[function] = None
        return function.label

    def number(self, live: Any) -> int:
        return self.table.setdefault(self.function(live), len(self.table) + 1)

    def constant(self, value: Any, type_: t.Type | None) -> tuple[str, t.Type]:
        """The code that loads a host value. The value itself stays out of the module."""
        if id(value) not in self._constant_places:
            self._constant_places[id(value)] = len(self.constants)
            self.constants.append((value, type_ or t.of_value(value)))
        place = self._constant_places[id(value)]
        return f"i32.const {m.CONSTANTS + 8 * place} i64.load", self.constants[place][1]

    def dispatcher(self, cls: type, name: str, arguments: int) -> str:
        """A function that calls the method which the object's own class has."""
        return self._dispatched.setdefault((cls, name), (f"${name}/{len(self._dispatched)}", arguments))[0]

    def class_test(self, cls: type) -> str:
        """A function from a class's number to whether it derives from this one."""
        return self._tested.setdefault(cls, f"$is/{len(self._tested)}")

    def write_dispatchers(self) -> None:
        """For the classes known so far. This may call for more functions."""
        for (cls, name), (label, count) in self._dispatched.items():
            arguments, callees = " ".join(f"local.get {index}" for index in range(count)), set()
            text = f"(func {label} (param{' i64' * count}) (result i64)"
            for known, number in self.classes.numbers.items():
                if issubclass(known, cls):
                    callees.add(callee := self.label(self.function(member(known, name))))
                    text += f" local.get 0 i32.wrap_i64 i64.load i64.const {m.CLASS_SHIFT} i64.shr_u"
                    text += f" i64.const {number} i64.eq if {arguments} call {callee} return end"
            self.compiled[label] = Compiled(text + " unreachable)", callees)

    def _raising(self) -> set[str]:
        callers = {f"{function.label}/value": [INDIRECT] for function in self.table}
        for label, compiled in self.compiled.items():
            for callee in compiled.callees:
                callers.setdefault(callee, []).append(label)
        found, pending = {RAISE}, [RAISE]
        while pending:
            new = set(callers.get(pending.pop(), ())) - found
            found |= new
            pending += new
        return found

    def link(self, pages: int) -> str:
        raising, classes = self._raising(), self.classes
        for cls in classes.made:
            if issubclass(cls, tuple(classes.cached)):
                raise SubsetError(f"Native code cannot both make a {cls.__name__} and read its cached_property.")
        sizes = {str(number): classes.size(cls) for cls, number in classes.numbers.items()}

        def resolve(match: re.Match[str]) -> str:
            if match[1] in sizes:
                return f"i64.const {sizes[match[1]]}"
            return f"global.get $raised i32.wrap_i64 br_if {match[2]}" if match[1] in raising else ""

        tests = [
            f"(func {label} (param i64) (result i64) i32.const 0 "
            + "".join(
                f"local.get 0 i64.const {n} i64.eq i32.or " for it, n in classes.numbers.items() if issubclass(it, cls)
            )
            + "i64.extend_i32_u)"
            for cls, label in self._tested.items()
        ]
        functions = re.sub("\0(\\S+) (\\S*)\0", resolve, "\n".join(it.text for it in self.compiled.values()))
        return f"""(module
            (type $value (func (param i64) (result i64)))
            (memory (export "memory") {pages} {pages})
            (global $top (export "top") (mut i64) (i64.const 0))
            (global $stamp (mut i64) (i64.const 1))
            (global $raised (export "raised") (mut i64) (i64.const 0))
            (table {len(self.table) + 1} {len(self.table) + 1} funcref)
            (elem (i32.const 1) func {" ".join(f"{function.label}/value" for function in self.table)})
            (func (export "call") (param i64 i32) (result i64) local.get 0 local.get 1 call_indirect (type $value))
            {" ".join(tests)} {functions})"""
