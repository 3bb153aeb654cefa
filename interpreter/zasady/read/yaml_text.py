"""YAML, from the parser's events."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import yaml

from zasady.errors import Span
from zasady.read.nodes import Scalar
from zasady.read.tree import StopReading, Tree

LOADER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_TAB_INDENT = re.compile(r"^ *+\t[ \t]*+(?!#)", re.MULTILINE)


def events(text: str) -> Iterator[Any]:
    loader = LOADER(text)
    try:
        yield from iter(loader.get_event, None)
    finally:
        loader.dispose()


def build_yaml(tree: Tree) -> None:
    source = tree.source
    try:
        for event in events(source.text):
            kind = type(event)
            start, end = event.start_mark.index, event.end_mark.index
            if kind is yaml.ScalarEvent:
                tree.add(Scalar(event.value, Span(source, start, end), event.style or ""))
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                tree.open(start, kind is yaml.MappingStartEvent, bool(event.flow_style))
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                tree.close(end)
    except yaml.MarkedYAMLError as error:
        at = error.problem_mark.index
        tree.refuse(Span(source, at, at + 1), "yaml-syntax", f"{error.problem}")
