"""The first state of a game that begins with chosen cards in a hand, or from a position or a rule test."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from zasady import positions
from zasady.engine.stacked import stacked_game
from zasady.engine.state import State, tabletop_of
from zasady.errors import Report, UsageError, printable
from zasady.language.read import Mapping, Node, read_text
from zasady.loading.loaded import Loaded
from zasady.loading.starts import Hand, Start, Written
from zasady.positions.box import box_of
from zasady.positions.reading.shorthand import thing_kinds

_MOST_TRIES = 40
_ADVICE = "To lay the table yourself, write a position and give it to --from."


def first_state(game: Loaded, players: int, seed: int, start: Start | None) -> State:
    if start is None:
        return game.new(players, seed)
    state = _dealt(game, players, seed, start) if isinstance(start, Hand) else written_state(game, seed, start, players)
    if state.players != players:
        assert isinstance(start, Written)
        raise UsageError(printable(f"{start.name} is for {state.players} players, and this game has {players}."))
    return state


def written_state(game: Loaded, seed: int, start: Written, players: int | None = None) -> State:
    """`players` counts only for a test that gives no position."""
    report, opening = Report(), None
    node = read_text(start.text, start.path, report)
    report.raise_errors()
    if start.test is not None:
        test = _under(_under(node, "tests"), start.test)
        if test is None:
            raise UsageError(printable(f"{start.name} has no test '{start.test}'."))
        node = _under(test, "given")
    if node:
        opening = positions.prepare(game, node, report, seed, plain=start.test is not None)
        report.raise_errors()
    return opening.play() if opening else game.new(players, seed)


def _under(node: Node | None, key: str) -> Node | None:
    return node.get(key) if isinstance(node, Mapping) else None


def card_ids(game: Loaded, names: Sequence[str]) -> tuple[str, ...]:
    """From ids or printed names."""
    return tuple(game.rules.kinds[_kind(game, name)].id for name in names)


def _kind(game: Loaded, name: str) -> int:
    kinds = thing_kinds(game.rules)
    if (kind := kinds.get(name)) is None:
        raise UsageError(printable(kinds.miss("card", name[:100])[0]))
    return kind


def dealable(state: State, seat: int) -> list[int]:
    """The kinds that come from where this seat's hand came from. `state` is a game's first."""
    layout = tabletop_of(state).layout
    homes = {layout.home(thing) for thing in _hand(state, seat)}
    looks = {layout.own_look[thing] for thing in layout.things if layout.home(thing) in homes}
    return sorted({face.kind for look in looks for face in layout.looks.all[look].faces})


def _hand(state: State, seat: int) -> list[int]:
    """What a seat has been dealt in secret, or failing that, in the open."""
    table = tabletop_of(state)
    layout = table.layout
    own = [thing for thing in layout.things if layout.player_at[table.zone_of(thing)] == seat]
    seen_by = {thing: layout.zone_at(table.zone_of(thing)).seen_by for thing in own}
    secret = [thing for thing in own if seen_by[thing] not in ("all", "nobody")]
    return secret or [thing for thing in own if seen_by[thing] == "all" and table.zone_of(thing) != layout.home(thing)]


def _dealt(game: Loaded, players: int, seed: int, start: Hand) -> State:
    """Saved games depend on the order of the tries."""
    engine = game.playable_engine(players, "seeded")
    layout, box, state = engine.layout, box_of(engine.layout), game.new(players, seed)
    if len(start.cards) > (size := len(_hand(state, start.seat))):
        dealt = f"only {size}" if size else "no cards"
        raise UsageError(f"Player {start.seat + 1} is dealt {dealt} before the first move. {_ADVICE}")
    swaps: list[tuple[int, int]] = []
    kept: set[int] = set()
    for name in start.cards:
        looks = box.showing(_kind(game, name))
        copies = [thing for thing in layout.things if layout.own_look[thing] in looks and thing not in kept]
        held = [thing for thing in _hand(state, start.seat) if thing not in kept]
        if there := [thing for thing in held if thing in copies]:
            kept.add(there[0])
            continue
        pairs = ((copy, thing) for thing in held for copy in copies if layout.home(copy) == layout.home(thing))
        for pair in itertools.islice(pairs, _MOST_TRIES):
            tried = State(game, stacked_game(engine, seed, [*swaps, pair]))
            if {*kept, pair[0]} <= set(_hand(tried, start.seat)):
                state = tried
                swaps.append(pair)
                kept.add(pair[0])
                break
        else:
            problem = "The set-up never deals '{}' to a hand." if copies else "The box has too few copies of '{}'."
            raise UsageError(printable(f"{problem.format(name)} {_ADVICE}"))
    return state
