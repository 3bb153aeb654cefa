"""From the name that someone typed to an id, a title and the files' paths."""

from __future__ import annotations

import os
import re
from pathlib import Path

from attrs import frozen

from zasady.authoring.ruletests.discovery import MARK
from zasady.errors import UsageError, printable
from zasady.language.merge.header import SUFFIXES, stem
from zasady.positions.spelling import fold

_LONGEST = 60
_TIDY = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")


@frozen
class Name:
    id: str
    title: str
    path: Path

    @property
    def tests(self) -> Path:
        return self.path.with_name(f"{self.path.stem}{MARK}.yaml")


def read_name(typed: str, what: str) -> Name:
    folder, base = os.path.split(typed.strip())
    words = " ".join(stem(base).split())
    if printable(typed) != typed:
        raise refusal(f"The name {typed!r} holds an invisible character. Type it again.")
    if not fold(words):
        raise refusal(f"The name {typed!r} must end in some letters or digits, as in my_{what}.")
    if len(words) > _LONGEST:
        raise refusal(f"The name has {len(words)} characters, and may have {_LONGEST}.")
    own_id = fold(words) if fold(words)[0].isalpha() else f"{what}_{fold(words)}"
    # A file's name is typed into commands, so it gets no spaces or marks.
    file_stem = words if _TIDY.fullmatch(words) else fold(words)
    suffix = next((it for it in SUFFIXES if base.lower().endswith(it)), SUFFIXES[0])
    title = words.replace("_", " ")
    return Name(own_id, title[0].upper() + title[1:], Path(folder) / (file_stem + suffix))


def refusal(message: str) -> UsageError:
    return UsageError(printable(message).replace("\n", "\\n"))
