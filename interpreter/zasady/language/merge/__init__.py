"""Finds a game's rule files and merges its expansions into it, giving one tree of nodes."""

from zasady.language.merge.blame import blame_expansions
from zasady.language.merge.company import companies
from zasady.language.merge.files import carried, file_beside, gather, gather_carried
from zasady.language.merge.header import EXPANSION_KEYS, OPERATIONS, RuleFile
from zasady.language.merge.stack import merge

__all__ = [
    "EXPANSION_KEYS",
    "OPERATIONS",
    "RuleFile",
    "blame_expansions",
    "carried",
    "companies",
    "file_beside",
    "gather",
    "gather_carried",
    "merge",
]
