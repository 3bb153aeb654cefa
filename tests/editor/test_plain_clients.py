"""An editor that declares no capabilities, and one that leaves without saying so."""

import json
import re
import subprocess
import sys

import pytest

TEXT = "format: 1\nexpansion: more\nextends: pig\npatch:\n  phases:\n    trun: {name: Go}\n"


def talk(*messages):
    bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
    sent = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    command = [sys.executable, "-c", "from zasady.cli import main; raise SystemExit(main(['lsp']))"]
    done = subprocess.run(command, input=sent, capture_output=True, timeout=60)
    answers = map(json.loads, re.split(rb"Content-Length.*?\r\n\r\n", done.stdout, flags=re.DOTALL)[1:])
    return done.returncode, {it["id"]: it.get("result") for it in answers if "id" in it}


def opening(capabilities):
    return {"id": 0, "method": "initialize", "params": {"capabilities": capabilities}}


@pytest.mark.parametrize("is_able", [False, True])
def test_trees_and_fixes_go_only_to_clients_that_take_them(is_able, tmp_path):
    able = {
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    }
    named = {"textDocument": {"uri": (tmp_path / "more.yaml").as_uri()}}
    item = named["textDocument"] | {"languageId": "yaml", "version": 1, "text": TEXT}
    lines = {"start": {"line": 0, "character": 0}, "end": {"line": 6, "character": 0}}
    status, answers = talk(
        opening({"textDocument": able} if is_able else {}),
        {"method": "textDocument/didOpen", "params": {"textDocument": item}},
        {"id": 1, "method": "textDocument/documentSymbol", "params": named},
        {
            "id": 2,
            "method": "textDocument/codeAction",
            "params": named | {"range": lines, "context": {"diagnostics": []}},
        },
        {"id": 3, "method": "shutdown"},
        {"method": "exit"},
    )
    symbols = [(it["name"], it.get("containerName"), "location" in it) for it in answers[1]]
    flat = [("patch", None, True), ("phases", "patch", True), ("trun", "phases", True)]
    assert symbols == ([("patch", None, False)] if is_able else flat)
    assert (status, [it["title"] for it in answers[2]]) == (0, ["Change to 'turn'"] * is_able)


def test_it_exits_with_1_without_a_shutdown():
    assert talk(opening({}), {"method": "exit"})[0] == 1
