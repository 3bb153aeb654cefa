"""The outline of a file: its sections, and the entries in them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from lsprotocol import types as lsp

from zasady.editor.text import Text
from zasady.editor.yaml_pieces import Piece, top_keys
from zasady.errors import printable
from zasady.language.merge import OPERATIONS

_Kind = lsp.SymbolKind
_ENTRIES = {
    "options": _Kind.Constant,
    "catalogues": _Kind.Class,
    "fields": _Kind.Field,
    "tags": _Kind.EnumMember,
    "zones": _Kind.Array,
    "counters": _Kind.Variable,
    "phases": _Kind.Module,
    "actions": _Kind.Method,
    "values": _Kind.Property,
    "events": _Kind.Event,
    "verbs": _Kind.Function,
}
_INNER_TABLES = ("actions", "fields", "spaces", "links")
_HEADER = ("format", "game", "expansion", "extends", "name", "about", "players", "requires", "excludes")


def outline(text: Text) -> list[lsp.DocumentSymbol]:
    return [_symbol(text, key) for name, key in top_keys(text.tidied).items() if name.strip() and name not in _HEADER]


def flattened(
    symbols: Iterable[lsp.DocumentSymbol], uri: str, inside: str | None = None
) -> Iterator[lsp.SymbolInformation]:
    """For editors that take no tree."""
    for it in symbols:
        yield lsp.SymbolInformation(
            location=lsp.Location(uri, it.range), name=it.name, kind=it.kind, container_name=inside
        )
        yield from flattened(it.children or (), uri, it.name)


def _symbol(text: Text, key: Piece) -> lsp.DocumentSymbol:
    path = key.game_path
    is_section = not path or key.text in _INNER_TABLES
    shown = [it for it in key.children if it.is_key and it.text.strip() and (is_section or it.text in _INNER_TABLES)]
    is_operation = not path and key.text in OPERATIONS
    titles = [*key.values("name"), *(word for name in key.values("name") for word in name.children)]
    title = next((it.text for it in titles if not it.is_key), None)
    return lsp.DocumentSymbol(
        name=printable(key.text),
        kind=_Kind.Package if is_operation else _Kind.Namespace if is_section else _ENTRIES.get(path[-1], _Kind.Object),
        range=text.range(key.start, key.limit),
        selection_range=text.range(key.start, key.end),
        detail=title and printable(title),
        children=[_symbol(text, child) for child in shown],
    )
