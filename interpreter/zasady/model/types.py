"""The types of the rules language."""

from __future__ import annotations

from attrs import frozen


@frozen
class Type:
    base: str
    item: Type | None = None
    """For a list: what it holds. An empty list literal has none."""
    catalogue: str | None = None
    """For a kind or amounts: the catalogue. For a choice: the option."""

    @property
    def is_list(self) -> bool:
        return self.base == "list"

    @property
    def may_be_none(self) -> bool:
        return self.base in ("player", "thing", "face", "kind", "space", "region", "zone", "placement", "none")

    @property
    def has_kind(self) -> bool:
        return self.base in ("thing", "face", "kind", "space")

    @property
    def blank(self) -> object:
        """What a value of this type is before anything is put there."""
        return {"number": 0, "flag": False, "list": (), "sort": 0}.get(self.base)

    def __str__(self) -> str:
        if self.is_list:
            return f"a list of {self.item.plural}" if self.item else "a list"
        if self.base == "kind" and self.catalogue:
            return f"one of the {self.catalogue}"
        if self.base == "amounts":
            return f"amounts of {self.catalogue}"
        return _PHRASES.get(self.base, f"{'an' if self.base[0] in 'aeiou' else 'a'} {self.base}")

    @property
    def plural(self) -> str:
        if self.is_list:
            return "groups"
        return self.catalogue if self.base == "kind" and self.catalogue else f"{self.base}s"


_PHRASES = {
    "flag": "a condition (true or false)",
    "sort": "a tag or kind",
    "none": "none",
    "choice": "an option's setting",
    "look": "a thing, face, space or kind",
}

NUMBER = Type("number")
FLAG = Type("flag")
PLAYER = Type("player")
THING = Type("thing")
FACE = Type("face")
SPACE = Type("space")
REGION = Type("region")
PLACEMENT = Type("placement")
"""A way to lay a tile: its kind, where it goes, and how it is turned."""
ZONE = Type("zone")
KIND = Type("kind")
SORT = Type("sort")
NONE = Type("none")
ANY_LIST = Type("list")
LOOK = Type("look")
"""What a thing, face, space or kind shows: a row of the tables of fields and tags."""


def list_of(item: Type) -> Type:
    return Type("list", item)


def kind_of(catalogue: str) -> Type:
    return Type("kind", catalogue=catalogue)


THINGS = list_of(THING)
