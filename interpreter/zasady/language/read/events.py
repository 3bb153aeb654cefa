"""PyYAML's parser, the quick one where it is installed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import yaml

LOADER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Unparsable(Exception):
    """The parser gave up at `offset`, in the middle of something that began at `since`."""

    def __init__(self, offset: int, since: int) -> None:
        self.offset = offset
        self.since = since


def events(text: str) -> Iterator[Any]:
    """Both parsers count their marks in characters. They disagree about tabs, so neither is shown one."""
    loader = LOADER(text.replace("\t", " "))
    try:
        yield from iter(loader.get_event, None)
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        raise Unparsable(offset, error.context_mark.index if error.context_mark else offset) from None
    except (ValueError, OverflowError):  # an escape that is no character
        offset = getattr(loader, "index", 0)
        raise Unparsable(offset, offset) from None
    finally:
        loader.dispose()
