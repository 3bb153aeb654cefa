"""JSON Schemas of the files that users write. Running this package writes them anew into schemas/."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence

from zasady.authoring.json_schemas.known import Known
from zasady.authoring.json_schemas.rule_files import expansion_schema, game_schema, rule_file_schema
from zasady.authoring.json_schemas.tables import position_schema, rule_tests_schema
from zasady.authoring.validation import validate
from zasady.errors import RulesError
from zasady.language.schema.shapes import Json

SCHEMAS: dict[str, Callable[[Known], Json]] = {
    "game": game_schema,
    "expansion": expansion_schema,
    "position": position_schema,
    "rule-tests": rule_tests_schema,
}
"""Each is shipped as schemas/NAME.schema.json, and gives the language server its keys."""


def shipped() -> dict[str, str]:
    """The text of each file in schemas/, by its name."""
    return {f"{name}.schema.json": _text(build(Known())) for name, build in SCHEMAS.items()}


def for_game(
    game: str, expansions: Sequence[str] = (), options: Mapping[str, object] | None = None, lang: str = "en"
) -> str:
    """The text of a schema for this game's file and its expansions. Raises `RulesError` if the game has mistakes."""
    verdict = validate(game, expansions, options, compiling=False)
    if errors := [finding for finding in verdict.findings if finding.severity == "error"]:
        raise RulesError(errors)
    return _text(rule_file_schema(Known(verdict.analysis.context, lang)))


def _text(schema: Json) -> str:
    return json.dumps({"$schema": "http://json-schema.org/draft-07/schema#", **schema}, indent=2) + "\n"
