"""Findings as an editor shows them, and their quick fixes."""

from __future__ import annotations

import os

from lsprotocol import types as lsp

from zasady.editor.documents import Document, Documents
from zasady.editor.yaml_pieces import top_keys
from zasady.errors import Finding, printable


def diagnostics(documents: Documents, document: Document) -> list[lsp.Diagnostic]:
    findings = documents.check(document)
    own = [_diagnostic(document, finding) for finding in findings if _is_in(finding, document)]
    others = [finding for finding in findings if finding.severity == "error" and not _is_in(finding, document)]
    return [*own, _elsewhere(documents, document, others)] if others else own


def quick_fixes(documents: Documents, document: Document, wanted: lsp.Range) -> list[lsp.CodeAction]:
    """For the findings on these lines."""
    actions = []
    for finding in documents.check(document):
        if finding.fix is None or not _is_in(finding, document):
            continue
        shown = _diagnostic(document, finding)
        if shown.range.start.line <= wanted.end.line and wanted.start.line <= shown.range.end.line:
            title = printable(f"Change to '{finding.fix}'") if finding.fix else "Delete this"
            edit = lsp.WorkspaceEdit(changes={document.uri: [lsp.TextEdit(shown.range, finding.fix)]})
            actions.append(lsp.CodeAction(title, lsp.CodeActionKind.QuickFix, [shown], is_preferred=True, edit=edit))
    return actions


def _is_in(finding: Finding, document: Document) -> bool:
    return os.path.realpath(finding.path) == os.path.realpath(document.path)


def _diagnostic(document: Document, finding: Finding) -> lsp.Diagnostic:
    severity = lsp.DiagnosticSeverity.Error if finding.severity == "error" else lsp.DiagnosticSeverity.Warning
    place = document.text.range(finding.span.start, finding.span.end)
    return lsp.Diagnostic(place, printable(finding.message), severity, finding.code, source="zasady")


def _elsewhere(documents: Documents, document: Document, errors: list[Finding]) -> lsp.Diagnostic:
    """Errors in the files that this one builds on, or that it causes there, shown at the line that names the game."""
    top, first = top_keys(document.text.tidied), errors[0]
    key = top.get("extends") or top.get("game")
    more = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
    related = []
    for error in (it for it in errors if not it.span.cell):
        uri, text = documents.text_of(error.span.source)
        place = lsp.Location(uri, text.range(error.span.start, error.span.end))
        related.append(lsp.DiagnosticRelatedInformation(place, printable(error.message)))
    return lsp.Diagnostic(
        document.text.range(key.start, key.limit) if key else document.text.range(0, 0),
        printable(f"{first.span.source.name}:{first.span.source.place_of(first.span)}: {first.message}{more}"),
        lsp.DiagnosticSeverity.Error,
        first.code,
        source="zasady",
        related_information=related,
    )
