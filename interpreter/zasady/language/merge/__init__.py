"""Finds a game's rule files and merges its expansions into it, giving one tree of nodes."""

from zasady.language.merge.blame import blame_expansions, blame_neighbours
from zasady.language.merge.dormant_parts import dormant_parts
from zasady.language.merge.files import Carried, carried, file_beside, gather, gather_carried
from zasady.language.merge.header import EXPANSION_KEYS, RuleFile
from zasady.language.merge.stack import merge
from zasady.language.schema.game import OPERATIONS

__all__ = [
    "EXPANSION_KEYS",
    "OPERATIONS",
    "Carried",
    "RuleFile",
    "blame_expansions",
    "blame_neighbours",
    "carried",
    "dormant_parts",
    "file_beside",
    "gather",
    "gather_carried",
    "merge",
]
