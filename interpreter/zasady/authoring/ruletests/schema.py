"""The keys of a file of rule tests."""

from __future__ import annotations

from attrs import Factory, frozen

from zasady.language.read.nodes import Node, Scalar
from zasady.language.schema.shapes import INTEGER, TEXT, Code, Item, Later, ListOf, Record, Section, Table, key
from zasady.positions.reading.keys import TABLE_KEYS

FORMAT = 1

_EXPANSIONS = ListOf(Code("an expansion's id, or the name of its file in this folder"))
_OPTIONS = Table("option", Code("the option's value"))

CHECK_KEYS = {
    "check": "Conditions in the language of the rules, each of which must hold.",
    "scores": "Every player's score in seat order, or some under p1, p2...",
    "over": "Whether the game has ended.",
    "decides": "The player who is asked now.",
    "legal": "Moves that must be legal now.",
    "illegal": "Moves that must not be legal now.",
    "moves": "All the legal moves, in any order.",
    **TABLE_KEYS,
    "phase": "The innermost phase that is running.",
    "winners": "Who has won; [] for nobody.",
}


@frozen(kw_only=True)
class TestEntry(Section):
    about: str | None = key(TEXT, "A note for readers, such as the rule that this pins.")
    with_: tuple[Scalar, ...] = key(_EXPANSIONS, "More expansions, for this test alone.", ())
    set: dict[str, Item] = key(_OPTIONS, "Options for this test alone.", Factory(dict))
    given: Node | None = key(Later(), "The position to start from. Without one, the game is set up as usual.")
    players: int | None = key(INTEGER, "With no 'given': how many play.")
    seed: int = key(INTEGER, "Decides all luck that the position leaves open (default: 0).", 0)
    when: Node | None = key(Later(), "The moves to make, by their keys. An item 'then: ...' checks between two.")
    then: Node | None = key(Later(), "What must hold after the moves.", required=True)


@frozen(kw_only=True)
class FileEntry(Section):
    format: int = key(INTEGER, f"The version of the notation: {FORMAT}.", required=True)
    game: Scalar | None = key(
        Code("a bundled game's id, or the name of a game or expansion file in this folder"),
        "A bundled game's id, or the name of a game or expansion file in this folder.",
        required=True,
    )
    about: str | None = key(TEXT, "A note for readers.")
    with_: tuple[Scalar, ...] = key(_EXPANSIONS, "Expansions for all these tests.", ())
    set: dict[str, Item] = key(_OPTIONS, "Options for all these tests.", Factory(dict))
    tests: dict[str, Item] = key(
        Table("test", Record(TestEntry), ids=False), "The tests, each under its name.", Factory(dict), required=True
    )


FILE = Record(FileEntry)
