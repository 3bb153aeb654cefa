"""The expansions that must be in play for each `with` part of a file to apply."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from zasady.errors import Report, Span
from zasady.files import bundled
from zasady.language.merge.files import file_beside
from zasady.language.merge.header import RuleFile, named, read_header


@frozen
class DormantPart:
    """For one part that does not apply as things are."""

    span: Span
    found: tuple[str, ...]
    """Bundled ids and paths."""
    unknown: tuple[str, ...]


def dormant_parts(files: Sequence[RuleFile], texts: Mapping[str, str] | None) -> Iterator[DormantPart]:
    """For the expansions that were asked for. The game comes first in `files`."""
    ids = bundled.expansion_ids(files[0].id)
    for file in files[1:]:
        header = read_header(file, Report()) if file.asked_for else None
        for part in header.parts if header else ():
            absent = [name for name in part.beside if not named(files[1:], name.text)]
            places = {
                name.text: name.text if name.text in ids else file_beside(name, "expansion", ids, Report(), texts)
                for name in absent
            }
            if absent:
                found = tuple(sorted(str(place) for place in places.values() if place))
                yield DormantPart(absent[0].span, found, tuple(name for name, place in places.items() if not place))
