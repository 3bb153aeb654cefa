"""One engine's generated code: its namespace, its pause points, and the way back from a line to its rule.

Source text is put together from the interpreter's own templates, whole numbers and numbered names. Nothing that
a rule file says becomes part of it, and `_audit` makes sure.
"""

from __future__ import annotations

import re
import threading
import traceback
import warnings
from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any

from zasady.engine.compile.analysis import Analysis
from zasady.engine.compile.namespace import ATTRIBUTES, namespace, template_constants
from zasady.engine.compile.writer import HEAVY_CALL, LIGHT_CALL, Line, Origin
from zasady.engine.engine import Function, Parts, Point
from zasady.engine.kernel.faults import Fault, Leave
from zasady.engine.tables.slots import Frames
from zasady.errors import Finding, PlayError, RulesError
from zasady.model import code, limits

_LONGEST_CHAIN = 12
_DEEPEST_WRITING = 6
_MOST_TABLED_LOOKS = 1_000
_ONLY_LOOK = re.compile(r"(?:K\d+\[look\]|look in K\d+|(?:if|else|and|or|not|is|None|True|False|\d+)\b|==|[ ()])++")
_MOST_EFFORT = 100_000
_NONE_USED = (
    "This uses something that is none here, such as the top of an empty zone. Check it with 'is not none' first."
)


class Unit:
    def __init__(
        self,
        program: code.Program,
        parts: Parts,
        write: Callable[[Unit, code.Routine], tuple[list[Line], int]],
        *,
        explicit: bool,
        reached: set[code.Routine] | None,
    ) -> None:
        self.program, self.parts, self.explicit, self.reached = program, parts, explicit, reached
        self.analysis = Analysis(program.main, explicit=explicit)
        self.constants = template_constants(program, parts)
        self.namespace = namespace(program, parts)
        self.points = [Point("start", program.main, None, program.main.parameters)]
        self.resume: list[Function] = []
        self.lines: list[Line] = []
        self.fields: dict[str, str] = {}
        """For each name of a table of field values, the field."""
        self.effort = 0
        """How many nodes have been written."""
        self.kinds_with = cache(_kinds_with)
        self.evaluate = cache(self._evaluate)
        self.by_look = cache(self._by_look)
        self.template = cache(self._template)
        self._write = write
        self._costs: dict[code.Routine, int] = {}
        self._writing: list[code.Routine] = []
        self._called_blindly: set[code.Routine] = set()
        self._shared: dict[object, str] = {}
        self._names: dict[code.Routine, str] = {}
        self._functions: dict[code.Routine, Function] = {}
        self._unwritten: dict[code.Routine, None] = {}
        self._unfilled: list[tuple[str, code.Dispatch, object]] = []
        self._lock = threading.Lock()
        self._refusal: RulesError | None = None

    def share(self, value: object) -> str:
        """A name for a value that generated code needs."""
        # Equality would take true for 1. What the namespace holds stays alive, so its id is a safe key.
        name = self._shared.setdefault(id(value), f"K{len(self._shared)}")
        self.namespace[name] = value
        return name

    def name_of(self, routine: code.Routine) -> str:
        if routine not in self._names:
            self._names[routine] = f"r{len(self._names)}"
            self._unwritten[routine] = None
        return self._names[routine]

    def table_of(self, dispatch: code.Dispatch, otherwise: object) -> str:
        """The name of a table with each look's function; a look with none gives `otherwise`."""
        if dispatch not in self._shared:
            self._shared[dispatch] = f"K{len(self._shared)}"
            self._unfilled.append((self._shared[dispatch], dispatch, otherwise))
            for routine in dispatch.routines.values():
                self.name_of(routine)
                self._called_blindly.add(routine)
        return self._shared[dispatch]

    def cost_of(self, target: code.Routine | code.Dispatch) -> int:
        """The most work that a call does without counting a step. To know it, the routine is written first."""
        if isinstance(target, code.Dispatch):
            return LIGHT_CALL
        if target in self._unwritten and len(self._writing) < _DEEPEST_WRITING:
            self._define(target)
        if target not in self._costs:
            self._called_blindly.add(target)
        return self._costs.get(target, LIGHT_CALL)

    def must_count_step(self, routine: code.Routine, cost: int) -> bool:
        return cost > (LIGHT_CALL if routine in self._called_blindly else HEAVY_CALL)

    @property
    def optimises(self) -> bool:
        """Tracing needs every routine to be called as it is written; and a huge game must still load quickly."""
        return self.reached is None and self.effort < _MOST_EFFORT

    def _by_look(self, text: str) -> str | None:
        """The name of a table of what a plain expression in `look` gives, if that is one."""
        looks, tables = self.parts.layout.looks, re.findall(r"(K\d+)\[", text)
        fields = {self.fields.get(table) for table in tables}
        # With several fields, a missing entry would not tell which of them is missing.
        if not _ONLY_LOOK.fullmatch(text) or len(fields) > 1 or None in fields or len(looks.all) > _MOST_TABLED_LOOKS:
            return None
        name = self.share(looks.partial_table(self.evaluate(f"lambda look: {text}")[0]))
        for field in filter(None, fields):
            self.fields[name] = field
        return name

    def _template(self, template: str) -> str:
        """A template with the layout's constants in it, and without the cases that they rule out."""
        text = re.sub(r"\{([A-Z_]+)\}", lambda found: str(self.constants[found[1]]), template)
        if found := re.fullmatch(r"\((.*) if (True|False) else (.*)\)", text):
            return found[1] if found[2] == "True" else found[3]
        return "False" if text.startswith("(False and ") else text.replace("(True and ", "(")

    def _evaluate(self, text: str) -> list[Any]:
        """The value of generated text that does not read the state, or nothing if it fails."""
        try:
            return [eval(self._compiled(text, "eval"), self.namespace)]
        except (Fault, TypeError, KeyError, ZeroDivisionError):
            return []

    def function(self, routine: code.Routine) -> Function:
        """Compile a routine and all that it calls, unless that is done."""
        if routine not in self._functions:
            with self._lock:
                if self._refusal:
                    raise self._refusal
                self.name_of(routine)
                try:
                    self._write_all()
                except RulesError as error:
                    self._refusal = error
                    raise
        return self._functions[routine]

    def _write_all(self) -> None:
        while self._unwritten:
            self._define(next(iter(self._unwritten)))
        functions = {routine: self.namespace[name] for routine, name in self._names.items()}
        while self._unfilled:
            self._fill(*self._unfilled.pop(), functions)
        if self.program.main in functions and not self.resume:
            self.resume += [functions[point.routine] for point in self.points]
        self._functions = functions

    def _define(self, routine: code.Routine) -> None:
        del self._unwritten[routine]
        try:
            self._writing.append(routine)
            lines, self._costs[routine] = self._write(self, routine)
            self._writing.pop()
            if len(self.lines) + len(lines) > limits.GENERATED_LINES:
                raise RulesError([Finding(routine.span, "too-large", "With this, the game has too many rules to run.")])
            text = "\n".join(" " * line.depth + line.text for line in lines)
            # The file's name says where its lines begin in `self.lines`.
            exec(self._compiled(text, "exec", f"<rules {len(self.lines)}>"), self.namespace)
        except (RecursionError, SyntaxError, MemoryError) as error:
            if isinstance(error, SyntaxError) and "too many" not in str(error):
                raise
            message = "This has too many loops and conditions inside one another. Move some into a verb or a value."
            raise RulesError([Finding(routine.span, "too-large", message)]) from None
        self.lines += lines

    def _fill(self, name: str, dispatch: code.Dispatch, otherwise: object, functions: dict[code.Routine, Any]) -> None:
        looks = self.parts.layout.looks

        def nothing(*_: object) -> object:
            return otherwise

        by_kind = {kind: functions[routine] for kind, routine in dispatch.routines.items()}
        self.namespace[name] = looks.table(lambda look: by_kind.get(looks.kind[look], nothing))

    def _compiled(self, text: str, mode: str, name: str = "<constant>") -> CodeType:
        with warnings.catch_warnings():
            # A rule that is bound to fail, such as one on `none`, does so when it runs.
            warnings.simplefilter("ignore", SyntaxWarning)
            compiled: CodeType = compile(text, name, mode, dont_inherit=True)
        self._audit(compiled)
        return compiled

    def _audit(self, compiled: CodeType) -> None:
        for name in compiled.co_names:
            if not (
                name in ATTRIBUTES or re.fullmatch(r"[rK]\d+", name) or (name in self.namespace and name[0] != "_")
            ):
                raise AssertionError(f"generated code names {name!r}")
        for constant in compiled.co_consts:
            if isinstance(constant, CodeType):
                self._audit(constant)
            elif isinstance(constant, str | bytes):
                raise AssertionError("generated code holds text")

    def explain(self, error: BaseException, waiting: Frames) -> PlayError:
        """The fault behind an exception in generated code, at its place in the rules."""
        running = [
            self.lines[int(frame.f_code.co_filename[7:-1]) + number - 1]
            for frame, number in traceback.walk_tb(error.__traceback__)
            if frame.f_globals is self.namespace
        ]
        origins = [origin for line in reversed(running) for origin in line.origin.with_callers()]
        for frame in waiting:
            point = self.points[frame[0]]
            origins.append(Origin((point.statement or point.routine).span, point.routine.title))
        origins = origins or [Origin(self.program.main.span, self.program.main.title)]
        if isinstance(error, RecursionError):
            # The innermost rule may be a bystander. One that goes round, in the last file to add to it, is to blame.
            repeated = [it for it in origins[:100] if sum(it.span is other.span for other in origins[:100]) > 2]
            added = [it for it in repeated if it.span.source is not self.program.main.span.source]
            origins = [*(added or repeated)[:1], *origins]
        steps = list(dict.fromkeys(f"{it.title} ({it.span})" for it in origins if it.title != self.program.main.title))
        found = self._cause(error, running[-1].text if running else "")
        return PlayError([Finding(origins[0].span, *found)], steps[:_LONGEST_CHAIN])

    def _cause(self, error: BaseException, line: str) -> tuple[str, str]:
        looks = self.parts.layout.looks
        match error:
            case Fault():
                return error.code, str(error)
            case Leave():
                phase = list(self.program.rules.phases)[error.args[0]]
                return "not-running", f"This ends the phase '{phase}', which is not running now."
            case ZeroDivisionError():
                return "division-by-zero", "This divides by zero."
            case RecursionError():
                return "too-deep", "Verbs, values or triggers set each other off too many times over."
            case KeyError(args=(int() as look,)):
                for name in re.findall(r"K\d+", line):
                    if name in self.fields and look not in self.namespace[name]:
                        return "missing-field", looks.why_missing(look, self.fields[name])
            case KeyError(args=(None,)):
                return "none-used", _NONE_USED
            case TypeError() if "NoneType" in str(error):
                return "none-used", _NONE_USED
        return "internal", f"Zasady could not carry this out, which is a bug in Zasady ({error!r})."


def _kinds_with(dispatch: code.Dispatch) -> int:
    return sum(1 << kind for kind in dispatch.routines)
