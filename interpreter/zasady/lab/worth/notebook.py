"""The file in which games are noted as they finish, so that a command that was stopped can go on.

Each line is JSON. The first says what was asked. The others are the plan of a round, or some of its twins.
"""

from __future__ import annotations

import json
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import evolve

from zasady.bots.engines import say_once
from zasady.errors import UsageError, printable
from zasady.files.cache import digest
from zasady.files.untrusted import brief
from zasady.files.writing import write_atomically
from zasady.lab.worth.rounds import Round
from zasady.lab.worth.twins import Course

FORMAT = 1
_MOST_BYTES = 1 << 30
_KEPT_SECONDS = 60 * 24 * 3600
_LARGEST = 1 << 62


def discard_stale(folder: Path) -> None:
    """The notes of runs that nobody came back to."""
    with suppress(OSError):
        for path in folder.glob(f"{'[0-9a-f]' * 16}.jsonl"):
            if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                path.unlink()


class Notebook:
    def __init__(self, path: Path, question: str) -> None:
        """`question` is a digest of all that the games depend on but the seed."""
        self.path, self._question = path, question
        self.seed: int | None = None
        self._plans: dict[str, Any] = {}
        self._twins: dict[str, dict[int, Any]] = {}
        self._is_open = False

    @property
    def games(self) -> int:
        return 2 * sum(map(len, self._twins.values()))

    def read(self) -> None:
        """Raises `UsageError` if the file is there and is anything but the progress of this question."""
        if not self.path.exists():
            return
        if not self.path.is_file() or self.path.stat().st_size > _MOST_BYTES:
            raise self._refusal("it is not a progress file")
        head, *lines = self.path.read_bytes().split(b"\n")
        self._read_head(head)
        for line in lines:
            # A line may have been cut short by a power cut. Its games are played again.
            with suppress(ValueError, TypeError, KeyError, RecursionError):
                entry = json.loads(line)
                if "plan" in entry:
                    self._plans[entry["round"]] = entry["plan"]
                else:
                    self._twins.setdefault(entry["round"], {}).update(enumerate(entry["twins"], entry["from"]))

    def _read_head(self, line: bytes) -> None:
        try:
            head = json.loads(line)
            version, question, seed = head["progress"], head["question"], head["seed"]
        except (ValueError, TypeError, KeyError, RecursionError):
            raise self._refusal("it is not a progress file") from None
        if version != FORMAT:
            raise self._refusal(f"it has format {brief(version)}, and this version of Zasady reads format {FORMAT}")
        if question != self._question or type(seed) is not int:
            raise self._refusal("it was begun with other rules, cards, bots or flags")
        self.seed = seed

    def _refusal(self, reason: str) -> UsageError:
        return UsageError(printable(f"Cannot go on from {self.path}: {reason}. Name another file with --progress."))

    def begin(self, seed: int) -> None:
        if seed == self.seed:
            self._is_open = True
            return
        self.seed, self._plans, self._twins = seed, {}, {}
        try:
            with suppress(OSError):
                self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, json.dumps({"progress": FORMAT, "question": self._question, "seed": seed}))
            self._is_open = True
        except UsageError as error:
            say_once(f"{error} If this is stopped, it will have to start again.")

    def recall(self, round_: Round) -> tuple[Round, dict[int, list[Course]]]:
        """The round as it was first planned, and those of its twins that are played."""
        key, kinds = _key(round_), len(round_.bench.family.kinds)
        match self._plans.get(key):
            case [round_.size, list(interest), list(pairs)] if _are_arms(interest, pairs, kinds):
                drawn = kinds if round_.bench.family.is_dealt else 0
                noted = self._twins.get(key, {})
                played = {at: it for at, it in noted.items() if 0 <= at < round_.size and _are_twins(it, drawn)}
                return evolve(round_, interest=dict(interest), pairs=tuple(map(tuple, pairs))), played
        self._append({"round": key, "plan": [round_.size, list(round_.interest.items()), round_.pairs]})
        return round_, {}

    def note(self, round_: Round, numbers: range, twins: Sequence[Sequence[Course]]) -> None:
        self._append({"round": _key(round_), "from": numbers.start, "twins": twins})

    def _append(self, entry: Mapping[str, object]) -> None:
        try:
            if self._is_open:
                with self.path.open("a", encoding="utf-8") as file:
                    file.write("\n" + json.dumps(entry, separators=(",", ":")))
        except OSError as error:
            self._is_open = False
            say_once(printable(f"Cannot write {self.path}: {error.strerror}. Further games are not noted there."))

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def _key(round_: Round) -> str:
    bench = round_.bench
    kinds = [bench.loaded.rules.kinds[kind].id for kind in bench.family.kinds]
    rules = [bench.loaded.identity["rules"], bench.loaded.options]
    return digest([rules, kinds, [judge.title for judge in round_.judges], round_.seed])


def _are_numbers(items: object, length: int) -> bool:
    return (
        isinstance(items, list) and len(items) == length and all(type(it) is int and abs(it) < _LARGEST for it in items)
    )


def _are_arms(interest: list[Any], pairs: list[Any], kinds: int) -> bool:
    if not all(_are_numbers(it, 2) and min(it) >= 0 for it in interest + pairs):
        return False
    return all(arm < 2 * kinds for arm in [*(it[0] for it in interest), *(arm for pair in pairs for arm in pair)])


def _are_twins(courses: object, kinds: int) -> bool:
    return isinstance(courses, list) and len(courses) in (0, 2) and all(_is_course(it, kinds) for it in courses)


def _is_course(course: object, kinds: int) -> bool:
    match course:
        case [float(points), wins, offered, [_] | [_, _] as shares, drawn] if abs(points) < _LARGEST:
            counts = _are_numbers([wins, offered], 2) and _are_numbers(drawn, kinds)
            return counts and all(_are_numbers(it, 2) for it in shares)
    return False
