"""What the interpreter itself says to players. Each language is one catalogue in `languages/`."""

from __future__ import annotations

import json
from collections.abc import Sequence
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


def verdict(winners: Sequence[int], lang: str, scores: Sequence[int] = ()) -> str:
    """Who has won. In a game with tie-breaks, give the scores too."""
    if not winners:
        return say("all lost", lang)
    names = ", ".join(say("player", lang, seat + 1) for seat in winners)
    text = say("winner" if len(winners) == 1 else "draw", lang, names)
    return say("on ties", lang, text) if scores and scores.count(scores[winners[0]]) > len(winners) else text
