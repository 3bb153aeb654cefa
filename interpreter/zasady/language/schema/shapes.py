"""Shapes of YAML values. Each converts a node, and says the same in JSON Schema."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping as MappingType
from functools import cache
from typing import Any, cast

import attrs
from attrs import define, frozen

from zasady.errors import Report, Span, listing, nearest
from zasady.language.read.nodes import Entry, Joined, Mapping, Node, Scalar, Sequence
from zasady.language.schema.limits import ENTRIES
from zasady.model import limits
from zasady.text.wording import LANGUAGES

Json = dict[str, Any]

ID = re.compile(r"[^\W\d]\w*")
_WHOLE = re.compile(r"[+-]?[0-9]+")
# Without one of these the rest of its record can still be checked, and no error follows from its absence.
_HARMLESS = frozenset(
    ["name", "about", "text", "display", "wins", "ties", "evaluate", "setup", "words", "score", "rules"]
)
_OTHER_WORDS = {
    **dict.fromkeys(["trigger", "on", "whenever", "reaction"], "when"),
    **dict.fromkeys(["modifier", "modifie", "modify"], "changes"),
    **dict.fromkeys(["replacement", "instead_of"], "instead"),
}
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Refused(Exception):
    """The value was reported, and cannot be used."""


@define
class Place:
    """The key whose value is being converted."""

    report: Report
    key: str
    span: Span
    root: Shape | None = None

    @property
    def subject(self) -> str:
        return f"'{self.key}'" if self.key else "The game"

    def under(self, key: Scalar) -> Place:
        return Place(self.report, key.text, key.span, self.root)

    def refuse(self, node: Node, wanted: str, advice: str = "") -> Refused:
        if isinstance(node, Scalar) and node.missing:
            self.report.error(self._key_span(), "missing-value", f"'{self.key}' has no value. It needs {wanted}.")
        else:
            found = {Sequence: "a list", Mapping: "keys with values"}.get(type(node))
            if isinstance(node, Scalar):
                found = f"'{node.text[:40].strip()}'" if node.text.strip() else "an empty text"
            message = f"'{self.key}' needs {wanted}, but has {found}. {advice}".strip()
            self.report.error(node.span, "wrong-value", message)
        return Refused()

    def _key_span(self) -> Span:
        source, end = self.span.source, self.span.end
        start = source.text.rfind(f"{self.key}:", max(0, end - len(self.key) - 2), end)
        return self.span if self.span.text or start < 0 else Span(source, start, start + len(self.key))

    def scalar(self, node: Node, wanted: str, advice: str = "") -> Scalar:
        if not isinstance(node, Scalar) or node.missing:
            raise self.refuse(node, wanted, advice)
        return node


class Shape(ABC):
    @abstractmethod
    def convert(self, node: Node, place: Place) -> Any:
        """The node's value; raises Refused after reporting."""

    @abstractmethod
    def json_schema(self) -> Json: ...

    def parts(self) -> MappingType[str, Shape]:
        """The shapes directly inside, by key; `ID` stands for a key of the author's."""
        return {}

    def homes_of(self, key: str) -> list[str]:
        """Paths under which `key` is valid."""
        homes = [""] if key in self.parts() and key != "ID" else []
        for name, part in self.parts().items():
            homes += [f"{name}.{home}".rstrip(".") for home in part.homes_of(key)]
        return homes


class Text(Shape):
    def convert(self, node: Node, place: Place) -> str:
        return place.scalar(node, "text", "Put text that has braces, brackets or colons in quotes.").text.strip()

    def json_schema(self) -> Json:
        return {"type": ["string", "number"]}


class Word(Shape):
    """An id, kept with its place."""

    def convert(self, node: Node, place: Place) -> Scalar:
        wanted = "an id (letters, digits and _, not starting with a digit)"
        scalar = place.scalar(node, wanted)
        if not ID.fullmatch(scalar.text):
            raise place.refuse(node, wanted, "Write a list as [one, two]." if "," in scalar.text else "")
        return scalar

    def json_schema(self) -> Json:
        return {"type": "string"}


def whole_number(text: str) -> int | None:
    """The number that a person means by this text, if it is one within the limit."""
    text = text.strip().replace("–", "-").replace("−", "-")
    return int(text) if _WHOLE.fullmatch(text) and len(text) < 20 and abs(int(text)) <= limits.NUMBER else None


def flag(text: str) -> bool | None:
    return _FLAGS.get(text.strip().lower())


@frozen
class Integer(Shape):
    least: int = -limits.NUMBER
    most: int = limits.NUMBER

    def convert(self, node: Node, place: Place) -> int:
        wanted = "a whole number"
        if self.most < limits.NUMBER:
            wanted += f" from {self.least} to {self.most}"
        number = whole_number(place.scalar(node, wanted).text)
        if number is None or not self.least <= number <= self.most:
            raise place.refuse(node, wanted)
        return number

    def json_schema(self) -> Json:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


class Flag(Shape):
    def convert(self, node: Node, place: Place) -> bool:
        value = flag(place.scalar(node, "true or false").text)
        if value is None:
            raise place.refuse(node, "true or false")
        return value

    def json_schema(self) -> Json:
        # To an editor, which reads YAML 1.2, `yes` and `off` are texts. Its patterns cannot ignore case.
        words = "|".join("".join(f"[{letter}{letter.upper()}]" for letter in word) for word in _FLAGS)
        return {"anyOf": [{"type": "boolean"}, {"type": "string", "pattern": f"^ *({words}) *$"}]}


class OneOf(Shape):
    def __init__(self, *choices: str, for_number: str = "") -> None:
        self.choices, self._for_number = choices, for_number

    def convert(self, node: Node, place: Place) -> str:
        wanted = f"one of: {listing(self.choices)}"
        text = place.scalar(node, wanted).text
        if text not in self.choices:
            raise place.refuse(node, wanted, self._for_number if text.isdecimal() else "")
        return text

    def json_schema(self) -> Json:
        return {"enum": list(self.choices)}


@frozen
class Code(Shape):
    """Text for a later stage to read."""

    what: str
    keeps_lines: bool = False

    def convert(self, node: Node, place: Place) -> Scalar:
        advice = ""
        if self.keeps_lines:
            advice = f"Write '{place.key}: |' and put its steps on the lines below, indented and without '-'."
        elif self == FORMULA and node.span.text.startswith("["):
            advice = "A formula that starts with '[' goes in quotes."
        scalar = place.scalar(node, self.what, advice)
        for part in scalar.parts if isinstance(scalar, Joined) else (scalar,):
            if self.keeps_lines and part.style == ">" and part.span.text.strip().count("\n") > 1:
                message = "'>' joins the lines below into one. Write '|' to keep them as separate steps."
                place.report.error(part.span, "folded-effect", message)
                raise Refused
        return scalar

    def json_schema(self) -> Json:
        return {"type": ["string", "integer", "boolean"]}


@frozen
class Later(Shape):
    """A value whose meaning depends on the game's own declarations."""

    schema: Json = attrs.field(factory=dict)

    def convert(self, node: Node, place: Place) -> Node:
        return node

    def json_schema(self) -> Json:
        return self.schema


class Words(Shape):
    def convert(self, node: Node, place: Place) -> dict[str, str]:
        if not isinstance(node, Mapping):
            return {"en": TEXT.convert(node, place)}
        for key, entry in node.entries.items():
            if key not in LANGUAGES:
                message = f"'{key}' is not a language; those are {listing(LANGUAGES)}."
                place.report.error(entry.key.span, "unknown-key", message)
                raise Refused
        return {key: TEXT.convert(entry.value, place.under(entry.key)) for key, entry in node.entries.items()}

    def json_schema(self) -> Json:
        texts = {lang: TEXT.json_schema() for lang in LANGUAGES}
        return {"anyOf": [TEXT.json_schema(), {"type": "object", "properties": texts, "additionalProperties": False}]}


@frozen
class ListOf(Shape):
    """A list, for which a single item may stand."""

    item: Shape
    ids: bool = False
    """Each item stands once, so an expansion can add or remove one. Other lists change only as a whole."""

    def convert(self, node: Node, place: Place) -> tuple[Any, ...]:
        if isinstance(node, Mapping) or (isinstance(node, Scalar) and node.missing):
            raise place.refuse(node, "a list, such as [one, two]")
        return tuple(self.item.convert(item, place) for item in (node.items if isinstance(node, Sequence) else [node]))

    def json_schema(self) -> Json:
        item = self.item.json_schema()
        return {"anyOf": [{"type": "array", "items": item}, item]}


@frozen
class Item:
    """An entry of a table, with the key that names it. Its value is None if it was refused."""

    key: Scalar
    value: Any


@frozen
class Table(Shape):
    """Entries under keys of the author's choosing."""

    noun: str
    """What one entry is called."""
    entry: Shape
    ids: bool = True
    """Keys are ids, rather than phrases."""
    listable: bool = False
    """A plain list of keys will do."""
    most: int = ENTRIES
    signatures: bool = False
    """Keys carry parameters in brackets, which are no part of their identity."""
    whole: bool = False
    """`replace` swaps the table, not single entries: the parts of a map make sense only together."""
    nested: bool = False
    """`replace` reaches this table through the entry that holds it."""

    def convert(self, node: Node, place: Place) -> dict[str, Item]:
        table = {}
        entries = self._entries(node, place)
        if len(entries) > self.most:
            message = f"'{place.key}' may have {self.most:,} entries, and this is one more."
            place.report.error(entries[self.most].key.span, "too-large", message)
            raise Refused
        for entry in entries:
            inner = place.under(entry.key)
            is_bare = self.listable and isinstance(entry.value, Scalar) and entry.value.missing
            value = Mapping({}, entry.key.span) if is_bare else entry.value
            if entry.key.text in table:
                place.report.error(entry.key.span, "duplicate-name", f"'{entry.key.text}' is listed twice.")
            elif self.ids and not self.signatures and not ID.fullmatch(entry.key.text):
                message = f"'{entry.key.text}' cannot be an id. Use letters, digits and _, and start with a letter."
                place.report.error(entry.key.span, "bad-id", message)
            else:
                try:
                    table[entry.key.text] = Item(entry.key, self.entry.convert(value, inner))
                except Refused:
                    table[entry.key.text] = Item(entry.key, None)
        return table

    def _entries(self, node: Node, place: Place) -> list[Entry]:
        if isinstance(node, Mapping):
            return list(node.entries.values())
        if self.listable and isinstance(node, Sequence):
            return [Entry(place.scalar(item, "a list of ids"), Mapping({}, item.span)) for item in node.items]
        raise place.refuse(node, "entries of the form 'id: ...', each on its own line below it")

    def json_schema(self) -> Json:
        table = {"type": "object", "additionalProperties": self.entry.json_schema()}
        return {"anyOf": [table, {"type": "array", "items": {"type": "string"}}]} if self.listable else table

    def parts(self) -> MappingType[str, Shape]:
        return {"ID": self.entry}


def key(shape: Shape, about: str, default: Any = None, *, required: bool = False) -> Any:
    """Declare a key of a record. A trailing _ in the attribute's name is not part of the key."""
    metadata = {"shape": shape, "about": about, "required": required}
    return attrs.field(default=default, metadata=metadata)


@frozen(kw_only=True)
class Section:
    """Base of the classes that describe records."""

    span: Span
    node: Node | None = None
    """As it was written."""
    broken: bool = False
    """One of its values was refused, or is missing."""
    others: dict[str, Entry] = attrs.field(factory=dict)
    """In an open record: the keys that the game itself gives a meaning."""


@cache
def _keys_of(section: type) -> dict[str, attrs.Attribute[Any]]:
    return {field.name.rstrip("_"): field for field in attrs.fields(section) if field.metadata}


@frozen
class Record(Shape):
    """Fixed keys, described by an attrs class."""

    section: type[Section]
    short: str | None = None
    """The key that a bare value stands for."""
    open: bool = False
    implied: tuple[str, ...] = ()
    """Keys that default to the bare value. They keep it when an expansion patches the short key."""
    noun: str = "field"
    """What one key is called."""
    without: frozenset[str] = frozenset()
    """Keys that the game has taken for its own."""

    @property
    def keys(self) -> dict[str, attrs.Attribute[Any]]:
        keys = _keys_of(cast(type, self.section))
        return {name: it for name, it in keys.items() if name not in self.without} if self.without else keys

    def convert(self, node: Node, place: Place, *, broken: bool = False) -> Any:
        keys, values, others = self.keys, {}, {}
        entries = self._entries(node, place)
        for name, entry in entries.items():
            if name not in keys:
                if self.open:
                    others[name] = entry
                    continue
                # Reading on as if the likely key had been written keeps one slip to one error.
                guess = unknown_key(entry.key, list(keys), place)
                if guess is None or guess in entries:
                    broken = True
                    continue
                name = guess
            try:
                values[keys[name].name] = keys[name].metadata["shape"].convert(entry.value, place.under(entry.key))
            except Refused:
                broken = broken or name not in _HARMLESS
        for name, field in keys.items():
            if field.metadata["required"] and field.name not in values:
                if not broken:
                    about = field.metadata["about"]
                    message = f"{place.subject} needs the key '{name}': {about[0].lower()}{about[1:]}"
                    place.report.error(place.span, "missing-key", message)
                broken = True
        return self.section(span=place.span, node=node, broken=broken, others=others, **values)

    def _entries(self, node: Node, place: Place) -> dict[str, Entry]:
        if isinstance(node, Mapping):
            return node.entries
        if isinstance(node, Scalar) and node.missing:
            return {}
        if self.short:
            return {self.short: Entry(Scalar(place.key, place.span), node)}
        raise place.refuse(node, f"keys such as {listing(self.keys, 5)}")

    def json_schema(self) -> Json:
        keys = self.keys
        properties = {
            name: {"description": field.metadata["about"], **field.metadata["shape"].json_schema()}
            for name, field in keys.items()
        }
        required = [name for name, field in keys.items() if field.metadata["required"]]
        record: Json = {"type": "object" if required else ["object", "null"], "properties": properties}
        if required:
            record["required"] = required
        if not self.open:
            record["additionalProperties"] = False
        if self.short:
            return {"anyOf": [record, {"allOf": [{"not": {"type": "object"}}, properties[self.short]]}]}
        return record

    def parts(self) -> MappingType[str, Shape]:
        return {name: field.metadata["shape"] for name, field in self.keys.items()}


def unknown_key(found: Scalar, known: list[str], place: Place) -> str | None:
    """Report a key that means nothing here, and return the key that was probably meant."""
    message, guess = explain_key(found.text, known, place)
    place.report.error(found.span, "unknown-key", message, guess)
    return guess


def explain_key(found: str, known: list[str], place: Place, subject: str = "") -> tuple[str, str | None]:
    homes = place.root.homes_of(found) if place.root else []
    usual = _OTHER_WORDS.get(found.removesuffix("s"))
    guess = usual if usual in known else None if homes else nearest(found, known)
    if guess:
        advice = f"Did you mean '{guess}'?"
    elif homes:
        where = " or ".join(_in_words(home) for home in homes[:3])
        advice = f"It belongs {where}{', among other places' * (len(homes) > 3)}. Check its indent."
    else:
        advice = f"The keys here are: {listing(known, 25)}."
    return f"{subject or place.subject} has no key '{found}'. {advice}", guess


def _in_words(path: str) -> str:
    if not path:
        return "at the top of the file"
    steps = " > ".join(step for step in path.split(".") if step != "ID")
    return (
        "in a kind" if steps == "KINDS" else f"in an entry of '{steps}'" if path.endswith("ID") else f"under '{steps}'"
    )


TEXT = Text()
WORD = Word()
WORDS = Words()
IDS = ListOf(WORD, ids=True)
FLAG = Flag()
INTEGER = Integer()
FORMULA = Code("a formula")
EFFECT = Code("an effect", keeps_lines=True)
