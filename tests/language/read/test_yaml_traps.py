import random
import re
from pathlib import Path

import pytest

from zasady.language.read.limits import MAX_FILE_BYTES, MAX_FINDINGS, MAX_NESTING, MAX_NODES

ROOT = Path(__file__).parents[3]

AS_TYPED = ["NO", "on", "yes", "010", "08", "0x10", "1_000", "1:30", "2:1", "1.10", "1e3", "2024-01-02", ".nan"]
AS_TYPED += ["2024-13-45", "=", "~", "1d6", "Wolf's den", "„Dąb” to drzewo", "2–5 graczy"]

READ_AS_MEANT = [
    ("on: a\nyes: b\n1: c", {"on": "a", "yes": "b", "1": "c"}),
    ("effect: gain 2 #trees", {"effect": "gain 2"}),
    ("a:\t1\t\nb: x\ty", {"a": "1", "b": "x y"}),
    ("a:\n\t\n\t# note\n  b: 1", {"a": {"b": "1"}}),
    ("a:\n\xa0\xa0b:\xa01", {"a": {"b": "1"}}),
    ("\ufeffa: 1\r\nb: 2\rc: 3", {"a": "1", "b": "2", "c": "3"}),
    ("a: >\n  x  \n  y \n", {"a": "x y\n"}),
    ("a: |\n  if x: y # z\n", {"a": "if x: y # z\n"}),
    ("---\na: 1\n---\n# end\n", {"a": "1"}),
    ("a: Z\u0307ubr", {"a": "Żubr"}),
    ("a: [x,\n  y]", {"a": ["x", "y"]}),
    ("a:\n  draw 1", {"a": "draw 1"}),
    ("a: " + "9" * 5000, {"a": "9" * 5000}),
    ('{\n\t"a":1,\n\t"b":[null,true,"\\ud83d\\ude00"]\n}', {"a": "1", "b": ["none", "true", "😀"]}),
]

# The text, then the code, line and column of its only finding, and words that the message must have.
REFUSED = [
    ("cost: 1\ncost: 2", "duplicate-key", 2, 1, "line 1 and on line 2"),
    ('{"a": 1,\n "a": 2}', "duplicate-key", 2, 2, "line 1"),
    ("", "empty-file", 1, 1, "empty"),
    ("---\n# nothing", "empty-file", 1, 1, "empty"),
    ("color: #ff0000", "needs-quotes", 1, 8, '"#ff0000"'),
    ("do: [draw(1, deck), pass]", "comma-splits-value", 1, 6, "comma"),
    ("a: {do: move(a, b)}", "comma-splits-value", 1, 9, "comma"),
    ("a: {en: Hello, world}", "comma-splits-value", 1, 16, "quotes"),
    ("when: ! flag", "yaml-tag", 1, 7, "'not'"),
    ("when: !flag", "yaml-tag", 1, 7, "'not'"),
    ("when: != 3", "yaml-tag", 1, 7, "quotes"),
    ("a: !!python/object:os.getcwd {}", "yaml-tag", 1, 4, "'!'"),
    ("text: {n}", "needs-quotes", 1, 8, "quotes"),
    ("cost:1", "missing-space", 1, 5, "space"),
    ("a:\n  cost:1", "missing-space", 2, 7, "space"),
    ("a: {cost:1}", "missing-space", 1, 9, "space"),
    ("a: 1\ncost:1\nb: 2", "missing-space", 2, 5, "space"),
    ("a:\n  - x\n  -y\n  - z", "missing-space", 3, 3, "space"),
    ("do:\n  draw 1\n  gain 2", "value-spans-lines", 3, 3, "'|'"),
    ("do:\n  draw 1\n  if x:\n    gain 2", "needs-block", 1, 3, "'|'"),
    ("a: [x\n  y]", "value-spans-lines", 2, 3, "comma"),
    ("- x\n - y", "bad-indent", 2, 2, "'-'"),
    ("name: “Oak”", "curly-quotes", 1, 7, "“”"),
    ('name: "Oak”\nb: 1', "curly-quotes", 1, 11, "”"),
    ("text: “Bonus: draw”", "curly-quotes", 1, 7, "straight"),
    ("a: {en: „x, y”}", "curly-quotes", 1, 9, "straight"),
    ("n: –1", "long-dash", 1, 4, "(-)"),
    ("a:\n  – x\n  – y", "long-dash", 2, 3, "(-)"),
    ("a:\n  - x\n  – y", "long-dash", 3, 3, "(-)"),
    ("a:\n  <<: {x: 1}", "yaml-merge", 2, 3, "like:"),
    ("a: &b {x: 1}\nc:\n  <<: *b", "yaml-anchor", 1, 4, "like:"),
    ("a: &a [*a]", "yaml-anchor", 1, 4, "like:"),
    ("a: *2", "yaml-anchor", 1, 4, "quotes"),
    ("a: 1\n---\nb: 2", "several-documents", 2, 1, "---"),
    ("[a]: 1", "bad-key", 1, 1, "name"),
    ("effect: if x: draw 1", "colon-in-value", 1, 13, "'|'"),
    ("effect: if x:\n  draw 1\nb: 1", "colon-in-value", 1, 13, "'|'"),
    ("a: x ? 1 : 2", "colon-in-value", 1, 10, "colon"),
    ('when: "bird" in tags', "needs-quotes", 1, 12, "whole value"),
    ("score: [1,3,6][n]", "needs-quotes", 1, 8, "quotes"),
    ("text: {n} points", "needs-quotes", 1, 7, "quotes"),
    ("a: 'Wolf's den'", "needs-quotes", 1, 9, "apostrophe"),
    ("a: >= 3", "needs-quotes", 1, 4, "quotes"),
    ("a: @self", "needs-quotes", 1, 4, "'@'"),
    ("a: %x", "needs-quotes", 1, 4, "'%'"),
    ("a:\n\tb: 1\n\tc: 2", "tab-indent", 2, 1, "tab"),
    ("a: 1\n\ufeffb: 2", "invisible-character", 2, 1, "byte order mark"),
    ("a: 1\nb: \x0c2", "invisible-character", 2, 4, "form feed"),
    ("co\u200bst: 1", "invisible-character", 1, 3, "zero width space"),
    ('a: "x\\e[31m"', "invisible-character", 1, 6, "escape"),
    ('a: "C:\\games"', "bad-escape", 1, 7, "backslash"),
    ('a: "Oak\nb: 1\nc: "Elm"', "unclosed-quote", 1, 4, "quote"),
    ("a: [x, y\nb: 1\nc: 2", "unpaired-bracket", 1, 4, "']'"),
    ("a: {b: [x, y}", "unpaired-bracket", 1, 8, "']'"),
    ("a: b: x}", "unpaired-bracket", 1, 8, "'{'"),
    ("a: {b: 1 c: 2}", "missing-comma", 1, 11, "comma"),
    ("a:\n  cost 2\n  b: 1", "missing-colon", 2, 3, "colon"),
    ("a:\n  b: 1\n  cost = 2", "missing-colon", 3, 3, "colon"),
    ("a\n  b: 1\n  c: 2", "missing-colon", 1, 1, "colon"),
    ("a:\n   b: 1\n  c: 2\n  d: 3", "bad-indent", 2, 4, "Try 2"),
    ("a:\n  b: 1\n   c: 2\n  d: 3", "bad-indent", 3, 4, "Try 2"),
    ("a:\n  x:\n    b: 1\n    y:\n    b: 2", "bad-indent", 4, 5, "'y'"),
    ("a: 1\n// note\nb: 2", "yaml-syntax", 2, 1, "'#'"),
    ("a: " + "[" * 2000, "nested-too-deep", 1, 3 + MAX_NESTING, str(MAX_NESTING)),
    ("[" * 2000, "nested-too-deep", 1, 1 + MAX_NESTING, str(MAX_NESTING)),
]


@pytest.mark.parametrize("typed", AS_TYPED)
def test_a_value_stays_as_typed(typed, read, each_parser):
    node, findings = read(f"a: {typed}")
    assert (node.get("a").text, findings) == (typed, [])


@pytest.mark.parametrize(("text", "expected"), READ_AS_MEANT, ids=lambda value: ascii(value)[:40])
def test_read_as_meant(text, expected, read, plain, each_parser):
    node, findings = read(text)
    assert (plain(node), findings) == (expected, [])


@pytest.mark.parametrize(("text", "code", "line", "column", "words"), REFUSED, ids=lambda value: ascii(value)[:30])
def test_one_slip_gives_one_error_at_its_place(text, code, line, column, words, read, each_parser):
    _, findings = read(text)
    assert [(found.severity, found.code, found.line, found.column) for found in findings] == [
        ("error", code, line, column)
    ]
    assert words in findings[0].message


def test_a_missing_value_differs_from_an_empty_text(read):
    node, _ = read("a:\nb: ''")
    assert (node.get("a").missing, node.get("b").missing) == (True, False)


def test_evident_meanings_go_on_to_later_checks(read, plain):
    node, findings = read("name: “Oak”\nn: –1\nn: 2")
    assert plain(node) == {"name": "Oak", "n": "-1"}
    assert [found.fix for found in findings] == ['"Oak"', "-", None]


def test_a_long_value_wrapped_by_a_program_is_only_doubted(read):
    node, findings = read("a: " + "word " * 16 + "\n  end")
    assert node.get("a").text == "word " * 16 + "end"
    assert [(found.severity, found.code) for found in findings] == [("warning", "value-spans-lines")]


def test_independent_slips_are_all_reported(read):
    _, findings = read("a: –1\nb: [x, y\nc: 1\nd: if x: y\ne: 1\nf 2\ng: 1")
    assert [(found.line, found.code) for found in findings] == [
        (1, "long-dash"),
        (2, "unpaired-bracket"),
        (4, "colon-in-value"),
        (6, "missing-colon"),
    ]


@pytest.mark.parametrize("text", ['{\n\t"a": 1\n\t"b": 2\n}', "\n\n// note\n{}"])
def test_broken_json_is_explained_as_json(text, read):
    _, findings = read(text, "position.json")
    assert [(found.code, found.line) for found in findings] == [("json-syntax", 3)]


@pytest.mark.parametrize(
    ("start", "part", "times", "codes"),
    [
        ("#", "x", MAX_FILE_BYTES, ["file-too-large"]),
        ("", "- x\n", MAX_NODES + 1, ["too-many-values"]),
        ("", "a: 1\n", 1000, ["duplicate-key"] * MAX_FINDINGS),
    ],
)
def test_limits(start, part, times, codes, read):
    node, findings = read(start + part * times)
    assert (node, [found.code for found in findings]) == (None, codes)


def test_slips_in_a_real_file_are_reported_on_their_line(read):
    lines = (ROOT / "games/pingwiny.yaml").read_text(encoding="utf-8").split("\n")
    spots = [(n, sign) for n, line in enumerate(lines) for sign in re.finditer(r'[][{}:"]|^ | (?<=: )|^(?=.)', line)]
    on_the_line = []
    for n, sign in random.Random(1).sample(spots, 200):
        slipped = lines[n][: sign.start()] + ("" if sign[0] else " ") + lines[n][sign.end() :]
        _, findings = read("\n".join([*lines[:n], slipped, *lines[n + 1 :]]))
        if findings:  # the others are still good YAML, and are left to later stages
            on_the_line.append([found.line for found in findings] == [n + 1])
    assert len(on_the_line) > 120
    assert sum(on_the_line) >= 0.97 * len(on_the_line)
