import random
import re

import pytest
import yaml


@pytest.mark.parametrize(
    ("text", "part", "line", "column", "written"),
    [
        ("ż😀: 1\na: 😀 draw two", "two", 2, 11, "two"),
        ("a: 'it''s two'", "two", 1, 11, "two"),
        ("a: 'it''s two'", "it'", 1, 5, "it''"),
        ('a: "\\u017c\\n\\x41 two"', "two", 1, 18, "two"),
        ('a: "x \\u017c y"', "ż", 1, 7, "\\u017c"),
        ('a: "one\\\n   two"', "one", 1, 5, "one"),
        ('a: "one\\\n   two"', "two", 2, 4, "two"),
        ('a: "one\n\n   two"', "two", 3, 4, "two"),
        ("a: | # two\n  one\n\n    two\nb: 1", "two", 4, 5, "two"),
        ("a: |\n  one\ttwo", "two", 2, 7, "two"),
        ("a: |\n  one\n    two\n", "  two", 3, 3, "  two"),
        ("a: |\n  one\n  two\n", "\n", 2, 6, "\n"),
        ("a: >-\n  one\n  two\n\n  three", "one two", 2, 3, "one\n  two"),
        ("a: >-\n  one\n  two\n\n  three", "three", 5, 3, "three"),
        ('{"a": "\\ud83d\\ude00 two"}', "two", 1, 21, "two"),
    ],
)
def test_a_part_of_a_value_is_found_in_the_file(text, part, line, column, written, read, each_parser):
    scalar = read(text)[0].get("a")
    start = scalar.text.index(part)
    span = scalar.locate(start, start + len(part))
    assert (span.line, span.column, span.text) == (line, column, written)


def test_the_end_of_a_block_is_on_its_last_line(read):
    scalar = read("a: |\n  draw\n\nb: 1")[0].get("a")
    span = scalar.locate(len(scalar.text), len(scalar.text) + 1)
    assert (span.line, span.column) == (2, 7)


@pytest.mark.parametrize("style", [None, "'", '"', "|", ">"])
def test_every_word_is_found_however_the_value_is_written(style, read):
    rng = random.Random(1)
    for _ in range(200):
        gaps = [" ", " ", " ", "  ", "\n", "\n\n", "\n  ", "'", '"', "\\", " ż😀 "]
        value = "".join(f"w{n}{rng.choice(gaps)}" for n in range(12))
        text = yaml.dump({"a": value}, default_style=style, width=20, allow_unicode=rng.random() < 0.5)
        node, findings = read(text)
        if node is None:
            assert {found.code for found in findings} == {"value-spans-lines"}
            continue
        scalar = node.get("a")
        assert scalar.text == yaml.safe_load(text)["a"]
        for word in re.finditer(r"w\d+", scalar.text):
            assert scalar.locate(*word.span()).text == word[0], text
