"""Stacks expansions on a game."""

from __future__ import annotations

from collections.abc import Sequence

from zasady.errors import Report
from zasady.language.merge.conflicts import settled_edits
from zasady.language.merge.edits import apply
from zasady.language.merge.header import RuleFile, read_header
from zasady.language.merge.layers import layers_of
from zasady.language.merge.operations import edits_of
from zasady.language.merge.order_warnings import warn_of_order
from zasady.language.read.nodes import Mapping


def merge(files: Sequence[RuleFile], report: Report) -> Mapping | None:
    """The game, which comes first in `files`, with its expansions merged in.

    None if the files cannot be stacked at all. A faulty operation is reported and left out, so that later stages can
    still find the other mistakes: a tree does not mean that the report is clean.
    """
    game, *expansions = files
    headers = [header for file in expansions if (header := read_header(file, report))]
    layers = layers_of(game, headers, report) if len(headers) == len(expansions) else None
    if layers is None:
        return None
    for layer in layers:
        # A layer sees only what it builds on, so no target is there by the luck of an order.
        known = settled_edits([other for other in layers if layer.follows(other)], Report())
        layer.edits = edits_of(layer.operations, apply(game.root, known), report)
    merged = apply(game.root, settled_edits(layers, report))
    warn_of_order(game.root, merged, layers, report)
    return merged
