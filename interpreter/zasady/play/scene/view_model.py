"""What a front end draws: plain data, already in the reader's language, with nothing that the reader may not know.

Wherever there are `moves`, they are the numbers of the question's choices that a click there can mean.
"""

from __future__ import annotations

from attrs import Factory, define, frozen

from zasady.engine.queries.faces import Badge, Face, Meter, Patch
from zasady.play.scene.problems import Problem


@frozen
class Price:
    name: str
    text: str


@define
class Card:
    """Any thing, or several that are alike. One that the reader does not know has no faces."""

    faces: list[Face]
    count: int = 1
    face_down: bool = False
    really: list[Face] = Factory(list)
    owner: int | None = None
    piece: bool = False
    """It is drawn as a token in its owner's colour."""
    points: int | None = None
    meters: list[Meter] = Factory(list)
    piles: list[Pile] = Factory(list)
    moves: list[int] = Factory(list)
    picked: bool = False
    recent: bool = False
    place: int | None = None
    """Its number in a row, by which a player who cannot see it knows it."""
    prices: list[Price] = Factory(list)


@frozen
class Pile:
    """A zone. A stack is listed from the top down."""

    name: str
    cards: list[Card]
    count: int
    stack: bool
    private: bool
    """Only its owner sees it."""
    closed: bool
    """The reader does not see into it."""
    face_down: bool
    """It is drawn as one heap, whichever of its things the reader may remember."""
    side: str | None
    symbol: str | None
    color: str | None
    moves: list[int]
    spread: bool = False
    """Its things are laid out one by one, each with its marks."""
    central: bool = False
    """A player's zone that lies in the middle of the table."""
    squared: bool = False
    """It is in plain sight, but only its first card need be drawn."""


@frozen
class Area:
    piles: list[Pile]
    meters: list[Meter]


@frozen
class Points:
    name: str
    points: int | None
    """None while they depend on something hidden."""
    items: list[tuple[str, int]] = Factory(list)
    fails: bool = False
    """Its formula does, so there are no points."""


@frozen
class Player:
    name: str
    area: Area
    out: bool
    score: Points | None
    parts: list[Points]
    moves: list[int]
    team: str | None = None
    """Its name, unless it may be a secret or has all the players."""


@frozen
class Space:
    face: Face
    title: str
    x: float
    y: float
    region: int
    area: Area
    moves: list[int]
    picked: bool
    recent: bool
    prices: list[Price]
    winning: bool
    part: str = "spot"
    """Or "cell", "corner", "edge" or "route"."""
    cell: tuple[str, int] | None = None
    """Its column's letter and its row."""
    span: tuple[float, float] | None = None
    """For an edge or a route: from one end to the other, across and down."""
    terrain: Badge | None = None
    """What the map shows there."""


@frozen
class Tile:
    """One that lies on the board, or that a move would lay."""

    badge: Badge
    x: float
    y: float
    patches: list[Patch]
    owner: int | None = None
    recent: bool = False
    move: int | None = None


@frozen
class Region:
    name: str
    area: Area
    x: float
    y: float
    """Where there is room for its name."""
    moves: list[int]


@frozen
class Line:
    """A link between two spaces, given by their numbers."""

    badge: Badge
    start: int
    end: int
    one_way: bool
    owner: int | None


@frozen
class Board:
    """Neighbouring spaces are about 1 apart, and everything lies between (0, 0) and (width, height)."""

    width: float
    height: float
    grid: tuple[int, int] | None
    spaces: list[Space]
    regions: list[Region]
    lines: list[Line]
    hexes: bool = False
    grows: bool = False
    """Then it has only the spaces that are in use."""
    tiles: list[Tile] = Factory(list)
    previews: list[Tile] = Factory(list)


@frozen
class Part:
    """One player's part in an episode."""

    seat: int
    text: str
    dice: list[Badge] = Factory(list)
    card: Card | None = None


@frozen
class Episode:
    """A throw of the dice, a battle or a trick."""

    battle: bool = False
    opening: list[str] = Factory(list)
    parts: list[Part] = Factory(list)
    outcome: list[str] = Factory(list)
    changes: list[Part] = Factory(list)
    """What each player has lost and gained by it."""


@frozen
class Choice:
    key: str
    text: str
    short: str
    """Without the label, where the question has already said it."""
    badge: Badge | None
    placed: bool
    """What it names is on the table, to be clicked there."""
    declines: bool
    price: str
    """In words; empty if it costs nothing that is known beforehand."""
    after: int | None = None
    """In a move that names several items: the choice that must be picked before this one is open."""
    partial: bool = False
    """It makes no move, but opens the choices that come after it. All such stand after the moves."""


@frozen
class Prompt:
    text: str
    about: list[Face]
    trail: list[str]
    """The choices that led here since the action began."""
    choices: list[Choice]
    mixed: bool
    """A click on a thing does not by itself say what to do with it."""
    price: str = ""
    """What is paid whichever move is made."""
    effect: str = ""
    """What would happen, where the question is whether to use a card's effect."""


@frozen
class Scene:
    title: str
    seat: int | None
    """Whose view it is; None for an onlooker."""
    player: int | None
    """Who decides; None at the end."""
    phase: str
    outcome: str | None
    winners: list[int]
    shared: Area
    players: list[Player]
    board: Board | None
    episodes: list[Episode]
    prices: list[Price]
    faults: list[Problem]
    """Of the score's formulas. They name a file without its folder."""
    question: Prompt | None
