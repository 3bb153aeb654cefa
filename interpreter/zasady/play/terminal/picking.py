"""How far a person has got with a move that names several items, which they pick one by one."""

from __future__ import annotations

from attrs import evolve

from zasady.play.scene.view_model import Prompt
from zasady.text.wording import capital


class Picking:
    def __init__(self, whole: Prompt) -> None:
        self._whole = whole
        self._picked: int | None = None

    @property
    def open(self) -> list[int]:
        return [number for number, it in enumerate(self._whole.choices) if it.after == self._picked]

    @property
    def question(self) -> Prompt:
        """With only the choices that are open now."""
        choices = self._whole.choices
        text = self._whole.text if self._picked is None else capital(choices[self._picked].text)
        return evolve(self._whole, text=text, choices=[choices[number] for number in self.open])

    def pick(self, key: str) -> bool:
        """False if the choice makes a move."""
        found = [n for n in self.open if self._whole.choices[n].partial and self._whole.choices[n].key == key]
        self._picked = found[0] if found else self._picked
        return bool(found)

    def back(self) -> bool:
        """False if nothing is picked."""
        if self._picked is None:
            return False
        self._picked = self._whole.choices[self._picked].after
        return True

    def way_to(self, key: str) -> tuple[int, str]:
        """The place of the open choice that leads to a move, and the move's text. Picks that lead elsewhere go."""
        choices = self._whole.choices
        way = [[it.key for it in choices].index(key)]
        while (earlier := choices[way[-1]].after) is not None:
            way.append(earlier)
        self._picked = self._picked if self._picked in way else None
        return next(place for place, number in enumerate(self.open) if number in way), choices[way[0]].text

    def typed_whole(self, gap: str) -> Prompt:
        """The moves that name several items, each also under its items alone, with this gap: `e2 e4`, `e2e4`."""
        moves = [it for it in self._whole.choices if it.after is not None and not it.partial]
        return evolve(self._whole, choices=[evolve(it, short=gap.join(it.key.split()[1:])) for it in moves])
