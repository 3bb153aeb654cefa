"""Runs the examples of a page of the manual, in order, in the current folder.

What follows a block's opening fence says what to do with it:

    yaml FILE          write this file; likewise with json or csv
    yaml FILE update   merge these keys into the file; a table's other entries stay, and lists are replaced
    yaml FILE append   add these lines to the file's end
    console            run each `$ zasady ...`; the lines below it are what it prints, with `...` for anything, and no
                       lines for any output. It must succeed, unless the comment `# fails` follows it. `play`,
                       `serve` and `lsp` wait for a person, so only their arguments are checked
    pycon              run it as a doctest; names carry over from block to block
    text               nothing

Any other block is an error, so that no example goes untried.
"""

import argparse
import contextlib
import doctest
import io
import re
import shlex
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from zasady.cli import main

DOCS = Path(__file__).parents[2] / "docs"
_WAITING = ("play", "serve", "lsp")


class Block(NamedTuple):
    words: list[str]
    text: str
    place: str


def read_page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name):
    page = read_page(name)
    return [
        Block(found[1].split(), found[2], f"{name}:{page.count(chr(10), 0, found.start()) + 1}")
        for found in re.finditer(r"^```([^\n]*)\n(.*?)^```$", page, re.DOTALL | re.MULTILINE)
    ]


def zasady(*words):
    """The exit status, and all that the command printed."""
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        status = main(words)
    return status, printed.getvalue()


def parser_of(command):
    parser = argparse.ArgumentParser(prog=command, add_help=False, allow_abbrev=False)
    import_module(f"zasady.cli.{command}").configure(parser)
    return parser


def run_page(name, more_flags=None):
    """`more_flags` has, by command, flags to add to it."""
    names = {}
    for block in blocks(name):
        for command, flags in (more_flags or {}).items():
            text = re.sub(rf"^\$ zasady {command} .*", rf"\g<0> {flags}", block.text, flags=re.MULTILINE)
            block = block._replace(text=text)
        run_block(block, names)


def run_block(block, names=None):
    match block.words:
        case ["yaml" | "json" | "csv", file]:
            Path(file).write_text(block.text, encoding="utf-8")
        case ["yaml", file, "update" | "append" as how]:
            old = Path(file).read_text(encoding="utf-8")
            Path(file).write_text(updated(old, block.text) if how == "update" else old + block.text, encoding="utf-8")
        case ["console"]:
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE):
                _run_command(command, shown, block.place)
        case ["pycon"]:
            _run_python(block, {} if names is None else names)
        case ["text"]:
            pass
        case _:
            raise AssertionError(f"{block.place}: nothing runs a block marked {block.words}")


def updated(old, new, indent=""):
    """Works on the text, since the files are not always what another YAML reader would accept."""
    entries = _entries(old, indent)
    for key, text in _entries(new, indent).items():
        head, _, body = text.partition("\n")
        if entries.get(key, "").startswith(head + "\n") and head.endswith(":") and body.lstrip()[:1] != "-":
            text = head + "\n" + updated(entries[key].partition("\n")[2], body, indent + "  ")
        entries[key] = text
    return "".join(entries.values())


def _entries(text, indent):
    parts = re.split(rf"^(?={indent}[^\s#])", text, flags=re.MULTILINE)
    return {part.partition(":")[0]: part for part in parts if part.strip()}


def _run_command(command, shown, place):
    program, *words = shlex.split(command, comments=True)
    assert program == "zasady", f"{place}: only zasady is run"
    if words[0] in _WAITING:
        parser_of(words[0]).parse_args(words[1:])
        return
    target = words[-1] if words[-2:-1] == [">"] else None
    status, printed = zasady(*(words[:-2] if target else words))
    if target:
        Path(target).write_text(printed, encoding="utf-8")
    assert (status != 0) == command.endswith("# fails"), f"{place}: {command} ended with {status}:\n{printed}"
    pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("..."))
    assert not shown.strip() or re.fullmatch(pattern, " ".join(printed.split())), f"{place}: it prints:\n{printed}"


def _run_python(block, names):
    test, report = doctest.DocTestParser().get_doctest(block.text, {}, block.place, None, 0), []
    test.globs = names
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    result = runner.run(test, out=report.append, clear_globs=False)
    assert result.attempted and not result.failed, "".join(report)
