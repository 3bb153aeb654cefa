"""Conditions that depend on nothing but one look, such as `suit is hearts and rank > 9`, as tables by look."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from zasady.engine.kernel.binding import Kernel
from zasady.engine.tables.looks import ABSENT
from zasady.model import operations as op
from zasady.model.code import Apply, Const, Expr

_MOST_LOOKS = 1_000
_ON_VALUES = (op.IS_NONE, op.EQUAL, op.LESS, op.AT_MOST)


class Column(NamedTuple):
    look: Expr
    value: Callable[[int], Any]
    """For each look; `ABSENT` where it needs a field that the look lacks."""
    field: Expr | None
    """That field's name. With several, a missing entry would not tell which of them is missing."""
    key: object
    """The same for the same condition on any look."""


class LookTables:
    def __init__(self, kernel: Kernel) -> None:
        self._kernel, self._looks = kernel, kernel.parts.layout.looks
        self.columns: dict[Expr, Column] = {}
        self._tables: dict[object, list[Any]] = {}

    def note(self, term: Expr, operation: op.Operation, args: tuple[Any, ...]) -> None:
        if len(self._looks.all) <= _MOST_LOOKS and args[1].type.base == "look":
            table = args[0].value
            is_field = operation is op.FIELD
            read = table.__getitem__ if is_field else table.__contains__
            self.columns[term] = Column(args[1], read, args[2] if is_field else None, args[0])

    def applied(self, operation: op.Operation, args: tuple[Any, ...]) -> Column | None:
        """For a comparison of a field with a constant."""
        varying = [it for it in args if not isinstance(it, Const)] if operation in _ON_VALUES else []
        column = self.columns.get(varying[0]) if len(varying) == 1 else None
        # Ordering a kind needs its check for none.
        is_checked = column and (column.field or varying[0].type.base == "number")
        if not column or not is_checked or (varying[0].type.may_be_none and not operation.takes_none):
            return None
        function, read = self._kernel[operation].function, column.value

        def value(look: int) -> Any:
            found = read(look)
            return (
                found if found is ABSENT else function(*[it.value if isinstance(it, Const) else found for it in args])
            )

        return column._replace(
            value=value, key=(operation, *[it if isinstance(it, Const) else column.key for it in args])
        )

    def joined(self, operator: str, left: Expr, right: Expr) -> Column | None:
        one, other = self._column(left), self._column(right)
        if not one or not other or one.look is not other.look or (one.field and other.field not in (None, one.field)):
            return None
        goes_on, first, second = operator == "and", one.value, other.value

        def value(look: int) -> Any:
            found = first(look)
            return second(look) if found is goes_on else found

        return Column(one.look, value, one.field or other.field, (operator, one.key, other.key))

    def chosen(self, test: Expr, *results: Expr) -> Column | None:
        """For a choice between numbers that are constants or such columns themselves."""
        asked = self._column(test)
        if not asked:
            return None
        parts = [asked]
        for it in results:
            found = Column(asked.look, lambda _, value=it.value: value, None, it) if isinstance(it, Const) else None  # type: ignore[misc]
            if not (found := found or self.columns.get(it)) or found.look is not asked.look:
                return None
            parts.append(found)
        fields, (first, then, otherwise) = {it.field for it in parts} - {None}, [it.value for it in parts]

        def value(look: int) -> Any:
            found = first(look)
            return found if found is ABSENT else then(look) if found else otherwise(look)

        return (
            None
            if len(fields) > 1
            else Column(asked.look, value, next(iter(fields), None), tuple([it.key for it in parts]))
        )

    def _column(self, test: Expr) -> Column | None:
        if not (isinstance(test, Apply) and test.op is op.NEGATE and (column := self.columns.get(test.args[0]))):
            return self.columns.get(test)
        read = column.value
        return column._replace(
            value=lambda look: found if (found := read(look)) is ABSENT else not found, key=(op.NEGATE, column.key)
        )

    def table(self, column: Column) -> list[Any]:
        if column.key not in self._tables:
            self._tables[column.key] = self._looks.table(column.value)
        return self._tables[column.key]
