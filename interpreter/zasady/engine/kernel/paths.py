"""The operations that search a board: what is connected, and the longest path."""

from __future__ import annotations

from zasady.engine.kernel.board import Neighbours
from zasady.engine.kernel.budget import charge
from zasady.engine.kernel.faults import Fault
from zasady.engine.tables.slots import Items, Slots
from zasady.model import limits
from zasady.wasm import tidy

Arc = tuple[int, int, int]
"""Where it leads, the number of what a path uses up by taking it, and its length."""

_STEP = 10


def ways(slots: Slots, through: Items, links: Neighbours, ends: Neighbours) -> Neighbours:
    """A listed route joins its ends. Any other listed space leads to its listed neighbours."""
    listed = set(through)
    found: list[Items] = [()] * len(links)
    for space in through:
        if ends[space]:
            one, other = ends[space][0], ends[space][1]
            found[one], found[other] = (*found[one], other), (*found[other], one)
            charge(slots, len(found[one]) + len(found[other]))
        else:
            found[space] = (*found[space], *[to for to in links[space] if to in listed])
            charge(slots, _STEP * len(links[space]) + len(found[space]))
    return tuple(found)


def connected(slots: Slots, starts: Items, goals: Items, links: Neighbours) -> bool:
    seen, wanted, reached = set(starts), set(goals), list(starts)
    while reached:
        space = reached.pop()
        if space in wanted:
            return True
        charge(slots, _STEP * (1 + len(links[space])))
        for to in links[space]:
            if to not in seen:
                seen.add(to)
                reached.append(to)
    return False


def connected_within(slots: Slots, starts: Items, goals: Items, within: Items, links: Neighbours) -> bool:
    """As `connected` along the `ways` through spaces that have no ends, without making that table."""
    is_open, is_goal = [False] * len(links), [False] * len(links)
    charge(slots, len(links))
    for space in within:
        is_open[space] = True
    for space in goals:
        is_goal[space] = True
    reached = [space for space in starts if is_open[space] or is_goal[space]]
    while reached:
        space = reached.pop()
        if is_goal[space]:
            return True
        charge(slots, _STEP * (1 + len(links[space])))
        for to in links[space]:
            if is_open[to]:
                is_open[to] = False
                reached.append(to)
    return False


def groups(slots: Slots, spaces: Items, keys: Items, links: Neighbours) -> Neighbours:
    """Without keys, all are alike. A one-way link holds a group together as any other does."""
    key_of: dict[int, int] = {}
    leader: dict[int, int] = {}
    for place, space in enumerate(spaces):
        key_of[space], leader[space] = keys[place] if keys else 0, space
    for space in key_of:
        charge(slots, 3 * _STEP * len(links[space]))
        for to in links[space]:
            if to in key_of and key_of[to] == key_of[space]:
                one, other = _leader(leader, space), _leader(leader, to)
                leader[max(one, other)] = min(one, other)
    members: dict[int, list[int]] = {}
    for space in sorted(key_of):
        first = _leader(leader, space)
        if first == space:
            members[first] = []
        members[first].append(space)
    return tuple([tuple(group) for group in members.values()])


def _leader(leader: dict[int, int], space: int) -> int:
    while leader[space] != space:
        leader[space] = leader[leader[space]]
        space = leader[space]
    return space


def longest_trail(slots: Slots, links: Neighbours, one_way: bool) -> int:
    """In links, of which none is taken twice."""
    size = len(links)
    arcs: dict[int, list[Arc]] = {}
    for space in range(size):
        charge(slots, _STEP * len(links[space]))
        for to in links[space]:
            _add(arcs, space, to, space * size + to if one_way or space < to else to * size + space, 1)
    return _longest(slots, arcs, list(arcs), ())


def longest_path(
    slots: Slots, through: Items, lengths: Items, stops: Items, links: Neighbours, ends: Neighbours
) -> int:
    """Each listed space is used once: a route from end to end, and any other from one neighbour to the next."""
    length_of: dict[int, int] = {}
    for place, space in enumerate(through):
        length_of[space] = lengths[place]
    arcs: dict[int, list[Arc]] = {}
    starts = [-1]
    for space, length in length_of.items():
        if ends[space]:
            one, other = ends[space][0], ends[space][1]
            _add(arcs, one, other, space, length)
            _add(arcs, other, one, space, length)
            starts.append(one)
            starts.append(other)
        else:
            charge(slots, _STEP * len(links[space]))
            # From a start outside the board, so that the first space counts too.
            _add(arcs, -1, space, space, length)
            for to in links[space]:
                if to in length_of:
                    _add(arcs, space, to, to, length_of[to])
    return _longest(slots, arcs, sorted(set(starts)), stops)


def _add(arcs: dict[int, list[Arc]], start: int, to: int, token: int, length: int) -> None:
    if start not in arcs:
        arcs[start] = []
    arcs[start].append((to, token, length))


def _longest(slots: Slots, arcs: dict[int, list[Arc]], starts: list[int], stops: Items) -> int:
    """Tries every path, unless one uses all that there is. A path may begin or end at a stop, but not pass it."""
    gains: dict[int, int] = {}
    for leaving in arcs.values():
        for _, token, length in leaving:
            gains[token] = max(length, 0)
    best, most, barred = 0, sum(gains.values()), set(stops)
    # Not a set: native code would index a large one anew after each removal.
    is_used = dict.fromkeys(gains, False)
    tried = taken = 0
    for start in starts:
        # Each entry is an arc with the length so far, or with no way on (-2) a token to give back.
        pending: list[Arc] = list(arcs[start]) if start in arcs else []
        while pending and best < most:
            space, token, length = pending.pop()
            if space == -2:
                is_used[token], taken = False, taken - 1
                continue
            best, tried = max(best, length), tried + 1
            if tried > limits.PATHS:
                raise Fault(
                    "too-large", f"longest_path has more than {limits.PATHS:,} paths to try. Give it fewer ways."
                )
            if space in arcs and not (space in barred and (token != space or taken > 0)):
                charge(slots, _STEP * (3 + len(arcs[space])))
                is_used[token], taken = True, taken + 1
                pending.append((-2, token, 0))
                for to, next_token, more in arcs[space]:
                    if not is_used[next_token]:
                        pending.append((to, next_token, length + more))
            tidy()
    return best
