"""Positions: a table written down, for scoring it, testing rules on it or playing on from it."""

from __future__ import annotations

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from zasady.errors import Report, UsageError, printable
from zasady.language.read import Mapping, Node, from_data, read_file
from zasady.language.schema.limits import FINDINGS
from zasady.loading.loaded import Loaded
from zasady.positions.opening import Opening, open_table
from zasady.positions.reading.header import check_header, is_position
from zasady.positions.reading.keys import count_players, read_position
from zasady.positions.setup import check_places, set_table
from zasady.positions.writing import describe

__all__ = ["Opening", "describe", "is_position", "load", "prepare"]


def load(game: Loaded, data: Any, report: Report, seed: int = 0, chance: str = "seeded") -> Opening:
    """From plain data or a file's path. Errors are raised, and warnings stay in the report."""
    if isinstance(data, str) and "\n" in data:
        raise UsageError(printable("A position is plain data or the path of a file, not a file's text."))
    root = read_file(Path(data), report) if isinstance(data, str | os.PathLike) else from_data(data, "position")
    opening = prepare(game, root, report, seed, chance) if root else None
    report.raise_errors()
    assert opening
    return opening


def prepare(
    game: Loaded,
    root: Node,
    report: Report,
    seed: int = 0,
    chance: str = "seeded",
    *,
    plain: bool = False,
    phases: Collection[str] = (),
) -> Opening | None:
    """Set the table, and play nothing. None after reporting an error. `phases` are those that its author knew."""
    errors = report.errors
    if isinstance(root, Mapping):
        check_header(game, root, report)
    players = count_players(game.rules, root, report)
    if players is None or not isinstance(root, Mapping) or report.errors > errors:
        return None
    engine, own, opening = game.playable_engine(players, chance), Report(), None
    with own.at_most(FINDINGS):
        position = read_position(engine, root, own)
        if own.failed:
            check_places(engine, position, own)
        elif setup := set_table(engine, position, seed, own, plain=plain):
            opening = open_table(game, setup, own, phases)
    report.extend(own.findings)
    return opening
