"""How long an editor waits for the language server after an edit to games/lesne.yaml.

Run: python benchmarks/editor.py   (needs the extra "lsp")
"""

import asyncio
import statistics
import sys
import time

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

from zasady.files import bundled

EDITS = 20
SERVER = "from zasady.cli import main; raise SystemExit(main(['lsp']))"


async def measure() -> dict[str, list[float]]:
    path = bundled.game_path("lesne")
    uri, text = path.as_uri(), path.read_text(encoding="utf-8")
    at = text.index("effect: draw 1") + len("effect: draw ")
    line = text.count("\n", 0, at)
    document, cursor = lsp.TextDocumentIdentifier(uri), lsp.Position(line, at - text.rindex("\n", 0, at) - 1)
    client, reports = LanguageClient("benchmark", "1"), asyncio.Queue()
    client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: reports.put_nowait(params))
    await client.start_io(sys.executable, "-c", SERVER)
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    client.initialized(lsp.InitializedParams())
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "yaml", 0, text)))
    await reports.get()

    async def findings() -> bool:
        return any(found.range.start.line == line for found in (await reports.get()).diagnostics)

    async def completion() -> bool:
        return bool((await client.text_document_completion_async(lsp.CompletionParams(document, cursor))).items)

    async def colours() -> bool:
        return bool((await client.text_document_semantic_tokens_full_async(lsp.SemanticTokensParams(document))).data)

    times: dict[str, list[float]] = {}
    version = 0
    for answer in (findings, completion, colours):
        for _ in range(EDITS):
            version += 1
            change = lsp.TextDocumentContentChangeWholeDocument(f"{text[:at]}slip{version}{text[at + 1 :]}")
            edited = lsp.VersionedTextDocumentIdentifier(version=version, uri=uri)
            start = time.perf_counter()
            client.text_document_did_change(lsp.DidChangeTextDocumentParams(edited, [change]))
            if not await answer():
                raise SystemExit(f"The server gave no {answer.__name__}.")
            times.setdefault(answer.__name__, []).append(time.perf_counter() - start)
            if answer is not findings:
                await reports.get()
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return times


if __name__ == "__main__":
    for name, seconds in asyncio.run(measure()).items():
        median, slowest = statistics.median(seconds) * 1000, max(seconds) * 1000
        print(f"edit to {name:<11} median {median:4.0f} ms, slowest {slowest:4.0f} ms")
