"""Writing users' files: whole or not at all."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from zasady.errors import UsageError, printable

_STANDARD_STREAMS = {"/dev/stdout": 1, "/dev/fd/1": 1, "/dev/stderr": 2, "/dev/fd/2": 2}
_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2)
"""Seconds. Windows cannot replace a file that is open, and a virus scanner opens each new one for a moment."""


def check_writable(path: Path) -> None:
    """Raise `UsageError` now, before long work, if `write_atomically` would refuse this path. Leaves no trace."""
    with _explained(path):
        if target := _replaceable(path):
            draft = _draft_beside(target)
            draft.touch(exist_ok=False)
            draft.unlink()


def write_atomically(path: Path, text: str | bytes, *, private: bool = False) -> None:
    """Text is written in UTF-8. A file keeps its old content until the new is complete, and a link stays a link.

    Only its owner can read a private file.
    """
    with _explained(path):
        data = text if isinstance(text, bytes) else encoded(text)
        if target := _replaceable(path):
            with _drafted(target, data, private=private) as draft:
                _replace(target, draft)
        elif descriptor := _STANDARD_STREAMS.get(str(path)):
            # Opening it anew would wipe what has already gone to a redirected stream.
            (sys.stdout if descriptor == 1 else sys.stderr).flush()
            with os.fdopen(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        else:
            path.write_bytes(data)


def write_unless_taken(path: Path, data: bytes | bytearray, ours: bytes | bytearray | None) -> bool:
    """As `write_atomically`, if there is no such file or it holds `ours`. Of two that race for a new name, one wins."""
    with _explained(path):
        target = _replaceable(path)
        if not target:
            return False
        with _drafted(target, data) as draft:
            if not os.path.lexists(path):
                return _create(target, draft)
            return _replace(target, draft, lambda: has_content(target, ours))


def has_content(path: Path, content: bytes | bytearray | None) -> bool:
    try:
        is_as_long = content is not None and path.is_file() and path.stat().st_size == len(content)
        return is_as_long and path.read_bytes() == content
    except (OSError, ValueError):
        return False


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


def _replaceable(path: Path) -> Path | None:
    """The ordinary file that `path` names or would name; None for a device or a pipe."""
    if str(path) in _STANDARD_STREAMS:
        return None
    try:
        path.stat()
    except FileNotFoundError:
        return path.resolve()
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "it is a folder")
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "permission denied")
    return path.resolve() if path.is_file() else None


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".zasady-{secrets.token_hex(6)}.tmp")


@contextmanager
def _drafted(target: Path, data: bytes | bytearray, *, private: bool = False) -> Iterator[Path]:
    draft = _draft_beside(target)
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if private else 0o666)) as file:
            if target.exists() and not private:
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _replace(target: Path, draft: Path, is_allowed: Callable[[], bool] = lambda: True) -> bool:
    waits = list(_WAITS)
    while is_allowed():
        try:
            draft.replace(target)
            return True
        except PermissionError:
            if not waits:
                raise
            time.sleep(waits.pop(0))
    return False


def _create(target: Path, draft: Path) -> bool:
    """False if the name is taken."""
    try:
        try:
            os.link(draft, target)
        except OSError:
            # Some disks have no links, such as a memory stick. There the name is claimed by an empty file.
            target.touch(exist_ok=False)
            try:
                _replace(target, draft)
            except OSError:
                target.unlink()
                raise
    except FileExistsError:
        return False
    return True


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        reason = "its folder does not exist"
    except OSError as error:
        reason = (error.strerror or "the system refused").lower()
    except ValueError:
        reason = "no file can have that name"
    else:
        return
    raise UsageError(printable(f"Cannot write {path}: {reason}.").replace("\n", "\\n"))
