"""Plain Python data as nodes, so that it is checked like a file."""

from __future__ import annotations

import json
import math
from collections import abc
from contextlib import suppress

from zasady.errors import Report, Source, UsageError
from zasady.language.read.json_text import build_json
from zasady.language.read.limits import MAX_FILE_BYTES, MAX_NESTING, MAX_NODES
from zasady.language.read.nodes import Node
from zasady.language.read.tree import StopReading, Tree

_MAX_NUMBER_BITS = 1000
_quoted = json.JSONEncoder(ensure_ascii=False).encode


def from_data(data: object, label: str) -> Node:
    """Nodes for dicts, lists, text, numbers, booleans and None. Places refer to the data written as JSON."""
    report = Report()
    tree = Tree(Source(label, _Writer(label).write(data, [])), report)
    with suppress(StopReading):
        build_json(tree)
    report.raise_errors()
    return tree.stack[0].children[0]


class _Writer:
    """Writes JSON with a key on each line, so that the line shown in a message says what it is about."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._nodes = 0
        self._size = 0

    def write(self, data: object, keys: list[object]) -> str:
        self._nodes += 1
        if self._nodes > MAX_NODES:
            raise self._refusal([], f"more than {MAX_NODES:,} values")
        if isinstance(data, str):
            self._size += len(data)
            if self._size > MAX_FILE_BYTES:
                raise self._refusal([], f"more than {MAX_FILE_BYTES:,} characters")
            return _quoted(data)
        if data is None:
            return "null"
        if isinstance(data, bool):
            return "true" if data else "false"
        if isinstance(data, int):
            if data.bit_length() > _MAX_NUMBER_BITS:
                raise self._refusal(keys, "a number that is too large")
            return str(int(data))
        if isinstance(data, float) and math.isfinite(data):
            return str(float(data))
        if not isinstance(data, list | tuple | abc.Mapping):
            what = data if isinstance(data, float) else f"a value of type {type(data).__name__}"
            raise self._refusal(keys, f"{what}; use dicts, lists, text, numbers, booleans and None")
        if len(keys) >= MAX_NESTING:
            raise self._refusal(keys[:5], f"data that contains itself or is nested more than {MAX_NESTING} levels deep")
        if isinstance(data, abc.Mapping):
            indent = "\n" + "  " * len(keys)
            lines = [f"{indent}  {self._key(key, keys)}: {self.write(data[key], [*keys, key])}" for key in data]
            return "{" + ",".join(lines) + indent + "}"
        return "[" + ", ".join([self.write(item, [*keys, index]) for index, item in enumerate(data)]) + "]"

    def _key(self, key: object, keys: list[object]) -> str:
        if isinstance(key, bool) or not isinstance(key, str | int):
            raise self._refusal(keys, f"a key of type {type(key).__name__}; use text or whole numbers")
        written = self.write(key, keys)
        return written if isinstance(key, str) else f'"{written}"'

    def _refusal(self, keys: list[object], what: str) -> UsageError:
        return UsageError(f"{self._label}{''.join(f'[{key!r}]' for key in keys)} holds {what}.")
