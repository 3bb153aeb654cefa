"""Finds the syntax, the signature and the surroundings of a live function."""

from __future__ import annotations

import ast
import builtins
import functools
import linecache
from collections.abc import Mapping
from types import FunctionType
from typing import Any, NamedTuple

from zasady.wasm import types as t
from zasady.wasm.errors import SubsetError
from zasady.wasm.runtime import memory

MISSING: Any = object()


class Generated(NamedTuple):
    """What to compile for a function that has no file."""

    text: str
    names: dict[str, Any]
    types: Mapping[str, object]
    """Of its parameters, by name."""


class File:
    def __init__(self, text: str) -> None:
        self.functions: dict[str, list[ast.FunctionDef]] = {}
        self._late_imports: list[ast.stmt] = []
        self._imported: dict[str, Any] | None = None
        self._index(ast.parse(text).body)

    def _index(self, body: list[ast.stmt]) -> None:
        for node in body:
            if isinstance(node, ast.FunctionDef):
                self.functions.setdefault(node.name, []).append(node)
            elif isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING":
                self._late_imports += node.body
            if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.If):
                self._index(node.body + getattr(node, "orelse", []))

    def with_late_imports(self, names: dict[str, Any]) -> dict[str, Any]:
        """A module's names, and those that it imports only for annotations."""
        if self._late_imports and self._imported is None:
            imported = dict(names)
            exec(compile(ast.Module(self._late_imports, []), "<imports>", "exec"), imported)
            self._imported = imported
        return self._imported or names


@functools.cache
def file_at(path: str) -> File:
    return File("".join(linecache.getlines(path)))


def _is_decorated_at(node: ast.FunctionDef, line: int) -> bool:
    return any(decorator.lineno == line for decorator in node.decorator_list)


class Function:
    def __init__(self, live: FunctionType, generated: Generated | None, label: str) -> None:
        code = live.__code__
        self.live, self.label, self.path, self.is_generated = live, label, code.co_filename, generated is not None
        file = File(generated.text) if generated else file_at(self.path)
        self._globals, untyped = (generated.names, generated.types) if generated else (live.__globals__, {})
        nodes = file.functions.get(code.co_name, [])
        if not self.is_generated:
            nodes = [
                it for it in nodes if it.lineno == code.co_firstlineno or _is_decorated_at(it, code.co_firstlineno)
            ]
        self.place = f"{self.path}:{nodes[-1].lineno if nodes else code.co_firstlineno}"
        if not nodes:
            raise SubsetError(f"'{live.__qualname__}' has no 'def' whose source can be read.", self.place)
        node, self._names = nodes[-1], file.with_late_imports(self._globals)
        if node.args.vararg or node.args.kwarg:
            raise SubsetError("*args and **kwargs are outside the subset.", self.place)
        self.body = node.body[1:] if ast.get_docstring(node, clean=False) else node.body
        is_simple = len(self.body) == 1 and isinstance(self.body[0], ast.Return | ast.Expr | ast.Assign)
        self.is_inlined = is_simple or live in memory.INLINED
        self.is_run_time = not self.is_generated and (
            live.__globals__.get("m") is memory or live.__globals__ is vars(memory)
        )
        """It works on raw memory, ends soon, and raises nothing."""
        self.tidies = "tidy" in code.co_names
        self._cells = dict(zip(code.co_freevars, live.__closure__ or (), strict=True))
        positional = [*node.args.posonlyargs, *node.args.args]
        self.defaults = dict(zip([it.arg for it in positional][::-1], (live.__defaults__ or ())[::-1], strict=False))
        self.defaults |= live.__kwdefaults__ or {}
        try:
            self.parameters = {
                it.arg: self.type(it.annotation) if it.annotation else t.declared(untyped.get(it.arg, Any), {})
                for it in positional + node.args.kwonlyargs
            }
            self.result = self.type(node.returns) if node.returns else t.ANY
        except SubsetError as error:
            raise SubsetError(error.reason, self.place) from None
        self.owner: Any = live.__globals__.get(live.__qualname__.partition(".")[0])
        """A method's class."""
        for name in live.__qualname__.split(".")[1:-1]:
            self.owner = getattr(self.owner, name, None)
        if isinstance(self.owner, type) and self.parameters.get("self") == t.ANY:
            self.parameters["self"] = t.Type("object", of=self.owner)

    def type(self, annotation: ast.expr) -> t.Type:
        name = annotation.id if isinstance(annotation, ast.Name) else ""
        hint = self.outer(name)
        return t.declared(ast.unparse(annotation) if hint is MISSING else hint, self._names)

    def outer(self, name: str) -> Any:
        """What a name means that is not a local, or MISSING."""
        if name in self._cells:
            return self._cells[name].cell_contents
        if name == "cls" and isinstance(self.owner, type):
            return self.owner
        found = self._globals.get(name, MISSING)
        return getattr(builtins, name, MISSING) if found is MISSING else found

    def outer_type(self, name: str) -> t.Type | None:
        hint = self._globals.get("__annotations__", {}).get(name)
        return None if hint is None or hint == "Final" or name in self._cells else t.declared(hint, self._names)
