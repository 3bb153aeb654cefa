"""Makes flat formulas: each only once, so that equal ones are the same object, and as simple as it can be."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple, cast

from zasady.engine.kernel import board
from zasady.engine.kernel.binding import Kernel
from zasady.engine.kernel.faults import Fault, MissingField
from zasady.engine.kernel.luck import Dice
from zasady.engine.passes.look_tables import Column, LookTables
from zasady.engine.passes.statics import TABLED, Statics, Table
from zasady.engine.tables.lazy import Lazy
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Apply, Cond, Const, Expr, Local, Logic, Var
from zasady.model.types import Type

_MOST_AT_ONCE = 128
"""A longer table is filled in as it is read."""
_CHEAP = 3
"""What costs no more may be worked out again."""
SPARSE = 6
"""A short list is not measured, but charged as if it were so many times shorter than it may be."""
_SHORT_LIST = 32
_SHORT_WORK = 400
"""Less than this is counted at its worst, so that nothing need be measured in play."""


class Facts(NamedTuple):
    certain: bool
    """It is never none."""
    total: bool
    """It may be worked out anywhere: it cannot fail, even without the checks before it, and is quick."""
    most: int
    """For a number, its greatest size; for a list, its greatest length."""
    cost: int


def most_of(type_: Type) -> int:
    return limits.SUM if type_.base == "number" else limits.LIST


class Terms:
    def __init__(self, kernel: Kernel, unchanging: frozenset[op.Area]) -> None:
        self._kernel, self._unchanging, self._layout = kernel, unchanging, kernel.parts.layout
        self._by_look, self.statics = LookTables(kernel), Statics(kernel, unchanging)
        self.fixed: set[Expr] = set()
        """Lists from tables, which are about as long as their `most`."""
        self.safe: set[Expr] = set()
        """Operations that would be `total` if their arguments were, and were not none."""
        self._opponents: dict[Expr, Expr] = {}
        self.needs_field: dict[Expr, tuple[Expr | None, Expr]] = {}
        """For a test that shows a look to have a field: the name and the look."""
        self._made: dict[object, Any] = {}
        self.facts: dict[Expr, Facts] = {}
        layout, things = self._layout, self._layout.place
        self._lengths = {"player": layout.players, "space": layout.spaces, "kind": len(layout.rules.kinds)}
        self._lengths |= {"thing": things, "face": things, "table": 4}
        self._is_all_owned = all(self._layout.owner[thing] is not None for thing in self._layout.things)
        self.true, self.false = self.constant(t.FLAG, True), self.constant(t.FLAG, False)
        self.none, self.zero = self.constant(t.NONE, None), self.number(0)

    def constant(self, type_: Type, value: Any) -> Const:
        # Equality alone would take true for 1.
        is_table = type_.base == "table" or (type_.item and type_.item.base == "table")
        key = value is not None and (type_.base, type_.item and type_.item.base, id(value) if is_table else value)
        found: Const | None = self._made.get(key)
        if found is None:
            found = self._made[key] = Const(type_, value)
            most = len(value) if isinstance(value, tuple) else abs(value) if isinstance(value, int) else 0
            self.facts[found] = Facts(value is not None, True, most, 0)
        return found

    def number(self, value: int) -> Const:
        return self.constant(t.NUMBER, value)

    def table(self, value: object) -> Const:
        return self.constant(op.TABLE, value)

    def variable(self, name: str, type_: Type, *, certain: bool = False, most: int | None = None) -> Var:
        found = Var(type_, Local(name, type_))
        self.facts[found] = Facts(certain or _is_never_none(type_), True, most_of(type_) if most is None else most, 0)
        return found

    def call(self, type_: Type, target: code.Routine | code.Dispatch, args: list[Expr], look: Expr | None) -> Expr:
        found = code.Call(type_, target, tuple(args), look)
        cost = 15 + sum(self.facts[it].cost for it in args)
        self.facts[found] = Facts(_is_never_none(type_), False, most_of(type_), cost)
        return found

    def logic(self, operator: Any, left: Expr, right: Expr) -> Expr:
        neutral = self.true if operator == "and" else self.false
        if isinstance(left, Const) or isinstance(right, Const):
            return right if left is neutral else left if right is neutral or isinstance(left, Const) else right
        if column := self._by_look.joined(operator, left, right):
            return self._looked_up(column)
        key = (operator, left, right)
        if key not in self._made:
            one, other = self.facts[left], self.facts[right]
            self._made[key] = Logic(t.FLAG, operator, left, right)
            self.facts[self._made[key]] = Facts(True, one.total and other.total, 1, one.cost + other.cost)
        found: Expr = self._made[key]
        return found

    def cond(self, type_: Type, test: Expr, then: Expr, otherwise: Expr, *, certain: bool = False) -> Expr:
        """`certain` says that the checks before it rule out none."""
        if then is otherwise or test is self.true:
            return then
        if test is self.false:
            return otherwise
        if otherwise is self.false or then is self.true:
            return self.logic("or", test, otherwise) if then is self.true else self.logic("and", test, then)
        if then is self.false:
            return self.logic("and", self.negate(test), otherwise)
        if type_ == t.NUMBER and (column := self._by_look.chosen(test, then, otherwise)):
            return self._looked_up(column, t.NUMBER, max(self.facts[then].most, self.facts[otherwise].most))
        key = (test, then, otherwise, certain)
        if key not in self._made:
            asked, one, other = self.facts[test], self.facts[then], self.facts[otherwise]
            is_always = one.certain and other.certain
            self._made[key] = Cond(type_, test, then, otherwise)
            self.facts[self._made[key]] = Facts(
                certain or is_always,
                asked.total and one.total and other.total and (is_always or not certain),
                max(one.most, other.most),
                asked.cost + max(one.cost, other.cost),
            )
        found: Expr = self._made[key]
        return found

    def negate(self, test: Expr) -> Expr:
        return self.apply(op.NEGATE, t.FLAG, test)

    def apply(self, operation: op.Operation, type_: Type, *args: Expr, most: int | None = None) -> Expr:
        """Its arguments have had their checks for none."""
        key = (operation, type_.base, most, args)
        found: Expr | None = self._made.get(key)
        if found is None:
            found = self._simplified(operation, type_, args) or self._new(operation, type_, args, most)
            self._made[key] = found
            if operation is op.OPPONENTS:
                self._opponents[found] = args[0]
        return found

    def bounded(self, number: Expr, limit: int) -> Expr:
        if self.facts[number].most <= limit:
            return number
        return self.apply(op.BOUNDED, t.NUMBER, self.unbounded(number), self.number(limit), most=limit)

    def unbounded(self, number: Expr) -> Expr:
        """Without the check on a sum, for where a narrower one follows."""
        is_sum = isinstance(number, Apply) and number.op is op.BOUNDED and self.facts[number].most == limits.SUM
        return number.args[0] if is_sum and isinstance(number, Apply) else number

    def with_cost(self, operation: op.Operation, args: tuple[Expr, ...]) -> tuple[tuple[Expr, ...], int]:
        """The arguments, with those lists metered that may be long; and the rest of the work."""
        layout, each, metered = self._layout, operation.per_item, list(args)
        cost = operation.cost + int(operation.per_thing * layout.place) + operation.per_space * layout.spaces
        for place, argument in enumerate(args):
            if each and argument.type.is_list:
                most, free = self.facts[argument].most, _SHORT_WORK // each
                if isinstance(argument, Const):
                    cost += each * most
                elif most > SPARSE * free:
                    metered[place] = self.metered(argument, free, each)
                    cost += each * free // 4
                else:
                    cost += each * most // SPARSE
            cost += self.facts[metered[place]].cost
        return tuple(metered), cost

    def metered(self, items: Expr, free: int, each: int) -> Expr:
        return self.apply(op.METERED, items.type, items, self.number(free), self.number(each))

    def _new(self, operation: op.Operation, type_: Type, args: tuple[Expr, ...], most: int | None) -> Expr:
        known = [self.facts[it] for it in args]
        metered, cost = self.with_cost(operation, args)
        is_checked = all(it.certain or operation.accepts_none(place) for place, it in enumerate(known))
        is_safe = not (operation.faults or operation.writes or operation.per_item or operation is op.AT)
        total = is_checked and is_safe and op.Area.MACHINE not in operation.reads and all(it.total for it in known)
        found = Apply(type_, operation, metered)
        if is_safe and op.Area.MACHINE not in operation.reads:
            self.safe.add(found)
        if operation is op.FIELD or operation is op.AMONG:
            self._by_look.note(found, operation, args)
        size = self._most(operation, type_, args, known) if most is None else most
        self.facts[found] = Facts(not operation.gives_none or _is_never_none(type_), total, size, cost)
        return found

    def _most(self, operation: op.Operation, type_: Type, args: tuple[Expr, ...], known: list[Facts]) -> int:
        if operation in _MOSTS:
            return _MOSTS[operation]([it.most for it in known])
        if type_.item is None:
            return limits.LIST if operation in (op.POSITION, op.ROW_OF, op.COLUMN_OF) else most_of(type_)
        if operation in _SHORTENING:
            return known[0].most
        is_row = operation in (op.AT, op.NTH) and args[0].type.base == "table"
        is_set = is_row or (operation.gives is not op.LIST and operation.gives is not op.ITEM)
        if operation is op.FACES:
            return self._layout.most_faces
        return self.typical_length(type_) if is_set else limits.LIST

    def typical_length(self, type_: Type) -> int:
        """Of a list that holds no item twice."""
        return self._lengths.get(type_.item.base, limits.LIST) if type_.item else limits.LIST

    def _simplified(self, operation: op.Operation, type_: Type, args: tuple[Expr, ...]) -> Expr | None:
        if operation is op.IS_OUT and operation.reads <= self._unchanging:
            return self.false
        if operation.reads <= self._unchanging and not operation.writes:
            varying = [it for it in args if not isinstance(it, Const)]
            if not varying:
                return self._folded(operation, type_, args)
            if operation.gives and self._is_tabled(operation, varying):
                return self._tabled(operation, type_, args, varying)
        rewritten = self._rewritten(operation, type_, args)
        column = None if rewritten else self._by_look.applied(operation, args)
        if column is None:
            return rewritten
        found = self._looked_up(column)
        if column.field:
            self.needs_field[found] = column.field, column.look
        return found

    def _looked_up(self, column: Column, type_: Type = t.FLAG, most: int | None = None) -> Expr:
        table = self.table(self._by_look.table(column))
        if column.field:
            reading = op.FLAG_FIELD if type_ == t.FLAG else op.FIELD
            found = self.apply(reading, type_, table, column.look, column.field, most=most)
        else:
            found = self.item(type_, table, column.look, most)
        self._by_look.columns[found] = column._replace(value=table.value.__getitem__)
        return found

    def _folded(self, operation: op.Operation, type_: Type, args: tuple[Any, ...]) -> Expr | None:
        values = [it.value for it in args]
        if any(value is None and not operation.accepts_none(place) for place, value in enumerate(values)):
            return None
        try:
            return self.constant(type_, (*values,) if operation is op.LISTED else self._kernel.fold(operation, *values))
        except (Fault, MissingField):
            # It fails again if play ever gets there, and is reported then.
            return None

    def _is_tabled(self, operation: op.Operation, varying: list[Expr]) -> bool:
        if varying[0].type.base not in TABLED or operation is op.LISTED:
            return False
        if operation.faults or (self._kernel[operation].is_primitive and not operation.reads):
            return False
        return all(it.type.base in TABLED for it in varying) and operation.takes_none in ((), (0,))

    def _tabled(self, operation: op.Operation, type_: Type, args: tuple[Expr, ...], varying: list[Expr]) -> Expr:
        """A look-up in a table of its results for every player, space, region or kind."""
        key = (operation, *[it if isinstance(it, Const) else it.type for it in args])

        def tabulate(given: tuple[Any, ...]) -> Any:
            if len(given) == len(args):
                return self._kernel.fold(operation, *given)
            if isinstance(argument := args[len(given)], Const):
                return tabulate((*given, argument.value))
            members = self._layout.members(argument.type)
            if len(members) > _MOST_AT_ONCE:
                return Lazy(lambda member: tabulate((*given, member)), members)
            return (None,) * members.start + tuple([tabulate((*given, member)) for member in members])

        if key not in self._made:
            self._made[key] = tabulate(())
        if type_ == t.FLAG and not any(self._made[key]):
            return self.false
        entries = self._made[key]
        if len(varying) == 1 and isinstance(entries, tuple):
            values = list(entries[self._layout.members(varying[0].type).start :])
            return self.entry(type_, Table(entries, values), varying)
        return self._entry(type_, entries, varying, not operation.gives_none, self._longest(operation, type_))

    def entry(self, type_: Type, table: Table, keys: list[Expr]) -> Expr:
        """The keys have had their checks for none."""
        first = table.values[0] if table.values else None
        if table.values.count(first) == len(table.values) and type_.base != "table":
            return self.constant(type_, first)
        known = [it for it in table.values if it is not None]
        sizes = [len(it) if type_.is_list else abs(it) for it in known if type_.is_list or type_ == t.NUMBER]
        most = max(sizes, default=limits.LIST)
        return self._entry(type_, table.entries, keys, len(known) == len(table.values), most)

    def _entry(self, type_: Type, entries: object, keys: list[Expr], certain: bool, most: int) -> Expr:
        key = ("entry", id(entries), *keys)
        if key not in self._made:
            found: Expr = self.table(entries)
            for index in keys[:-1]:
                found = self.apply(op.AT, op.TABLE, found, index)
            found = self._made[key] = Apply(type_, op.AT, (found, keys[-1]))
            total = all(self.facts[it].certain and self.facts[it].total for it in keys)
            self.facts[found] = Facts(certain, total, most, sum(1 + self.facts[it].cost for it in keys))
            self.safe.add(found)
            if type_.is_list and most <= _SHORT_LIST:
                self.fixed.add(found)
        entry: Expr = self._made[key]
        return entry

    def _longest(self, operation: op.Operation, type_: Type) -> int:
        grid = self._layout.rules.board.grid
        if operation in (op.RAY, op.AROUND) and grid:
            return max(*grid, 8)
        return self.typical_length(type_) if type_.item else limits.LIST

    def _rewritten(self, operation: op.Operation, type_: Type, args: tuple[Expr, ...]) -> Expr | None:
        if operation not in _REWRITTEN:
            return None
        facts = self.facts
        match operation, args:
            case op.NEGATE, (Apply(op=op.NEGATE, args=(test,)),):
                return test
            case op.IS_NONE, (value,) if facts[value].certain:
                return self.false
            case op.IS_NONE, (Cond() as value,):
                return self._in_each_case(value, lambda it: self.apply(op.IS_NONE, t.FLAG, it))
            case op.EQUAL, (value, self.none) | (self.none, value):
                return self.apply(op.IS_NONE, t.FLAG, value)
            case op.EQUAL, (left, right) if left is right and facts[left].total:
                return self.true
            case op.EQUAL, (Cond() as value, Const() | Var() as other):
                return self._in_each_case(value, lambda it: self.apply(op.EQUAL, t.FLAG, it, other))
            case op.ADD | op.SUBTRACT, (number, self.zero) if number.type.base == type_.base:
                return number
            case op.LESS, (self.zero, Apply(op=op.HIGHER, args=(self.zero, number) | (number, self.zero))):
                return self.apply(op.LESS, t.FLAG, self.zero, number)
            case op.LESS, (self.zero, Apply(op=op.SUBTRACT, args=(left, right))):
                return self.apply(op.LESS, t.FLAG, right, left)
            case op.LESS, (Const() as limit, Cond() as value) if Const in (type(value.then), type(value.otherwise)):
                return self._in_each_case(value, lambda it: self.apply(op.LESS, t.FLAG, limit, it))
            case op.CONTAINS, (items, item) if items in self._opponents and self._may_repeat(item):
                is_in_game = self.negate(self.apply(op.IS_OUT, t.FLAG, item))
                is_somebody = self.logic("and", self.negate(self.apply(op.IS_NONE, t.FLAG, item)), is_in_game)
                is_other = self.negate(self.apply(op.EQUAL, t.FLAG, item, self._opponents[items]))
                return self.logic("and", is_other, is_somebody) if facts[self._opponents[items]].total else None
            case op.HAS_ITEMS, (Apply(op=op.WITHOUT, args=(items, unwanted)) as left,) if facts[unwanted].total:
                is_longer = self.apply(
                    op.LESS, t.FLAG, *[self.apply(op.SIZE, t.NUMBER, it) for it in (unwanted, items)]
                )
                is_left = self._new(op.HAS_ITEMS, t.FLAG, (left,), None)
                return self.logic("or", is_longer, is_left) if facts[items].total else None
            case op.AHEAD, (start, steps, Const() as links):
                return self._ahead(start, steps, links)
            case op.THING_OF, (Apply(op=op.FACE_OF, args=(thing,)),):
                return thing
            case op.FACE_LOOK, (Apply(op=op.FACE_OF, args=(thing,)),):
                return self.apply(op.THING_LOOK, t.LOOK, thing)
            case op.OWNER, (thing,) if self._is_all_owned:
                return self.item(t.PLAYER, self.table(self._layout.owner), thing)
            case op.ROLL, (player, Const() as faces, Const() as count, Const() as face, Const() as secret):
                dice = self.table(Dice(faces.value, count.value, face.value, secret.value))
                return self.apply(op.THROW, type_, player, dice)
        return None

    def _ahead(self, start: Expr, steps: Expr, links: Const) -> Expr | None:
        """A few steps are looked up."""
        if not (isinstance(start, Var | Const) and isinstance(steps, Var | Const)):
            return None
        if (op.AHEAD, links) not in self._made:
            self._made[op.AHEAD, links] = self.table(board.nearby(links.value))
        near: Const = self._made[op.AHEAD, links]
        if isinstance(steps, Const):
            if abs(steps.value) > board.NEAR:
                return None
            ends = [row[steps.value + board.NEAR] for row in near.value]
            return self.entry(t.SPACE, Table(tuple(ends), ends), [start])
        place = self.apply(op.ADD, t.NUMBER, steps, self.number(board.NEAR))
        is_near = self.apply(op.AT_MOST, t.FLAG, self.apply(op.ABSOLUTE, t.NUMBER, steps), self.number(board.NEAR))
        found = self.apply(op.AT, t.SPACE, self.apply(op.AT, op.TABLE, near, start), place)
        return self.cond(t.SPACE, is_near, found, self._new(op.AHEAD, t.SPACE, (start, steps, links), None))

    def present(self, field: Expr) -> Expr:
        """A field that the look is known to have, which therefore needs no check."""
        if (op.AT, field) not in self._made and isinstance(field, Apply):
            found = self._made[op.AT, field] = Apply(field.type, op.AT, field.args[:2])
            # Worked out too early it may be `ABSENT`, so only what is checked again before any use may move.
            facts = self.facts[field]
            self.facts[found] = facts._replace(total=self.facts[field.args[1]].total and not facts.certain)
            self._by_look.note(found, op.FIELD, field.args)
        known: Expr = self._made.get((op.AT, field), field)
        return known

    def item(self, type_: Type, items: Expr, index: Expr, most: int | None = None) -> Expr:
        """One that is known to be there, and not none."""
        key = ("item", items, index)
        if key not in self._made:
            self._made[key] = Apply(type_, op.AT, (items, index))
            cost = 1 + self.facts[items].cost + self.facts[index].cost
            self.facts[self._made[key]] = Facts(True, False, most_of(type_) if most is None else most, cost)
        found: Expr = self._made[key]
        return found

    def _may_repeat(self, node: Expr) -> bool:
        return isinstance(node, Var | Const) or (self.facts[node].total and self.facts[node].cost <= _CHEAP)

    def _in_each_case(self, value: Cond, test: Callable[[Expr], Expr]) -> Expr:
        """Testing each result of a conditional often settles one of them."""
        return self.cond(t.FLAG, value.test, test(value.then), test(value.otherwise))


def _is_never_none(type_: Type) -> bool:
    return not type_.may_be_none and type_.base != "amounts"


_REWRITTEN = {
    op.NEGATE,
    op.IS_NONE,
    op.EQUAL,
    op.ADD,
    op.SUBTRACT,
    op.LESS,
    op.THING_OF,
    op.FACE_LOOK,
    op.OWNER,
    op.ROLL,
    op.CONTAINS,
    op.AHEAD,
    op.HAS_ITEMS,
}
_SHORTENING = frozenset(
    [op.FIRST_FEW, op.LAST_FEW, op.BACKWARDS, op.WITHOUT, op.ALL_BEST, op.RANKED, op.DIFFERENT, op.SET_SIZES]
) | {op.FREQUENCIES, op.ONE_OF_EACH, op.REST, op.METERED, op.CLAMPED}
_Most = Callable[[list[int]], int]
_MOSTS: dict[op.Operation, _Most] = {
    **dict.fromkeys((op.ADD, op.SUBTRACT, op.JOINED, op.ABSOLUTE, op.NONZERO, op.SIZE), cast(_Most, sum)),
    **dict.fromkeys((op.HIGHER, op.LOWER, op.DIVIDE, op.REMAINDER), cast(_Most, max)),
    op.OCCURRENCES: lambda sizes: sizes[0],
    op.MULTIPLY: math.prod,
    op.PRODUCT: lambda sizes: limits.NUMBER,
    op.LISTED: len,
}
"""From the greatest sizes of the arguments, that of the result."""
