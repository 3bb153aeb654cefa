"""Writes new files: all of them or none, and never over another."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from zasady.authoring.starters.names import refusal
from zasady.files.writing import check_writable, write_atomically


def check_free(paths: Iterable[Path]) -> None:
    for path in paths:
        if os.path.lexists(path):
            raise refusal(f"{path} already exists, so nothing was written. Choose another name.")
        check_writable(path)


def write_all(texts: dict[Path, str]) -> None:
    check_free(texts)
    claimed: list[Path] = []
    try:
        for path, text in texts.items():
            try:
                # This fails if the file has appeared since the check.
                path.touch(exist_ok=False)
            except OSError as error:
                raise refusal(f"Cannot write {path}: {(error.strerror or 'the system refused').lower()}.") from None
            claimed.append(path)
            write_atomically(path, text)
    except BaseException:
        for path in claimed:
            path.unlink(missing_ok=True)
        raise
