"""What the interpreter itself says to players. Each language is one catalogue in `languages/`."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent / "languages"
LANGUAGES = ("en", *sorted(path.stem for path in _FOLDER.iterdir() if path.suffix == ".json" and path.stem != "en"))
LABELS = ("skip", "done", "use", "roll", "deal", "pick")


@cache
def catalogue(lang: str) -> dict[str, str]:
    """What a language lacks is in English."""
    own: dict[str, str] = json.loads((_FOLDER / f"{lang}.json").read_bytes())
    return own if lang == "en" else catalogue("en") | own


def say(key: str, lang: str, *blanks: object) -> str:
    return catalogue(lang if lang in LANGUAGES else "en")[key].format(*blanks)


def in_every_language(key: str) -> dict[str, str]:
    return {lang: say(key, lang) for lang in LANGUAGES}


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
