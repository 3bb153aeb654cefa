"""Names as people type them: an id or a printed name, in any language and letter case, with or without diacritics."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import Generic, TypeVar

from zasady.errors import listing, nearest
from zasady.model.rules import Named

T = TypeVar("T")

# These letters do not come apart into a plain one and a mark.
_PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "'": "", "’": "", "`": ""})


def fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return "_".join(re.findall(r"[^\W_]+", "".join(it for it in letters if not unicodedata.combining(it))))


def spellings(named: Named) -> list[str]:
    return [named.id, *(named.name or {}).values(), *named.also_called]


class Vocabulary(Generic[T]):
    """Made of meanings, each with its spellings. The first spelling is its id, which wins over any name."""

    def __init__(self, meanings: Iterable[tuple[T, list[str]]]) -> None:
        self.ids: dict[str, T] = {}
        self._folded_ids: dict[str, list[str]] = {}
        self._folded_names: dict[str, list[str]] = {}
        self._written: dict[str, str] = {}
        for meaning, (id_, *names) in meanings:
            self.ids[id_] = meaning
            self._folded_ids.setdefault(fold(id_), []).append(id_)
            self._written[fold(id_)] = id_
            for name in names:
                if id_ not in self._folded_names.setdefault(fold(name), []):
                    self._folded_names[fold(name)].append(id_)
                self._written.setdefault(fold(name), name)

    def _meant(self, text: str) -> list[str]:
        if text in self.ids:
            return [text]
        folded = fold(text)
        return (folded and (self._folded_ids.get(folded) or self._folded_names.get(folded))) or []

    def get(self, text: str) -> T | None:
        meant = self._meant(text)
        return self.ids[meant[0]] if len(meant) == 1 else None

    def __contains__(self, text: str) -> bool:
        """Also for a name that several share."""
        return bool(self._meant(text))

    def guess(self, text: str) -> str | None:
        """A slip away from a spelling, or the only one that has these words in it."""
        folded = fold(text[:100])
        having = {
            self._meant(written)[0]: written
            for it, written in self._written.items()
            if it and f"_{folded}_" in f"_{it}_"
        }
        if len(having) == 1:
            return next(iter(having.values()))
        return self._written.get(nearest(folded, self._written) or "") or next(iter(having.values()), None)

    def miss(self, what: str, text: str) -> tuple[str, str | None]:
        """Why the text means nothing, and what was probably meant."""
        if meant := self._meant(text):
            return f"'{text}' may be any of: {listing(meant)}. Write one of these ids.", None
        guess = self.guess(text)
        advice = f"The choices are: {listing(self.ids)}." if self.ids else "The game has none."
        return f"There is no {what} '{text}'. " + (f"Did you mean '{guess}'?" if guess else advice), guess
