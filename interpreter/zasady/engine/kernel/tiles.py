"""The operations on tiles. What they cover and show is worked out from where they lie and how they are turned."""

from __future__ import annotations

from zasady.engine.engine import Parts
from zasady.engine.kernel.board import Neighbours
from zasady.engine.kernel.budget import charge
from zasady.engine.kernel.faults import Fault
from zasady.engine.tables.slots import Items, Slots

_STEP = 10


def top_tile(parts: Parts, slots: Slots, cell: int) -> int | None:
    """The top one of those whose first cell this is."""
    tiling = parts.tiling
    things: Items = slots[tiling.laid + cell]
    for thing in reversed(things):
        if 0 <= parts.layout.looks.kind[slots[thing]] - tiling.first_kind < len(tiling.poses):
            return thing
    return None


def form_on(parts: Parts, slots: Slots, cell: int) -> int:
    """Of that tile; -1 if there is none."""
    tiling, thing = parts.tiling, top_tile(parts, slots, cell)
    if thing is None:
        return -1
    pose: int = slots[tiling.turned + cell]
    if tiling.flipped and slots[tiling.flipped + cell]:
        pose += tiling.sides
    return (parts.layout.looks.kind[slots[thing]] - tiling.first_kind) * 2 * tiling.sides + pose


def _form_at(parts: Parts, slots: Slots, code: int) -> int:
    cell = parts.tiling.cell_at.get(code, -1)
    return form_on(parts, slots, cell) if cell >= 0 and slots[parts.tiling.laid + cell] else -1


def _step_from_first(parts: Parts, slots: Slots, code: int) -> int | None:
    """To this cell, from the first cell of the tile that covers it."""
    tiling = parts.tiling
    charge(slots, _STEP * len(tiling.reach))
    for step in tiling.reach:
        form = _form_at(parts, slots, code - step)
        if form >= 0 and step in tiling.steps[form]:
            return step
    return None


def tile_at(parts: Parts, slots: Slots, space: int) -> int | None:
    tiling = parts.tiling
    step = _step_from_first(parts, slots, tiling.code_of[space]) if space in tiling.code_of else None
    return None if step is None else top_tile(parts, slots, tiling.cell_at[tiling.code_of[space] - step])


def tile_terrain(parts: Parts, slots: Slots, space: int) -> int | None:
    """On an edge, none if its two tiles differ."""
    tiling = parts.tiling
    if space not in tiling.code_of:
        return None
    code = tiling.code_of[space]
    if code in tiling.cell_at:
        step = _step_from_first(parts, slots, code)
        return None if step is None else _terrain_of(parts, _form_at(parts, slots, code - step), step)
    found: int | None = None
    for side in range(tiling.sides):
        form = _form_at(parts, slots, code - tiling.half_steps[side])
        if form >= 0 and tiling.edges[form]:
            if found is not None and found != tiling.edges[form][side]:
                return None
            found = tiling.edges[form][side]
    return found


def _terrain_of(parts: Parts, form: int, step: int) -> int | None:
    terrain, steps = parts.tiling.terrain[form], parts.tiling.steps[form]
    return terrain[steps.index(step)] if terrain and step in steps else None


def placed_terrain(parts: Parts, placement: int, space: int) -> int | None:
    """What a cell or an edge would show."""
    tiling = parts.tiling
    form, first = divmod(placement, tiling.spaces)
    if space not in tiling.code_of or first not in tiling.code_of:
        return None
    step = tiling.code_of[space] - tiling.code_of[first]
    if tiling.edges[form] and step in tiling.half_steps:
        return tiling.edges[form][tiling.half_steps.index(step)]
    return _terrain_of(parts, form, step)


def placed_spaces(parts: Parts, placement: int) -> Items:
    return parts.tiling.covered(placement)


def placed_space(parts: Parts, placement: int) -> int:
    return placement % parts.tiling.spaces


def unturned_at(parts: Parts, kind: int, space: int) -> int:
    tiling = parts.tiling
    if not 0 <= kind - tiling.first_kind < len(tiling.poses):
        raise Fault("wrong-value", "Only the board's tiles can be laid. For anything else, use 'move'.")
    if not tiling.is_on_board(tiling.placement(kind, 0, space)):
        raise Fault("wrong-place", "Laid here, the tile would not lie on the board's cells. Use placements(TILE).")
    return tiling.placement(kind, 0, space)


def pose_for(parts: Parts, placement: int, kind: int) -> int:
    placed, pose, _ = parts.tiling.describe(placement)
    if placed != kind:
        raise Fault("wrong-value", "This placement is for another kind of tile. Take one from placements(TILE).")
    return pose


def tile_size(parts: Parts, kind: int) -> int:
    tiling, number = parts.tiling, kind - parts.tiling.first_kind
    return len(tiling.steps[number * 2 * tiling.sides]) if 0 <= number < len(tiling.poses) else 0


def placements(parts: Parts, slots: Slots, kind: int, within: Items) -> Items:
    """By space, and then by pose."""
    tiling = parts.tiling
    if not 0 <= kind - tiling.first_kind < len(tiling.poses):
        return ()
    taken = _taken(parts, slots)
    free = {tiling.code_of[it] for it in within if it in tiling.code_of and tiling.code_of[it] not in taken}
    wanted = _next_to(parts, taken) if tiling.grows else sorted(free)
    found: set[int] = set()
    for pose in tiling.poses[kind - tiling.first_kind]:
        form = (kind - tiling.first_kind) * 2 * tiling.sides + pose
        steps = tiling.steps[form]
        touching = steps if tiling.grows else steps[:1]
        charge(slots, _STEP * len(wanted) * len(touching) * (len(steps) + len(tiling.edges[form])))
        for code in [it - step for it in wanted for step in touching]:
            is_free = code in tiling.cell_at and all(code + step in free for step in steps)
            if is_free and (not tiling.match or _matches(parts, slots, form, code)):
                found.add(tiling.cell_at[code] * 2 * tiling.sides + pose)
    return tuple([tiling.placement(kind, it % (2 * tiling.sides), it // (2 * tiling.sides)) for it in sorted(found)])


def _taken(parts: Parts, slots: Slots) -> dict[int, int]:
    """The codes of the covered cells, each with its region."""
    tiling = parts.tiling
    taken: dict[int, int] = {}
    for cell in tiling.cells:
        form = form_on(parts, slots, cell) if slots[tiling.laid + cell] else -1
        if form >= 0:
            charge(slots, _STEP * tiling.sides * len(tiling.steps[form]))
            for step in tiling.steps[form]:
                taken[tiling.code_of[cell] + step] = cell // tiling.width
    return taken


def _next_to(parts: Parts, taken: dict[int, int]) -> list[int]:
    """Where the table may grow: beside a tile, or in a region with none, at its centre."""
    tiling, begun = parts.tiling, set(taken.values())
    found = {code + 2 * half for code in taken for half in tiling.half_steps if code + 2 * half not in taken}
    for region in range(tiling.spaces // tiling.width):
        if region not in begun:
            found.add(tiling.code_of[region * tiling.width + tiling.centre])
    return sorted(found)


def _matches(parts: Parts, slots: Slots, form: int, code: int) -> bool:
    tiling = parts.tiling
    for side, kind in enumerate(tiling.edges[form]):
        other = _form_at(parts, slots, code + 2 * tiling.half_steps[side])
        if other >= 0 and tiling.edges[other][(side + tiling.sides // 2) % tiling.sides] != kind:
            return False
    return True


def tile_parts(parts: Parts, slots: Slots, cell: int) -> Items:
    """An edge for each. If it can be, that is one which no other tile shares."""
    tiling = parts.tiling
    form = _form_at(parts, slots, tiling.code_of[cell]) if cell in tiling.code_of else -1
    if form < 0:
        return ()
    found: dict[int, int] = {}
    for side, part in enumerate(tiling.parts[form]):
        code = tiling.code_of[cell] + tiling.half_steps[side]
        is_open = _form_at(parts, slots, code + tiling.half_steps[side]) < 0
        if is_open or (part not in found and tile_terrain(parts, slots, tiling.space_at[code]) is not None):
            found[part] = tiling.space_at[code]
    return tuple(found.values())


def feature(parts: Parts, slots: Slots, edge: int) -> Items:
    tiling = parts.tiling
    if edge not in tiling.code_of or tiling.code_of[edge] in tiling.cell_at or tile_terrain(parts, slots, edge) is None:
        return ()
    found, pending = {edge}, [edge]
    while pending:
        code = tiling.code_of[pending.pop()]
        charge(slots, 10 * _STEP * tiling.sides)
        for side in range(tiling.sides):
            middle = code - tiling.half_steps[side]
            form = _form_at(parts, slots, middle)
            for other in range(tiling.sides if form >= 0 else 0):
                to = tiling.space_at[middle + tiling.half_steps[other]]
                is_new = tiling.parts[form][other] == tiling.parts[form][side] and to not in found
                if is_new and tile_terrain(parts, slots, to) is not None:
                    found.add(to)
                    pending.append(to)
    return tuple(sorted(found))


def features(parts: Parts, slots: Slots) -> Neighbours:
    tiling = parts.tiling
    seen: set[int] = set()
    found: list[Items] = []
    for cell in [it for it in tiling.cells if slots[tiling.laid + it]]:
        for edge in tile_parts(parts, slots, cell):
            if edge not in seen:
                found.append(feature(parts, slots, edge))
                seen.update(found[-1])
    return tuple(found)
