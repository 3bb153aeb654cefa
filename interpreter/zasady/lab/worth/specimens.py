"""The rules with spare cards to hand out. Each has one face, so that no other half shares in what it causes."""

from __future__ import annotations

from attrs import evolve, frozen

from zasady.engine.tables.layout import Layout
from zasady.lab.worth.families import Family
from zasady.loading.loaded import Loaded
from zasady.model.rules import Design, Face, Zone

SHELF = "the lab's shelf"
"""No rule file can give a zone this id."""
_MOST_SPECIMENS = 120
"""Every thing slows the bots down. Each kind gets one in any case, and further printings as far as this goes."""


@frozen
class Stock:
    loaded: Loaded
    specimens: list[list[int]]
    """For each kind of the family: the places of its specimens among the rules' designs."""

    def things(self, layout: Layout) -> list[list[int]]:
        """The same as things. Where players own their cards, that of the first seat, which the others' follow."""
        firsts, thing = list[int](), layout.things.start
        for design in layout.rules.designs:
            firsts.append(thing)
            thing += design.copies * (layout.players if design.per_player else 1)
        return [[firsts[design] for design in designs] for designs in self.specimens]


def stocked(loaded: Loaded, family: Family) -> Stock:
    rules = loaded.rules
    anything = (1 << len(rules.kinds)) - 1
    shelf = Zone(SHELF, rules.span, None, (), None, "nobody", {"hide": True}, True, False, anything, is_reserve=True)
    printings: dict[int, dict[Face, bool]] = {kind: {} for kind in family.kinds}
    for design in rules.designs:
        for face in design.faces:
            if face.kind in printings and design.home.id in family.homes:
                printings[face.kind][face] = design.per_player
    designs, specimens, each = list(rules.designs), list[list[int]](), max(1, _MOST_SPECIMENS // len(printings))
    for faces in printings.values():
        listed, count = list(faces), min(each, len(faces))
        spread = [listed[(2 * number + 1) * len(listed) // (2 * count)] for number in range(count)]
        specimens.append(list(range(len(designs), len(designs) + count)))
        designs += [Design((face,), 1, shelf, faces[face]) for face in spread]
    program = evolve(loaded.program, rules=evolve(rules, zones={**rules.zones, SHELF: shelf}, designs=tuple(designs)))
    return Stock(Loaded(loaded.files, evolve(loaded.analysis, program=program)), specimens)
