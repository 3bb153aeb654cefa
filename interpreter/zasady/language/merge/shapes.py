"""What merging must know about a game file: where its tables and id lists are, and its short forms."""

from __future__ import annotations

import re
from enum import Enum, auto

from attrs import field, frozen

from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence

_PARAMETER = re.compile(r"\([^()]*\)")


class Form(Enum):
    TABLE = auto()
    """Members under ids that the game chooses."""
    RECORD = auto()
    """Fields, any of which may be left out."""
    IDS = auto()
    """A list in which each id stands once."""
    VALUE = auto()
    """Changed only as a whole."""
    OPEN = auto()
    """A record, an id list or a value, as it is written."""


@frozen(eq=False)
class Shape:
    form: Form
    noun: str = "field"
    """What a key inside is called."""
    member: Shape | None = None
    """The shape under every key that `fields` does not list."""
    fields: dict[str, Shape] = field(factory=dict)
    short: tuple[str, ...] = ()
    """The fields that a bare value stands for."""
    listed: bool = False
    """The table may be written as a list of ids."""
    signatures: bool = False
    """Keys carry parameters in brackets, which are no part of their identity."""
    whole: bool = False
    """`replace` swaps the table, not single members: the parts of a map make sense only together."""
    nested: bool = False
    """`replace` reaches this table through the entry that holds it."""

    def identity(self, key: str) -> str:
        return " ".join((_PARAMETER.sub(" ", key) if self.signatures else key).split())

    def inside(self, key: str) -> Shape:
        return self.fields.get(key) or self.member or ANY

    def form_of(self, node: Node | None) -> Form:
        if self.form is not Form.OPEN:
            return self.form
        if isinstance(node, Mapping):
            return Form.RECORD
        return Form.IDS if isinstance(node, Sequence) and ids_in(node) is not None else Form.VALUE

    def entries(self, node: Node | None) -> list[Entry] | None:
        """What a node holds, with short forms spelt out; an id in a list has an empty value. None for a bare value."""
        form = self.form_of(node)
        if node is None or is_empty(node):
            return []
        if form is Form.VALUE:
            return None
        if isinstance(node, Mapping):
            return None if form is Form.IDS else list(node.entries.values())
        if form is Form.IDS or (self.listed and isinstance(node, Sequence)):
            ids = ids_in(node)
            return None if ids is None else [Entry(item, Scalar("", item.span)) for item in ids]
        return [Entry(Scalar(key, node.span), node) for key in self.short] or None

    def index(self, node: Node | None) -> dict[str, Entry] | None:
        """`entries` by identity. Of two with one identity, the first counts."""
        entries = self.entries(node)
        if entries is None:
            return None
        found: dict[str, Entry] = {}
        for entry in entries:
            found.setdefault(self.identity(entry.key.text), entry)
        return found


def is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and node.missing


def ids_in(node: Node) -> list[Scalar] | None:
    """The ids of a list, or a single id. None for anything else."""
    items = node.items if isinstance(node, Sequence) else () if is_empty(node) else (node,)
    ids = [item for item in items if isinstance(item, Scalar) and not item.missing]
    return ids if len(ids) == len(items) else None


def _entry(*short: str, **fields: Shape) -> Shape:
    return Shape(Form.RECORD, fields={"name": WORDING, "about": WORDING, "text": WORDING, **fields}, short=short)


ANY = Shape(Form.OPEN)
VALUE = Shape(Form.VALUE)
IDS = Shape(Form.IDS, "item", VALUE)
WORDING = Shape(Form.RECORD, "language", VALUE, short=("en",))

_ABILITIES = {
    "when": Shape(Form.TABLE, "trigger", ANY),
    "changes": Shape(Form.TABLE, "change", ANY),
    "instead": Shape(Form.TABLE, "replacement", ANY),
}
_ACTIONS = Shape(Form.TABLE, "action", _entry("do"), nested=True)
_FIELDS = Shape(Form.TABLE, "field", _entry("type", default=VALUE), nested=True)
_BETWEEN = Shape(Form.TABLE, "space", IDS, whole=True, nested=True)
_BOARD = {
    "regions": _entry("count"),
    "grid": _entry(),
    "track": _entry("length"),
    "spaces": Shape(Form.TABLE, "space", _entry(at=VALUE, tags=IDS), listed=True, whole=True),
    "links": Shape(Form.TABLE, "link", _entry(between=_BETWEEN)),
}

SECTIONS = {
    "format": VALUE,
    "game": VALUE,
    "name": WORDING,
    "about": WORDING,
    "players": Shape(Form.RECORD, short=("min", "max")),
    "options": Shape(Form.TABLE, "option", _entry("default", default=VALUE, choices=IDS)),
    "catalogues": Shape(Form.TABLE, "catalogue", _entry("one", fields=_FIELDS, printed=IDS, abilities=_entry("live"))),
    "tags": Shape(Form.TABLE, "tag", WORDING, listed=True),
    "things": Shape(Form.TABLE, "thing", _entry()),
    "zones": Shape(Form.TABLE, "zone", _entry(per=VALUE), listed=True),
    "counters": Shape(Form.TABLE, "counter", _entry(per=VALUE)),
    "dice": Shape(Form.TABLE, "die", VALUE),
    "board": Shape(Form.RECORD, "part of the board", fields=_BOARD),
    "setup": VALUE,
    "phases": Shape(Form.TABLE, "phase", _entry(phases=IDS, actions=_ACTIONS)),
    "score": Shape(Form.TABLE, "part of the score", _entry("points")),
    "wins": VALUE,
    "ties": VALUE,
    "evaluate": VALUE,
    "values": Shape(Form.TABLE, "value", _entry("is", **{"is": VALUE}), signatures=True),
    "events": Shape(Form.TABLE, "event", _entry(), signatures=True),
    "verbs": Shape(Form.TABLE, "verb", _entry("do"), signatures=True),
    "rules": Shape(Form.TABLE, "rule", _entry(**_ABILITIES)),
    "words": Shape(Form.TABLE, "word", WORDING),
}

KINDS = Shape(Form.TABLE, "kind", _entry(tags=IDS, counts_as=IDS, **_ABILITIES), listed=True)
# Every other section is a catalogue's table. The schema stage refuses those that no catalogue declares.
GAME = Shape(Form.RECORD, "section", KINDS, SECTIONS)
