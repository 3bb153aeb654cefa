"""The zones that a formula's things were taken from, followed through names and calls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from zasady.model import code
from zasady.model import operations as op
from zasady.model.code import Expr, Local, Routine
from zasady.model.rules import Zone
from zasady.model.secrecy import answers_in

_SAME_THINGS = (op.CERTAIN, op.THING_OF, op.FACE_OF, op.FACES, op.WITHOUT, op.DIFFERENT, op.FIRST_FEW, op.LAST_FEW)
_MOST_STEPS = 2_000


def behind(value: Expr) -> Local | None:
    """The one name that a thing or face is converted from."""
    match value:
        case code.Var():
            return value.local
        case code.Apply(op=op.THING_OF | op.FACE_OF):
            return behind(value.args[0])
        case code.Cond(then=code.Const()):
            return behind(value.otherwise)
    return None


class Origins:
    def __init__(self, routines: Sequence[Routine]) -> None:
        self._given: defaultdict[Local, list[Expr]] = defaultdict(list)
        self._found: dict[Expr | Local, set[Zone] | None] = {}
        nodes = list(code.walk(*(step for routine in routines for step in routine.body)))
        answers = {local: it.options for routine in routines for local, it in answers_in(routine).items() if it.options}
        for node in nodes:
            self._note(node)
        self._given.update((local, [options]) for local, options in answers.items())
        read = {node.address for node in nodes if isinstance(node, code.Read)}
        addresses = (node for node in nodes if isinstance(node, code.Address) and node not in read)
        self.filled = {node.store for node in addresses if isinstance(node.store, Zone)}
        """The zones that rules do more with than to look at their things."""
        offered = code.reachable(*(node for node in nodes if isinstance(node, code.Offer)))
        self.deciding = {node.target for node in offered if isinstance(node, code.Call)}
        """The values that decide which moves are legal."""

    def _note(self, node: code.Node) -> None:
        match node:
            case code.Let() | code.Assign() | code.Bind():
                self._given[node.local].append(node.value)
            case code.Filter() | code.Map() | code.ForEach():
                self._given[node.local].append(node.source)
            case code.Call():
                # The routines of a dispatch share their event's, value's or verb's own parameters.
                for routine in code.callees(node):
                    for local, value in zip(routine.parameters, node.args, strict=False):
                        if (local.type.item or local.type).base in ("thing", "face") and behind(value) is not local:
                            self._given[local].append(value)

    def of(self, value: Expr | None) -> set[Zone] | None:
        """None if they may be from anywhere."""
        if value is None:
            return None
        key = value.local if isinstance(value, code.Var) else value
        if key not in self._found:
            self._found[key] = self._search(value)
        return self._found[key]

    def _search(self, value: Expr) -> set[Zone] | None:
        pending, seen, zones = [value], {value}, set[Zone]()
        for node in pending:
            if isinstance(node, code.Read) and isinstance(store := getattr(node.address, "store", None), Zone):
                zones.add(store)
                continue
            parts = self._parts(node)
            if parts is None or len(seen) > _MOST_STEPS:
                return None
            pending += [part for part in parts if part not in seen]
            seen.update(parts)
        return zones

    def _parts(self, node: Expr) -> Sequence[Expr] | None:
        match node:
            case code.Const():
                return ()
            case code.Var():
                return self._given.get(node.local)
            case code.Filter() | code.Reduce():
                return (node.source,)
            case code.Map() | code.Bind():
                return (node.body,)
            case code.Cond():
                return node.then, node.otherwise
            case code.Concat():
                return node.left, node.right
            case code.Apply() if node.op is op.LISTED or node.op in _SAME_THINGS:
                return node.args if node.op is op.LISTED else node.args[:1]
            case code.Call(target=Routine() as routine) if formula := code.formula_of(routine):
                return (formula,)
        return None
