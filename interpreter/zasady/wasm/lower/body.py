"""The function that is being written: its locals, its values, and its calls of other functions."""

from __future__ import annotations

import ast
import re
import struct
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, TypeVar

from zasady.wasm import types as t
from zasady.wasm.errors import SubsetError
from zasady.wasm.program import Program, check_after
from zasady.wasm.runtime import memory as m
from zasady.wasm.sources import MISSING, Function

F = TypeVar("F", bound=Callable[..., Any])
WIDEN, TO_FLOAT, FROM_FLOAT = " i64.extend_i32_u", " f64.reinterpret_i64", " i64.reinterpret_f64"
LENGTH = " i32.wrap_i64 i64.load32_u"
NO, YES = "i32.const 0", "i32.const 1"
POLL = f"i32.const {m.STOP} i32.atomic.load if unreachable end"
_CHEAP = re.compile(r"(?:\s*(?:local\.get \S+|i64\.const -?\d+|i64\.(?:add|sub|or|and)))+\s*")

RULES: dict[Any, Callable[..., Any]] = {}
"""How to write each sort of syntax, and a call of each built-in."""


def rule(*keys: Any) -> Callable[[F], F]:
    def register(function: F) -> F:
        RULES.update(dict.fromkeys(keys, function))
        return function

    return register


class Value(NamedTuple):
    """Code that leaves one word on the stack."""

    code: str
    type: t.Type
    known: Any = MISSING
    parts: tuple[Value, ...] = ()
    """A tuple's items, if they are at hand, so that unpacking it need not make it."""


def number(value: int, type_: t.Type = t.INT) -> Value:
    return Value(f"i64.const {value}", type_, value)


def boolean(test: str) -> Value:
    return number(int(test == YES), t.BOOL) if test in (NO, YES) else Value(test + WIDEN, t.BOOL)


NONE = Value(f"i64.const {m.NONE}", t.NONE, None)


class Scope:
    """A function's own, or that of one inlined into it."""

    def __init__(self, function: Function, names: dict[str, Value]) -> None:
        self.function, self.names = function, names
        self.borrowed = set(names)
        """Parameters that stand for the caller's values."""
        self.annotated = {name for name, type_ in function.parameters.items() if type_ != t.ANY}


class Body:
    def __init__(self, program: Program, function: Function, prefix: str = "") -> None:
        """With a `prefix`, it is a template, whose locals have names and hold nothing once it has run."""
        self._prefix = prefix
        self.named: dict[str, str] = {}
        """The locals that the collector need not see, with their types."""
        self.program, self.function, self.scope = program, function, Scope(function, {})
        self.words = len(function.parameters)
        self._labels = 0
        self._inlining = [function]
        self.callees: set[str] = set()
        self.handler = "$unwind"
        self.loops: list[tuple[str, str]] = []
        """Where `break` and `continue` go."""
        self.storages: dict[str, Value] = {}
        """For the code of each `list[Any]` parameter, the local that holds its block."""
        self.mark: tuple[str, str] | None = None
        """If it tidies: the locals for the heap's top on entry, and for that at which to collect."""

    def local(self) -> str:
        if self._prefix:
            return self._named_local("i64")
        self.words += 1
        return str(self.words - 1)

    def address(self) -> str:
        """A local of 32 bits. The collector does not update it, so a function that tidies keeps none for long."""
        return self._named_local("i32")

    def _named_local(self, type_: str) -> str:
        name = f"{self._prefix or '$p'}{len(self.named)}"
        self.named[name] = type_
        return name

    def label(self) -> str:
        self._labels += 1
        return f"${self._labels}"

    def poll(self) -> str:
        """Code that traps if the host has asked for it. Wasmtime's epochs would put a call in each loop."""
        return "" if self.scope.function.is_generated or self.scope.function.is_run_time else POLL

    def write(self, node: ast.expr | ast.stmt, *more: Any) -> Any:
        try:
            if type(node) not in RULES:
                raise SubsetError(f"'{ast.unparse(node).splitlines()[0]}' is outside the subset.")
            return RULES[type(node)](self, node, *more)
        except SubsetError as error:
            raise SubsetError(error.reason, error.place or f"{self.scope.function.path}:{node.lineno}") from None

    def value(self, node: ast.expr, hint: t.Type = t.NEVER) -> Value:
        value: Value = self.write(node, hint)
        return value

    def typed(self, node: ast.expr, wanted: t.Type) -> Value:
        return self.convert(self.write(node, wanted), wanted)

    def block(self, statements: list[ast.stmt]) -> str:
        return "\n".join([self.write(statement) for statement in statements])

    def test(self, node: ast.expr) -> str:
        """Code that leaves the node's truth, as an i32."""
        if isinstance(node, ast.BoolOp):
            is_and, tests = isinstance(node.op, ast.And), []
            for part in node.values:
                tests.append(self.test(part))
                if tests[-1] == (NO if is_and else YES):
                    break
            return all_of(tests, is_and)
        return self.truth(self.value(node))

    def truth(self, value: Value) -> str:
        code, kind = value.code, value.type.kind
        if isinstance(value.known, int | float | tuple | None):
            return f"i32.const {int(bool(value.known))}"
        if code.endswith(WIDEN):
            return code.removesuffix(WIDEN)
        if value.type in t.WHOLE:
            return f"{code} i64.const 0 i64.ne"
        if kind in t.COLLECTIONS:
            return f"{code} i32.wrap_i64 i32.load i32.const 0 i32.ne"
        if kind == "object":
            return f"{code} i64.const {m.NONE} i64.ne"
        if kind in ("any", "never") and self.scope.function.is_generated:
            return f"{code} i32.wrap_i64 i32.const 0 i32.ne"
        if kind == "str":
            raise SubsetError("A string has no truth in the subset.")
        setup, (word, *_) = self.hold(value)
        if kind == "float":
            return f"{setup} {word}{TO_FLOAT} f64.abs f64.const 0 f64.gt"
        is_pointer = f"{word} i64.const 35 i64.shr_u i64.const {m.TUPLE >> 3} i64.eq"
        return f"{setup} {is_pointer} if (result i64) {word}{LENGTH} else {word} end i64.const 0 i64.ne"

    def keep(self, value: Value) -> tuple[str, Value]:
        """Code to run first, and a value that may then be read at any time."""
        if value.known is not MISSING:
            return "", value
        local = self.local()
        return f"{value.code} local.set {local}", Value(f"local.get {local}", value.type)

    def hold(self, value: Value) -> tuple[str, Value]:
        """`keep`, for a value that is used before any variable can change."""
        return ("", value) if value.code.count(" ") == 1 and value.code.startswith("local") else self.keep(value)

    def hold_all(self, values: list[Value]) -> tuple[str, list[Value]]:
        setups, held = "", []
        for value in reversed(values):
            setup, value = (self.keep if f"local.set {value.code[10:]} " in setups else self.hold)(value)
            setups = f"{setup} {setups}"
            held.append(value)
        return setups, held[::-1]

    def constant(self, value: Any, type_: t.Type | None = None) -> Value:
        if value is None:
            return NONE
        if isinstance(value, float) or (type_ == t.FLOAT and isinstance(value, int)):
            return Value(f"i64.const {struct.unpack('q', struct.pack('d', value))[0]}", t.FLOAT, float(value))
        if isinstance(value, int) and -(1 << 63) <= value < 1 << (m.LIMB if type_ == t.BITS else 64):
            kind = t.BOOL if isinstance(value, bool) else t.INT if value < 1 << 63 else t.WORD
            return number(int(value), type_ if type_ in (t.BITS, t.WORD) else kind)
        if isinstance(value, FunctionType):
            function = self.program.function(value)
            signature = t.Type("function", (function.result, *function.parameters.values()))
            return Value(f"i64.const {self.program.number(value)}", signature, value)
        if isinstance(value, ModuleType | type):
            raise SubsetError(f"'{value.__name__}' is not a value in the subset.")
        return Value(*self.program.constant(value, type_), value)

    def static(self, node: ast.expr) -> Any:
        """The host's value of a global, or of an attribute of a module or class; else MISSING."""
        if isinstance(node, ast.Name) and (node.id not in self.scope.names or node.id == "cls"):
            return self.scope.function.outer(node.id)
        if isinstance(node, ast.Attribute) and isinstance(owner := self.static(node.value), ModuleType | type):
            return getattr(owner, node.attr, MISSING)
        return MISSING

    def convert(self, value: Value, wanted: t.Type) -> Value:
        given, known = value.type, value.known
        if given == wanted or wanted == t.NEVER:
            return value
        if type(known) is int and (wanted in (t.FLOAT, t.BITS) or (wanted == t.ANY and known >= 1 << m.LIMB)):
            made = self.constant(known, t.FLOAT if wanted == t.FLOAT else t.BITS)
            return Value(made.code, wanted, made.known)
        if wanted == t.FLOAT and given in (*t.WHOLE, t.ANY):
            return Value(f"{value.code} f64.convert_i64_{'u' if given == t.WORD else 's'}{FROM_FLOAT}", wanted)
        if not t.fits(given, wanted):
            raise SubsetError(f"This is {given}, where {wanted} is needed. Is an annotation missing?")
        return Value(value.code, wanted, known)

    def checked_call(self, instruction: str, callee: str) -> str:
        self.callees.add(callee)
        return f"{instruction} {check_after(callee, self.handler)} "

    def call(self, function: Function, arguments: list[Value]) -> str:
        """The arguments are complete, and of the parameters' types."""
        if not function.is_inlined or function in self._inlining:
            label = self.program.label(function)
            call = f"{' '.join([it.code for it in arguments])} call {label}"
            if function.result == t.NEVER:
                self.callees.add(label)
                return f"{call} br {self.handler} {NONE.code}"
            return call if function.is_run_time else self.checked_call(call, label)
        setup, held = self.hold_all(arguments)
        code = self._from_template(function, held) if function.is_run_time else self.written_out(function, held)
        return f"{setup} {code}" if setup.strip() else code

    def _from_template(self, function: Function, held: list[Value]) -> str:
        """The library's functions are written out thousands of times, so each is lowered once, with blanks."""
        blanks = [it if it.known is not MISSING else Value(f"local.get {{{n}}}", it.type) for n, it in enumerate(held)]
        key = (function, *[it.code for it in blanks])
        if key not in self.program.templates:
            inner = Body(self.program, function, f"$t{next(self.program.serials)}.")
            self.program.templates[key] = inner.written_out(function, blanks), inner.named
        text, named = self.program.templates[key]
        self.named |= named
        return text.format(*[it.code[10:] for it in held])

    def written_out(self, function: Function, held: list[Value]) -> str:
        setup = ""
        outer, self.scope = self.scope, Scope(function, dict(zip(function.parameters, held, strict=True)))
        self._inlining.append(function)
        last = function.body[-1]
        if isinstance(last, ast.Return):
            setup += self.block(function.body[:-1])
            code = self.typed(last.value, function.result).code if last.value else NONE.code
        else:
            code = f"{self.block(function.body)} {NONE.code}"
        self._inlining.pop()
        self.scope = outer
        return f"{setup} {code}" if setup.strip() else code

    def run(self, live: Any, *arguments: Value, to: t.Type = t.ANY) -> Value:
        """Call the run-time library, to which all values are plain words."""
        function = self.program.function(live)
        given = [*arguments, *[self.constant(function.defaults[it]) for it in [*function.parameters][len(arguments) :]]]
        words = [
            Value(it.code, type_, it.known if it.type in t.WHOLE else MISSING)
            for it, type_ in zip(given, function.parameters.values(), strict=True)
        ]
        return Value(self.call(function, words), to)

    def tuple(self, items: list[Value]) -> Value:
        type_ = t.row(it.type for it in items)
        if not items:
            return Value(f"i64.const {m.EMPTY}", type_, ())
        setup, held = self.hold_all(items)
        at = f"local.get {(local := self.local())}"
        code = f"{setup} global.get $top local.tee {local} i32.wrap_i64 i64.const {len(items)} i64.store"
        for index, item in enumerate(held, 1):
            code += f" {at} i32.wrap_i64 {item.code} i64.store offset={8 * index}"
        return Value(
            f"{code} {at} i64.const {8 * len(items) + 8} i64.add global.set $top {at} i64.const {m.EMPTY} i64.or", type_
        )


def plain_items(node: ast.expr) -> list[ast.expr]:
    """The items of a tuple display that has no `*`; else nothing."""
    return node.elts if isinstance(node, ast.Tuple) and not any(isinstance(it, ast.Starred) for it in node.elts) else []


def is_cheap(code: str) -> bool:
    """It may be worked out in vain, which costs less than a jump that the processor guesses wrongly."""
    return len(code) < 200 and code.count("i64.const") + code.count("local.get") < 4 and bool(_CHEAP.fullmatch(code))


def selected(f: Body, test: str, yes: str, no: str) -> str:
    """One of two cheap words. The test may set what they read."""
    return f"{test} local.set {(held := f.address())} {yes} {no} local.get {held} select"


def after(setup: str, value: Value) -> Value:
    return Value(f"{setup} {value.code}", value.type) if setup.strip() else value


def all_of(tests: list[str], every: bool = True) -> str:
    """The tests joined by `and`, or else by `or`."""
    code = tests[-1]
    for test in reversed(tests[:-1]):
        code = f"{test} if (result i32) {code if every else 'i32.const 1'} else {'i32.const 0' if every else code} end"
    return code
