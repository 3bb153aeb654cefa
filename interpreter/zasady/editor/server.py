"""The protocol: which request goes where, and when findings are sent."""

from __future__ import annotations

import asyncio
import os
import sys
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from zasady.editor import navigation
from zasady.editor.colours import LEGEND, colours
from zasady.editor.completion import completions
from zasady.editor.diagnostics import diagnostics, quick_fixes
from zasady.editor.documents import Document, Documents
from zasady.editor.hover import hover
from zasady.editor.outline import flattened, outline

_PAUSE = 0.1
"""Seconds without typing before a document is checked."""


def _version() -> str:
    try:
        return version("zasady")
    except PackageNotFoundError:  # It is run from source, without being installed.
        return "unknown"


class _Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, because pygls also ends lines at characters where editors do not.
        super().__init__("zasady", _version(), lsp.TextDocumentSyncKind.Full)
        self.documents = Documents()
        self.was_shut_down = False
        self._unreported: dict[str, None] = {}
        self._timer: asyncio.TimerHandle | None = None

    def ours(self, named: lsp.TextDocumentIdentifier) -> Document | None:
        document = self.documents.open.get(named.uri)
        return document if document and document.kind else None

    def client_has(self, path: str) -> Any:
        found: Any = self.client_capabilities
        for name in path.split("."):
            found = getattr(found, name, None)
        return found

    def changed(self, first: Document | None = None, pause: float = _PAUSE) -> None:
        """Report on `first`, and then on all that may depend on it."""
        self.documents.outdate_dependents()
        outdated = [it.uri for it in self.documents.ours() if it.findings is None]
        self._unreported = dict.fromkeys([*([first.uri] if first else []), *self._unreported, *outdated])
        self._report_after(pause)

    def _report_after(self, pause: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(pause, self._report_next) if self._unreported else None

    def _report_next(self) -> None:
        """One document at a time, so that requests and further edits get in between."""
        uri = next(iter(self._unreported))
        del self._unreported[uri]
        self._report_after(0.005)
        if document := self.documents.open.get(uri):
            found = diagnostics(self.documents, document)
            self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, found, document.version))


_server = _Server()


def serve() -> int:
    """Gives the exit code, which the protocol sets at 1 unless `shutdown` came first."""
    # pygls closes the stream that it is given.
    _server.start_io(stdout=os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    return 0 if _server.was_shut_down else 1


@_server.feature(lsp.SHUTDOWN)
def _shut_down(params: None) -> None:
    _server.was_shut_down = True


@_server.feature(lsp.INITIALIZED)
def _initialized(params: lsp.InitializedParams) -> None:
    _server.documents.encoding = lsp.PositionEncodingKind(_server.workspace.position_encoding).value
    if _server.client_has("workspace.did_change_watched_files.dynamic_registration"):
        options = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher("**/*.{yaml,yml}")])
        watch = lsp.Registration("rule-files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        _server.client_register_capability(lsp.RegistrationParams([watch]))


@_server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: lsp.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    document = _server.documents.put(item.uri, item.text, item.version)
    if document.kind:
        _server.changed(document, pause=0)


@_server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _edited(params: lsp.DidChangeTextDocumentParams) -> None:
    item = params.text_document
    document = _server.documents.put(item.uri, _server.workspace.get_text_document(item.uri).source, item.version)
    if document.kind:
        _server.changed(document)


@_server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: lsp.DidCloseTextDocumentParams) -> None:
    document = _server.documents.open.pop(params.text_document.uri, None)
    if document and document.kind:
        _server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(document.uri, []))
        _server.changed()


@_server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def _saved(params: lsp.DidSaveTextDocumentParams) -> None:
    _server.changed()


@_server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(params: lsp.DidChangeWatchedFilesParams) -> None:
    _server.changed()


@_server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def _quick_fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    document = _server.ours(params.text_document)
    if document is None or _server.client_has("text_document.code_action.code_action_literal_support") is None:
        return []
    return quick_fixes(_server.documents, document, params.range)


@_server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[".", "(", "["]))
def _completions(params: lsp.CompletionParams) -> lsp.CompletionList:
    document = _server.ours(params.text_document)
    if document is None:
        return lsp.CompletionList(False, [])
    snippets = bool(_server.client_has("text_document.completion.completion_item.snippet_support"))
    return lsp.CompletionList(False, completions(_server.documents, document, params.position, snippets=snippets))


@_server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(params: lsp.HoverParams) -> lsp.Hover | None:
    document = _server.ours(params.text_document)
    formats = _server.client_has("text_document.hover.content_format") or ()
    kind = lsp.MarkupKind.Markdown if lsp.MarkupKind.Markdown in formats else lsp.MarkupKind.PlainText
    return hover(_server.documents, document, params.position, kind) if document else None


@_server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(params: lsp.DefinitionParams) -> list[lsp.Location]:
    document = _server.ours(params.text_document)
    return navigation.definition(_server.documents, document, params.position) if document else []


@_server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    document, wanted = _server.ours(params.text_document), params.context.include_declaration
    return (
        navigation.references(_server.documents, document, params.position, with_definition=wanted) if document else []
    )


@_server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol] | list[lsp.SymbolInformation]:
    document = _server.ours(params.text_document)
    symbols = outline(document.text) if document else []
    if _server.client_has("text_document.document_symbol.hierarchical_document_symbol_support"):
        return symbols
    return list(flattened(symbols, params.text_document.uri))


@_server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)
def _colours(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    document = _server.ours(params.text_document)
    return colours(document.text, _server.documents.reading(document)) if document else lsp.SemanticTokens([])
