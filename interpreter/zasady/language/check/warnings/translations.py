"""Texts for players that lack one of the languages of their file."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from zasady.errors import Finding, Source
from zasady.language.check.choices import DONE, SKIP
from zasady.language.check.context import Context
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar
from zasady.language.schema.game import GAME, KINDS
from zasady.language.schema.shapes import Shape, Words
from zasady.model.rules import Rules
from zasady.text.wording import LANGUAGES


def missing_translations(game: Context, rules: Rules, root: Mapping, lang: str | None) -> Iterator[Finding]:
    tables = [root.entries[name].value for name in game.draft.tables]
    texts = [*_texts(root, GAME), *(text for table in tables for text in _texts(table, KINDS))]
    wanted: dict[Source, set[str]] = defaultdict(lambda: {lang} if lang else set())
    for text in texts:
        for language, node in _versions(text).items():
            wanted[node.span.source].add(language)
    for text in texts:
        versions = _versions(text)
        for language in LANGUAGES:
            lacking = [node for node in versions.values() if language in wanted[node.span.source]]
            if lacking and language not in versions:
                message = f"This text has no '{language}'. Write it as {{en: ..., pl: ...}}."
                yield Finding(lacking[0].span, "missing-translation", message, "warning")
    for label, span in game.labels.items():
        # A label is its own English text.
        if label not in rules.words and label not in (DONE.label, SKIP.label) and wanted[span.source] - {"en"}:
            message = f"Players see the move '{label}' untranslated. Under 'words', add {label}: {{en: ..., pl: ...}}."
            yield Finding(span, "missing-translation", message, "warning")


def _versions(text: Entry) -> dict[str, Node]:
    if isinstance(text.value, Scalar):
        return {"en": text.value} if any(map(str.isalpha, text.value.text)) else {}
    return {key: entry.value for key, entry in text.value.entries.items()} if isinstance(text.value, Mapping) else {}


def _texts(node: Node, shape: Shape) -> Iterator[Entry]:
    """All but the notes under `about`, which are for those who read the file."""
    parts = shape.parts()
    for key, entry in node.entries.items() if parts and isinstance(node, Mapping) else ():
        inner = parts.get("ID") or (parts.get(key) if key != "about" else None)
        if isinstance(inner, Words):
            # A form of a name is given only in the languages that need it.
            yield from [entry] * (" " not in key)
        elif inner:
            yield from _texts(entry.value, inner)
