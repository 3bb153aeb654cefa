"""The outline of the flow: which phases lie inside which, in what order."""

from __future__ import annotations

from zasady.language.check.context import Context, Definition
from zasady.language.schema import game as schema
from zasady.model import limits
from zasady.model import types as t
from zasady.model.rules import Counter, Phase


def declare_phases(game: Context) -> dict[str, Phase]:
    """In the order of play, each before those inside it."""
    items = game.draft.game.phases
    entries: dict[str, schema.Phase] = {
        name: item.value or schema.Phase(span=item.key.span, broken=True) for name, item in items.items()
    }
    for name, entry in entries.items():
        game.coin(items[name].key)
        game.phases[name] = Definition("phase", name, entry.span, entry, entry.about, name)
    if not entries:
        raise game.fail(game.draft.game.span, "missing-key", "A game needs at least one entry under 'phases'.")
    game.vacant = Counter(
        "is vacant", game.draft.game.span, None, (), None, "all", {}, t.FLAG, quiet=True, role="phase"
    )
    game.counters.append(game.vacant)
    inside = _nest(game, entries)
    phases: dict[str, Phase] = {}

    def add(name: str, parent: str | None, depth: int) -> None:
        entry = entries[name]
        if depth > limits.NESTING:
            raise game.too_large(entry.span, f"Phases are nested more than {limits.NESTING} deep.")
        passes = Counter(name, entry.span, entry.name, (), None, "all", {}, t.NUMBER, quiet=True, role="phase")
        game.counters.append(passes)
        game.offer("phase", name, entry.span, passes)
        acts = bool(entry.do or entry.actions)
        forever = bool(entry.repeat and entry.repeat.text == "forever" and not entry.until)
        phases[name] = Phase(
            name, entry.span, entry.name, parent, tuple(inside[name]), bool(entry.each), acts, forever, passes,
            also_called=entry.also_called,
        )  # fmt: skip
        for child in inside[name]:
            add(child, name, depth + 1)

    for root in inside[None]:
        add(root, None, 0)
    for name in [name for name in entries if name not in phases][:1]:
        game.fail(entries[name].span, "cycle", f"The phase '{name}' never starts: it lies inside or beside itself.")
    return phases


def _nest(game: Context, entries: dict[str, schema.Phase]) -> dict[str | None, list[str]]:
    inside: dict[str | None, list[str]] = {name: [] for name in entries}
    parents: dict[str, str | None] = {}
    for name, entry in entries.items():
        for word in entry.phases:
            with game.recovering():
                game.find("phase", word.text, word.span)
                if word.text in parents:
                    message = f"'{word.text}' is already inside '{parents[word.text]}'. A phase has one place."
                    raise game.fail(word.span, "duplicate-name", message)
                parents[word.text] = name
                inside[name].append(word.text)
    beside = {}
    for name, entry in entries.items():
        anchor = entry.before or entry.after
        if anchor:
            with game.recovering():
                game.find("phase", anchor.text, anchor.span)
                if name in parents or (entry.before and entry.after):
                    raise game.fail(
                        anchor.span,
                        "wrong-value",
                        f"The phase '{name}' is given two places. To move it, change the 'phases' list that it is in.",
                    )
                beside[name] = anchor.text
    inside[None] = [name for name in entries if name not in parents and name not in beside]
    parents |= dict.fromkeys(inside[None])
    while name := next((name for name, anchor in beside.items() if anchor in parents and name not in parents), ""):
        parents[name] = parents[beside[name]]
        row = inside[parents[name]]
        row.insert(row.index(beside[name]) + bool(entries[name].after), name)
    return inside
