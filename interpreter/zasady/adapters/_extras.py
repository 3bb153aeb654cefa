"""The message for a library that is not installed."""

from __future__ import annotations

from importlib.util import find_spec

from zasady import UsageError


class MissingExtraError(UsageError, ImportError):
    pass


def require(module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise MissingExtraError(
            f'This adapter needs the extra "{extra}". In the checkout, run: pip install ".[{extra}]"'
        )
