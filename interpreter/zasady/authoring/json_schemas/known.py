"""What one game adds to a schema: its catalogues, fields and ids."""

from __future__ import annotations

from attrs import frozen

from zasady.authoring.json_schemas import slots
from zasady.files import bundled
from zasady.language.check.context import Context
from zasady.language.check.signatures import signature_id
from zasady.language.schema.shapes import EFFECT, FLAG, FORMULA, Json
from zasady.model import types as t
from zasady.model.rules import Catalogue, Field, translate

# For each key whose value is an id, or whose own keys are: what that id names.
NAMED_BY = {
    "tags": "tag",
    "printed": "field",
    "when": "event",
    "changes": "value",
    "instead": "verb",
    "verbs": "verb",
    "events": "event",
    **dict.fromkeys(["like", "counts_as", "reprint_of"], "kind"),
    **dict.fromkeys(["home", "in", "fits_in"], "zone"),
    **dict.fromkeys(["phases", "before", "after", "resets"], "phase"),
}
# Ids under these keys are nothing that a formula can name.
UNNAMED = ("actions", "words", "score", "rules", "things", "with")


@frozen
class Known:
    """Without a game, it gives the general schemas."""

    game: Context | None = None
    lang: str = "en"

    @property
    def catalogues(self) -> dict[str, Catalogue]:
        return self.game.catalogues if self.game else {}

    def board_keys(self, catalogue: str) -> dict[str, str]:
        """What its kinds may say because they are routes or tiles."""
        board = self.game.draft.game.board if self.game else None
        return board.keys_of(catalogue) if board else {}

    def suggestions(self, key: str) -> list[str]:
        """Words that may be the value of this key."""
        if self.game is None:
            return []
        if key in ("requires", "excludes", "with"):
            return bundled.expansion_ids(self.game.draft.game.game.text)
        if key == "extends":
            return [self.game.draft.game.game.text]
        if key == "type":
            return list(self.game.types)
        if key == "per":
            return ["player", "space", "region", "thing", *(it.one for it in self.catalogues.values())]
        return list(self.game.definitions(NAMED_BY[key])) if key in NAMED_BY else []

    def ids(self, section: str) -> list[str]:
        """Those that a section of the game has."""
        if self.game is None:
            return []
        table = self.game.draft.tables.get(section, getattr(self.game.draft.game, section, None))
        if not isinstance(table, dict):
            return []
        return [signature_id(key) if "(" in key else key for key in table]

    def label(self, name: str, under: str = "") -> Json:
        """A `title` marks a key as one of the game's own words."""
        assert self.game
        found = self.game.table(NAMED_BY.get(under, "")).get(name) if under not in UNNAMED else None
        if found is None:
            return {"title": name}
        kind = self.game.kinds[self.game.kind_ids[name]] if found.category == "kind" else None
        about = found.about or (kind.text if kind else None)
        title = translate(kind.name, self.lang, name) if kind else found.signature
        return {"title": title, **({"description": translate(about, self.lang, "")} if about else {})}

    def field(self, declared: Field) -> Json:
        holds = {"effect": "An effect.", "formula": f"A formula that gives {declared.type}."}.get(declared.role)
        label = self.label(declared.id)
        about = f"{label.get('description', '')} {holds or f'It takes {declared.type}.'}".strip()
        if declared.role == "data":
            return label | {"description": about} | self._data(declared.type)
        shape, language = (EFFECT, slots.EFFECT) if declared.role == "effect" else (FORMULA, slots.FORMULA)
        return label | {"description": about, "contentMediaType": language} | shape.json_schema()

    def _data(self, type_: t.Type) -> Json:
        assert self.game
        if type_.item:
            return {"anyOf": [{"type": "array", "items": self._data(type_.item)}, self._data(type_.item)]}
        if type_ == t.FLAG:
            return FLAG.json_schema()
        if type_ == t.NUMBER:
            options = [name for name, option in self.game.options.items() if option.type == t.NUMBER]
            # Text is an option's id, or digits in quotes.
            return {"type": ["integer", "string"], "pattern": r"^([+-]?[0-9]+|[^\s0-9.,+-][^\s.,]*)$"} | (
                {"examples": options} if options else {}
            )
        kinds = [kind.id for kind in self.game.kinds if type_.catalogue in (None, kind.catalogue)]
        if type_.base == "amounts":
            amounts = {name: self.label(name) | self._data(t.NUMBER) for name in kinds}
            return {"type": "object", "properties": amounts, "additionalProperties": self._data(t.NUMBER)}
        return {"type": "string", "examples": [*kinds, "none"]}
