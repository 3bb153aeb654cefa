"""Follows keys through a JSON Schema, to learn what may stand at a place in a file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote, unquote

from attrs import frozen

from zasady.language.schema.shapes import Json

# Values of `contentMediaType`, which validators pass over.
EFFECT = "text/x-zasady-effect"
FORMULA = "text/x-zasady-formula"
PROSE = "text/plain"


@frozen
class Slot:
    """All the forms that a value may take. A list and its items are one slot."""

    root: Json
    forms: tuple[Json, ...]

    @classmethod
    def of(cls, schema: Json) -> Slot:
        return cls(schema, tuple(_forms([schema], schema)))

    def under(self, key: str) -> Slot:
        found = [form.get("properties", {}).get(key, form.get("additionalProperties")) for form in self.forms]
        return Slot(self.root, tuple(_forms(found, self.root)))

    def get(self, keyword: str) -> Any:
        return next((form[keyword] for form in self.forms if keyword in form), None)

    @property
    def keys(self) -> dict[str, Json]:
        return {key: schema for form in self.forms for key, schema in form.get("properties", {}).items()}

    @property
    def language(self) -> str | None:
        found: str | None = self.get("contentMediaType")
        return found

    @property
    def choices(self) -> list[str]:
        """The words that are allowed here, or suggested."""
        words = [str(word) for form in self.forms for word in (*form.get("enum", ()), *form.get("examples", ()))]
        return list(dict.fromkeys([*words, *(("true", "false") if self.get("type") == "boolean" else ())]))


def ref(name: str) -> Json:
    # In draft 7, keywords beside a bare $ref are ignored.
    return {"allOf": [{"$ref": f"#/definitions/{quote(name)}"}]}


def _forms(schemas: Iterable[object], root: Json) -> Iterator[Json]:
    for schema in schemas:
        if isinstance(schema, dict):
            yield schema
            target = [root["definitions"][unquote(schema["$ref"].rpartition("/")[2])]] if "$ref" in schema else []
            yield from _forms([*target, *schema.get("anyOf", ()), *schema.get("allOf", ()), schema.get("items")], root)
