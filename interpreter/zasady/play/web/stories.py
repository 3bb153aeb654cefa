"""The steps that lead from a page that a visitor has to the page as it is now."""

from __future__ import annotations

from typing import Any

from attrs import asdict, evolve, frozen

from zasady.play.scene.match import Match
from zasady.play.scene.steps import Playback


@frozen
class Bookmark:
    """A moment of a match. It stays on the server, as a count of moves would count the secret ones too."""

    match: Match
    undos: int
    moves: int

    @classmethod
    def of(cls, match: Match) -> Bookmark:
        return cls(match, match.undos, len(match.moves))

    def leads_to(self, match: Match) -> bool:
        return (self.match, self.undos) == (match, match.undos)


class Stories:
    def __init__(self) -> None:
        self._start: Bookmark | None = None
        self._playbacks: dict[tuple[int | None, str], Playback] = {}

    def since(self, match: Match, moves: int, reader: int | None, lang: str) -> list[dict[str, Any]]:
        if not (self._start and self._start.leads_to(match)):
            self._start, self._playbacks = Bookmark.of(match), {}
        playback = self._playbacks.setdefault((reader, lang), Playback(match, reader, lang))
        # Only the table as it is now tells of mistakes in the rules, and only to the host.
        steps = (evolve(it, scene=it.scene and evolve(it.scene, faults=[])) for it in playback.steps(moves))
        return [asdict(it) for it in steps]
