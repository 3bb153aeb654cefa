"""The first stage: files become text with positions."""

from zasady.language.read.characters import decode
from zasady.language.read.data import from_data
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence
from zasady.language.read.reader import read_file, read_sheet, read_text

__all__ = [
    "Entry",
    "Mapping",
    "Node",
    "Scalar",
    "Sequence",
    "decode",
    "from_data",
    "read_file",
    "read_sheet",
    "read_text",
]
