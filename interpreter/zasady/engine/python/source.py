"""Writes flat code as Python source.

The text is made of the kernel's primitives, whole numbers and numbered names. Nothing that a rule file says becomes
part of it: whatever else the code needs is handed to it in `namespace`.
"""

from __future__ import annotations

from typing import Any, NamedTuple, cast

from zasady.engine.kernel.binding import Kernel
from zasady.engine.kernel.faults import GameOver, Leave
from zasady.engine.passes.flat import Each, Origin
from zasady.engine.passes.routines import Flat
from zasady.engine.python.templates import Template, template
from zasady.engine.python.traps import SPRINGING, with_traps
from zasady.model import code
from zasady.model import operations as op
from zasady.model.code import Block, Const, Dispatch, Expr, Routine, Var


class Line(NamedTuple):
    depth: int
    text: str
    origin: Origin


def _filled(form: str, *written: tuple[str, int]) -> tuple[str, int]:
    return form.format(*[text for text, _ in written]), max([level for _, level in written], default=0)


def _is_read_again(operation: op.Operation, argument: Expr) -> bool:
    """These need their look a second time so rarely that naming it would cost more."""
    is_look = isinstance(argument, code.Apply) and argument.op in (op.THING_LOOK, op.FACE_LOOK)
    is_quick = is_look and isinstance(argument.args[0], Var)  # type: ignore[attr-defined]
    return is_quick and operation in (op.FIELD, op.FLAG_FIELD, op.NAMING_LOOK)


class Source:
    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel
        self.namespace: dict[str, Any] = {"__builtins__": {}, "abs": abs, "len": len, "tuple": tuple}
        self._shared: dict[int, str] = {}
        self.names: dict[Routine | Dispatch, str] = {}
        self._templates: dict[op.Operation, Template] = {}
        self._texts: dict[Expr, tuple[str, int]] = {}
        self._trapping: dict[Const, list[Any]] = {}
        self._lines: list[Line] = []

    def name(self, target: Routine | Dispatch) -> str:
        """Of a routine's function, or of a table with each look's."""
        return self.names.setdefault(target, f"r{len(self.names)}")

    def constant(self, value: Any) -> str:
        if value is None or isinstance(value, bool) or value == () or (type(value) is int and abs(value) < 1 << 62):
            return f"({value})" if value and value < 0 else repr(value)
        # Equality would take true for 1. What the namespace holds stays alive, so its id is a safe key.
        name = self._shared.setdefault(id(value), f"K{len(self._shared)}")
        self.namespace[name] = value
        return name

    def function(self, flat: Flat) -> list[Line]:
        routine, given = flat.routine, len(flat.routine.parameters)
        kept = [f"v{place}" + ("=None" if place >= given else "") for place in range(flat.width)]
        header = f"def {self.name(routine)}({', '.join(['S', *([] if routine.pure else ['pc']), *kept])}):"
        self._lines = []
        self._nested(header, Origin.at(routine.span, routine), flat.body, 0)
        return self._lines

    def _nested(self, header: str, origin: Any, block: Block, depth: int) -> None:
        lines = self._lines
        lines.append(Line(depth, header, origin))
        depth += 1
        if not block:
            lines.append(Line(depth, "pass", origin))
        for step in block:
            self._step(step, depth)

    def _step(self, step: code.Statement, depth: int) -> None:
        lines, origin = self._lines, cast(Origin, step.span)
        match step:
            case code.Assign():
                lines.append(Line(depth, f"{step.local.name} = {self.text(step.value)}", origin))
            case code.Do():
                lines += [Line(depth, text, origin) for text in self._statements(step.op, step.args)]
            case code.If():
                self._if(step, depth)
            case Each():
                self._nested(f"for {step.local.name} in {self.text(step.source)}:", origin, step.body, depth)
            case code.Loop():
                self._nested("while True:", origin, step.body, depth)
            case code.Break():
                lines.append(Line(depth, "break", origin))
            case code.Return():
                lines.append(Line(depth, f"return {self.text(step.value) if step.value else None}", origin))
            case code.Pass(phase=code.TRIAL):
                self._nested("try:", origin, step.body, depth)
                for ending in (Leave, GameOver):
                    self._nested(f"except {self.constant(ending)}:", origin, (code.Do(origin, op.SURFACE),), depth)
            case code.Pass():
                self._nested("try:", origin, step.body, depth)
                self._nested(
                    f"except {self.constant(Leave)} as leaving:", origin, (code.Do(origin, op.SURFACE),), depth
                )
                lines.insert(-1, Line(depth + 1, f"if leaving.args[0] != {step.phase}: raise", origin))
            case _:
                raise AssertionError(step)

    def _if(self, step: code.If, depth: int) -> None:
        self._nested(f"if {self._test(step.test)[0]}:", step.span, step.then, depth)
        while len(step.otherwise) == 1 and isinstance(step.otherwise[0], code.If):
            step = step.otherwise[0]
            self._nested(f"elif {self._test(step.test)[0]}:", step.span, step.then, depth)
        if step.otherwise:
            self._nested("else:", step.span, step.otherwise, depth)

    def text(self, node: Expr) -> str:
        return self._written(node)[0]

    def _test(self, node: Expr) -> tuple[str, int]:
        """For where only its truth is used, so that a list may stand for itself."""
        match node:
            case code.Apply(op=op.HAS_ITEMS):
                return self._written(node.args[0])
            case code.Apply(op=op.LESS, args=(Const(value=0), code.Apply(op=op.MOVE_COUNT | op.SIZE) as count)):
                return self._written(count.args[0])
            case code.Apply(op=op.FLAG_FIELD):
                return self._unchecked(node)
            case code.Cond():
                return _filled("({} if {} else {})", *map(self._test, (node.then, node.test, node.otherwise)))
            case code.Apply(op=op.NEGATE):
                return _filled("(not {})", self._test(node.args[0]))
            case code.Logic():
                return _filled(f"({{}} {node.operator} {{}})", self._test(node.left), self._test(node.right))
        return self._written(node)

    def _unchecked(self, node: Expr) -> tuple[str, int]:
        """For where it is used at once."""
        match node:
            case code.Apply(op=op.FIELD | op.FLAG_FIELD, args=(Const() as column, look, Const() as name)):
                if column not in self._trapping:
                    self._trapping[column] = with_traps(self._kernel.parts.layout.looks, column.value, name.value)
                return self._filled(f"{self.constant(self._trapping[column])}[{{}}]", look)
        return self._written(node)

    def _written(self, node: Expr) -> tuple[str, int]:
        """The text, and how many levels of names for repeated arguments it uses."""
        if node not in self._texts:
            self._texts[node] = self._write(node)
        return self._texts[node]

    def _write(self, node: Expr) -> tuple[str, int]:
        match node:
            case Var():
                return node.local.name, 0
            case Const():
                return self.constant(node.value), 0
            case code.Apply():
                return self._applied(node.op, node.args)
            case code.Logic():
                return self._filled(f"({{}} {node.operator} {{}})", node.left, node.right)
            case code.Cond():
                return _filled(
                    "({} if {} else {})", self._written(node.then), self._test(node.test), self._written(node.otherwise)
                )
            case code.Call():
                function = self.name(node.target) + ("[{}]" if node.look else "")
                return self._filled(f"{function}(S{', {}' * len(node.args)})", *filter(None, [node.look]), *node.args)
        raise AssertionError(node)

    def _filled(self, form: str, *parts: Expr) -> tuple[str, int]:
        return _filled(form, *map(self._written, parts))

    def _template(self, operation: op.Operation) -> Template | None:
        if operation not in self._templates and self._kernel[operation].is_primitive:
            self._templates[operation] = template(operation.name, self._kernel.parts, self.constant)
        return self._templates.get(operation)

    def _applied(self, operation: op.Operation, args: tuple[Expr, ...]) -> tuple[str, int]:
        if operation is op.LISTED:
            return self._filled(f"({'{}, ' * len(args)})", *args)
        found = self._template(operation)
        if found is None:
            function, _, takes_parts, takes_slots = self._kernel[operation]
            given = [self.constant(self._kernel.parts)] * takes_parts + ["S"] * takes_slots + ["{}"] * len(args)
            return self._filled(f"{self.constant(function)}({', '.join(given)})", *args)
        written = [*map(self._unchecked if operation in SPRINGING else self._written, args)]
        firsts, level = [text for text, _ in written], max([level for _, level in written], default=0)
        later = firsts[:]
        for place, argument in enumerate(args):
            if (
                found.repeats[place]
                and not isinstance(argument, Const | Var)
                and not _is_read_again(operation, argument)
            ):
                level += 1
                firsts[place], later[place] = f"(w{level} := {firsts[place]})", f"w{level}"
        return found.lines[0].format(*firsts, *later), level

    def _statements(self, operation: op.Operation, args: tuple[Expr, ...]) -> list[str]:
        found = self._template(operation)
        if found is None:
            return [self._applied(operation, args)[0]]
        lines, texts = [], [self.text(argument) for argument in args]
        for place, argument in enumerate(args):
            if found.repeats[place] and not isinstance(argument, Const | Var):
                lines.append(f"a{place} = {texts[place]}")
                texts[place] = f"a{place}"
        return lines + [line.format(*texts, *texts) for line in found.lines]
