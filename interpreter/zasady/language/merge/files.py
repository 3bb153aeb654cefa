"""Finds and reads a game's rule files. A name inside one leads only to a bundled file or to its own folder."""

from __future__ import annotations

import os
import re
from collections import abc
from pathlib import Path

from attrs import define, evolve, field

from zasady.errors import Report, Span, UsageError, listing, nearest, printable
from zasady.files import bundled
from zasady.language.merge.header import MAX_EXPANSIONS, SUFFIXES, Header, RuleFile, named, read_header, stem
from zasady.language.read import read_file, read_sheet, read_text
from zasady.language.read.limits import MAX_NODES
from zasady.language.read.nodes import Mapping, Node, Scalar
from zasady.language.read.sheet import SHEET_SUFFIXES, Sheet, is_sheet

_TOO_MANY = f"A game takes at most {MAX_EXPANSIONS} expansions."

Given = str | os.PathLike[str]
Carried = abc.Sequence[tuple[str, str | None]]
"""Each file's name and text; or the id of a bundled one, and None. A sheet that FILE names follows it as FILE/SHEET."""


def gather(
    game: Given, expansions: abc.Sequence[Given], report: Report, texts: abc.Mapping[str, str] | None = None
) -> list[RuleFile] | None:
    """Read a game, then its expansions and all that they require, by id. None after an error in a file.

    Each is a bundled id or a path, and `game` may be an expansion's file. `texts` stands in for files by their paths.
    """
    if is_sheet(str(game)):
        raise _usage(f"{game} is a sheet of cards, which does not name its game. Write: GAME --with {game}")
    finder = _Finder(report, _Load(report), {_real(Path(path)): text for path, text in (texts or {}).items()})
    first = finder.read(Path(game) if _is_path(game) else _bundled_game(str(game)))
    if first is None:
        return None
    base = finder.game_of(first) if first.is_expansion else first
    if base is None:
        return None
    paths = [Path(name) if _is_path(name) else bundled.expansion_path(base.id, str(name)) for name in expansions]
    _check_count(len(set(paths)))
    given = [finder.read(path) for path in paths] + ([] if base is first else [first])
    files = [file for file in given if file]
    for file in files:
        _check_expansion(file)
    complete = finder.with_requirements(base, files) if len(files) == len(given) else None
    if complete is None:
        return None
    return _joined([evolve(it, asked_for=it is first or it in files) for it in (base, *complete)], report)


def _joined(files: list[RuleFile], report: Report) -> list[RuleFile] | None:
    if not any(file.is_sheet or file.sheets for file in files):
        return files
    from zasady.language.merge.sheets.joining import with_sheets  # Most games have none, and start sooner without.

    files, load = with_sheets(files, report), _Load(report)
    return files if all(map(load.admits, files)) else None


def file_beside(
    name: Scalar, noun: str, ids: list[str], report: Report, texts: abc.Mapping[str, str] | None = None
) -> Path | None:
    """The rule file that a name in any user's file stands for, which must lie in that file's folder."""
    finder = _Finder(report, _Load(report), {_real(Path(path)): text for path, text in (texts or {}).items()})
    return finder.beside(RuleFile("", False, name.span.source, Mapping({}, name.span)), name, noun, ids)


def carried(files: abc.Iterable[RuleFile], *, bundled_too: bool = False) -> list[tuple[str, str | None]]:
    """What `gather_carried` needs to give these files again on another machine. Folders are left out."""
    found: list[tuple[str, str | None]] = []
    for file in files:
        found.append((file.id, None) if file.bundled and not bundled_too else (file.name, file.source.text))
        found += [(f"{file.name}/{name}", sheet.text) for name, sheet in file.sheets.items()]
    return found


def gather_carried(
    files: Carried, report: Report, edition: abc.Mapping[str, str] | None = None
) -> list[RuleFile] | None:
    """Like `gather`, with the game first. `edition` has the texts to take for bundled ids; no other file is read."""
    if not files:
        raise UsageError("No game is named.")
    _check_count(sum("/" not in name for name, _ in files) - 1)
    found: list[RuleFile] = []
    load = _Load(report)
    for at, (name, text) in enumerate(files):
        if "/" in name and is_sheet(name):
            continue
        if text is not None and is_sheet(name) and found:
            if (sheet := read_sheet(name, report, text)) is None:
                return None
            found.append(evolve(_sheet_file(sheet), on_disk=False))
            continue
        if text is not None:
            node = read_text(text, name, report)
        elif edition and name in edition:
            node = read_text(edition[name], f"(earlier edition)/{name}.yaml", report)
        else:
            node = read_file(bundled.expansion_path(found[0].id, name) if found else bundled.game_path(name), report)
        file = _rule_file(node, report, is_bundled=text is None)
        if file is None or not load.admits(file):
            return None
        if found:
            _check_expansion(file)
        elif file.is_expansion:
            raise _usage(f"{name} is an expansion, and its game must come before it.")
        kept = dict(reversed(files[at:]))
        sheets = {
            it.text: read_sheet(it.text, report, kept.get(f"{name}/{it.text}") or "")
            for it in file.sheet_names.values()
        }
        if (file := _with_own(file, sheets)) is None:
            return None
        found.append(evolve(file, on_disk=False))
    if not found:
        raise UsageError("No game is named.")
    return _joined(found, report)


def _with_own(file: RuleFile, sheets: dict[str, Sheet | None]) -> RuleFile | None:
    read = {name: sheet for name, sheet in sheets.items() if sheet}
    return evolve(file, sheets=read) if len(read) == len(sheets) else None


def _sheet_file(sheet: Sheet) -> RuleFile:
    """It has no keys until the game is known."""
    name = "_".join(re.findall(r"\w[\w-]*", Path(sheet.path).stem)) or "sheet"
    return RuleFile(name, False, sheet, Mapping({}, Span(sheet, 0, 0)))


@define
class _Load:
    """The limit on one file's values also holds for a game's files together."""

    report: Report
    nodes: int = 0

    @property
    def is_over(self) -> bool:
        return self.nodes > MAX_NODES

    def admits(self, file: RuleFile) -> bool:
        self.nodes += _size(file.root)
        if self.is_over:
            message = f"With this file, the game has more than {MAX_NODES:,} names and values, which is the limit."
            self.report.error(Span(file.source, 0, 0), "too-many-values", message)
        return not self.is_over


def _size(node: Node) -> int:
    if isinstance(node, Mapping):
        return 1 + sum(1 + _size(entry.value) for entry in node.entries.values())
    return 1 if isinstance(node, Scalar) else 1 + sum(map(_size, node.items))


@define
class _Finder:
    report: Report
    load: _Load
    texts: dict[Path, str]
    files: dict[Path, RuleFile | None] = field(factory=dict)

    def read(self, path: Path) -> RuleFile | None:
        real = _real(path)
        if real not in self.files and is_sheet(path.name):
            sheet = read_sheet(str(path), self.report)
            self.files[real] = _sheet_file(sheet) if sheet else None
        elif real not in self.files and not self.load.is_over:
            text = self.texts.get(real)
            node = read_file(path, self.report) if text is None else read_text(text, str(path), self.report)
            file = _rule_file(node, self.report, text is None and _is_bundled(real))
            self.files[real] = self.with_own_sheets(file) if file and self.load.admits(file) else None
        return self.files.get(real)

    def with_own_sheets(self, file: RuleFile) -> RuleFile | None:
        paths = {name.text: self.beside(file, name, "sheet", []) for name in file.sheet_names.values()}
        return _with_own(file, {name: read_sheet(str(it), self.report) if it else None for name, it in paths.items()})

    def game_of(self, file: RuleFile) -> RuleFile | None:
        header = read_header(file, self.report)
        if header is None:
            return None
        name, ids = header.extends, bundled.game_ids()
        path = bundled.game_path(name.text) if name.text in ids else self.beside(file, name, "game", ids)
        game = self.read(path) if path else None
        if game and game.is_expansion:
            message = f"'{name.text}' is an expansion. Name the game here, and the expansion under 'requires:'."
            self.report.error(name.span, "wrong-game", message)
            return None
        return game

    def with_requirements(self, game: RuleFile, given: list[RuleFile]) -> list[RuleFile] | None:
        files = sorted({id(file): file for file in given}.values(), key=_by_id)
        headers = []
        complete = True
        for file in files:  # The list grows as requirements are found.
            if file.is_sheet:
                continue
            header = read_header(file, self.report)
            if header is None:
                complete = False
                continue
            headers.append(header)
            # Of an expansion for another game, merging reports just that.
            for name in header.requires if named([game], header.extends.text) else ():
                required = self.required(game, file, name, files)
                if required is None:
                    complete = False
                elif not any(required is known for known in files):
                    files.append(required)
                if len(files) > MAX_EXPANSIONS:
                    self.report.error(name.span, "too-many-expansions", _TOO_MANY)
                    return None
        for header in headers:
            self.check_spelling(header, game, files)
        return sorted(files, key=_by_id) if complete else None

    def required(self, game: RuleFile, file: RuleFile, name: Scalar, files: list[RuleFile]) -> RuleFile | None:
        ids = bundled.expansion_ids(game.id)
        known = named(files, name.text)
        if known and (known.id == name.text or name.text not in ids):
            return known
        if name.text in ids:
            return self.read(bundled.expansion_path(game.id, name.text))
        path = self.beside(file, name, "expansion", ids)
        found = self.read(path) if path else None
        if found and not found.is_expansion:
            message = f"'{name.text}' is not an expansion, and only expansions can be required."
            self.report.error(name.span, "missing-expansion", message)
            return None
        return found

    def beside(self, file: RuleFile, name: Scalar, noun: str, ids: list[str]) -> Path | None:
        """The rule file called `name` in the folder of `file`."""
        folder, text = Path(file.source.path).parent, name.text
        outside = "A rule file can name only a bundled id, or a rule file or a sheet in its own folder"
        if any(mark in text for mark in "/\\:\0") or text.startswith("."):
            self.report.error(name.span, "outside-folder", f"{outside}. Put the {noun} there, and give its bare name.")
            return None
        suffixes = {"game": SUFFIXES, "sheet": SHEET_SUFFIXES}.get(noun, (*SUFFIXES, *SHEET_SUFFIXES))
        for path in [folder / text] if text.lower().endswith(suffixes) else [folder / (text + it) for it in suffixes]:
            real = _real(path)
            if real.parent != _real(folder) or real.suffix.lower() not in suffixes:
                self.report.error(name.span, "outside-folder", f"{outside}, and {path.name} is a link to another file.")
                return None
            if real in self.texts or os.path.isfile(real):  # noqa: PTH113 (it does not raise on a name too long)
                return path
        if noun == "sheet":
            self.report.error(name.span, "missing-sheet", f"There is no sheet '{text}' in this file's folder.")
            return None
        guess = nearest(text, [*ids, *_stems_beside(file)])
        advice = f"Did you mean '{guess}'?" if guess else f"The bundled ones are: {listing(ids)}."
        message = f"There is no {noun} '{text}', bundled or in this file's folder. {advice}"
        self.report.error(name.span, f"missing-{noun}", message, guess)
        return None

    def check_spelling(self, header: Header, game: RuleFile, files: list[RuleFile]) -> None:
        """An unknown id under `with` or `excludes` may be somebody else's expansion, but a near miss is a slip."""
        names = [*header.excludes, *(name for part in header.parts for name in part.beside)]
        if not names:
            return
        known = [*bundled.expansion_ids(game.id), *(file.id for file in files), *_stems_beside(header.file)]
        others = [name for name in known if name not in (header.file.id, stem(header.file.name))]
        for name in names:
            if stem(name.text) not in known and (guess := nearest(name.text, others)):
                message = f"No expansion '{name.text}' is known here, so this has no effect. Did you mean '{guess}'?"
                self.report.warn(name.span, "unknown-expansion", message)


def _rule_file(node: Node | None, report: Report, is_bundled: bool) -> RuleFile | None:
    if node is None:
        return None
    if not isinstance(node, Mapping) or not node.entries:
        report.error(node.span, "wrong-value", "A rule file is made of lines such as 'format: 1' and 'game: my_game'.")
        return None
    source = node.span.source
    own_id = node.get("expansion") or node.get("game")
    file_id = own_id.text if isinstance(own_id, Scalar) and own_id.text else stem(Path(source.path).name)
    return RuleFile(file_id, is_bundled, source, node)


def _is_path(given: Given) -> bool:
    return not isinstance(given, str) or "." in given or "/" in given or os.sep in given


def _is_bundled(real: Path) -> bool:
    if real.stem in bundled.game_ids() and real == _real(bundled.game_path(real.stem)):
        return True
    game_id = real.parent.name
    return real.stem in bundled.expansion_ids(game_id) and real == _real(bundled.expansion_path(game_id, real.stem))


def _bundled_game(game_id: str) -> Path:
    if game_id not in bundled.game_ids():
        for other in bundled.game_ids():
            if game_id in bundled.expansion_ids(other):
                raise _usage(f"{game_id} is an expansion, not a game. Write: {other} --with {game_id}")
    return bundled.game_path(game_id)


def _real(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except ValueError:
        raise _usage(f"No file can have the name {path}.") from None


def _stems_beside(file: RuleFile) -> list[str]:
    try:
        names = sorted(path.name for path in Path(file.source.path).parent.iterdir())
    except OSError:
        return []
    return [stem(name) for name in names if stem(name) != name and name != file.name]


def _by_id(file: RuleFile) -> tuple[str, str]:
    """Sheets stay in the order that they were given in."""
    return ("", "") if file.is_sheet else (file.id, file.source.path)


def _check_expansion(file: RuleFile) -> None:
    if not file.is_expansion and "game" in file.root.entries:
        raise _usage(f"{file.source.path} is a game, not an expansion. An expansion has a line 'extends:'.")


def _check_count(count: int) -> None:
    if count > MAX_EXPANSIONS:
        raise UsageError(_TOO_MANY)


def _usage(message: str) -> UsageError:
    return UsageError(printable(message).replace("\n", "\\n"))
