"""What a catalogue's `real_cards` says about one printed field."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen


@frozen
class Allowed:
    choices: tuple[tuple[str, ...], ...]
    """Each is a kind or a tag, or with `/` one for each face of a card."""

    @classmethod
    def of(cls, written: Iterable[str]) -> Allowed:
        return cls(tuple(tuple(word.strip() for word in text.split("/")) for text in written))

    @property
    def joins_faces(self) -> bool:
        """It speaks of a card's faces together, and not of each by itself."""
        return any(len(choice) > 1 for choice in self.choices)

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys(word for choice in self.choices for word in choice))
