"""From a cell to the value that YAML would give, and back."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from decimal import Decimal

from attrs import evolve

from zasady.errors import Report, Span, no_such
from zasady.language.merge.sheets.columns import Column
from zasady.language.merge.sheets.outline import Outline, entries_of, fold, names_of, text_of, texts_in
from zasady.language.read import read_text
from zasady.language.read.nodes import Entry, Mapping, Node, Scalar, Sequence
from zasady.language.read.sheet import Cell, Verbatim

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|sty|lut|kwi|maj|cze|lip|sie|wrz|paź|lis|gru)"
_DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d|\d{{4}}))(?:[ T]\d\d?:[\d:]+)?|\d\d?:\d\d(?::\d\d)?"
    rf"|\d\d?[-. ]{_MONTH}(?:[-. ]\d+)?|{_MONTH}[-.]\d+|0\d[-/.]\d\d",
    re.IGNORECASE,
)
_ERROR = re.compile(r"#(?:[A-ZĄ-Ż/0]+[!?]|N/A|N/D)|Err:\d+|Błąd:\d+")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,15}[.,][0-9]{1,15}(?:[eE][+]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"([+-]?[1-9][0-9]{0,2})[.,]000")
_ITEM = re.compile(r"[^,;\s\[\]{}](?:[^,;\n\[\]{}]*[^,;\s\[\]{}])?")
_COUNT_FIRST = re.compile(r"(?P<count>-?[0-9]+) *(?:[×*]|x )? *(?P<word>[^\W\d].*)")
_COUNT_LAST = re.compile(r"(?P<word>[^:]+?) ?: *(?P<count>.+)")
_FLAGS = {"prawda": "true", "tak": "true", "1": "true", "falsz": "false", "nie": "false", "0": "false"}


def written(node: Node | None, column: Column) -> str:
    """The cell that gives this value."""
    if isinstance(node, Sequence):
        return ", ".join(texts_in(node)) or "[]"
    if isinstance(node, Mapping) and column.form == "table":
        return "\n".join(line for key, it in node.entries.items() for line in _ability(key, text_of(it.value))) or "{}"
    if isinstance(node, Mapping):
        pairs = [(key, text_of(entry.value)) for key, entry in node.entries.items()]
        return ", ".join(f"{count} {key}" if count.isdigit() else f"{key}: {count}" for key, count in pairs) or "{}"
    return text_of(node)


def _ability(key: str, code: str) -> list[str]:
    key = key if _is_plain(key) else json.dumps(key, ensure_ascii=False)
    return [f"{key}: {code}"] if _is_plain(code) else [f"{key}: |", *(f"  {it}".rstrip() for it in code.split("\n"))]


def _is_plain(text: str) -> bool:
    return bool(re.fullmatch(r"\w[^:#\n]*", text))


def items_in(cell: Cell) -> Iterator[Verbatim]:
    whole = cell.scalar()
    return (Verbatim.of(found[0], whole.locate(*found.span())) for found in _ITEM.finditer(whole.text))


def counted(item: Scalar) -> tuple[Scalar | None, Scalar]:
    """The two parts of `2 gold` or `gold: 2`."""
    found = _COUNT_FIRST.fullmatch(item.text) or _COUNT_LAST.fullmatch(item.text[:200])
    if found is None:
        return None, item
    count, word = (Verbatim.of(found[name], item.locate(*found.span(name))) for name in ("count", "word"))
    return count, word


class Cells:
    def __init__(self, game: Outline, report: Report) -> None:
        self._game, self._report = game, report
        self._tags = _spelt({tag: names_of(it.value) for tag, it in game.table("tags").items()})
        names = {kind: entries_of(it.kinds[kind].value).get("name") for kind, it in game.homes.items()}
        self._kinds = _spelt({"none": [], **{kind: names_of(it.value if it else None) for kind, it in names.items()}})
        self.new_tags: dict[str, Scalar] = {}

    def declare_tags(self, cell: Cell) -> None:
        for item in items_in(cell):
            if item.text.lower().startswith("new ") and fold(item.text) not in self._tags:
                if (tag := fold(item.text[4:])) not in self._tags:
                    self.new_tags[tag] = Verbatim.of(tag, item.span)
                self._tags[fold(item.text)] = self._tags.setdefault(tag, tag)

    def is_sound(self, cell: Cell, column: Column) -> bool:
        """Reports what a spreadsheet has made of the cell, if it is not what was typed."""
        text, whole = cell.text, _THOUSANDS.fullmatch(cell.text)
        if cell.flaw == "date" or (column.form != "text" and _DATE.fullmatch(text)):
            cause = f"This cell holds a date or a time, {text}: a spreadsheet makes one of 1/2 or 3-4."
            message = f"{cause} Format the column as text, and type it again."
        elif cell.flaw == "error" or _ERROR.fullmatch(text):
            message = f"The spreadsheet's formula here has failed with {text}. For text that starts with =, + or -, "
            message += "format the cell as text, and type it again."
        elif cell.flaw or (column.form != "text" and text.startswith("=")):
            message = "This is a spreadsheet's formula, saved without its result. Open the file in one, and save it."
        elif whole and column.form != "text":
            message = f"'{text}' may be {whole[1]} or {whole[1]}000. Write it without a point or a comma."
        else:
            return True
        self._report.error(cell.span, "sheet-cell", message)
        return False

    def value(self, cell: Cell, column: Column) -> Node | None:
        """None after an error."""
        if not self.is_sound(cell, column):
            return None
        scalar = cell.scalar()
        if column.form != "text" and _DECIMAL.fullmatch(cell.text):
            number = Decimal(cell.text.replace(",", "."))
            scalar = cell.scalar(str(int(number))) if number == int(number) else scalar
        match column.form:
            case "flag":
                return cell.scalar(_FLAGS.get(fold(scalar.text), scalar.text.lower()))
            case "word" if column.header != "home":
                return self.kind(scalar)
            case "list" if column.path == ("tags",):
                return Sequence(tuple(tag for item in items_in(cell) for tag in self._tags_in(item)), cell.span)
            case "list":
                return Sequence(tuple(map(self.kind, items_in(cell))), cell.span)
            case "items":
                items = tuple(items_in(cell))
                return items[0] if len(items) == 1 else Sequence(items, cell.span)
            case "amounts":
                return self._amounts(cell)
            case "table":
                return self._table(cell)
        return scalar

    def kind(self, word: Scalar) -> Scalar:
        """By its id or its name, in any letter case."""
        meant = word.text if word.text in self._game.homes else self._kinds.get(fold(word.text))
        return Verbatim.of(meant, word.span) if meant and not word.text[0].isdigit() and word.text[0] != "-" else word

    def _tags_in(self, item: Scalar) -> Iterator[Scalar]:
        tags = self._game.table("tags")
        words = [item.text] if fold(item.text) in self._tags else re.split(r"[\s/|]+", item.text)
        if all(fold(word) in self._tags for word in words):
            yield from (Verbatim.of(word if word in tags else self._tags[fold(word)], item.span) for word in words)
        else:
            message, guess = no_such("tag", item.text, [*tags, *self.new_tags])
            advice = f"For a tag of your own, write 'new {item.text}' in one cell."
            self._report.error(item.span, "unknown-name", f"{message} {advice}", guess)

    def _amounts(self, cell: Cell) -> Mapping:
        entries: dict[str, Entry] = {}
        for item in items_in(cell):
            count, word = counted(item)
            key = self.kind(word)
            if key.text in entries:
                self._report.error(item.span, "duplicate-key", f"'{key.text}' is given twice in this cell.")
            entries[key.text] = Entry(key, count or Verbatim.of("1", item.span))
        return Mapping(entries, cell.span)

    def _table(self, cell: Cell) -> Node | None:
        """The cell holds the lines that YAML has under that key."""
        own = Report()
        node = read_text(cell.text, "", own)
        self._report.extend(evolve(it, span=_moved(it.span, cell)) for it in own.findings)
        if node and not isinstance(node, Mapping):
            message = "Each line here has two parts with a colon between, such as 'played card: draw 1'."
            self._report.error(cell.span, "wrong-value", message)
            return None
        return _placed(node, cell) if node else None


def _spelt(names: dict[str, list[str]]) -> dict[str, str]:
    return {fold(name): key for key, own in names.items() for name in own if fold(name)} | {
        fold(it): it for it in names
    }


def _moved(span: Span, cell: Cell) -> Span:
    return cell.scalar().locate(span.start, span.end)


def _placed(node: Node, cell: Cell) -> Node:
    if isinstance(node, Scalar):
        return Scalar(node.text, _moved(node.span, cell), node.style)
    if isinstance(node, Sequence):
        return Sequence(tuple(_placed(it, cell) for it in node.items), _moved(node.span, cell))
    keys = {name: Scalar(name, _moved(it.key.span, cell), it.key.style) for name, it in node.entries.items()}
    entries = {name: Entry(keys[name], _placed(it.value, cell)) for name, it in node.entries.items()}
    return Mapping(entries, _moved(node.span, cell))
