"""The schema as merging sees it: where its tables and id lists are, and its short forms spelt out."""

from __future__ import annotations

import re
from enum import Enum, auto

from attrs import evolve, field, frozen

from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence
from zasady.language.schema import game, shapes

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
    # These are as in the schema's `Table`.
    listed: bool = False
    signatures: bool = False
    whole: bool = False
    nested: bool = False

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


ANY = Shape(Form.OPEN)
VALUE = Shape(Form.VALUE)
EFFECT = Shape(Form.VALUE)
IDS = Shape(Form.IDS, "item", VALUE)
WORDING = Shape(Form.RECORD, "language", VALUE, short=("en",))


def _merged(shape: shapes.Shape) -> Shape:
    match shape:
        case shapes.Table():
            member = ANY if isinstance(shape.entry, shapes.Code) else _merged(shape.entry)
            flags = (shape.listable, shape.signatures, shape.whole, shape.nested)
            return Shape(Form.TABLE, shape.noun, member, {}, (), *flags)
        case shapes.Record(section=game.Display):
            return ANY  # So that patching it with nothing clears it.
        case shapes.Record():
            # A kind's key that may be the game's own field instead is taken as it is written.
            yielding = game.YIELDING if shape.section is game.Kind else ()
            fields = {key: ANY if key in yielding else _merged(part) for key, part in shape.parts().items()}
            return Shape(Form.RECORD, shape.noun, None, fields, (shape.short, *shape.implied) if shape.short else ())
        case shapes.Words():
            return WORDING
        case shapes.ListOf(ids=True):
            return IDS
    return Shape(Form.RECORD) if shape is game.THING else EFFECT if shape is shapes.EFFECT else VALUE


KINDS = _merged(game.KINDS)
# Every other section is a catalogue's table. The schema stage refuses those that no catalogue declares.
GAME = evolve(_merged(game.GAME), member=KINDS)
SECTIONS = GAME.fields
# A catalogue may have this name too, so an entry is a team or a kind.
SECTIONS["teams"] = evolve(SECTIONS["teams"], member=evolve(KINDS.inside(""), short=("if",)))
