"""Gives each sheet its place among a game's files: as an expansion, or as a table inside a rule file."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from zasady.errors import Report, Source, Span, no_such
from zasady.language.merge.edits import apply
from zasady.language.merge.header import RuleFile, SheetNews, named, read_header
from zasady.language.merge.sheets.changes import Write, changes_of
from zasady.language.merge.sheets.outline import Outline, fold
from zasady.language.merge.stack import merge
from zasady.language.read import nodes
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar
from zasady.language.read.sheet import Sheet
from zasady.language.schema import convert


def with_sheets(files: Sequence[RuleFile], report: Report) -> list[RuleFile]:
    """A sheet builds on the sheets before it, and on every rule file that does not wait for it or a later one."""
    files = _told_apart(files)
    needs = {file.source: _needed(file, files) for file in files}
    # A sheet that rule files require goes first, so that another can change what they have made of it.
    sheets = sorted(
        (it for it in files if it.is_sheet), key=lambda it: -sum(it.source in own for own in needs.values())
    )
    waiting, done = [it for it in files if not it.is_sheet], list[RuleFile]()
    for at in range(len(sheets) + 1):
        ready = [it for it in waiting if not any(later.source in needs[it.source] for later in sheets[at:])]
        made = {it.source: it for it in done}
        for file in sorted(ready, key=lambda it: len(needs[it.source])):
            known = [it for it in made.values() if at or it.source in needs[file.source]]
            made[file.source] = _with_tables(file, known, report)
        done += [made[it.source] for it in ready]
        waiting = [it for it in waiting if it.source not in made]
        done += [_as_expansion(it, done, report) for it in sheets[at : at + 1]]
    return done


def _told_apart(files: Sequence[RuleFile]) -> list[RuleFile]:
    """A sheet's id is only its file's name, so it gives way."""
    taken, found = {it.id for it in files if not it.is_sheet}, []
    for file in files:
        while file.is_sheet and file.id in taken:
            file = evolve(file, id=f"{file.id}_sheet")
        taken.add(file.id)
        found.append(file)
    return found


def _needed(file: RuleFile, files: Sequence[RuleFile]) -> set[Source]:
    """The file, its game, and all that it requires."""
    found = [file]
    for each in found:
        header = read_header(each, Report()) if each is not files[0] and not each.is_sheet else None
        for name in header.requires if header else ():
            if (other := named(files[1:], name.text)) and not any(other is it for it in found):
                found.append(other)
    return {it.source for it in (files[0], *found)}


def _as_expansion(file: RuleFile, before: list[RuleFile], report: Report) -> RuleFile:
    name, sheet = file.id, file.source
    assert isinstance(sheet, Sheet)
    span = sheet.cells[0].span if sheet.cells else Span(sheet, 0, 0)
    top: dict[str, Node] = {key: Scalar(it, span) for key, it in (("format", "1"), ("expansion", name))}
    top["extends"] = Scalar(before[0].id, span)
    top["requires"] = nodes.Sequence(tuple(Scalar(it.id, span) for it in before[1:]), span)
    # Mistakes in the other files are reported when all are merged.
    game, news = merge(before, Report()), None
    if game and _has_outline(game):
        changes = changes_of(sheet, name, game, report)
        news = SheetNews(tuple(changes.added), tuple(changes.changed), tuple(changes.notes))
        for operation in ("add", "replace", "remove"):
            top[operation] = _sections([it for it in changes.writes if _operation(it) == operation], span)
    return evolve(file, root=_mapping(top, span), news=news)


def _has_outline(game: Mapping) -> bool:
    """Against a game that is too broken to check, every column would seem wrong."""
    return convert(game, Report()) is not None


def _operation(write: Write) -> str:
    return "add" if write.is_new else "replace" if write.value else "remove"


def _sections(writes: list[Write], span: Span) -> Mapping:
    sections: dict[str, dict[str, Entry]] = {}
    for it in writes:
        sections.setdefault(it.section, {})[it.key.text] = Entry(it.key, it.value or Scalar("", it.key.span))
    return _mapping({name: Mapping(entries, span) for name, entries in sections.items()}, span)


def _mapping(values: dict[str, Node], span: Span) -> Mapping:
    return Mapping({key: Entry(Scalar(key, span), value) for key, value in values.items()}, span)


def _with_tables(file: RuleFile, before: list[RuleFile], report: Report) -> RuleFile:
    """With the kinds from a sheet in place of its name."""
    names = file.sheet_names
    for catalogue, name in names.items():
        file = _with_additions(file, _replaced(file.additions, catalogue, Mapping({}, name.span)))
    for catalogue, name in names.items():
        game = merge([*before, file], Report())
        if game and catalogue not in Outline(game).catalogues:
            key = file.additions.entries[catalogue].key
            report.error(key.span, "unknown-key", *no_such("catalogue", catalogue, Outline(game).catalogues))
        elif game and _has_outline(game):
            prefix = fold(Path(name.text).stem) or catalogue
            changes = changes_of(file.sheets[name.text], prefix, game, report, catalogue)
            file = _with_additions(file, apply(file.additions, [it.edit() for it in changes.writes]))
    return file


def _with_additions(file: RuleFile, additions: Mapping) -> RuleFile:
    return evolve(file, root=_replaced(file.root, "add", additions) if file.is_expansion else additions)


def _replaced(holder: Mapping, key: str, value: Node) -> Mapping:
    return Mapping(holder.entries | {key: Entry(holder.entries[key].key, value)}, holder.span)
