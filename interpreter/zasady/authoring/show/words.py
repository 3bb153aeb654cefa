"""What `zasady show` says in its own voice."""

from __future__ import annotations

_WORDS = {
    "players": ("players: {}", "liczba graczy: {}"),
    "copies": ("copies: {}", "egzemplarze: {}"),
    "copies each": ("copies: {} for each player", "egzemplarze: {} na gracza"),
    "added": ("Added", "Dodane"),
    "changed": ("Changed", "Zmienione"),
    "removed": ("Removed", "Usunięte"),
    "more": ("and {} more", "i jeszcze {}"),
    "next": (
        "Add an id or a name to see one of these, or --yaml for the whole rules.",
        "Dodaj identyfikator lub nazwę, aby zobaczyć jeden wpis, albo --yaml, aby zobaczyć całe zasady.",
    ),
}


def tell(key: str, lang: str, *blanks: object) -> str:
    return _WORDS[key][lang == "pl"].format(*blanks)
