"""What has just happened, as far as a seat saw it."""

from __future__ import annotations

from itertools import islice, takewhile

from zasady.engine.queries.events import Changed, Chose, Moved, latest
from zasady.engine.queries.marked_view import MarkedView
from zasady.play.scene.targets import Place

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


def last_space(view: MarkedView) -> int | None:
    """Where the last move last put something, in plain sight."""
    layout = view.engine.layout
    for event in takewhile(lambda it: not isinstance(it, Chose), islice(latest(view.state), _RECENT)):
        target = event.target if isinstance(event, Moved | Changed) else None
        if target is not None and layout.sees(view.seat, target) and layout.space_at[target] is not None:
            return layout.space_at[target]
    return None
