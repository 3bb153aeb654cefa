"""`zasady lsp`: the language server."""

from __future__ import annotations

import argparse
import sys
from importlib.util import find_spec

from zasady.errors import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="changes nothing; some editors always pass it")


def run(args: argparse.Namespace) -> int:
    if find_spec("pygls") is None:
        raise UsageError('The language server needs the extra "lsp". In the checkout, run: pip install ".[lsp]"')
    from zasady.editor.server import serve

    if sys.stdin.isatty():
        print("Waiting for an editor to speak; docs/editors.md has the set-up. Ctrl+D ends.", file=sys.stderr)
    return serve()
