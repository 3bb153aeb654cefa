"""What the rules say of a card: whether an expansion adds or changes it, and what it costs."""

from __future__ import annotations

from zasady.model.rules import Field, Kind, Rules

_COSTS = ("cost", "price", "koszt", "cena")


def news(base: Rules, changed: Rules) -> list[str]:
    """The ids of the kinds that are new, or work differently."""
    before = {kind.id: _workings(base, kind) for kind in base.kinds}
    kinds = [kind for kind in changed.kinds if kind.catalogue in changed.catalogues]
    return [kind.id for kind in kinds if not _is_same(before.get(kind.id), _workings(changed, kind))]


def _is_same(before: dict[str, object] | None, after: dict[str, object]) -> bool:
    """A field that an expansion gives to a whole catalogue does not make every card new."""
    return before is not None and all(after.get(key) == value for key, value in before.items())


def _workings(rules: Rules, kind: Kind) -> dict[str, object]:
    """Kinds are named by their ids, since an expansion shifts their numbers."""
    found: dict[str, object] = {" tags": set(kind.tags), " counts as": set(kind.counts_as), " code": dict(kind.code)}
    fields = rules.catalogues[kind.catalogue].fields if kind.catalogue in rules.catalogues else {}
    for name, value in kind.values.items():
        if name in fields and fields[name].type.base == "amounts":
            value = amounts_of(rules, kind, fields[name])
        elif name in fields and (fields[name].type.item or fields[name].type).base == "kind" and value is not None:
            value = [rules.kinds[it].id for it in (value if isinstance(value, tuple) else [value])]
        found[name] = value or None
    return found


def cost_field(rules: Rules, catalogue: str) -> Field | None:
    """The language has no word for a cost, so it is known by its name."""
    for field in rules.catalogues[catalogue].fields.values():
        names = {field.id, *(name.lower() for name in (field.name or {}).values())}
        if names.intersection(_COSTS) and field.type.base in ("number", "amounts") and field.role != "effect":
            return field
    return None


def amounts_of(rules: Rules, kind: Kind, field: Field) -> dict[str, int]:
    """Those that are not zero."""
    resources = rules.kinds_of(field.type.catalogue)
    amounts = zip(resources, kind.values.get(field.id) or (), strict=False)
    return {rules.kinds[resource].id: amount for resource, amount in amounts if amount}


def cost_of(rules: Rules, kind: Kind) -> int | None:
    """Of several resources, the sum. None if it is no plain number."""
    if (field := cost_field(rules, kind.catalogue)) is None:
        return None
    if field.type.base == "amounts":
        return sum(amounts_of(rules, kind, field).values())
    written = str(kind.code.get(field.id, kind.values.get(field.id))).strip()
    return int(written) if written.removeprefix("-").isdecimal() else None
