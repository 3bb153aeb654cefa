"""Which parts of the expansions apply, and which of them build on which."""

from __future__ import annotations

from attrs import define, field

from zasady.errors import Report, listing
from zasady.language.merge.edits import Edit
from zasady.language.merge.header import Header, RuleFile, named
from zasady.language.read.nodes import Node


@define(eq=False)
class Layer:
    """An expansion's main part, or one of its `with` parts."""

    owner: str
    beside: tuple[str, ...]
    needs: frozenset[str]
    """Every expansion without which this layer would not apply."""
    operations: dict[str, Node]
    is_bundled: bool = False
    edits: list[Edit] = field(factory=list)

    def follows(self, other: Layer) -> bool:
        """Whether this layer was written knowing the other, and so may overrule it."""
        return self.needs > other.needs or (self.needs == other.needs and bool(self.beside) and not other.beside)

    def __str__(self) -> str:
        return f"{self.owner} (with {' and '.join(self.beside)})" if self.beside else self.owner


def layers_of(game: RuleFile, headers: list[Header], report: Report) -> list[Layer] | None:
    """The layers in the one order that they are applied in. None if the expansions cannot be played together."""
    headers = sorted(headers, key=lambda header: (header.file.id, header.file.source.path))
    files = [header.file for header in headers]
    found = Report()
    for header in headers:
        _check_header(header, game, files, found)
    needs = {} if found.failed else _requirements(headers, found)
    report.extend(found.findings)
    if found.failed:
        return None
    layers = []
    for header in headers:
        for part in header.parts:
            others = [file.id for name in part.beside if (file := named(files, name.text))]
            if len(others) == len(part.beside):
                needed = needs[header.file.id].union(*(needs[other] for other in others))
                layers.append(
                    Layer(header.file.id, tuple(sorted(others)), needed, part.operations, header.file.bundled)
                )
    return sorted(layers, key=lambda layer: (len(layer.needs), bool(layer.beside), layer.owner, layer.beside))


def _check_header(header: Header, game: RuleFile, files: list[RuleFile], report: Report) -> None:
    own = header.file
    if not named([game], header.extends.text):
        message = f"{own.id} extends '{header.extends.text}', but the game is {game.id}."
        report.error(header.extends.span, "wrong-game", message)
    first = named(files, own.id)
    if first and first is not own:
        message = f"{first.source.path} is also called '{own.id}'. Leave one out, or give it another id."
        report.error(header.id.span, "duplicate-expansion", message)
    for name in header.requires:
        if not named(files, name.text):
            message = f"{own.id} requires '{name.text}', which is not in play. Add it with --with."
            report.error(name.span, "missing-expansion", message)
    for name in header.excludes:
        if other := named(files, name.text):
            message = f"{own.id} cannot be played together with {other.id}. Leave one of them out."
            report.error(name.span, "excluded-expansion", message)


def _requirements(headers: list[Header], report: Report) -> dict[str, frozenset[str]]:
    """Each expansion with all that it requires, directly or not."""
    files = [header.file for header in headers]
    needs = {file.id: frozenset([file.id]) for file in files}
    for header in headers:
        own = header.file.id
        for name in header.requires:
            other = named(files, name.text)
            assert other
            if own in needs[other.id]:
                circle = listing(sorted(each for each in needs[other.id] if own in needs[each]))
                message = f"These expansions require each other in a circle: {circle}. Take this requirement out."
                report.error(name.span, "cycle", message if other.id != own else f"{own} cannot require itself.")
            else:
                needs = {each: ids | needs[other.id] if own in ids else ids for each, ids in needs.items()}
    return needs
