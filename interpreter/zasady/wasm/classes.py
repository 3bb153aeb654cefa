"""The classes that a program meets: their numbers, and the places and types of the fields that it uses."""

from __future__ import annotations

import ast
import dataclasses
import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

import attrs

from zasady.wasm import types as t
from zasady.wasm.sources import MISSING, Function, file_at


def family(cls: type) -> Iterator[type]:
    """The class and all that derive from it."""
    yield cls
    children: list[type] = type.__subclasses__(cls)
    for child in children:
        yield from family(child)


def root(cls: type) -> type:
    """All classes with one root have their fields in the same places."""
    while cls.__base__ and cls.__base__.__module__ not in ("builtins", "abc", "typing"):
        cls = cls.__base__
    return BaseException if issubclass(cls, BaseException) else cls


def member(cls: type, name: str) -> Any:
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), MISSING)


def class_values(cls: type) -> dict[str, Any]:
    """The plain values that an instance has from its class until it is given its own."""
    values = {name: member(cls, name) for name in dir(cls) if not name.startswith("__")}
    return {name: it for name, it in values.items() if isinstance(it, int | float | tuple | None)}


def record_fields(cls: type) -> list[tuple[str, str, Any, Any]] | None:
    """If `__init__` is generated: each field's name, parameter ('' if none), default and factory."""
    init = member(cls, "__init__")
    if not isinstance(init, FunctionType) or not init.__code__.co_filename.startswith("<"):
        return None
    if dataclasses.is_dataclass(cls):
        found = [(it.name, it.name * it.init, it.default, it.default_factory) for it in dataclasses.fields(cls)]
    else:
        found = [
            (it.name, it.alias * it.init, it.default, getattr(it.default, "factory", MISSING))
            for it in attrs.fields(cls)
        ]
    absent = (dataclasses.MISSING, attrs.NOTHING)
    return [(a, b, MISSING if c in absent else c, MISSING if d in absent else d) for a, b, c, d in found]


class Classes:
    def __init__(self, function: Callable[[FunctionType], Function]) -> None:
        self._function = function
        self.numbers: dict[type, int] = {}
        self._places: dict[type, dict[str, int]] = {}
        self._types: dict[tuple[type, str], t.Type | None] = {}
        self._assigned: dict[FunctionType, dict[str, t.Type | ast.expr]] = {}
        self.cached: set[type] = set()
        """Those of which a `cached_property` is read. Only the host can work one out."""
        self.made: set[type] = set()
        self.read: dict[tuple[type, str], None] = {}
        """The fields that host objects must bring, by the class through which they are read."""
        self._fields_read: dict[type, tuple[int, list[tuple[str, int, t.Type]]]] = {}

    def fields_read(self, cls: type) -> list[tuple[str, int, t.Type]]:
        """So far, each with its place and type."""
        done, fields = self._fields_read.get(cls, (0, []))
        if done < len(self.read):
            fields = fields + [
                (name, self.place(owner, name), self.field_type(owner, name) or t.ANY)
                for owner, name in [*self.read][done:]
                if issubclass(cls, owner)
            ]
            self._fields_read[cls] = len(self.read), fields
        return fields

    def number(self, cls: type) -> int:
        return self.numbers.setdefault(cls, len(self.numbers) + 1)

    def place(self, cls: type, name: str) -> int:
        places = self._places.setdefault(root(cls), {})
        return places.setdefault(name, len(places))

    def size(self, cls: type) -> int:
        """At least one, which makes every object true."""
        return len(self._places.get(root(cls), ())) or 1

    def field_type(self, cls: type, name: str) -> t.Type | None:
        if (cls, name) not in self._types:
            found = (self._own_field(base, name) for base in cls.__mro__)
            self._types[cls, name] = next((it for it in found if it), None)
        return self._types[cls, name]

    def _own_field(self, cls: type, name: str) -> t.Type | None:
        if cls is BaseException and name == "args":
            return t.Type("tuple", (t.ANY,))
        if name in (hints := inspect.get_annotations(cls)):
            module = sys.modules.get(cls.__module__)
            init = vars(cls).get("__init__")
            names = vars(module) if module else getattr(init, "__globals__", {})
            return t.declared(hints[name], file_at(names.get("__file__", "")).with_late_imports(names))
        cached = vars(cls).get(name)
        if isinstance(cached, int | float | tuple):
            return t.of_value(cached)
        if isinstance(cached, functools.cached_property) and isinstance(cached.func, FunctionType):
            return self._function(cached.func).result
        init = vars(cls).get("__init__")
        if not isinstance(init, FunctionType) or record_fields(cls) is not None:
            return None
        if init not in self._assigned:
            self._assigned[init] = _assigned_fields(self._function(init))
        found = self._assigned[init].get(name)
        return self._function(init).type(found) if isinstance(found, ast.expr) else found


def _assigned_fields(init: Function) -> dict[str, t.Type | ast.expr]:
    """The type, or else the annotation, of each field for which it tells one."""
    found: dict[str, t.Type | ast.expr] = {}
    pending = list(init.body)
    for node in pending:
        pending += [*getattr(node, "body", ()), *getattr(node, "orelse", ())]
        match node:
            case ast.AnnAssign(target=ast.Attribute(value=ast.Name(id="self"), attr=name)):
                found.setdefault(name, node.annotation)
            case ast.Assign():
                for target in node.targets:
                    values = getattr(node.value, "elts", [node.value])
                    for pair in zip(getattr(target, "elts", [target]), values, strict=False):
                        match pair:
                            case ast.Attribute(attr=name), ast.Constant(value=value) if value is not None:
                                found.setdefault(name, t.of_value(value))
                            case ast.Attribute(attr=name), ast.Name(id=given) if given in init.parameters:
                                found.setdefault(name, init.parameters[given])
    return found
