"""Reads the keys of a position."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from zasady.engine.engine import Engine
from zasady.engine.tabletop import MadeLink
from zasady.errors import Report, listing
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence
from zasady.language.schema.shapes import Integer, Place, Refused, explain_key, whole_number
from zasady.model import types as t
from zasady.model.rules import Rules
from zasady.model.types import Type
from zasady.positions.position import FORMAT, Position
from zasady.positions.reading.header import HEADER_KEYS
from zasady.positions.reading.holdings import HoldingsReader, home_of, stores_of
from zasady.positions.reading.values import Values, is_null, seat_of
from zasady.positions.spelling import Vocabulary, spellings

TABLE_KEYS = {
    "players": "Each player's zones and counters: a list in seat order, or under p1, p2... A number gives empty seats.",
    "shared": "The zones and counters that belong to nobody.",
    "spaces": "The zones and counters of spaces, under names such as b2 or gate@1.",
    "regions": "The zones and counters of regions: a list in their order, or under region@1, region@2...",
    "links": "The links made in play, each with its link, from, to and owner.",
    "turn": "Whose turn it is.",
    "phase": "The phase at whose start play begins.",
    "passes": "For each phase, which pass through it this is: {round: 3}.",
    "out": "The players who are eliminated.",
    "extra_turns": "A player for each extra turn that is owed.",
    "winners": "For a finished game: who won.",
    "draw": "For a finished game: whether it is a draw. Without this, rivals among the winners make it one.",
}
KEYS = {
    "format": f"The version of the notation: {FORMAT}.",
    **TABLE_KEYS,
    "dice": "The faces that the next dice will show.",
    "rest": "A shared zone for the things that are not placed, which otherwise stay at home.",
}
VIEW_KEYS = ("seat", "player", "question", "marks")
LINK_KEYS = ("link", "from", "to", "owner")


def count_players(rules: Rules, root: Node, report: Report) -> int | None:
    """None after reporting a mistake."""
    if not isinstance(root, Mapping):
        message = f"A position is made of keys such as {listing(list(TABLE_KEYS)[:3])}, each with a ':' after it."
        report.error(root.span, "wrong-value", message)
        return None
    allowed, entry = rules.players, root.entries.get("players")
    if entry is None:
        return allowed.start
    node, span = entry.value, entry.key.span
    if isinstance(node, Mapping):
        # A key that names no seat of the game is reported when it is read.
        seats = [seat + 1 for seat in map(seat_of, node.entries) if seat is not None and seat < allowed[-1]]
        _doubt_numbering(node, report)
        return max([allowed.start, *seats])
    count = len(node.items) if isinstance(node, Sequence) else whole_number(node.text)
    if count is None:
        Place(report, "players", span).refuse(node, "a list with an item for each player, or their number")
    elif count not in allowed:
        counts = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else f"exactly {allowed[0]}"
        advice = " Write '- {}' for a player who has nothing." * (isinstance(node, Sequence) and count < allowed.start)
        report.error(span, "wrong-value", f"{rules.id} is for {counts} players, and this has {count}.{advice}")
    else:
        return count
    return None


def _doubt_numbering(players: Mapping, report: Report) -> None:
    numbered = [entry.key for name, entry in players.entries.items() if whole_number(name) is not None]
    if numbered and 0 not in map(seat_of, players.entries):
        names = listing(f"p{whole_number(key.text)}" for key in numbered)
        message = (
            "Numbered seats count from 0, so there is also a first player, who has nothing here. "
            f"To count from 1, write {names}."
        )
        report.warn(numbered[0].span, "seat-numbers", message)


def read_position(engine: Engine, root: Mapping, report: Report) -> Position:
    known = [*KEYS, *HEADER_KEYS, *(VIEW_KEYS if "seat" in root.entries else ())]
    for name, entry in root.entries.items():
        if name not in known:
            report_key(engine.rules, "A position", entry.key, known, report)
    return read_keys(engine, root, [entry for name, entry in root.entries.items() if name in KEYS], report)


def report_key(rules: Rules, subject: str, key: Scalar, known: list[str], report: Report) -> None:
    message, guess = explain_key(key.text, known, Place(report, "", key.span), subject)
    if store := stores_of(rules).get(key.text):
        message, guess = f"'{key.text}' belongs {home_of(store)}.", None
    elif seat_of(key.text) is not None:
        message, guess = f"'{key.text}' belongs under 'players'.", None
    elif key.text == "player":
        message, guess = "Write 'players' for what they have, or 'turn' for who is to play.", None
    report.error(key.span, "unknown-key", message, guess)


def read_keys(engine: Engine, root: Node, entries: Iterable[Entry], report: Report) -> Position:
    reader = _Reader(Values(engine, report), Position(root.span))
    for entry in entries:
        with reader.values.recovering():
            reader.read(entry.key, entry.value)
    return reader.position


class _Reader:
    def __init__(self, values: Values, position: Position) -> None:
        self.values, self.position = values, position
        self._rules, self._holdings = values.rules, HoldingsReader(values)

    def read(self, key: Scalar, node: Node) -> None:
        values, position = self.values, self.position
        position.spans[key.text] = node.span if isinstance(node, Scalar) and not node.missing else key.span
        match key.text:
            case "format":
                if values.read(t.NUMBER, node, key) != FORMAT:
                    message = f"This Zasady reads format {FORMAT}, and the file says '{node.span.text}'."
                    raise values.fail(node.span, "unknown-format", message)
            case "shared":
                self._holdings.read(position.holdings, None, (), node, key)
            case "players" if isinstance(node, Scalar):
                if values.read(t.NUMBER, node, key) != values.layout.players:
                    raise values.fail(node.span, "wrong-value", f"There are {values.layout.players} players here.")
            case "players" | "spaces" | "regions":
                owner_type = Type(key.text[:-1])
                for owner, entry in self._owners(owner_type, key, node):
                    with values.recovering():
                        self._holdings.read(position.holdings, owner_type, (owner,), entry.value, entry.key)
            case "links":
                position.links = [self._link(item, key) for item in values.items(node, key)]
            case "turn":
                position.turn = values.read(t.PLAYER, node, key)
            case "phase":
                position.phase = None if is_null(node) and node.span.text else self._phase(node, key)
            case "passes":
                if not isinstance(node, Mapping):
                    raise values.place(key).refuse(node, "a number for each phase, as {PHASE: 2}")
                for entry in node.entries.values():
                    phase = self._phase(entry.key, key)
                    position.passes[phase] = Integer(0).convert(entry.value, values.place(entry.key))
            case "out" | "extra_turns" | "winners":
                setattr(position, key.text, values.read(t.list_of(t.PLAYER), node, key))
            case "draw":
                position.draw = values.read(t.FLAG, node, key)
            case "dice":
                faces = values.items(node, key, "a list of faces")
                position.dice = tuple(self._die(item, key) for item in faces)
                position.dice_spans = tuple(item.span for item in faces)
            case "rest":
                zones = Vocabulary((zone, spellings(zone)) for zone in self._rules.zones.values() if not zone.per)
                name = values.place(key).scalar(node, "a shared zone").text
                position.rest = zones.get(name)
                if position.rest is None:
                    raise values.fail(node.span, "unknown-name", *zones.miss("shared zone", name))

    def _owners(self, type_: Type, key: Scalar, node: Node) -> Iterator[tuple[int, Entry]]:
        values, count = self.values, len(self.values.layout.members(type_))
        if isinstance(node, Mapping):
            for entry in node.entries.values():
                try:
                    owner = values.read(type_, entry.key, entry.key)
                except Refused:
                    continue
                yield owner, entry
        elif isinstance(node, Sequence) and (type_ != t.SPACE or not node.items):
            if len(node.items) > count:
                raise values.fail(node.items[count].span, "wrong-value", f"There are only {count} {key.text} here.")
            yield from ((owner, Entry(key, item)) for owner, item in enumerate(node.items))
        elif not is_null(node):
            raise values.place(key).refuse(node, f"a key for each of the {key.text} that has anything")

    def _phase(self, node: Node, key: Scalar) -> str:
        phases = Vocabulary((phase.id, spellings(phase)) for phase in self._rules.phases.values())
        name = self.values.place(key).scalar(node, "the id of a phase").text
        if found := phases.get(name):
            return found
        raise self.values.fail(node.span, "unknown-name", *phases.miss("phase", name))

    def _die(self, node: Node, key: Scalar) -> int:
        """Rules may also roll a list that is no declared die, so only a game with dice is held to them."""
        values, dice = self.values, self._rules.dice.values()
        text = values.place(key).scalar(node, "a list of faces").text
        is_number = whole_number(text) is not None
        faces = {face for type_, sides in dice if (type_ == t.NUMBER) == is_number for face in sides}
        if not is_number and faces:
            known = Vocabulary((face, spellings(self._rules.kinds[face])) for face in sorted(faces))
            if values.peek(t.KIND, text) is None and known.get(text) is None:
                raise values.fail(node.span, "unknown-name", *known.miss("face", text))
            if (found := known.get(text)) is not None:
                return found
        if is_number and dice and not faces:
            raise values.fail(node.span, "wrong-value", "The faces of this game's dice have names, not numbers.")
        face: int = values.read(t.NUMBER if is_number else t.KIND, node, key)
        return face

    def _link(self, node: Node, key: Scalar) -> MadeLink:
        values = self.values
        if not isinstance(node, Mapping):
            raise values.place(key).refuse(node, "items such as {from: SPACE, to: SPACE, owner: p1}")
        for name, entry in node.entries.items():
            if name not in LINK_KEYS:
                raise values.fail(entry.key.span, "unknown-key", *explain_key(name, [*LINK_KEYS], values.place(key)))
        links = Vocabulary((link, spellings(link)) for link in self._rules.board.links.values() if link.made)
        for name in LINK_KEYS[len(links.ids) == 1 :]:
            if name not in node.entries:
                raise values.fail(node.span, "missing-key", f"A link needs the key '{name}'.")
        named = node.entries.get("link")
        text = values.place(named.key).scalar(named.value, "a link's id").text if named else next(iter(links.ids))
        link = links.get(text)
        if link is None:
            raise values.fail((named.value if named else node).span, "unknown-name", *links.miss("link to make", text))
        start, end, owner = (
            values.read(type_, node.entries[name].value, node.entries[name].key)
            for name, type_ in (("from", t.SPACE), ("to", t.SPACE), ("owner", t.PLAYER))
        )
        start, end = (start, end) if link.one_way else sorted((start, end))
        return MadeLink(link, start, end, owner)
