"""What the players are told beside the game, kept unworded since the page can change its language."""

from __future__ import annotations

from attrs import frozen

from zasady.text.wording import say


@frozen(init=False)
class Note:
    key: str
    blanks: tuple[str, ...]

    def __init__(self, key: str, *blanks: str) -> None:
        self.__attrs_init__(key, blanks)

    def text(self, lang: str) -> str:
        return say(self.key, lang, *self.blanks)
