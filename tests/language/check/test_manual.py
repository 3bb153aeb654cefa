"""Runs the examples of docs/errors.md.

To add a code, give it a `### code` heading and a `diff` block there. Words after `diff` are passed to `validate`; a
file name among them makes the block a whole file. To have a folder's codes required on the page, add it to `SOURCES`.
"""

import ast
import json
import re
import tempfile
from pathlib import Path

import pytest

from zasady.cli import main
from zasady.language.read import limits as read_limits
from zasady.language.schema import limits as schema_limits
from zasady.model import limits as game_limits

ROOT = Path(__file__).parents[3]
SOURCES = ["language", "engine", "model", "errors.py", "authoring/validation.py", "authoring/playtest.py"]
SOURCES += ["positions", "authoring/ruletests", "authoring/calculator.py", "cli/validate.py"]

PAGE = (ROOT / "docs/errors.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"```yaml (\S+)\n(.*?)```", PAGE, re.DOTALL))
EXAMPLES = {found[1]: found for found in re.finditer(r"^### (\S+)\n.*?```diff(.*?)\n(.*?)```", PAGE, re.DOTALL | re.M)}


def spelt_out(found):
    if found[1].startswith("U+"):
        return chr(int(found[1][2:], 16))
    if found[1].startswith("byte "):
        return chr(0xDC00 + int(found[1][5:], 16))
    times, text = found[1].split(" × ")
    return "".join(text.replace("$", str(number)) for number in range(int(times)))


@pytest.mark.parametrize("code", EXAMPLES)
def test_the_wrong_example_gives_its_code_and_the_right_one_passes(
    code, write, with_sections, command, capsys, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(Path.cwd()))
    example = EXAMPLES[code]
    words = example[2].split()
    is_expansion = PAGE[: example.start()].rpartition("\n## ")[2].startswith("Expansions")
    name = words.pop(0) if words and words[0][0] != "-" else "day.yaml" if is_expansion else "tiny.yaml"

    def check(sign):
        lines = "".join(line[1:] + "\n" for line in example[3].splitlines() if line[0] in (" ", sign))
        is_sheet = name.endswith(".csv")
        text = lines if is_sheet else with_sections(FILES.get(name, ""), re.sub("‹(.*?)›", spelt_out, lines))
        for file, content in (FILES | {name: text}).items():
            Path(file).write_bytes(content.encode(errors="surrogateescape"))
        if code == "test-failed":
            status, failures = main(["test", name, "--json"]), json.loads(capsys.readouterr().out)["failures"]
            return status, [finding["code"] for failure in failures for finding in failure["findings"]]
        if code == "score-by-chance":
            assert main(["score", "lesne", name]) == 0
            warned = re.findall(r"warning\[(.*?)]", capsys.readouterr().err)
            return len(warned), warned
        status, out, _ = command(*["lesne", "--with"] * is_sheet, name, "--json", "--strict", *words)
        return status, [finding["code"] for finding in json.loads(out)]

    status, codes = check("-")
    assert status != 0
    assert codes == [code] or (code == "too-many-errors" and code in codes)
    assert check("+") == (0, [])


def codes_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Constant) and re.fullmatch(r"[a-z]+(-[a-z]+)+", str(node.value)):
            yield node.value
        elif isinstance(node, ast.Call) and re.search(r"(error|warn|fail|doubt|Finding)$", ast.unparse(node.func)):
            yield from (code.value for code in node.args[1:2] if isinstance(code, ast.Constant))
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "Fault":
            yield from (code.value for code in node.args[:1] if isinstance(code, ast.Constant))


def test_every_code_has_an_example():
    places = [ROOT / "interpreter/zasady" / name for name in SOURCES]
    codes = {code for place in places for path in ([*place.rglob("*.py")] or [place]) for code in codes_in(path)}
    assert {"cycle", "unknown-name", "bad-indent", "endless"} <= codes
    assert codes - EXAMPLES.keys() == set()


@pytest.mark.parametrize("module", [read_limits, schema_limits, game_limits])
def test_every_limit_is_stated(module):
    numbers = {name: value for name, value in vars(module).items() if name.isupper() and not isinstance(value, str)}
    assert [name for name, value in numbers.items() if f"| {value:,} |" not in PAGE] == []
