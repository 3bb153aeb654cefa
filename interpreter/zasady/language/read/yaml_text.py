"""Nodes from the YAML parser's events. Tags, anchors and further documents are refused."""

from __future__ import annotations

import re
from typing import Any

import yaml

from zasady.errors import Span
from zasady.language.read.events import events
from zasady.language.read.nodes import Scalar
from zasady.language.read.tree import StopReading, Tree
from zasady.language.read.yaml_pitfalls import REUSE, checked_plain

_NODES = {yaml.ScalarEvent, yaml.MappingStartEvent, yaml.SequenceStartEvent, yaml.AliasEvent}
_TAB_INDENT = re.compile(r"^ *+(\t)[ \t]*+(?!#)", re.MULTILINE)
_WORD = re.compile(r"[^\s,\]}]*")


def build_yaml(tree: Tree) -> None:
    """Raises `Unparsable` if the text is not YAML."""
    source = tree.source
    _refuse_tab_indents(tree)
    anchors: set[str] = set()
    for event in events(source.text):
        kind = type(event)
        start, end = event.start_mark.index, event.end_mark.index
        if kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            tree.close(end)
        elif kind in _NODES:
            marked = event.anchor is not None or event.tag is not None
            if marked:
                _refuse_mark(tree, event, anchors)
            if kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                tree.open(start, kind is yaml.MappingStartEvent, bool(event.flow_style))
            elif marked:
                tree.add(Scalar("", Span(source, start, end)))
            else:
                _add_scalar(tree, event, Span(source, start, end), bool(anchors))
        elif kind is yaml.DocumentStartEvent and tree.stack[0].children:
            if re.search(r"^ *[^ \n#]", source.text[end:], re.MULTILINE):
                message = "'---' starts a second document, but a file holds only one. Delete it, or split the file."
                tree.refuse(Span(source, start, end), "several-documents", message)
                raise StopReading
            return


def _add_scalar(tree: Tree, event: Any, span: Span, anchors_refused: bool) -> None:
    if event.style in ("|", ">"):
        span = Span(span.source, span.start, span.start + len(span.text.rstrip()))
    scalar = Scalar(event.value, span, event.style or "")
    if scalar.style == '"':
        tree.add_quoted(scalar)
    elif scalar.style or (anchors_refused and scalar.text == "<<"):
        tree.add(scalar)
    else:
        tree.add(checked_plain(scalar, tree))


def _refuse_tab_indents(tree: Tree) -> None:
    if "\t" in tree.source.text and (tab := _TAB_INDENT.search(tree.source.text)):
        message = "This line is indented with a tab. Indent with spaces, two for each level, here and in all lines."
        tree.refuse(Span(tree.source, *tab.span(1)), "tab-indent", message)
        raise StopReading


def _refuse_mark(tree: Tree, event: Any, anchors: set[str]) -> None:
    start = event.start_mark.index
    word = _WORD.match(tree.source.text, start, start + 60)
    span = Span(tree.source, start, word.end() if word else start)
    if event.anchor is None:
        message = "A value cannot start with '!'. For the opposite of something write 'not'; put a text in quotes."
        tree.refuse(span, "yaml-tag", message)
    elif event.anchor not in anchors:
        anchors.add(event.anchor)
        message = f"A value cannot start with '{span.text[:1]}'. Put a text in quotes. {REUSE}"
        tree.refuse(span, "yaml-anchor", message)
