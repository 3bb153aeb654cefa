"""What a game defines and never uses."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from zasady.errors import Finding, Span
from zasady.language.check.context import Context, Definition
from zasady.language.read.nodes import Mapping, Node, Scalar, Sequence
from zasady.model.rules import Rules

_SECTIONS = {"verb": "verbs", "value": "values", "option": "options", "tag": "tags"}
_ADVICE = {
    "verb": "No step uses the verb '{}'. Use it in an effect, or delete it.",
    "value": "No formula uses the value '{}'. Use it, or delete it.",
    "option": "No rule reads the option '{}', so setting it changes nothing. Use it, or delete it.",
    "tag": "No kind has the tag '{}', and no rule names it. Use it, or delete it.",
}


class Uses:
    def __init__(self, game: Context) -> None:
        self._spans: dict[Definition, list[Span]] = defaultdict(list)
        for span, definition in game.references:
            # An ability waits for its event, value or verb; something else has to bring that about.
            if span not in game.awaited:
                self._spans[definition].append(span)

    def has(self, definition: Definition, outside: Node | None = None) -> bool:
        spans = self._spans[definition]
        if not spans or outside is None:
            return bool(spans)
        own = sorted((it.span.path, it.span.start, it.span.end) for it in _scalars(outside))
        return not all(_within(span, own) for span in spans)


def _scalars(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _scalars(item)
    else:
        for entry in node.entries.values():
            yield entry.key
            yield from _scalars(entry.value)


def _within(span: Span, stretches: list[tuple[str, int, int]]) -> bool:
    after = bisect_left(stretches, (span.path, span.start + 1))
    return after > 0 and stretches[after - 1][0] == span.path and span.start <= stretches[after - 1][2]


def _entry(root: Mapping, section: str, key: str) -> Node | None:
    table = root.get(section)
    return table.get(key) if isinstance(table, Mapping) else None


def unused(game: Context, rules: Rules, root: Mapping, uses: Uses) -> Iterator[Finding]:
    for definition in (*game.names.values(), *game.verbs.values()):
        section = _SECTIONS.get(definition.category)
        declared = section and definition.signature in getattr(game.draft.game, section)
        if section and declared and not uses.has(definition, _entry(root, section, definition.signature)):
            yield Finding(definition.span, "unused", _ADVICE[definition.category].format(definition.id), "warning")
    yield from _unused_kinds(game, rules, root, uses)


def _unused_kinds(game: Context, rules: Rules, root: Mapping, uses: Uses) -> Iterator[Finding]:
    # `copies: 0` counts: it says that the kind is left out on purpose, or by an option.
    present = {face.kind for design in rules.designs for face in design.faces} | set(rules.board.kinds)
    for name, catalogue in rules.catalogues.items():
        has_things = game.draft.game.catalogues[name].value.home and not present.isdisjoint(catalogue.kinds)
        if not has_things and uses.has(game.names[name]):
            continue
        for kind in (rules.kinds[index] for index in catalogue.kinds if index not in present):
            if not uses.has(game.names[kind.id], _entry(root, name, kind.id)):
                advice = "Give it 'copies', or list it under 'things'." if has_things else "Use it, or delete it."
                message = f"'{kind.id}' never comes into play: there is no copy of it, and no rule names it. {advice}"
                yield Finding(kind.span, "unused", message, "warning")


def silent_triggers(game: Context, uses: Uses) -> Iterator[Finding]:
    for span, definition in dict(game.references).items():
        if definition.category == "event" and not uses.has(definition):
            message = f"Nothing announces '{definition.id}', so this never happens. Add 'announce {definition.id}'"
            yield Finding(span, "never-announced", f"{message} to an effect.", "warning")
