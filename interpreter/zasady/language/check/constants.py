"""Values written as plain data: options, and the fields of kinds and things."""

from __future__ import annotations

import re
from collections.abc import Mapping as MappingType
from typing import Any

from zasady.errors import OptionError, UsageError, listing, nearest, printable
from zasady.language.check import size
from zasady.language.check.context import Context
from zasady.language.read.nodes import Mapping, Node, Scalar, Sequence
from zasady.language.schema import game as schema
from zasady.language.schema.shapes import FLAG, ID, INTEGER, Place, flag, whole_number
from zasady.model import limits
from zasady.model import types as t
from zasady.model.rules import Option
from zasady.model.types import Type

_LOOKS_LIKE_FORMULA = re.compile(r"\w\(|\w [-+*/] \w|\w (if|per) \w")


def declare_options(game: Context, settings: MappingType[str, object]) -> None:
    declared = game.draft.game.options
    for name in settings:
        if name not in declared:
            guess = nearest(str(name), declared)
            advice = f"Did you mean '{guess}'? " if guess else ""
            raise UsageError(
                printable(f"There is no option {name!r}. {advice}The options are: {listing(declared, 30)}.")
            )
    for name, item in declared.items():
        definition = game.define("option", item.key, item.value and item.value.about)
        if item.value and not item.value.broken:
            with game.recovering():
                definition.target = game.options[name] = _option(game, item.key, item.value, settings)


def _option(game: Context, key: Scalar, entry: schema.Option, settings: MappingType[str, object]) -> Option:
    choices = tuple(choice.text for choice in entry.choices)
    written = entry.default or (entry.choices[0] if choices else None)
    if written is None:
        raise game.fail(key.span, "missing-key", f"The option '{key.text}' needs a 'default' or its 'choices'.")
    type_ = Type("choice", catalogue=key.text) if choices else t.NUMBER if flag(written.text) is None else t.FLAG
    least = -limits.NUMBER if entry.min is None else entry.min
    most = limits.NUMBER if entry.max is None else entry.max
    bounds = (f" from {least}" if entry.min is not None else "") + (f" up to {most}" if entry.max is not None else "")
    wanted = {"number": f"a whole number{bounds}", "flag": "true or false"}.get(
        type_.base, f"one of: {listing(choices)}"
    )

    def read(text: str) -> int | bool | str | None:
        if choices:
            return text if text in choices else None
        if type_ == t.FLAG:
            return flag(text)
        number = whole_number(text)
        return number if number is not None and least <= number <= most else None

    default = read(written.text)
    if default is None:
        advice = "Words need a list of 'choices'." if written.text.isidentifier() and not choices else ""
        raise Place(game.report, key.text, key.span).refuse(written, wanted, advice)
    value = read(str(settings[key.text])) if key.text in settings else default
    if value is None:
        raise OptionError(printable(f"The option '{key.text}' must be {wanted}, not {settings[key.text]!r}."), key.text)
    return Option(key.text, key.span, entry.name, type_, default, value, choices, entry.min, entry.max, entry.about)


def amount(game: Context, node: Node, key: str, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> int:
    """A whole number, written out, or named by an option or by a value that is just a number."""
    place = Place(game.report, key, node.span)
    named = game.draft.game.values.get(node.text) if isinstance(node, Scalar) else None
    if named and named.value and named.value.is_:
        if whole_number(named.value.is_.text) is None:
            raise place.refuse(node, "a whole number", "A value may stand here only if it is just a number.")
        game.early_uses.append((node.span, named.key.text))
        return amount(game, named.value.is_, key, least, most)
    if isinstance(node, Scalar) and _misspelt_option(game, node.text):
        raise game.unknown(node.span, "option", node.text, game.draft.game.options)
    if isinstance(node, Scalar) and node.text in game.names and game.names[node.text].category == "option":
        option: Option = game.find("option", node.text, node.span)
        if option.type != t.NUMBER:
            raise place.refuse(node, "a whole number")
        number = int(option.value)
    elif isinstance(node, Scalar) and _LOOKS_LIKE_FORMULA.search(node.text):
        raise place.refuse(
            node, "a whole number", "It is fixed before play, so it takes a number or an option, not a formula."
        )
    else:
        number = INTEGER.convert(node, place)
    if not least <= number <= most:
        raise game.fail(node.span, "wrong-value", f"'{key}' must be from {least} to {most:,}, but is {number}.")
    return number


def _misspelt_option(game: Context, text: str) -> bool:
    return text.isidentifier() and text not in game.names and bool(nearest(text, game.draft.game.options))


def kind_index(game: Context, word: Scalar, catalogue: str | None = None) -> int:
    members = game.kind_ranges[catalogue] if catalogue else range(len(game.kind_ids))
    index = game.kind_ids.get(word.text)
    if index is None or index not in members:
        known = (name for name, index in game.kind_ids.items() if index in members)
        raise game.unknown(word.span, f"kind among the {catalogue} called" if catalogue else "kind", word.text, known)
    if word.text in game.names:
        game.references.append((word.span, game.names[word.text]))
    return index


def can_be_data(type_: Type) -> bool:
    return (type_.item or type_).base in ("number", "flag", "kind", "amounts")


def constant(game: Context, node: Node, type_: Type, key: str) -> Any:
    place = Place(game.report, key, node.span)
    if type_ == t.NUMBER:
        return amount(game, node, key)
    if type_ == t.FLAG:
        return FLAG.convert(node, place)
    if type_.item:
        items = node.items if isinstance(node, Sequence) else (node,)
        size.spend(game, "values", len(items), node.span)
        return tuple(constant(game, item, type_.item, key) for item in items)
    if type_.base == "amounts":
        return _amounts(game, node, type_, place)
    word = place.scalar(node, str(type_))
    if not ID.fullmatch(word.text):
        raise place.refuse(node, str(type_))
    return None if word.text == "none" else kind_index(game, word, type_.catalogue)


def _amounts(game: Context, node: Node, type_: Type, place: Place) -> tuple[int, ...]:
    assert type_.catalogue
    members = game.kind_ranges[type_.catalogue]
    if not isinstance(node, Mapping):
        example = next((name for name, index in game.kind_ids.items() if index in members), "kind")
        raise place.refuse(node, f"{type_}, such as {{{example}: 2}}")
    size.spend(game, "values", len(members) // 10, node.span)
    given = {kind_index(game, e.key, type_.catalogue): amount(game, e.value, name) for name, e in node.entries.items()}
    return tuple(given.get(index, 0) for index in members)


def expand(game: Context, node: Node) -> list[Node]:
    """The values that a list, a range such as 2..14, or a catalogue's id stands for."""
    if isinstance(node, Scalar) and node.text in game.catalogues and node.text not in game.kind_ids:
        members = game.kind_ranges[node.text]
        size.spend(game, "values", len(members), node.span)
        game.references.append((node.span, game.names[node.text]))
        return [Scalar(game.kinds[index].id, node.span) for index in members]
    if isinstance(node, Sequence):
        return [value for item in node.items for value in expand(game, item)]
    if not isinstance(node, Scalar) or node.text.count("..") != 1:
        return [node]
    low, high = (amount(game, Scalar(end.strip(), node.span), node.text) for end in node.text.split(".."))
    if not 0 <= high - low < limits.THINGS:
        raise game.fail(node.span, "wrong-value", f"A range goes upwards, over at most {limits.THINGS:,} numbers.")
    size.spend(game, "values", high - low, node.span)
    return [Scalar(str(number), node.span) for number in range(low, high + 1)]
