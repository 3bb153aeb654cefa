"""What a sheet must know of a game, read from its merged files before they are checked."""

from __future__ import annotations

import re
import unicodedata
from functools import cached_property

from attrs import frozen

from zasady.language.merge.shapes import GAME, WORDING, Shape
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence
from zasady.language.schema.game import ROUTE_KEYS, TILE_KEYS
from zasady.language.schema.real_cards import Allowed


def fold(text: str) -> str:
    """As an id would be written: `Name (PL)` gives `name_pl`."""
    plain = "".join(it for it in unicodedata.normalize("NFD", text[:200].lower()) if not unicodedata.combining(it))
    return "_".join(re.findall(r"[^\W_]+", plain.replace("ł", "l")))


def text_of(node: Node | None) -> str:
    return node.text.strip() if isinstance(node, Scalar) else ""


def texts_in(node: Node | None) -> list[str]:
    return [text for item in (node.items if isinstance(node, Sequence) else (node,)) if (text := text_of(item))]


def entries_of(node: Node | None) -> dict[str, Entry]:
    return node.entries if isinstance(node, Mapping) else {}


def names_of(node: Node | None) -> list[str]:
    return [text_of(entry.value) for entry in WORDING.entries(node) or ()]


def _parts(shape: Shape, node: Node | None) -> dict[str, Node]:
    return {name: entry.value for name, entry in (shape.index(node) or {}).items()}


@frozen
class Field:
    type: str
    default: Node | None
    names: list[str]


@frozen(eq=False)
class Catalogue:
    id: str
    one: str
    fields: dict[str, Field]
    printed: list[str]
    real_cards: dict[str, Allowed]
    kinds: dict[str, Entry]
    has_home: bool
    holds_cards: bool
    """Its kinds are more than labels, as suits or sides are."""
    board_keys: list[str]
    """What its kinds may say as the board's routes or tiles."""


@frozen(slots=False)
class Outline:
    root: Mapping

    def table(self, section: str) -> dict[str, Entry]:
        return GAME.inside(section).index(self.root.get(section)) or {}

    @cached_property
    def catalogues(self) -> dict[str, Catalogue]:
        return {name: self._catalogue(name, entry.value) for name, entry in self.table("catalogues").items()}

    @cached_property
    def homes(self) -> dict[str, Catalogue]:
        """The catalogue of each kind."""
        return {kind: catalogue for catalogue in self.catalogues.values() for kind in catalogue.kinds}

    @cached_property
    def _singulars(self) -> set[str]:
        shape = GAME.inside("catalogues").inside("")
        return {text_of(_parts(shape, it.value).get("one")) for it in self.table("catalogues").values()}

    def _catalogue(self, name: str, node: Node) -> Catalogue:
        shape = GAME.inside("catalogues").inside(name)
        said, fields = _parts(shape, node), {}
        for key, value in _parts(shape.inside("fields"), said.get("fields")).items():
            field = _parts(shape.inside("fields").inside(key), value)
            type_ = " ".join(text_of(field.get("type")).split())
            if type_ in (*self.table("catalogues"), "numbers", "flags", "kinds") and type_ not in self._singulars:
                type_ = f"list of {type_}"
            fields[key.partition("(")[0].strip()] = Field(type_, field.get("default"), names_of(field.get("name")))
        real = {key: Allowed.of(texts_in(it.value)) for key, it in entries_of(said.get("real_cards")).items()}
        printed = [it for it in texts_in(said.get("printed")) if it in fields]
        kinds = self.table(name)
        keys = {*said, *(key for kind in kinds.values() for key in entries_of(kind.value))}
        holds_cards = not keys.isdisjoint(("home", "fields", "abilities", "made_in_play", "copies", "when", "changes"))
        board = _parts(GAME.inside("board"), self.root.get("board"))
        tiles = _parts(GAME.inside("board").inside("tiles"), board.get("tiles"))
        own = [*(ROUTE_KEYS if text_of(board.get("routes")) == name else ())]
        own += TILE_KEYS if text_of(tiles.get("of")) == name else ()
        one = text_of(said.get("one"))
        return Catalogue(name, one, fields, printed, real, kinds, "home" in said, holds_cards or bool(own), own)
