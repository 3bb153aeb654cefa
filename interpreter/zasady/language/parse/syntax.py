"""The tree of an effect or formula as it was written."""

from __future__ import annotations

from attrs import frozen

from zasady.errors import Span


@frozen(eq=False)
class Expr:
    span: Span


@frozen(eq=False)
class Number(Expr):
    value: int


@frozen(eq=False)
class Name(Expr):
    text: str


@frozen(eq=False)
class Access(Expr):
    """`name(args)`, `receiver.name(args)`, `name of receiver`, `your name` or `its name`."""

    name: Name
    receiver: Expr | None
    args: tuple[Expr, ...]


@frozen(eq=False)
class Brackets(Expr):
    inner: Expr


@frozen(eq=False)
class ListOf(Expr):
    items: tuple[Expr, ...]


@frozen(eq=False)
class Unary(Expr):
    operator: str
    operand: Expr


@frozen(eq=False)
class Binary(Expr):
    operator: str
    left: Expr
    right: Expr


@frozen(eq=False)
class Where(Expr):
    source: Expr
    test: Expr


@frozen(eq=False)
class Conditional(Expr):
    then: Expr
    test: Expr
    otherwise: Expr | None


@frozen(eq=False)
class Gather(Expr):
    """`body for each name in source`."""

    body: Expr
    name: Name
    source: Expr | None


@frozen(eq=False)
class From(Expr):
    """`name from source`: a list whose item goes by that name, in place of `it`."""

    name: Name
    source: Expr


@frozen(eq=False)
class Statement:
    span: Span


Block = tuple[Statement, ...]


@frozen(eq=False)
class Phrase(Statement):
    items: tuple[Expr, ...]
    block: Block | None = None
    otherwise: Block | None = None


@frozen(eq=False)
class Assignment(Statement):
    items: tuple[Expr, ...]
    operator: str
    value: Expr
    repeated: bool = False
    """A closing `for each` governs it."""


@frozen(eq=False)
class If(Statement):
    test: Expr
    then: Block
    otherwise: Block = ()


@frozen(eq=False)
class ForEach(Statement):
    name: Name
    source: Expr | None
    body: Block


def word(item: Expr) -> str | None:
    return item.text if isinstance(item, Name) else None
