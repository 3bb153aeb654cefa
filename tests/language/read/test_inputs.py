"""Bytes, files and Python data."""

import os

import pytest

from zasady.errors import Error, Report, UsageError
from zasady.language.read import decode, from_data, read_file

TEXT = "name: Żółć gęślą\ncost: 2\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250"])
def test_a_file_reads_alike_however_it_is_saved(encoding, line_end, tmp_path, plain):
    path, report = tmp_path / "moja gra żubr.yml", Report()
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    node = read_file(path, report, "shown.yml")
    assert (plain(node), report.findings) == ({"name": "Żółć gęślą", "cost": "2"}, [])
    assert str(node.get("cost").span) == "shown.yml:2:7"


@pytest.mark.parametrize(
    ("data", "severity", "line"),
    [
        ("a: ż\n".encode() + "b: ż".encode("cp1250"), "error", 2),
        (TEXT.encode("utf-16")[:-1], "error", 2),
        ("a: ż\n".encode("utf-16") + b"\x00\xd8a\x00", "error", 2),
        (b"PK\x03\x04", "error", 1),
        ("a: 1\nb: gęślą".encode("iso-8859-2"), "warning", 2),
        ("a: crème".encode("cp1252"), "warning", 1),
    ],
)
def test_a_doubtful_encoding_is_named(data, severity, line):
    report = Report()
    assert (decode(data, "f", report) is None) == (severity == "error")
    assert [(found.code, found.severity, found.line) for found in report.findings] == [("encoding", severity, line)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1250"])
@pytest.mark.parametrize("text", ["a: ż", "name: Łoś\n", "a: „b”", "a: ŻąŚóżŁŚ–\n", "{}"])
def test_a_tiny_file_is_not_taken_for_another_script(text, encoding):
    assert decode(text.encode(encoding), "f", Report()) == text


def test_what_is_no_file_is_a_usage_error(tmp_path):
    reasons = {tmp_path / "absent": "no such file", tmp_path: "folder", tmp_path / "a\0": "name"}
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "fifo")
        reasons[tmp_path / "fifo"] = "a pipe or"
    for path, reason in reasons.items():
        with pytest.raises(UsageError, match=f"^Cannot read .*: .*{reason}"):
            read_file(path, Report())


def test_data_becomes_nodes(plain):
    node = from_data({"a": [1, None, True, False], 2: {"b": 'ż "x"\n'}, "c": ()}, "position")
    assert plain(node) == {"a": ["1", "none", "true", "false"], "2": {"b": 'ż "x"\n'}, "c": []}
    assert [item.style for item in node.get("a").items] == [""] * 4
    assert str(node.get("2").entries["b"].key.span) == "position:4:5"


def test_odd_data_is_refused():
    loop, wide = [], [0]
    loop.append(loop)
    for _ in range(40):
        wide = [wide, wide]
    for data, words in [
        (loop, "contains itself"),
        (wide, "more than 100,000 values"),
        ({"a": [{1}]}, r"position\['a'\]\[0\] holds a value of type set"),
        ({None: 1}, "key"),
        (float("nan"), "nan"),
        (10**5000, "too large"),
        ({1: 0, "1": 0}, "twice"),
        ("\x1b[2J", "invisible"),
    ]:
        with pytest.raises(Error, match=words):
            from_data(data, "position")
