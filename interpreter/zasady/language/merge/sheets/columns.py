"""The columns that a catalogue's sheet may have, and which of them a header means."""

from __future__ import annotations

from difflib import SequenceMatcher
from typing import Literal

from attrs import frozen

from zasady.errors import one_slip_apart
from zasady.language.merge.sheets.outline import Catalogue, Field, entries_of, fold
from zasady.language.read.nodes import Node, Scalar
from zasady.language.schema.game import Display, Kind
from zasady.language.schema.shapes import WORDS, ListOf, Record, Table
from zasady.text.wording import LANGUAGES

Form = Literal["text", "word", "number", "flag", "code", "list", "items", "amounts", "table"]
"""A list names kinds, tags or numbers; items are taken as they are written."""

_NOTES = frozenset(["note", "notes", "comment", "comments", "no", "nr", "test", "done", "line", "link", "size"])
_OTHER_WORDS = {
    **dict.fromkeys(["count", "qty", "quantity", "amount", "copy", "kopie", "ilosc", "liczba", "sztuk"], "copies"),
    **{"nazwa": "name_pl", "title": "name", "tagi": "tags", "tekst": "text_pl", "colour": "display_color"},
    **{"points": "score", "punkty": "score", "koszt": "cost", "price": "cost", "efekt": "effect", "strona": "side"},
}


@frozen
class Column:
    header: str
    path: tuple[str, ...]
    """The key of a kind, and perhaps one inside it."""
    form: Form
    field: Field | None = None

    @property
    def rank(self) -> int:
        """Where it stands in a sheet that we write."""
        return (
            3
            if self.field
            else {"name": 0, "tags": 1, "copies": 2, "text": 5, "about": 6, "display": 7}.get(self.path[0], 4)
        )

    def value_in(self, kind: Node | None) -> Node | None:
        node = kind
        for key in self.path:
            if isinstance(node, Scalar) and node is not kind:
                return node if key == "en" else None
            entry = entries_of(node).get(key)
            node = entry.value if entry else None
        return None if isinstance(node, Scalar) and node.missing else node


def columns_of(catalogue: Catalogue) -> dict[str, Column]:
    """A game's own field goes before any other meaning of its name."""
    found: list[Column] = []
    for key, shape in Record(Kind).parts().items():
        if shape is WORDS:
            found += [Column(key if it == "en" else f"{key}_{it}", (key, it), "text") for it in LANGUAGES]
        elif key == "display":
            found += [Column(f"display_{it}", (key, it), "text") for it in Record(Display).keys]
        elif key == "not":
            found.append(Column(key, (key,), "items"))
        elif key in ("copies", "made_in_play"):
            found.append(Column(key, (key,), "number"))
        else:
            is_list = isinstance(shape, ListOf)
            found.append(Column(key, (key,), "table" if isinstance(shape, Table) else "list" if is_list else "word"))
    found += [Column(key, (key,), "items") for key in catalogue.board_keys]
    found = [it for it in found if it.header not in catalogue.fields]
    found += [Column(name, (name,), _form(field.type), field) for name, field in catalogue.fields.items()]
    return {it.header: it for it in found}


def _form(type_: str) -> Form:
    if type_ == "effect" or type_.endswith("formula"):
        return "code"
    forms: dict[str, Form] = {"number": "number", "flag": "flag", "amounts": "amounts", "list": "list"}
    return forms.get(type_.partition(" ")[0], "word")


def spellings_of(catalogue: Catalogue) -> dict[str, Column]:
    """Each column by every folded header that means it."""
    columns = columns_of(catalogue).values()
    found = {fold(name): it for it in columns if it.field for name in it.field.names}
    found |= {f"{it.header}_en": it for it in columns if it.path[1:] == ("en",)}
    found |= {it.path[1]: it for it in columns if it.path in (("display", "color"), ("display", "picture"))}
    return found | {fold(it.header): it for it in columns}


def nearly(header: str, known: list[str]) -> str | None:
    """The column that a folded header may be meant for. A header that is like none is one of notes."""
    if _OTHER_WORDS.get(header) in known:
        return _OTHER_WORDS[header]
    if header in _NOTES or len(header) < 3:
        return None
    close = [it for it in known if len(it) > 3 and one_slip_apart(header, it)]
    likeness = {it: SequenceMatcher(None, header, it).ratio() for it in close or known}
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best and (close or likeness[best] >= 0.8) else None
