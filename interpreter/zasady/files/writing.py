"""Writing users' files: whole or not at all."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from zasady.errors import UsageError, printable

_STANDARD_STREAMS = {"/dev/stdout": 1, "/dev/fd/1": 1, "/dev/stderr": 2, "/dev/fd/2": 2}


def check_writable(path: Path) -> None:
    """Raise `UsageError` now, before long work, if `write_atomically` would refuse this path. Leaves no trace."""
    with _explained(path):
        if target := _replaceable(path):
            draft = _draft_beside(target)
            draft.touch(exist_ok=False)
            draft.unlink()


def write_atomically(path: Path, text: str | bytes) -> None:
    """Text is written in UTF-8. A file keeps its old content until the new is complete, and a link stays a link."""
    with _explained(path):
        data = text if isinstance(text, bytes) else text.encode("utf-8", "backslashreplace")
        if target := _replaceable(path):
            _replace(target, data)
        elif descriptor := _STANDARD_STREAMS.get(str(path)):
            # Opening it anew would wipe what has already gone to a redirected stream.
            (sys.stdout if descriptor == 1 else sys.stderr).flush()
            with os.fdopen(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        else:
            path.write_bytes(data)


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


def _replace(target: Path, data: bytes) -> None:
    draft = _draft_beside(target)
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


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
