"""What the front ends say in their own voice. Words that only the page uses are in its `words.js`."""

from __future__ import annotations

_WORDS = {
    "what now": ("What do you do?", "Co robisz?"),
    "choose one": ("choose one", "wybierz"),
    "choose a space": ("choose a field", "wybierz pole"),
    "choose a player": ("choose a player", "wybierz gracza"),
    "choose a number": ("choose a number", "wybierz liczbę"),
    "choose n": ("choose {}", "wybierz {}"),
    "choose n more": ("choose {} more", "wybierz jeszcze {}"),
    "choose or finish": ("choose one, or finish", "wybierz albo zakończ"),
    "choose or skip": ("choose one, or skip", "wybierz albo pomiń"),
    "end phase": ("end: {}", "zakończ: {}"),
    "price": ("pay: {}", "płacisz: {}"),
    "when": ("when", "gdy"),
    "changes": ("changes", "zmienia"),
    "instead": ("instead of", "zamiast"),
    "replayed": ("Every move so far is still legal.", "Wszystkie dotychczasowe ruchy są nadal dozwolone."),
    "reloaded": ("The new rules are in.", "Nowe zasady są wczytane."),
    "cut": (
        "Move {} of {} ({}) is no longer legal, so the game goes on from just before it.",
        "Ruch {} z {} ({}) nie jest już dozwolony, więc gra toczy się dalej od chwili przed nim.",
    ),
    "cut by end": (
        "The game now ends after move {} of {}.",
        "Gra kończy się teraz po ruchu {} z {}.",
    ),
    "empty": ("empty", "pusto"),
    "points": ("{} pt", "{} pkt"),
    "you": ("you", "ty"),
    "out": ("out of the game", "poza grą"),
    "for": ("for {}", "dla: {}"),
    "commands": (
        "Type a move's number, or: hint, undo, save [FILE], scores, log, table, card NAME, quit.",
        "Wpisz numer ruchu albo: podpowiedź, cofnij, zapisz [PLIK], punkty, dziennik, stół, karta NAZWA, koniec.",
    ),
    "not understood": ("{} is not a legal move or a command.", "{} to ani dozwolony ruch, ani polecenie."),
    "type a number": ("Type a number from 1 to {}, or 'help'.", "Wpisz liczbę od 1 do {} albo „pomoc”."),
    "did you mean": ("Did you mean {}?", "Czy chodzi o: {}?"),
    "hint": ("Hint: {}. {}", "Podpowiedź: {}. {}"),
    "undone": ("The move is taken back.", "Ruch cofnięty."),
    "no undo": ("There is no move to take back.", "Nie ma ruchu do cofnięcia."),
    "no score": ("This game has no score.", "W tej grze nie ma punktów."),
    "no card": ("Nothing in this game is called {}.", "Nic w tej grze nie nazywa się {}."),
    "saved": ("Saved. To go on: {}", "Zapisano. Aby grać dalej: {}"),
    "pass": (
        "{} is next. Press Enter when the others have looked away.",
        "Teraz {}. Naciśnij Enter, gdy inni nie patrzą.",
    ),
}


def tell(key: str, lang: str, *blanks: object) -> str:
    return _WORDS[key][lang == "pl"].format(*blanks)
