"""Commands for users to paste: into a Unix shell, cmd.exe or PowerShell."""

from __future__ import annotations

import os
import re
import shlex
import sys

# PowerShell keeps a comma only between other characters, and cuts a word such as -a.b in two.
_BARE = re.compile(r"--?[\w-]+|(?!-)[\w./:=+-]+(,[\w./:=+-]+)*")
_ACTIVE_IN_UNIX_QUOTES = re.compile(r'["$`!\\]')
_ACTIVE_IN_POWERSHELL_QUOTES = re.compile(r"[`“”„]|\$[^\w./\\:=+-]")
_VARIABLE = re.compile(r"\$|%.+%")
_SPECIAL = re.compile(r"[^\w./\\:=+-]+")


def command(*words: str | os.PathLike[str]) -> str:
    """Double quotes mean the same in all three shells, so a command from one machine mostly suits another too."""
    return " ".join(_quoted(_text(word)) for word in words)


def _text(word: str | os.PathLike[str]) -> str:
    text = os.fspath(word)
    # A path must not be taken for a flag.
    return f"./{text}" if isinstance(word, os.PathLike) and text.startswith("-") else text


def _quoted(word: str) -> str:
    if sys.platform == "win32":
        return _for_windows(word)
    if _BARE.fullmatch(word):
        return word
    return shlex.quote(word) if _ACTIVE_IN_UNIX_QUOTES.search(word) else f'"{word}"'


def _for_windows(word: str) -> str:
    if _BARE.fullmatch(word.replace("\\", "/")):
        return word
    if _ACTIVE_IN_POWERSHELL_QUOTES.search(word) or (_VARIABLE.search(word) and _SPECIAL.match(word)):
        # No form suits both shells, and this one is PowerShell's.
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    if _VARIABLE.search(word):
        # A quote right after $ or % leaves no variable's name there. Backslashes before a quote count half.
        return re.sub(rf"(\\*)({_SPECIAL.pattern})", r'\1\1"\2"', word)
    return '"' + re.sub(r'(\\*)("|$)', r"\1\1\2\2", word) + '"'
