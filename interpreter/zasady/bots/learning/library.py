"""The cache of trained weights. A file is named for its game, players, fingerprint and content."""

from __future__ import annotations

import functools
import logging
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from attrs import evolve

from zasady.bots.learning.features import Features
from zasady.bots.learning.training import Watch, rules_of, train
from zasady.bots.learning.weights import Weights, family, read_weights
from zasady.errors import UsageError, printable
from zasady.files.cache import cache_folder
from zasady.files.writing import write_atomically
from zasady.loading.loaded import Loaded
from zasady.text.terminal import progress_bar
from zasady.text.wording import say

FIRST_BUDGET = 1.0
_AFTER_AN_EDIT = 0.25
"""The share of that budget for rules that are nearly known."""
_NEARLY_ALL = 0.8
_RELATIVES = 8
"""The newest files of a game, among which one to start from is sought."""
_MOST_VERSIONS = 4
_MOST_FILES = 300

_lock = threading.RLock()
_in_use: dict[tuple[Path, str, int], Weights] = {}
"""A process keeps to the weights that it first found, whatever others train meanwhile."""


def folder() -> Path:
    return cache_folder() / "learner"


def weights_for(versions: Sequence[Loaded], players: int, jobs: int | None = None, lang: str = "en") -> Weights:
    """From the cache, or else trained now. Weights for several versions of a game have practised on each."""
    versions = list({rules_of(loaded): loaded for loaded in versions}.values())
    with _lock:
        key = folder(), rules_of(*versions), players
        if key not in _in_use:
            _in_use[key] = cached(versions, players) or keep(_trained(versions, players, jobs, lang))
        return _in_use[key]


def cached(versions: Sequence[Loaded], players: int) -> Weights | None:
    return next(_readable(f"{family(versions[0].rules.id, players)}{rules_of(*versions)}-*.json"), None)


def nearest(loaded: Loaded, players: int) -> Weights | None:
    """The newest weights for rules of which these are a small edit."""
    features = loaded.playable_engine(players, "seeded").derived(Features)
    known = set(features.names)
    for _, weights in zip(range(_RELATIVES), _readable(f"{family(loaded.rules.id, players)}*.json"), strict=False):
        if sum(name in known for name in weights.rows) >= _NEARLY_ALL * max(1, len(weights.rows)):
            return weights
    return None


def named(file: str, loaded: Loaded) -> Weights:
    """By its path, or by its name in the cache."""
    path = Path(file)
    if not os.path.lexists(path) and os.path.lexists(folder() / path.name) and path.name == file:
        path = folder() / file
    try:
        status = path.stat()
        weights = _read(path, status.st_ino, status.st_mtime_ns, status.st_size)
    except (OSError, ValueError):
        weights = read_weights(path)
    if weights.game != loaded.rules.id:
        reason = f"it was trained on {weights.game!r:.60}, and this game is {loaded.rules.id!r}"
        raise UsageError(printable(f"Cannot use {path} for the learner: {reason}."))
    return weights


def keep(weights: Weights) -> Weights:
    """From now on these are the weights for their rules. If the cache cannot be written, one line says so."""
    with _lock:
        _in_use[folder(), weights.rules, weights.players] = weights
    try:
        with suppress(OSError):
            folder().mkdir(parents=True, exist_ok=True)
        write_atomically(folder() / weights.file_name, weights.text)
    except UsageError as error:
        _say(f"{error} The learner will train again next time. Set ZASADY_CACHE to a folder that it may write in.")
    for path in _newest_first("*-*p-*-*.json")[_MOST_FILES:]:
        with suppress(OSError):
            path.unlink()
    return weights


@contextmanager
def training_bar(lang: str) -> Iterator[Watch]:
    with progress_bar(100, say("learner.training", lang)) as advance:
        yield lambda share: advance(int(100 * share), "")


def _trained(versions: Sequence[Loaded], players: int, jobs: int | None, lang: str) -> Weights:
    if len(versions) == 1:
        start, lessons = nearest(versions[0], players), list(versions)
    else:
        start, others = weights_for(versions[:1], players, jobs, lang), versions[1:]
        lessons = list(others[:: -(-len(others) // _MOST_VERSIONS)])
    _say(say("learner.catching up" if start else "learner.first use", lang))
    budget = FIRST_BUDGET * (_AFTER_AN_EDIT if start else 1) / len(lessons)
    for loaded in lessons:
        with training_bar(lang) as watch:
            start = train(loaded, players, budget=budget, start=start, jobs=jobs, watch=watch)
    assert start
    return evolve(start, rules=rules_of(*versions))


@functools.lru_cache(8)
def _read(path: Path, *stamp: int) -> Weights:
    """Every game's bots ask for their file."""
    return read_weights(path)


def _readable(pattern: str) -> Iterator[Weights]:
    for path in _newest_first(pattern):
        try:
            weights = read_weights(path)
        except UsageError as error:
            _say(f"{error} It is passed over.")
            continue
        if weights.file_name == path.name:
            yield weights
        else:
            _say(printable(f"{path} has changed since the learner wrote it. It is passed over."))


def _newest_first(pattern: str) -> list[Path]:
    dated = []
    with suppress(OSError):
        for path in folder().glob(pattern):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def _say(line: str) -> None:
    logging.getLogger("zasady").warning("%s", line)
