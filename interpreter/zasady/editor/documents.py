"""The open documents, and what the pipeline last made of each."""

from __future__ import annotations

import os
import re
from pathlib import Path
from urllib.parse import quote

from attrs import define, field
from pygls.uris import from_fs_path, to_fs_path

from zasady.authoring.json_schemas import SCHEMAS
from zasady.authoring.json_schemas.known import Known
from zasady.authoring.json_schemas.slots import Slot
from zasady.authoring.validation import Verdict, validate
from zasady.editor.meanings import Reading
from zasady.editor.text import Text
from zasady.editor.yaml_pieces import top_keys
from zasady.errors import Error, Finding, Source, Span
from zasady.language.check.context import Context
from zasady.language.merge import OPERATIONS
from zasady.language.pipeline import Analysis

_REPAIRS = 3
_SEATED = re.compile(r"^players:(?:\s|#[^\n]*\n)*(?:-|\[\s*\{|\{? *p[0-9])", re.MULTILINE)


def file_kind(text: str) -> str | None:
    """The name of its schema. None for YAML that is plainly not ours."""
    top = top_keys(text)
    keys = top.keys()
    if "game" in keys and keys & {"phases", "zones", "catalogues"}:
        return "game"
    if len(keys & {"format", "expansion", "extends"}) > 1 or (keys & {"expansion", "extends"} and keys & {*OPERATIONS}):
        return "expansion"
    if "game" in keys and "tests" not in keys and (keys & {"shared", "spaces", "turn"} or _SEATED.search(text)):
        return "position"
    if "game" in keys and keys & {"format", "tests"}:
        return "rule-tests" if "tests" in keys else "game"
    return "game" if keys == {"format"} and [it.text for it in top["format"].children] == ["1"] else None


@define(eq=False)
class Document:
    uri: str
    path: str
    text: Text
    version: int
    kind: str | None = None
    findings: list[Finding] | None = None
    """None until its present text has been checked."""
    analysis: Analysis = field(factory=Analysis)
    """The last that got far enough to know the game's names."""
    schema: Slot | None = None

    def learn(self, analysis: Analysis) -> None:
        if _knows_names(analysis) or (analysis.context and not _knows_names(self.analysis)):
            self.analysis, self.schema = analysis, None


def _knows_names(analysis: Analysis) -> bool:
    # Phases are the last thing that the checker declares.
    return bool(analysis.context and analysis.context.outline)


@define
class Documents:
    encoding: str = "utf-16"
    open: dict[str, Document] = field(factory=dict)

    def put(self, uri: str, text: str, version: int) -> Document:
        new = Document(uri, _path(uri), Text(text, self.encoding), version)
        document = self.open.setdefault(uri, new)
        document.text, document.version, document.findings, document.schema = new.text, version, None, None
        # A file stays ours while its first lines are being retyped.
        document.kind = file_kind(new.text.tidied) or document.kind
        return document

    def ours(self) -> list[Document]:
        return [document for document in self.open.values() if document.kind]

    def outdate_dependents(self) -> None:
        """Some rule file has changed. A game's own file depends on no other."""
        for document in self.ours():
            if document.kind != "game":
                document.findings = None

    def check(self, document: Document) -> list[Finding]:
        if document.findings is None:
            verdict = self._validate(document, document.text.raw)
            document.findings = verdict.findings
            document.learn(verdict.analysis)
        return document.findings

    def reading(self, document: Document) -> Reading:
        self.check(document)
        if document.schema is None and not _knows_names(document.analysis):
            self._learn_from_repairs(document)
        if document.schema is None:
            document.schema = _schema(document.kind, document.analysis.context)
        return Reading(Source(document.path, document.text.tidied), document.analysis.context, document.schema)

    def reading_beside(self, document: Document, source: Source) -> Reading:
        """Another file that went into this document's analysis."""
        text, game = self.text_of(source)[1].tidied, document.analysis.context
        return Reading(Source(source.path, text), game, _schema(file_kind(text), game))

    def text_of(self, source: Source) -> tuple[str, Text]:
        """The file's URI, and its text as the editor has it now."""
        path = os.path.realpath(source.path)
        for document in self.open.values():
            if os.path.realpath(document.path) == path:
                return document.uri, document.text
        return from_fs_path(str(Path(source.path).absolute())) or "", Text(source.text, self.encoding)

    def _validate(self, document: Document, text: str) -> Verdict:
        texts = {it.path: it.text.raw for it in self.open.values()} | {document.path: text}
        try:
            return validate(Path(document.path), texts=texts, compiling=False)
        except Error as error:
            start = Span(Source(document.path, document.text.tidied), 0, 0)
            return Verdict([Finding(start, "unusable-file", str(error))], Analysis())

    def _learn_from_repairs(self, document: Document) -> None:
        """For a file broken ever since it was opened: check it without its faulty entries, or else just its game."""
        lines, findings = document.text.tidied.split("\n"), document.findings or []
        for _ in range(_REPAIRS):
            for finding in findings:
                if finding.severity == "error" and finding.path == document.path:
                    _blank_entry(lines, finding.line - 1)
            verdict = self._validate(document, "\n".join(lines))
            findings = verdict.findings
            document.learn(verdict.analysis)
            if _knows_names(document.analysis):
                return
        named = top_keys(document.text.tidied).get("extends" if document.kind == "expansion" else "game")
        if named and named.children and document.kind != "game":
            empty = f"format: 1\nexpansion: unfinished\nextends: {named.children[0].text}\n"
            document.learn(self._validate(document, empty).analysis)


def _schema(kind: str | None, game: Context | None) -> Slot:
    return Slot.of(SCHEMAS[kind](Known(game)) if kind else {})


def _blank_entry(lines: list[str], first: int) -> None:
    indent = len(lines[first]) - len(lines[first].lstrip()) if first < len(lines) else 0
    for number in range(first, len(lines)):
        if number > first and re.match(rf" {{0,{indent}}}[^ #]", lines[number]):
            return
        lines[number] = ""


def _path(uri: str) -> str:
    """A document that is no file, such as an unsaved or an older version, gets a name that hides none."""
    return to_fs_path(uri) or f"{quote(uri, safe='')[-100:]}.yaml"
