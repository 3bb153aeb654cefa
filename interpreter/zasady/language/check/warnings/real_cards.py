"""Cards that the game says cannot exist, such as one with two top halves."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, permutations

from zasady.errors import Finding, listing, no_such
from zasady.language.check.context import Context
from zasady.language.schema.real_cards import Allowed
from zasady.language.schema.shapes import Item
from zasady.model.rules import Face, Field, Rules

_MOST_ORDERS = 120


def impossible_cards(game: Context, rules: Rules) -> Iterator[Finding]:
    for name, catalogue in rules.catalogues.items():
        for item in game.draft.game.catalogues[name].value.real_cards.values():
            if item.key.text not in catalogue.printed:
                message, _ = no_such("printed field", item.key.text, catalogue.printed)
                yield Finding(item.key.span, "impossible-card", message, "warning")
                continue
            field, allowed = catalogue.fields[item.key.text], Allowed.of(it.text for it in item.value)
            yield from _unknown_words(game, rules, field, item)
            for design, span in game.designs_at:
                faces = [_names(rules, face, field) for face in design.faces if face.kind in catalogue.kinds]
                if faces and (reason := _reason(field.id, allowed, faces)):
                    yield Finding(span, "impossible-card", f"No real card is like this: {reason}.", "warning")


def _unknown_words(game: Context, rules: Rules, field: Field, item: Item) -> Iterator[Finding]:
    """Only a warning, since an expansion may remove a kind that is listed."""
    known = [*game.kind_ids, *rules.tags, *rules.catalogues, "none"]
    for written in item.value if field.type.base == "kind" else ():
        for word in Allowed.of([written.text]).words:
            if word not in known:
                yield Finding(written.span, "impossible-card", no_such("kind or tag", word, known)[0], "warning")


def _names(rules: Rules, face: Face, field: Field) -> tuple[str, ...]:
    """What the face shows in that field, and then the other words that cover it."""
    value = dict(face.printed)[field.id]
    if value is None or field.type.base != "kind":
        return (str(value).lower(),)
    kind = rules.kinds[value]
    return kind.id, kind.catalogue, *kind.tags


def _reason(field: str, allowed: Allowed, faces: list[tuple[str, ...]]) -> str | None:
    choices = listing((" / ".join(choice) for choice in allowed.choices), 20)
    if not allowed.joins_faces:
        wrong = [names[0] for names in faces if set(allowed.words).isdisjoint(names)]
        return f"its {field} is '{wrong[0]}', and a {field} is one of: {choices}" if wrong else None
    for choice in (it for it in allowed.choices if len(it) == len(faces)):
        for order in (sorted(faces), *islice(permutations(faces), _MOST_ORDERS)):
            if all(word in names for word, names in zip(sorted(choice), order, strict=True)):
                return None
    return f"its {field} is '{' / '.join(names[0] for names in faces)}', and real cards have: {choices}"
