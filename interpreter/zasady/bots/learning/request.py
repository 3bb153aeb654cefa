"""What a learner's name asks for: `learner`, `learner:100`, `learner:FILE` or `learner:100:FILE`."""

from __future__ import annotations

import re

from attrs import frozen

from zasady.errors import UsageError, printable

LEARNER = "learner"
SEARCHING_LEARNER = "learner:100"
"""The one that the page offers as an opponent."""
_MOST_ITERATIONS = 100_000


@frozen
class Request:
    iterations: int = 0
    """Of search, for a decision."""
    file: str | None = None


def is_learner(name: str) -> bool:
    """`learner:MyBot` is a class in a user's own module."""
    kind, _, rest = name.partition(":")
    return kind == LEARNER and not rest.isidentifier()


def request_in(name: str) -> Request:
    if name == LEARNER:
        return Request()
    rest = name.removeprefix(f"{LEARNER}:")
    budget, colon, file = rest.partition(":")
    if rest and not re.fullmatch(r"[-+]?[\d.]+", budget):
        return Request(file=rest)
    if not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= _MOST_ITERATIONS) or (colon and not file):
        wanted = f"a number of iterations from 1 to {_MOST_ITERATIONS:,}, a file, or both, as in learner:100:mine.json"
        raise UsageError(printable(f"After 'learner:' comes {wanted}, not {rest!r:.40}."))
    return Request(int(budget), file or None)


def with_file(name: str, file: str) -> str:
    """The name of a learner that goes on playing the same after further training."""
    return name if request_in(name).file else f"{name}:{file}"


def without_file(name: str) -> str:
    """For a name that a stranger may have written, which must not open the user's files. Any other stays as it is."""
    if not is_learner(name) or not (request := request_in(name)).file:
        return name
    return f"{LEARNER}:{request.iterations}" if request.iterations else LEARNER
