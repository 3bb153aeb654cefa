"""The subset's types, from annotations and from live values."""

from __future__ import annotations

import collections.abc as abc
import functools
import typing
from collections.abc import Iterable
from types import CodeType, FunctionType, NoneType, UnionType
from typing import Any, NamedTuple

from zasady.wasm.errors import SubsetError
from zasady.wasm.runtime.memory import LIMB


class Type(NamedTuple):
    """A `row` is a tuple whose items differ in type. A function's `args` are its result, then its parameters."""

    kind: str
    args: tuple[Type, ...] = ()
    of: Any = None
    """The class of an `object`, or the `TypeVar` of a `variable`."""

    @property
    def item(self) -> Type:
        """What a loop over it gives."""
        item = common(self.args) if self.kind == "row" else self.args[0] if self.args else ANY
        return ANY if item == NEVER else item

    @property
    def value(self) -> Type:
        return self.args[1] if self.kind == "dict" and self.args[1] != NEVER else ANY

    def at(self, index: int) -> Type:
        return self.args[index] if self.kind == "row" and -len(self.args) <= index < len(self.args) else self.item

    def __str__(self) -> str:
        name = self.of.__name__ if self.of else self.kind
        return f"{name}[{', '.join(map(str, self.args))}]" if self.args else name


ANY, INT, BOOL, WORD, FLOAT, BITS, STR, NONE, NEVER = map(
    Type, ("any", "int", "bool", "word", "float", "bits", "str", "none", "never")
)
SLOTS = Type("list", (ANY,))
WHOLE = (INT, BOOL, WORD)
TUPLES = ("tuple", "row")
SEQUENCES = (*TUPLES, "list", "sequence")
COLLECTIONS = (*SEQUENCES, "set", "dict")

_PLAIN: dict[object, Type] = {Any: ANY, object: ANY, int: INT, bool: BOOL, float: FLOAT, str: STR, None: NONE}
_PLAIN |= {NoneType: NONE, typing.NoReturn: NEVER, typing.Never: NEVER, range: Type("tuple", (INT,))}
_KINDS: dict[object, str] = {list: "list", set: "set", frozenset: "set", abc.Set: "set", dict: "dict"}
_KINDS |= {abc.Mapping: "dict", abc.Sequence: "sequence", abc.Iterable: "sequence", abc.Collection: "sequence"}


def row(items: Iterable[Type]) -> Type:
    args = tuple(items) or (NEVER,)
    return Type("tuple", args[:1]) if len(set(args)) == 1 else Type("row", args)


def is_table(cls: object) -> bool:
    """Such a class's instances are the tuples that their `tabulated()` gives."""
    return hasattr(cls, "tabulated")


def declared(hint: Any, names: dict[str, Any]) -> Type:
    """The type of an annotation. Text is looked up in `names`."""
    if isinstance(hint, str | typing.ForwardRef):
        text = hint if isinstance(hint, str) else hint.__forward_arg__
        try:
            return declared(eval(_compiled(text), {}, names), names)
        except NameError as error:
            raise SubsetError(f"The annotation '{text}' cannot be resolved: {error}.") from None
    origin, hints = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin is typing.Annotated:
        return Type(hints[1]) if hints[1] in ("bits", "word") else declared(hints[0], names)
    if origin in _PLAIN:
        return _PLAIN[origin]
    if isinstance(hint, typing.TypeVar):
        return Type("variable", of=hint)
    if origin is typing.Literal:
        return common(map(of_value, hints))
    if origin is abc.Callable:
        parameters = [] if hints[0] is ... else hints[0]
        return Type("function", tuple(declared(it, names) for it in (hints[1], *parameters)))
    args = tuple(declared(it, names) for it in hints if it is not ...)
    if origin in (typing.Union, UnionType, typing.Final, typing.ClassVar):
        return common(args)
    if is_table(origin):
        return Type("tuple", args[-1:] or (ANY,))
    if origin is tuple:
        return row(args)
    if origin in _KINDS:
        return Type(_KINDS[origin], args or (ANY, ANY))
    if isinstance(hint, typing.NewType):
        return declared(hint.__supertype__, names)
    if not isinstance(origin, type):
        raise SubsetError(f"{hint} is not a type of the subset.")
    return INT if issubclass(origin, int) else Type("object", of=origin)


@functools.cache
def _compiled(annotation: str) -> CodeType:
    return compile(annotation, "<annotation>", "eval")


def is_named_function(value: object) -> bool:
    """A host's lambda is not compiled. It is carried along like any other object."""
    return isinstance(value, FunctionType) and value.__name__ != "<lambda>"


def of_value(value: Any, depth: int = 4) -> Type:
    if isinstance(value, int) and not isinstance(value, bool):
        return INT if value < 1 << LIMB else BITS
    if type(value) in _PLAIN:
        return _PLAIN[type(value)]
    if is_named_function(value):
        return Type("function", (ANY,))
    if is_table(type(value)):
        return Type("tuple", (ANY,))
    if not isinstance(value, tuple | list | set | frozenset | dict) or hasattr(value, "__missing__"):
        return Type("object", of=type(value))
    if not depth:
        return ANY
    # Tables repeat their entries, and only a short tuple has a type for each place.
    distinct = value if len(value) <= 8 else {id(item): item for item in value}.values()
    items = [of_value(item, depth - 1) for item in distinct]
    if isinstance(value, dict):
        return Type("dict", (common(items), common(of_value(item, depth - 1) for item in value.values())))
    if isinstance(value, tuple):
        return row(items) if len(value) <= 8 else Type("tuple", (common(items),))
    return Type("list" if isinstance(value, list) else "set", (common(items),))


def common(types: Iterable[Type]) -> Type:
    return functools.reduce(join, dict.fromkeys(types), NEVER)


def join(a: Type, b: Type) -> Type:
    """The type that holds the values of both."""
    if a == b or NEVER in (a, b):
        return b if a == NEVER else a
    if NONE in (a, b):
        other = b if a == NONE else a
        return ANY if other in WHOLE else other
    for wide in (FLOAT, BITS, ANY, WORD, INT):
        if wide in (a, b) and {a, b} <= {wide, ANY, *WHOLE}:
            return wide
    if a.kind == b.kind == "object":
        base = next(base for base in a.of.__mro__ if issubclass(b.of, base))
        return ANY if base is object else Type("object", of=base)
    if a.kind == b.kind and len(a.args) == len(b.args):
        return Type(a.kind, tuple(map(join, a.args, b.args)))
    if a.kind in SEQUENCES and b.kind in SEQUENCES:
        return Type("tuple" if a.kind in TUPLES and b.kind in TUPLES else "sequence", (common(a.args + b.args),))
    return ANY


def has_float(type_: Type) -> bool:
    return type_ == FLOAT or (type_.kind != "function" and any(map(has_float, type_.args)))


def fits(given: Type, wanted: Type) -> bool:
    """Whether the word means the same as the one type and as the other."""
    if given == wanted or given in (NEVER, NONE) or "variable" in (given.kind, wanted.kind):
        return True
    if ANY in (given, wanted) or wanted == NEVER:
        return not has_float(given) and not has_float(wanted)
    if given.kind in SEQUENCES and (wanted.kind == "sequence" or (given.kind in TUPLES and wanted.kind in TUPLES)):
        return all(fits(a, b) for a, b in _paired(given, wanted))
    if given.kind == wanted.kind == "object":
        return issubclass(given.of, wanted.of) or issubclass(wanted.of, given.of)
    if given.kind == wanted.kind:
        return all(map(fits, given.args, wanted.args))
    return given in WHOLE and wanted in WHOLE


def _paired(a: Type, b: Type) -> list[tuple[Type, Type]]:
    count = max(len(a.args), len(b.args))
    return [(a.args[index % len(a.args)], b.args[index % len(b.args)]) for index in range(count)]


def bind(pattern: Type, given: Type, found: dict[Type, Type]) -> None:
    """Note what the type variables in `pattern` stand for."""
    if pattern.kind == "variable":
        found.setdefault(pattern, given)
    elif pattern.args and given.args:
        parts = (given.item,) if len(pattern.args) == 1 and given.kind == "row" else given.args
        for inner, part in zip(pattern.args, parts, strict=False):
            bind(inner, part, found)


def filled(pattern: Type, found: dict[Type, Type]) -> Type:
    return found.get(pattern) or pattern._replace(args=tuple(filled(inner, found) for inner in pattern.args))
