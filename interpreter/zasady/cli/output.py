"""How findings and errors look on a terminal."""

from __future__ import annotations

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from zasady.errors import Error, Finding, PlayError, RulesError, one_line, printable
from zasady.text.terminal import styled

_WIDEST = 160
_OF_WRITING = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)


def complain(line: str) -> None:
    """On standard error. If that is closed or full too, there is nobody left to tell."""
    with suppress(OSError):
        print(f"zasady: {line}", file=sys.stderr, flush=True)


def is_closed_pipe(error: OSError) -> bool:
    is_so_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_so_on_windows


def show_system_error(error: OSError) -> None:
    reason = (error.strerror or str(error) or "the system refused").lower()
    if error.filename:
        complain(one_line(f"Cannot use {error.filename}: {reason}."))
    else:
        complain(one_line(f"Cannot {'write the output' if error.errno in _OF_WRITING else 'go on'}: {reason}."))


def drop_unwritable() -> None:
    """Python would try again at exit to write what a stream has refused, and complain at length."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())


def show_finding(finding: Finding, stream: TextIO) -> None:
    """The finding, and below it its source line with the spot marked."""
    print(finding, file=stream)
    span = finding.span
    line = span.source.text[span.start - span.column + 1 :].partition("\n")[0].replace("\t", " ")
    start = span.column - 1
    cut = max(0, start - _WIDEST // 2) if len(line) > _WIDEST else 0
    line, start = line[cut : cut + _WIDEST], start - cut
    if line.strip():
        marks = "^" * max(1, len(printable(line[start : start + span.end - span.start])))
        color = "bold red" if finding.severity == "error" else "bold yellow"
        indent = " " * len(printable(line[:start]))
        print(f"    {printable(line)}\n    {indent}{styled(marks, color, stream)}", file=stream)


def show_error(error: Error, stream: TextIO | None = None) -> None:
    stream = stream or sys.stderr
    if not isinstance(error, RulesError):
        print(f"zasady: {printable(str(error))}", file=stream)
        return
    for finding in error.findings:
        show_finding(finding, stream)
    for step in error.chain if isinstance(error, PlayError) else ():
        print(f"  in {printable(step)}", file=stream)
