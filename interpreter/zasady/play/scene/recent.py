"""What has just happened, as far as a seat saw it."""

from __future__ import annotations

from itertools import islice

from zasady.engine.queries.events import Began, Changed, Chose, Moved, Rolled, latest
from zasady.engine.queries.marked_view import MarkedView
from zasady.play.scene.targets import Place

_MOST_ROLLS = 3
_RECENT = 2_000
"""Events. Looking further back would slow each move of a long game."""


def changed_places(view: MarkedView) -> set[Place]:
    """In plain sight, since the seat's last move; for an onlooker, since anybody's."""
    layout = view.engine.layout
    found: set[Place] = set()
    for event in islice(latest(view.state), _RECENT):
        if isinstance(event, Chose) and view.seat in (event.seat, None):
            return found
        if isinstance(event, Moved | Changed) and layout.sees(view.seat, event.target):
            found.add(("space", layout.space_at[event.target]))
            things = event.things if isinstance(event, Moved) else ()
            found |= {("thing", it) for it in things if view.tabletop.zone_of(it) == event.target}
    return set()


def last_rolls(view: MarkedView) -> list[Rolled]:
    """The dice that were last thrown together or in answer to one another, oldest first."""
    found: list[Rolled] = []
    for event in islice(latest(view.state), _RECENT) if view.engine.rules.dice else ():
        if len(found) == _MOST_ROLLS or (found and isinstance(event, Chose | Began)):
            break
        if not isinstance(event, Rolled) or (event.secret and event.seat != view.seat):
            continue
        if event.faces and event.type.base in ("number", "kind"):
            found.insert(0, event)
    return found
