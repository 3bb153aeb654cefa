"""Finds the rule tests that belong to a game, an expansion or a folder."""

from __future__ import annotations

import os
from pathlib import Path

from zasady.authoring.ruletests.suite import is_suite, read_suite
from zasady.errors import Report, UsageError, printable
from zasady.files import bundled
from zasady.language.merge.header import SUFFIXES
from zasady.language.read import Mapping, read_file

MARK = ".tests"
"""The tests of NAME.yaml are in NAME.tests.yaml, or in the folder's NAME.ANY.tests.yaml."""


def suite_paths(name: str) -> list[Path]:
    """Never empty. A file that cannot be read is given back, so that running it reports why."""
    if name in bundled.game_ids():
        found, advice = bundled.rule_test_paths(name), ""
    elif owners := [game for game in bundled.game_ids() if name in bundled.expansion_ids(game)]:
        found, advice = [path for game in owners for path in bundled.rule_test_paths(game) if _uses(path, name)], ""
    elif os.path.isdir(name):  # noqa: PTH112 (it does not raise on a name too long)
        found = [
            path for path in _files_in(Path(name)) if is_named_as_tests(path) or is_suite(read_file(path, Report()))
        ]
        advice = ""
    elif not any(mark in name for mark in (".", "/", os.sep)):
        found, advice = [bundled.game_path(name)], ""
    else:
        found, advice = _for_file(Path(name)), f" Write them in {Path(name).stem}{MARK}.yaml beside it."
    if not found:
        raise UsageError(printable(f"There are no rule tests for {name}.{advice}"))
    return found


def is_named_as_tests(path: Path) -> bool:
    return path.stem.lower().endswith(MARK)


def _for_file(path: Path) -> list[Path]:
    root = read_file(path, Report())
    is_rules = isinstance(root, Mapping) and not is_suite(root) and not is_named_as_tests(path)
    if not is_rules:
        return [path]
    beside = [it for it in _files_in(path.parent) if is_named_as_tests(it) and it.name.startswith(f"{path.stem}.")]
    real, stem = path.resolve(), path.stem
    games = bundled.game_ids()
    own = [bundled.game_path(stem)] if stem in games else []
    own += [bundled.expansion_path(game, stem) for game in games if stem in bundled.expansion_ids(game)]
    return suite_paths(stem) if not beside and any(it.resolve() == real for it in own) else beside


def _files_in(folder: Path) -> list[Path]:
    try:
        return sorted(
            it for it in folder.iterdir() if it.suffix.lower() in SUFFIXES and it.name[0] != "." and it.is_file()
        )
    except OSError as error:
        raise UsageError(printable(f"Cannot read {folder}: {error.strerror}.")) from None


def _uses(path: Path, expansion: str) -> bool:
    return any(it.text == expansion for test in read_suite(path, Report()) for it in test.rules.expansions)
