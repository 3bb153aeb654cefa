"""From bytes, as people save them, to clean text."""

from __future__ import annotations

import math
import re
import unicodedata
from contextlib import suppress

from zasady.errors import Report, Source, Span
from zasady.language.read.limits import MAX_FILE_BYTES, MAX_FINDINGS

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1250"]
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_SIGN_OF_UNICODE = re.compile(b"|".join([b"^\xff\xfe|^\xfe\xff", *map(str.encode, "\ufeffąćęłńóśźżĄĆĘŁŃÓŚŹŻ")]))
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f]")
# In short pieces, because ordering a long run of accents takes quadratic time.
_ACCENTED = re.compile("[\x00-\x7f]?[^\x00-\x7f]{1,64}")
_CONTROLS = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"
CONTROL = re.compile(f"[{_CONTROLS}]")
_UNSEEN = re.compile(f"[{_CONTROLS}\xad\u200b\u200e\u200f\u2060\ufeff]+")
_CONTROL_NAMES = {"\x00": "null", "\x0b": "vertical tab", "\x0c": "form feed", "\x1b": "escape", "\x85": "next line"}
_SAVE_AS_UTF8 = "Save it as plain text in UTF-8."


def decode(data: bytes, path: str, report: Report) -> str | None:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1250, tidied as by `tidy`."""
    if len(data) > MAX_FILE_BYTES:
        report_too_large(path, report)
        return None
    if data.startswith(_DOCUMENTS):
        message = f"This is a formatted document, a picture or an archive, not plain text. {_SAVE_AS_UTF8}"
        report.error(Span(Source(path, ""), 0, 0), "encoding", message)
        return None
    # Nearly every file is plain UTF-8, and importing the library would slow every start.
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return tidy(data.decode())
    from charset_normalizer import from_bytes

    # No text is too odd: even with a threshold of 1, some lines of Polish are refused.
    readings = from_bytes(data, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    found = max(readings, key=lambda it: _likeness(str(it)), default=None)
    # A damaged or mixed file passes for UTF-16 in the other byte order, or for Windows-1250.
    is_old = found is not None and found.encoding == "cp1250"
    if found is None or str(found).startswith("\ufffe") or (is_old and _SIGN_OF_UNICODE.search(data)):
        text = tidy(data.decode("utf-16" if b"\0" in data else "utf-8", "replace"))
        at = max(0, text.find("\ufffd"))
        message = f"A character here cannot be read: the file is damaged or mixes encodings. Retype it. {_SAVE_AS_UTF8}"
        report.error(Span(Source(path, text), at, at + 1), "encoding", message)
        return None
    text = tidy(str(found))
    if is_old:
        _doubt_unless_polish(Source(path, text), report)
    return text


def _likeness(text: str) -> int:
    """To YAML or JSON, whose marks are ASCII. The library's own ranking takes a short file for Chinese."""
    return len(text.encode("ascii", "ignore")) - 5 * text.count("\0")


def _doubt_unless_polish(source: Source, report: Report) -> None:
    """Old encodings cannot be told apart, so the guess passes in silence only if it gives Polish."""
    if odd := re.search("[^\x00-\x7fąćęłńóśźżĄĆĘŁŃÓŚŹŻ„”“‘’–—…©×°§]", source.text):
        message = f"The file is not in UTF-8 and was read as Windows-1250, which gives '{odd[0]}' here. {_SAVE_AS_UTF8}"
        report.warn(Span(source, *odd.span()), "encoding", message)


def tidy(text: str) -> str:
    """Drop the differences that nobody can see: a BOM, line ends, trailing and no-break spaces, split accents."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = _ODD_SPACES.sub(" ", text)
        if not unicodedata.is_normalized("NFC", text):
            text = _ACCENTED.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)
    return "\n".join([line.rstrip(" \t") for line in text.split("\n")])


def report_too_large(path: str, report: Report) -> None:
    message = f"The file is larger than the limit of {MAX_FILE_BYTES:,} bytes."
    report.error(Span(Source(path, ""), 0, 0), "file-too-large", message)


def describe(character: str) -> str:
    name = _CONTROL_NAMES.get(character) or unicodedata.name(character, "control character").lower()
    if character == "\ufeff":
        name = "byte order mark"
    return f"{name}, U+{ord(character):04X}"


def report_unseen(source: Source, report: Report) -> bool:
    """Report control and invisible characters, and say whether there were any."""
    runs = list(zip(range(MAX_FINDINGS), _UNSEEN.finditer(source.text), strict=False))
    for _, run in runs:
        message = f"There is an invisible character here ({describe(run[0][0])}). Delete it, or retype the line."
        report.error(Span(source, *run.span()), "invisible-character", message, "")
    return bool(runs)
