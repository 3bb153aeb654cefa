"""The keys of a game file. This one description gives the conversion, the merging and the JSON Schema."""

from __future__ import annotations

from attrs import Factory, frozen

from zasady.language.read.nodes import Mapping, Node, Scalar
from zasady.language.schema.limits import CATALOGUES, FIELDS, TEAMS
from zasady.language.schema.shapes import (
    EFFECT,
    FLAG,
    FORMULA,
    IDS,
    INTEGER,
    TEXT,
    WORD,
    WORDS,
    Code,
    Integer,
    Item,
    Later,
    ListOf,
    OneOf,
    Record,
    Section,
    Table,
    key,
)
from zasady.model import limits

FORMAT = 1
OPERATIONS = ("add", "patch", "replace", "remove", "before", "after")
"""The sections of an expansion, each of which holds sections of a game."""

Words = dict[str, str] | None
Entries = dict[str, Item]

_EMPTY: Entries = Factory(dict)
_AMOUNT = Code("a whole number, or the id of an option or a value")
_TYPE = Code("a type, such as number, flag or player")


@frozen(kw_only=True)
class Described(Section):
    about: Words = key(WORDS, "A note for readers and editors.")


@frozen(kw_only=True)
class Titled(Described):
    name: Words = key(WORDS, "What players see, as text or as {en: ..., pl: ...}.")


@frozen(kw_only=True)
class Display(Section):
    color: str | None = key(TEXT, 'A colour name, or one such as "#3a7d44".')
    symbol: str | None = key(TEXT, "A character or two that stand for it.")
    picture: str | None = key(TEXT, "For a kind: a PNG, JPEG or WebP file in the folder of this file.")
    side: str | None = key(OneOf("top", "bottom", "left", "right"), "Where it is drawn around its carrier.")
    hide: bool | None = key(FLAG, "Leave it off the table.")
    heap: bool | None = key(FLAG, "For a zone: only one of its cards is drawn, and a tap shows them all.")
    middle: bool | None = key(FLAG, "For a player's zone: it lies in the middle of the table, as a trick does.")


@frozen(kw_only=True)
class Shown(Titled):
    display: Display | None = key(Record(Display), "Hints for drawing it; play never depends on them.")


@frozen(kw_only=True)
class Players(Section):
    min: int = key(Integer(1, limits.PLAYERS), "The fewest players.", 1, required=True)
    max: int | None = key(Integer(1, limits.PLAYERS), "The most players; by default the same as min.")


@frozen(kw_only=True)
class Option(Titled):
    default: Scalar | None = key(Code("a number, true, false or a choice"), "Its value unless --set changes it.")
    choices: tuple[Scalar, ...] = key(IDS, "Its settings; the first is the default.", ())
    min: int | None = key(INTEGER, "The lowest number allowed.")
    max: int | None = key(INTEGER, "The highest number allowed.")


@frozen(kw_only=True)
class Field(Titled):
    type: Scalar = key(_TYPE, "Such as number, effect, number formula or amounts of resource.", required=True)
    default: Node | None = key(Later(), "Its value for a kind that gives none.")
    words: Words = key(WORDS, "Its sentence in a card's text, in which its id in braces is filled in.")
    quiet: bool = key(FLAG, "Keep it off the card.", False)


@frozen(kw_only=True)
class Abilities(Section):
    live: Scalar = key(FORMULA, "The things, spaces or kinds whose abilities work for you, in order.", required=True)
    react_if: Scalar | None = key(FORMULA, "A further condition on 'this' for its triggers.")
    optional: bool = key(FLAG, "The player may decline each trigger.", False)


@frozen(kw_only=True)
class Catalogue(Titled):
    one: Scalar = key(WORD, "The word for one of its kinds, which is also a type.", required=True)
    home: Scalar | None = key(WORD, "The zone where its things start.")
    fields: Entries = key(
        Table("field", Record(Field, "type"), ids=False, most=FIELDS, nested=True), "What each kind may say.", _EMPTY
    )
    printed: tuple[Scalar, ...] = key(IDS, "The fields that differ from copy to copy.", ())
    real_cards: Entries = key(
        Table("printed field", ListOf(Code("a kind or a tag, or with '/' those of one card's faces"))),
        "For a printed field, what real cards show. It gives warnings, and pairs the halves in a sheet.",
        _EMPTY,
    )
    abilities: Abilities | None = key(Record(Abilities, "live"), "Where its kinds' abilities work, and for whom.")
    made_in_play: Scalar | None = key(_AMOUNT, "The 'made_in_play' of each kind that gives none.")


@frozen(kw_only=True)
class Able(Shown):
    when: Entries = key(Table("trigger", EFFECT, ids=False), "Triggers: an event, and what follows it.", _EMPTY)
    changes: Entries = key(Table("change", FORMULA, ids=False), "Modifiers: a value, and what it becomes.", _EMPTY)
    instead: Entries = key(
        Table("replacement", EFFECT, ids=False), "Replacements: a verb, and what happens in its place.", _EMPTY
    )


NOT_INHERITED = ("name", "about", "text", "copies", "like", "not", "made_in_play", "reprint_of")
BY_ITEM = ("tags", "counts_as", "when", "changes", "instead", "fits_in")
"""What a kind inherits under these keys stands beside its own. Under any other, its own takes the place."""
YIELDING = frozenset(["made_in_play", "fits_in", "reprint_of"])
"""Keys of a kind that give way to a catalogue's own field of that name."""


@frozen(kw_only=True)
class Kind(Able):
    text: Words = key(WORDS, "What it does, in your own words; by default it is written from its rules.")
    tags: tuple[Scalar, ...] | None = key(IDS, "Its tags.")
    counts_as: tuple[Scalar, ...] | None = key(IDS, "Kinds that it is taken for when rules name them.")
    like: Scalar | None = key(WORD, "A kind from which it inherits all but its name, text and copies.")
    not_: tuple[Scalar, ...] | None = key(
        ListOf(Code("a field, or a heading and its item, as in 'tags tree'"), ids=True),
        "With 'like': what it does not inherit.",
    )
    copies: Scalar | None = key(_AMOUNT, "How many plain copies there are (for each player, if its home is).")
    home: Scalar | None = key(WORD, "The zone where its copies start, if not the catalogue's.")
    made_in_play: Scalar | None = key(_AMOUNT, "How many more 'create' can make (for each player, if its home is).")
    fits_in: Entries = key(
        Table("zone", FORMULA), "Placing rules: a zone, and what must hold for it to accept 'this' in 'zone'.", _EMPTY
    )
    reprint_of: Scalar | None = key(WORD, "A kind that it is like, and the same as wherever rules compare kinds.")


@frozen(kw_only=True)
class Owned(Shown):
    per: tuple[Scalar, ...] = key(
        ListOf(WORD), "Who has one: player, space, region, thing, a catalogue's word, or two such.", ()
    )
    in_: Scalar | None = key(WORD, "With 'per: thing': only things in this zone have one.")
    seen_by: str = key(OneOf("all", "owner", "team", "others", "nobody"), "Who sees what is there.", "all")


@frozen(kw_only=True)
class Zone(Owned):
    also_called: tuple[str, ...] = key(ListOf(TEXT), "Other names that positions and tests may use for it.", ())
    order: str = key(OneOf("none", "stack"), "A stack keeps its order, as a deck does.", "none")
    one_face: bool = key(FLAG, "A thing here shows just the face that it was played as.", False)
    holds: Scalar | None = key(FORMULA, "The tags or kinds that can ever lie here, as all players know.")
    accepts: Scalar | None = key(FORMULA, "Whether 'it' fits into 'zone' now. Rules ask it; 'move' does not.")


@frozen(kw_only=True)
class Counter(Owned):
    type: Scalar | None = key(_TYPE, "What it holds; by default a number.")
    start: Scalar | None = key(FORMULA, "Its value before set-up; by default 0, false or none.")
    min: Scalar | None = key(_AMOUNT, "A lower number becomes this.")
    max: Scalar | None = key(_AMOUNT, "A higher number becomes this.")
    resets: Scalar | None = key(WORD, "The phase at whose every start it returns to its first value.")
    quiet: bool = key(FLAG, "Keep it out of logs and off the table.", False)
    per_position: tuple[Scalar, ...] = key(IDS, "It has a number for each way these zones and counters stand.", ())


@frozen(kw_only=True)
class Regions(Titled):
    count: Scalar = key(FORMULA, "How many times the spaces repeat.", required=True)


@frozen(kw_only=True)
class Grid(Section):
    columns: Scalar | None = key(_AMOUNT, "Columns a, b, c... from the left; after z comes aa.")
    rows: Scalar | None = key(_AMOUNT, "Rows 1, 2, 3... from the bottom.")
    cells: str = key(
        OneOf("squares", "hexes", "slanted_hexes"), "Rows of hexes zigzag; slanted ones make a rhombus.", "squares"
    )
    map: Node | None = key(
        Later({"type": ["string", "array"]}),
        "In place of columns and rows: its picture, with X for a cell and . for a gap.",
    )
    legend: Entries = key(Table("letter", WORD, ids=False), "Other letters of the map, each with its terrain.", _EMPTY)
    holes: tuple[Scalar, ...] = key(IDS, "Cells that are left out.", ())
    corners: bool = key(FLAG, "The corners of its cells are spaces too.", False)
    edges: bool = key(FLAG, "The edges of its cells are spaces too, and so are the corners.", False)


@frozen(kw_only=True)
class Tiles(Section):
    of: Scalar = key(WORD, "The catalogue whose kinds may give a 'shape', a 'terrain' and 'edges'.", required=True)
    turn: bool = key(FLAG, "A tile may be laid turned, unless this is false.", True)
    flip: bool = key(FLAG, "A tile may be laid as its mirror image.", False)
    grows: bool = key(FLAG, "The first tile goes in the middle, and every other beside one that is there.", False)
    match: bool = key(FLAG, "Edges that meet must be alike, unless this is false.", True)


ROUTE_KEYS = {"between": "The two spaces that it joins."}
TILE_KEYS = {
    "shape": "The cells that it covers: rows in quotes, with X for a cell and . for a gap.",
    "terrain": "The kind that its cells show: one for all, or one for each X.",
    "edges": "The kind on each side, clockwise from the top. Write 'road 2' for a second road on the tile.",
}
"""What the kinds of the board's routes and tiles may say beside their fields."""


@frozen(kw_only=True)
class Track(Section):
    length: Scalar = key(_AMOUNT, "Spaces s1, s2, s3... in a row.", required=True)
    loop: bool = key(FLAG, "The first space follows the last.", False)


@frozen(kw_only=True)
class Space(Shown):
    tags: tuple[Scalar, ...] | None = key(IDS, "Its tags.")
    at: tuple[int, ...] | None = key(ListOf(INTEGER), "Where it is drawn: [across, down].")


@frozen(kw_only=True)
class Link(Shown):
    between: Entries = key(
        Table("space", ListOf(Code("a space"), ids=True), ids=False, most=limits.SPACES, whole=True, nested=True),
        "For a space, the spaces that it is linked to.",
        _EMPTY,
    )
    one_way: bool = key(FLAG, "It leads only from the key to the list.", False)
    made_in_play: bool = key(FLAG, "Players make such links, and each has their own.", False)


@frozen(kw_only=True)
class Board(Section):
    regions: Regions | None = key(Record(Regions, "count"), "Makes the spaces one region of several alike.")
    grid: Grid | None = key(Record(Grid), "Squares or hexes a1, b1...")
    track: Track | None = key(Record(Track, "length"), "A row of spaces s1, s2..., joined by the link 'track'.")
    spaces: Entries = key(
        Table("space", Record(Space), listable=True, most=limits.SPACES, whole=True),
        "An id may be that of a catalogue's kind.",
        _EMPTY,
    )
    links: Entries = key(Table("link", Record(Link)), "Each sort of connection between spaces.", _EMPTY)
    routes: Scalar | None = key(WORD, "A catalogue whose kinds are spaces, each lying 'between' two others.")
    tiles: Tiles | None = key(Record(Tiles, "of"), "Things that are laid on the grid.")

    def keys_of(self, catalogue: str) -> dict[str, str]:
        """Those that the board lets a catalogue's kinds give."""
        is_tiles = self.tiles and self.tiles.of and self.tiles.of.text == catalogue
        return (ROUTE_KEYS if self.routes and self.routes.text == catalogue else {}) | (TILE_KEYS if is_tiles else {})


@frozen(kw_only=True)
class Action(Titled):
    for_: Scalar | None = key(Code("'NAME from LIST'"), "Offers it for each item. With commas, a move names several.")
    if_: Scalar | None = key(FORMULA, "When it is legal.")
    cost: Scalar | None = key(FORMULA, "Checked with the game's value 'can_pay', and paid with its verb 'pay'.")
    do: Scalar | None = key(EFFECT, "What it does.")
    called: Entries = key(
        Table("word", FORMULA), "Other labels for it, each with when players see that one instead.", _EMPTY
    )


@frozen(kw_only=True)
class Phase(Titled):
    also_called: tuple[str, ...] = key(ListOf(TEXT), "Other names that positions and tests may use for it.", ())
    if_: Scalar | None = key(FORMULA, "Otherwise the phase is skipped.")
    each: str | None = key(OneOf("player"), "The players go through it one after another.")
    first: Scalar | None = key(FORMULA, "With 'each': who begins; by default the first seat.")
    next: Scalar | None = key(FORMULA, "With 'each': who follows you; by default the next seat.")
    by: Scalar | None = key(FORMULA, "Without 'each': who plays it.")
    repeat: Scalar | None = key(FORMULA, "'forever', or how many times (with 'each': times around the table).")
    until: Scalar | None = key(FORMULA, "It repeats until this holds; checked before every pass.")
    do: Scalar | None = key(EFFECT, "What happens first.")
    actions: Entries = key(Table("action", Record(Action, "do"), nested=True), "What the player chooses from.", _EMPTY)
    take: str = key(
        OneOf("one", "any", "all", for_number="For so many actions, put them in an inner phase with 'repeat'."),
        "One action, any number, or as long as one is legal.",
        "one",
    )
    secret: bool = key(FLAG, "Other players are not told which action is taken, as when all choose at once.", False)
    otherwise: Scalar | None = key(EFFECT, "What happens if an action is due and none is legal.")
    phases: tuple[Scalar, ...] = key(IDS, "The phases inside it, which follow its actions.", ())
    then: Scalar | None = key(EFFECT, "What happens at the end of each pass, even after 'end PHASE'.")
    before: Scalar | None = key(WORD, "Puts it just before another phase.")
    after: Scalar | None = key(WORD, "Puts it just after another phase.")


@frozen(kw_only=True)
class Team(Titled):
    if_: Scalar | None = key(FORMULA, "Whether you are on it; 'everyone' or 'otherwise' takes all who are left.")


@frozen(kw_only=True)
class ScorePart(Titled):
    each: Scalar | None = key(FORMULA, "A list whose every item scores. 'NAME from LIST' names the item.")
    points: Scalar = key(FORMULA, "Your points, or with 'each' those of 'it'.", required=True)
    words: Words = key(WORDS, "How it is explained by 'zasady score', and on the kinds that 'points' names.")


@frozen(kw_only=True)
class Value(Titled):
    shown: str | None = key(OneOf("once", "for each player"), "Puts it on the table, as a counter would be.")
    is_: Scalar = key(FORMULA, "Its formula.", required=True)
    words: Words = key(WORDS, "What a card's text says for it; {NAME} is filled in.")


@frozen(kw_only=True)
class Verb(Titled):
    do: Scalar = key(EFFECT, "What it does.", required=True)
    words: Words = key(WORDS, "What a card's text says for it; {NAME} is filled in.")
    replacements: str | None = key(
        OneOf("first", "all"), "Which apply: just the first (the default), or the next whenever one uses this verb."
    )


@frozen(kw_only=True)
class Event(Described):
    text: Words = key(WORDS, "A line for the log, in which {you} and {NAME} are filled in.")
    words: Words = key(WORDS, "What a card's text says after 'whenever'; {NAME} is filled in.")


KINDS = Table("kind", Record(Kind, open=True), listable=True, most=limits.KINDS)

THING = Later({"type": ["string", "object"]})


@frozen(kw_only=True)
class Game(Titled):
    format: int = key(INTEGER, f"The version of this file format: {FORMAT}.", required=True)
    game: Scalar = key(WORD, "The game's id.", required=True)
    players: Players = key(Record(Players, "min", implied=("max",)), "A number, or {min: 2, max: 4}.", required=True)
    teams: Entries = key(
        Table("team", Record(Team, "if"), listable=True, most=TEAMS),
        "Who wins together. A player is on the first that fits, or else plays alone.",
        _EMPTY,
    )
    options: Entries = key(Table("option", Record(Option, "default")), "Settings with defaults.", _EMPTY)
    catalogues: Entries = key(
        Table("catalogue", Record(Catalogue, "one"), most=CATALOGUES),
        "Tables of kinds; each stands at the top of the file under its id.",
        _EMPTY,
    )
    tags: Entries = key(Table("tag", WORDS, listable=True), "The tags that kinds may have, with their names.", _EMPTY)
    things: Entries = key(
        Table("thing", THING, ids=False, most=limits.THINGS),
        "Things with several faces or with printed fields.",
        _EMPTY,
    )
    zones: Entries = key(Table("zone", Record(Zone), listable=True), "Where things lie.", _EMPTY)
    counters: Entries = key(
        Table("counter", Record(Counter)), "Numbers, flags and references that change in play.", _EMPTY
    )
    dice: Entries = key(Table("die", ListOf(Code("a face"))), "Each die's faces: numbers, 1..6, or kinds.", _EMPTY)
    board: Board | None = key(Record(Board, noun="part of the board"), "Spaces and links.")
    setup: Scalar | None = key(EFFECT, "What happens before the first phase.")
    phases: Entries = key(
        Table("phase", Record(Phase)),
        "The parts of play. Those that lie inside no other run in this order.",
        _EMPTY,
        required=True,
    )
    score: Entries = key(
        Table("part of the score", Record(ScorePart, "points")), "The parts of a player's score.", _EMPTY
    )
    wins: str = key(OneOf("highest", "lowest"), "Which score wins.", "highest")
    ties: tuple[Scalar, ...] = key(ListOf(FORMULA), "Break a tie on points, in order; the higher result wins.", ())
    evaluate: Scalar | None = key(FORMULA, "For bots: how well you stand; higher is better.")
    values: Entries = key(Table("value", Record(Value, "is"), signatures=True), "Named formulas.", _EMPTY)
    events: Entries = key(
        Table("event", Record(Event), signatures=True), "What the rules announce and triggers await.", _EMPTY
    )
    verbs: Entries = key(Table("verb", Record(Verb, "do"), signatures=True), "Named effects.", _EMPTY)
    rules: Entries = key(Table("rule", Record(Able)), "Abilities that always work, for everyone.", _EMPTY)
    words: Entries = key(
        Table("word", WORDS, ids=False),
        "What players see for the labels of moves, where {} stands for what is chosen; and the forms of names.",
        _EMPTY,
    )


GAME = Record(Game, open=True, noun="section")


def has_teams_catalogue(root: Mapping) -> bool:
    """The section gives way to a game's own catalogue of that name."""
    catalogues = root.get("catalogues")
    return isinstance(catalogues, Mapping) and "teams" in catalogues.entries
