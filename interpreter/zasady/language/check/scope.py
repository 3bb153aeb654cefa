"""The local names in reach at one point of an effect or formula."""

from __future__ import annotations

from attrs import define, evolve, field

from zasady.errors import Span
from zasady.language.check.context import ALWAYS_MEANS, Abort, Context
from zasady.language.parse import syntax
from zasady.model import code
from zasady.model import types as t


def var(local: code.Local) -> code.Var:
    return code.Var(local.type, local)


def new_you() -> code.Local:
    return code.Local("you", t.PLAYER, certain=True)


@define
class Scope:
    game: Context
    locals: dict[str, code.Local | None] = field(factory=dict)
    """None for a name whose own statement had a mistake."""
    subjects: tuple[code.Local, ...] = ()
    """`this` and each `it`, innermost last. A name that lacks its owner takes the nearest that fits."""
    routine: code.Routine | None = None
    returns: bool = False
    in_loop: bool = False
    in_action: bool = False
    settles: list[code.Expr] | None = None
    """Collects the zones whose top the present statement reads."""
    secret: bool = False
    insists: bool = False
    replacing: dict[code.Routine, tuple[code.Routine, tuple[code.Expr, ...]]] = field(factory=dict)
    """Inside a replacement: what the replaced verb means, and the further arguments that this takes."""

    @classmethod
    def of(cls, game: Context, routine: code.Routine) -> Scope:
        subjects = tuple(local for local in routine.parameters if local.name in ("this", "it"))
        return cls(game, {local.name: local for local in routine.parameters}, subjects, routine).enter(routine.span)

    def enter(self, text: Span) -> Scope:
        """Note that the effect or formula at this place starts out in this scope."""
        self.game.scopes[text] = self
        return self

    def visit(self, part: Span) -> None:
        if self.game.locals_at is not None:
            self.game.locals_at[part.start] = dict(self.locals)

    def child(self, *bound: code.Local, in_loop: bool | None = None) -> Scope:
        names = self.locals | {local.name: local for local in bound}
        return evolve(
            self, locals=names, secret=False, insists=False, in_loop=self.in_loop if in_loop is None else in_loop
        )

    def about(self, item: code.Local) -> Scope:
        """The scope of a condition on each item of a list."""
        names = self.locals | {"it": item, item.name: item}
        return evolve(self, locals=names, subjects=(*self.subjects, item), settles=None)

    def looking_at(self, item: code.Local) -> Scope:
        """The same, except that an item with a name of its own leaves `it` as it was."""
        return self.about(item) if item.name == "it" else evolve(self.child(item), settles=None)

    def offering(self, item: code.Local) -> Scope:
        """The scope of the condition on a move. Beside `for: rival from opponents`, `coins` is still yours."""
        inner = self.about(item)
        return evolve(inner, subjects=self.subjects) if item.type == t.PLAYER else inner

    def you(self, span: Span) -> code.Expr:
        local = self.locals.get("you")
        if local is None:
            raise self.fail(span, "unknown-name", "This is decided before there are players.")
        return var(local)

    def new_local(self, name: syntax.Expr, type_: t.Type, *, certain: bool = False) -> code.Local:
        if not isinstance(name, syntax.Name) or name.text in ALWAYS_MEANS:
            raise self.fail(name.span, "effect-syntax", "A new name of your own belongs here.")
        self.game.coined.setdefault(name.text, name.span)
        if name.text in self.game.names and self.game.names[name.text].category == "counter":
            self.game.shadows.append((name.span, name.text))
        local = code.Local(name.text, type_, certain)
        self.game.bindings[local] = name.span
        return local

    def bind(self, name: syntax.Expr, type_: t.Type, *, certain: bool = False) -> code.Local:
        local = self.new_local(name, type_, certain=certain)
        self.locals[local.name] = local
        self.game.local_names.add(local.name)
        return local

    def fail(self, span: Span, code: str, message: str, fix: str | None = None) -> Abort:
        return self.game.fail(span, code, message, fix)
