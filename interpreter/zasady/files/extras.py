"""Libraries that only some flags need."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from zasady.errors import UsageError


def need(extra: str, flag: str, module: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        advice = f'In Zasady\'s folder, run: pip install ".[{extra}]"'
        raise UsageError(f"{flag} needs {module}, which comes with the extra '{extra}'. {advice}") from None
