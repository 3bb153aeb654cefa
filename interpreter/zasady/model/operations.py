"""The closed table of operations. Checked code does nothing but these, and every pass decides by their rows.

The kernel has one function of the same name for each. An operation that reads nothing that the game changes is
folded by calling that function.
"""

from __future__ import annotations

from enum import Enum, auto
from typing import Any

from attrs import frozen

from zasady.model import types as t
from zasady.model.types import FACE, FLAG, KIND, LOOK, NUMBER, PLAYER, REGION, SORT, SPACE, THING, THINGS, ZONE, Type


class Area(Enum):
    """A part of the state."""

    PLACES = auto()
    LOOKS = auto()
    COUNTERS = auto()
    TURN = auto()
    LIVING = auto()
    EXTRA_TURNS = auto()
    WINNERS = auto()
    LUCK = auto()
    MACHINE = auto()
    """What the engine keeps for itself: the open question, the journal, the work done, lists being built."""


class Audience(Enum):
    """Who is told the arguments."""

    NOBODY = auto()
    WATCHERS = auto()
    """Those who see the zones or counters concerned."""
    NAMED = auto()
    """The players in the last argument."""
    ALL = auto()


class Exit(Enum):
    """What an operation may leave."""

    NOTHING = auto()
    PHASE = auto()
    GAME = auto()


@frozen(eq=False, repr=False)
class Operation:
    name: str
    takes: tuple[Type, ...]
    gives: Type | None
    """None for a step."""
    reads: frozenset[Area] = frozenset()
    writes: frozenset[Area] = frozenset()
    tells: Audience = Audience.NOBODY
    leaves: Exit = Exit.NOTHING
    takes_none: tuple[int, ...] = ()
    """The arguments that may be none. The others are checked first."""
    gives_none: bool = False
    faults: bool = False
    """It may fail even on arguments that are not none."""
    cost: int = 1
    """In units of work, of which adding two numbers is one. Where a number decides it, the kernel counts more."""
    per_item: int = 0
    """More for each item of its lists."""
    per_thing: float = 0
    per_space: int = 0
    """More for each thing, or space, in the game."""

    def accepts_none(self, place: int) -> bool:
        return place in self.takes_none or self is LISTED

    def __repr__(self) -> str:
        return self.name


ALL: dict[str, Operation] = {}

ITEM, LIST, TABLE = Type("item"), t.ANY_LIST, Type("table")
"""Any value, any list, and anything that the engine has worked out beforehand."""
_NUMBERS, _PLAYERS, _SPACES = t.list_of(NUMBER), t.list_of(PLAYER), t.list_of(SPACE)
_PLACES, _LOOKS, _LIVING, _MACHINE = {Area.PLACES}, {Area.LOOKS}, {Area.LIVING}, {Area.MACHINE}
_CALL = 15
_TOLD = 500
"""An entry in the journal costs more than its time, since it also takes memory."""


def _row(name: str, gives: Type | None, *takes: Type, reads: Any = (), writes: Any = (), **more: Any) -> Operation:
    ALL[name] = Operation(name, takes, gives, frozenset(reads), frozenset(writes), **more)
    return ALL[name]


def _on_lists(name: str, gives: Type, *takes: Type, per_item: int = 10, **more: Any) -> Operation:
    return _row(name, gives, *takes, cost=_CALL, per_item=per_item, **more)


def _told(name: str, *takes: Type, tells: Audience = Audience.ALL, **more: Any) -> Operation:
    return _row(name, None, *takes, tells=tells, cost=_TOLD, **more)


def _moving(name: str, *takes: Type, **more: Any) -> Operation:
    """Moving none does nothing, even to a zone that is none, so the kernel checks that itself."""
    areas = {Area.PLACES, Area.LOOKS, Area.COUNTERS}
    more |= {"reads": areas, "writes": areas, "takes_none": tuple(range(len(takes))), "faults": True}
    return _told(name, *takes, tells=Audience.WATCHERS, per_thing=0.25, **more)


def _turning(name: str, *takes: Type) -> Operation:
    more = {"reads": _PLACES | _LOOKS, "writes": _LOOKS, "takes_none": (0, 1), "faults": True}
    return _told(name, *takes, tells=Audience.WATCHERS, **more)


# Checks.
NEED = _row("need", None, ITEM, takes_none=(0,), faults=True)
CERTAIN = _row("certain", ITEM, ITEM)
BOUNDED = _row("bounded", NUMBER, NUMBER, NUMBER, faults=True, cost=3)
NONZERO = _row("nonzero", NUMBER, NUMBER, faults=True)
LIMITED = _row("limited", LIST, LIST, faults=True, cost=3)

# Numbers. The optimiser puts a check around each result that might be too large.
ADD = _row("add", NUMBER, NUMBER, NUMBER)
SUBTRACT = _row("subtract", NUMBER, NUMBER, NUMBER)
MULTIPLY = _row("multiply", NUMBER, NUMBER, NUMBER)
PRODUCT = _row("product", NUMBER, NUMBER, NUMBER, faults=True, cost=_CALL)
DIVIDE = _row("divide", NUMBER, NUMBER, NUMBER)
REMAINDER = _row("remainder", NUMBER, NUMBER, NUMBER)
HIGHER = _row("higher", NUMBER, NUMBER, NUMBER)
LOWER = _row("lower", NUMBER, NUMBER, NUMBER)
ABSOLUTE = _row("absolute", NUMBER, NUMBER)
NUMBERS = _row("numbers", _NUMBERS, NUMBER, NUMBER, faults=True, cost=_CALL)
TABLE_ENTRY = _row("table_entry", NUMBER, NUMBER, _NUMBERS, cost=_CALL)

# Conditions.
NEGATE = _row("negate", FLAG, FLAG)
IS_NONE = _row("is_none", FLAG, ITEM, takes_none=(0,))
EQUAL = _row("equal", FLAG, ITEM, ITEM, takes_none=(0, 1))
EQUAL_LISTS = _row("equal_lists", FLAG, LIST, LIST, takes_none=(0, 1), per_item=1)
EQUAL_SORTS = _row("equal_sorts", FLAG, SORT, SORT)
LESS = _row("less", FLAG, ITEM, ITEM)
AT_MOST = _row("at_most", FLAG, ITEM, ITEM)
CONTAINS = _row("contains", FLAG, LIST, ITEM, takes_none=(1,), per_item=1)

# Lists. Where there may be no item to give, the last argument stands in.
LISTED = _row("listed", LIST, ITEM, cost=3)
"""The one operation with any number of arguments."""
AT = _row("at", ITEM, LIST, ITEM, gives_none=True)
NTH = _row("nth", ITEM, LIST, NUMBER, ITEM, takes_none=(2,), gives_none=True, cost=3)
LAST = _row("last", ITEM, LIST, ITEM, takes_none=(1,), gives_none=True)
FIRST_FEW = _on_lists("first_few", LIST, LIST, NUMBER, per_item=1)
LAST_FEW = _on_lists("last_few", LIST, LIST, NUMBER, per_item=1)
BACKWARDS = _on_lists("backwards", LIST, LIST, per_item=1)
WITHOUT = _on_lists("without", LIST, LIST, LIST)
POSITION = _on_lists("position", NUMBER, LIST, ITEM, per_item=2, takes_none=(1,))
BEST = _on_lists("best", ITEM, LIST, _NUMBERS, ITEM, per_item=2, takes_none=(2,), gives_none=True)
ALL_BEST = _on_lists("all_best", LIST, LIST, _NUMBERS)
RANKED = _on_lists("ranked", LIST, LIST, _NUMBERS)
DIFFERENT = _on_lists("different", LIST, LIST)
SET_SIZES = _on_lists("set_sizes", _NUMBERS, LIST, per_item=20)
FREQUENCIES = _on_lists("frequencies", _NUMBERS, LIST, per_item=20)
ONE_OF_EACH = _on_lists("one_of_each", THINGS, THINGS, reads=_LOOKS)

# Sorts.
BOTH_SORTS = _row("both_sorts", SORT, SORT, SORT, cost=5)
EITHER_SORT = _row("either_sort", SORT, SORT, SORT, cost=5)
OTHER_SORT = _row("other_sort", SORT, SORT, SORT, cost=5)
KIND_SORT = _row("kind_sort", SORT, KIND)
SORT_OF = _on_lists("sort_of", SORT, t.list_of(KIND))

# Things and zones.
THING_LOOK = _row("thing_look", LOOK, THING, reads=_LOOKS)
FACE_LOOK = _row("face_look", LOOK, FACE)
SPACE_LOOK = _row("space_look", LOOK, SPACE)
LOOK_KIND = _row("look_kind", KIND, LOOK)
THING_OF = _row("thing_of", THING, FACE)
FACE_OF = _row("face_of", FACE, THING, reads=_LOOKS)
FACES = _row("faces", t.list_of(FACE), THING, reads=_LOOKS, cost=5)
ZONE_OF = _row("zone_of", ZONE, THING, reads=_PLACES)
OWNER = _row("owner", PLAYER, THING, reads=_PLACES, gives_none=True, cost=3 * _CALL)
ZONE_OWNER = _row("zone_owner", PLAYER, ZONE, reads=_PLACES, gives_none=True, cost=2 * _CALL)
ZONE_KIND = _row("zone_kind", KIND, ZONE, gives_none=True)
ZONE_CARRIER = _row("zone_carrier", THING, ZONE, gives_none=True)
IS_ZONE = _row("is_zone", FLAG, ZONE, TABLE)
CARRIED = _row("carried", THINGS, THING, reads=_PLACES, cost=2 * _CALL, per_thing=0.25)
SPACE_OF = _row("space_of", SPACE, THING, reads=_PLACES, gives_none=True, cost=2 * _CALL)
ALL_THINGS = _row("all_things", THINGS, reads=_PLACES, per_thing=25)
SPARES = _row("spares", THINGS, LOOK, PLAYER, NUMBER, reads=_PLACES, cost=_CALL, per_thing=10)
ONLOOKERS = _row("onlookers", _PLAYERS, THING, reads=_PLACES, cost=20 * _CALL)

# Players.
SEATS = _row("seats", _PLAYERS)
NEXT_SEAT = _row("next_seat", PLAYER, PLAYER)
PLAYERS = _row("players", _PLAYERS, reads=_LIVING)
PLAYERS_FROM = _row("players_from", _PLAYERS, PLAYER, reads=_LIVING, cost=4 * _CALL)
OPPONENTS = _row("opponents", _PLAYERS, PLAYER, reads=_LIVING, cost=4 * _CALL)
AFTER = _row("after", PLAYER, PLAYER, reads=_LIVING, cost=2 * _CALL)
BEFORE = _row("before", PLAYER, PLAYER, reads=_LIVING, cost=2 * _CALL)
IS_OUT = _row("is_out", FLAG, PLAYER, reads=_LIVING, takes_none=(0,))
CURRENT = _row("current", PLAYER, reads={Area.TURN})
WINNERS = _row("winners", _PLAYERS, reads={Area.WINNERS})
OWED_TURNS = _row("owed_turns", _PLAYERS, reads={Area.EXTRA_TURNS})

# The board. A table of links gives, for each space, those that it leads to.
SPACES = _row("spaces", _SPACES)
REGIONS = _row("regions", t.list_of(REGION))
REGION_SPACES = _row("region_spaces", _SPACES, REGION)
REGION_OF = _row("region_of", REGION, SPACE)
REGION_SPACE = _row("region_space", SPACE, REGION, KIND, gives_none=True)
ROW_OF = _row("row_of", NUMBER, SPACE)
COLUMN_OF = _row("column_of", NUMBER, SPACE)
ROWS = _row("rows", TABLE)
COLUMNS = _row("columns", TABLE)
STEP = _row("step", SPACE, SPACE, KIND, gives_none=True)
RAY = _row("ray", _SPACES, SPACE, KIND)
OPPOSITE = _row("opposite", KIND, KIND, gives_none=True)
AROUND = _row("around", _SPACES, SPACE)
AXES = _row("axes", t.list_of(TABLE), SPACE)
ALONG = _row("along", TABLE, SORT, per_space=100)
DISTANCES = _row("distances", TABLE, TABLE, SPACE, per_space=30)
AHEAD = _row("ahead", SPACE, SPACE, NUMBER, TABLE, gives_none=True, faults=True, cost=2 * _CALL)
AREA = _on_lists("area", _SPACES, SPACE, _SPACES, TABLE, per_item=30)
CELLS_AT = _row("cells_at", _SPACES, SPACE)
CORNERS_AT = _row("corners_at", _SPACES, SPACE)
EDGES_AT = _row("edges_at", _SPACES, SPACE)
ALL_CELLS = _row("all_cells", _SPACES)
ALL_CORNERS = _row("all_corners", _SPACES)
ALL_EDGES = _row("all_edges", _SPACES)
CELL_TABLE = _row("cell_table", TABLE)
ENDS = _row("ends", _SPACES, SPACE)
ALL_ENDS = _row("all_ends", TABLE)
JOINTS = _row("joints", _SPACES, SPACE)
MAP_TERRAIN = _row("map_terrain", KIND, SPACE, gives_none=True)
WAYS = _on_lists("ways", TABLE, _SPACES, TABLE, TABLE, faults=True, per_space=1)
CONNECTED = _on_lists("connected", FLAG, _SPACES, _SPACES, TABLE, faults=True)
CONNECTED_WITHIN = _on_lists("connected_within", FLAG, _SPACES, _SPACES, _SPACES, TABLE, faults=True)
GROUPS = _on_lists("groups", t.list_of(_SPACES), _SPACES, LIST, TABLE, faults=True, per_item=40)
LONGEST_TRAIL = _row("longest_trail", NUMBER, TABLE, FLAG, faults=True, cost=_CALL, per_space=10)
LONGEST_PATH = _on_lists("longest_path", NUMBER, _SPACES, _NUMBERS, _SPACES, TABLE, TABLE, faults=True, per_item=40)

# Tiles.
_LAID = {"reads": {Area.PLACES, Area.LOOKS, Area.COUNTERS}, "faults": True, "cost": 10 * _CALL}
PLACEMENTS = _row("placements", t.list_of(t.PLACEMENT), KIND, _SPACES, per_item=10, per_space=3, **_LAID)
PLACED_SPACE = _row("placed_space", SPACE, t.PLACEMENT, cost=_CALL)
PLACED_SPACES = _row("placed_spaces", _SPACES, t.PLACEMENT, cost=10 * _CALL)
PLACED_TERRAIN = _row("placed_terrain", KIND, t.PLACEMENT, SPACE, gives_none=True, cost=4 * _CALL)
UNTURNED_AT = _row("unturned_at", t.PLACEMENT, KIND, SPACE, faults=True, cost=10 * _CALL)
POSE_FOR = _row("pose_for", NUMBER, t.PLACEMENT, KIND, faults=True, cost=_CALL)
TILE_SIZE = _row("tile_size", NUMBER, KIND)
TILE_AT = _row("tile_at", THING, SPACE, gives_none=True, **_LAID)
TILE_TERRAIN = _row("tile_terrain", KIND, SPACE, gives_none=True, **_LAID)
TILE_PARTS = _row("tile_parts", _SPACES, SPACE, **_LAID)
FEATURE = _row("feature", _SPACES, SPACE, **_LAID)
FEATURES = _row("features", t.list_of(_SPACES), per_space=3, **_LAID)

# Steps.
MOVE = _moving("move", THING, ZONE)
MOVE_FACE = _moving("move_face", FACE, ZONE)
MOVE_ALL = _moving("move_all", THINGS, ZONE, per_item=_TOLD)
MOVE_UNDER = _moving("move_under", THINGS, ZONE, per_item=_TOLD)
MOVE_DISGUISED = _moving("move_disguised", THING, ZONE, KIND)
MOVE_TOGETHER = _moving("move_together", TABLE)
"""It takes pairs of some things and their zone."""
CREATE = _moving("create", THINGS, ZONE, LOOK, NUMBER, _PLAYERS, per_item=4 * _TOLD)
"""It takes also the look and the number that were wanted, and the players who know what is made."""
TURN_INTO = _turning("turn_into", THING, KIND)
TURN_UP = _turning("turn_up", THING)
TURN_TO = _turning("turn_to", FACE)
SHOW = _told("show", THINGS, _PLAYERS, tells=Audience.NAMED, reads=_PLACES, per_item=20)
TELL = _told("tell", _NUMBERS, _PLAYERS, tells=Audience.NAMED, reads={Area.COUNTERS}, per_item=_TOLD)
"""It takes the addresses of counters."""
ANNOUNCE = _told("announce", NUMBER, TABLE)
LINK = _told("link", NUMBER, SPACE, FLAG, reads={Area.COUNTERS}, writes={Area.COUNTERS}, per_space=1)
UNLINK = _told("unlink", NUMBER, SPACE, FLAG, reads={Area.COUNTERS}, writes={Area.COUNTERS}, takes_none=(1,))
ELIMINATE = _told("eliminate", _PLAYERS, reads=_LIVING, writes=_LIVING, leaves=Exit.GAME, per_item=5)
READMIT = _told("readmit", _PLAYERS, reads=_LIVING, writes=_LIVING, per_item=5)
GRANT_TURN = _told("grant_turn", PLAYER, writes={Area.EXTRA_TURNS}, faults=True)
SPEND_TURN = _told("spend_turn", PLAYER, writes={Area.EXTRA_TURNS})
QUEUE_TURNS = _told("queue_turns", NUMBER, tells=Audience.NOBODY, reads=_LIVING, writes={Area.EXTRA_TURNS})
SET_TURN = _row("set_turn", None, PLAYER, writes={Area.TURN}, tells=Audience.ALL)
BEGIN_PASS = _told("begin_pass", NUMBER, PLAYER, NUMBER)
DECLARE = _told("declare", _PLAYERS, writes={Area.WINNERS}, leaves=Exit.GAME)
DECLARE_DRAW = _told("declare_draw", reads=_LIVING, writes={Area.WINNERS}, leaves=Exit.GAME)
END_GAME = _row("end_game", None, tells=Audience.ALL, leaves=Exit.GAME)
END_PHASE = _row("end_phase", None, NUMBER, leaves=Exit.PHASE)
NO_MOVE = _row("no_move", None, PLAYER, faults=True)

# What if.
_ON_TABLE = {Area.PLACES, Area.LOOKS, Area.COUNTERS}
COPY_TABLE = _row("copy_table", TABLE, reads=set(Area), cost=_CALL)
PUT_BACK = _row("put_back", None, TABLE, writes=_MACHINE, cost=_CALL)
"""It undoes all that was written since the copy, so a routine with both changes nothing."""
WATCHED = _row("watched", TABLE, TABLE)
FINGERPRINT = _row("fingerprint", NUMBER, TABLE, reads=_ON_TABLE, faults=True, cost=_CALL)
RECALL = _on_lists("recall", NUMBER, _NUMBERS, NUMBER, per_item=1)
MEMORISE = _row("memorise", None, NUMBER, NUMBER, NUMBER, writes={Area.COUNTERS}, faults=True, cost=_CALL)

# The rest are what the passes make of reading, writing, loops, luck and questions.
LOAD = _row("load", ITEM, NUMBER, reads={Area.PLACES, Area.COUNTERS}, gives_none=True)
STORE = _row("store", None, NUMBER, ITEM, writes={Area.COUNTERS}, takes_none=(1,))
SET = _told("set_counter", NUMBER, ITEM, tells=Audience.WATCHERS, writes={Area.COUNTERS}, takes_none=(1,))
NOTE_WRITTEN = _row("note_written", None, NUMBER, NUMBER, writes=_MACHINE, cost=_TOLD)
RESET_ALL = _row("reset_all", None, NUMBER, TABLE, writes={Area.COUNTERS}, cost=_CALL)
RESET_WRITTEN = _row("reset_written", None, NUMBER, TABLE, NUMBER, writes={Area.COUNTERS}, cost=_CALL)
TELL_RESET = _told("tell_reset", NUMBER)
CLAMPED = _on_lists("clamped", _NUMBERS, _NUMBERS, NUMBER, NUMBER, per_item=20)
FIELD = _row("field", ITEM, TABLE, LOOK, TABLE, gives_none=True, faults=True, cost=3)
FLAG_FIELD = _row("flag_field", FLAG, TABLE, LOOK, TABLE, faults=True, cost=3)
AMONG = _row("among", FLAG, TABLE, ITEM)
SHOWS = _row("shows", FLAG, LOOK, SORT, cost=5)

ONE_LESS = _row("one_less", NUMBER, NUMBER)
SIZE = _row("size", NUMBER, LIST)
HAS_ITEMS = _row("has_items", FLAG, LIST)
FIRST = _row("first", ITEM, LIST, ITEM, takes_none=(1,), gives_none=True)
REST = _row("rest", LIST, LIST, per_item=1)
JOINED = _row("joined", LIST, LIST, LIST, per_item=1)
OCCURRENCES = _row("occurrences", NUMBER, LIST, ITEM, takes_none=(1,), per_item=1)
NEW_LIST = _row("new_list", TABLE, reads=_MACHINE, cost=3)
PUSH = _row("push", None, TABLE, ITEM, writes=_MACHINE, takes_none=(1,), cost=5)
EXTEND = _row("extend", None, TABLE, LIST, writes=_MACHINE, per_item=10)
FINISHED = _row("finished", LIST, TABLE, reads=_MACHINE, cost=5)

_LUCK = {"reads": {Area.LUCK}, "writes": {Area.LUCK}, "cost": _TOLD}
SHUFFLE = _told("shuffle", ZONE, tells=Audience.WATCHERS, writes={Area.LUCK, Area.PLACES})
DEAL = _moving("deal", NUMBER, ZONE, ZONE)
ROLL = _row("roll", LIST, PLAYER, LIST, NUMBER, TABLE, FLAG, faults=True, **_LUCK)
THROW = _row("throw", LIST, PLAYER, TABLE, faults=True, **_LUCK)
LAND = _row("land", LIST, PLAYER, LIST, LIST, TABLE, FLAG, per_item=20, **_LUCK)
DICE_ODDS = _row("dice_odds", TABLE, LIST, NUMBER, TABLE, faults=True, per_item=100, **_LUCK)
CARD_ODDS = _row("card_odds", TABLE, ZONE, FLAG, per_thing=1, **_LUCK)
UNDECIDE = _told("undecide", ZONE, tells=Audience.WATCHERS, writes={Area.LUCK}, per_thing=5)
DECIDE = _row("decide", None, ZONE, THING, writes={Area.LUCK, Area.PLACES}, cost=_CALL, per_thing=10)

NEW_QUESTION = _row("new_question", TABLE, reads=_MACHINE, cost=3)
NAMING = _row("naming", TABLE, TABLE, ITEM, cost=5)
NAMING_LOOK = _row("naming_look", TABLE, TABLE, TABLE, LOOK, cost=3)
OFFER = _row("offer", None, TABLE, TABLE, ITEM, writes=_MACHINE, takes_none=(2,), cost=5)
OFFER_THINGS = _told("offer_things", TABLE, TABLE, LIST, PLAYER, tells=Audience.NAMED, per_item=60)
MOVES_OF = _row("moves_of", LIST, TABLE, reads=_MACHINE, cost=_CALL)
MEANING_OF = _row("meaning_of", ITEM, TABLE, TABLE, reads=_MACHINE, cost=3)
OFFER_JOINED = _row("offer_joined", None, TABLE, TABLE, TABLE, NUMBER, ITEM, TABLE, writes=_MACHINE, cost=_CALL)
"""To a question: a move, with its offer's number and its item, followed by each move of another question."""
MOVE_COUNT = _row("move_count", NUMBER, TABLE, reads=_MACHINE)
ASK = _row("ask", None, TABLE, PLAYER, writes=_MACHINE)
ASK_ABOUT = _row("ask_about", None, LOOK, writes=_MACHINE, takes_none=(0,))
ANSWER = _row("answer", ITEM, reads=_MACHINE, gives_none=True)
LONE_ANSWER = _row("lone_answer", ITEM, TABLE, ITEM, reads=_MACHINE, takes_none=(1,), gives_none=True, cost=_CALL)
TELL_LONE = _told("tell_lone", TABLE, PLAYER, TABLE)
RESULT = _row("result", ITEM, reads=_MACHINE, gives_none=True)
GIVE = _row("give", None, ITEM, writes=_MACHINE, takes_none=(0,))

SPEND = _row("spend", None, NUMBER, writes=_MACHINE, faults=True)
METERED = _row("metered", LIST, LIST, NUMBER, NUMBER, reads=_MACHINE, faults=True, cost=3)
DESCEND = _row("descend", None, writes=_MACHINE, faults=True)
ASCEND = _row("ascend", None, writes=_MACHINE)
SURFACE = _row("surface", None, writes=_MACHINE)
TRACE = _row("trace", None, TABLE, TABLE, writes=_MACHINE)
