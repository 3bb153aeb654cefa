"""The few words that the interpreter itself says to players."""

from __future__ import annotations

from collections.abc import Sequence

_WORDS = {
    "skip": ("skip", "pomiń"),
    "done": ("done", "gotowe"),
    "use": ("use", "użyj"),
    "roll": ("roll", "rzut"),
    "deal": ("deal", "karta"),
    "pick": ("pick", "wylosowano"),
    "player": ("Player {}", "Gracz {}"),
    "region": ("region", "obszar"),
    "none": ("none", "brak"),
    "true": ("yes", "tak"),
    "false": ("no", "nie"),
    "everyone": ("everyone", "wszyscy"),
    "unseen": ("{} unseen", "{} w ciemno"),
    "hidden": ("(hidden)", "(ukryte)"),
    "secret": ("a secret choice", "tajny wybór"),
    "declined": ("skip ({})", "pomiń ({})"),
    "rolls": ("rolled: {}", "wyrzucono: {}"),
    "picks": ("picked at random: {}", "wylosowano: {}"),
    "shuffled": ("{}: shuffled", "{}: potasowano"),
    "revealed": ("revealed: {}", "odkryto: {}"),
    "shown": ("shown to {}: {}", "{} ogląda: {}"),
    "turned": ("{} is now {}", "{} to teraz {}"),
    "unlinked": ("{}: removed", "{}: usunięto"),
    "out": ("{} is out of the game", "{} odpada z gry"),
    "back": ("{} is back in the game", "{} wraca do gry"),
    "put back": ("{}: put back {}", "{}: odłożono {}"),
    "extra turn": ("{} gets an extra turn", "{} dostaje dodatkową turę"),
    "setup": ("Set-up", "Przygotowanie"),
    "total": ("Total", "Razem"),
    "winner": ("Winner: {}", "Wygrywa: {}"),
    "on ties": ("{} (on a tie-break)", "{} (po rozstrzygnięciu remisu)"),
    "draw": ("Draw between: {}", "Remis: {}"),
    "all lost": ("Nobody wins.", "Nikt nie wygrywa."),
    "unfinished": ("The game is not over yet.", "Gra jeszcze się nie skończyła."),
}
LABELS = ("skip", "done", "use", "roll", "deal", "pick")


def say(key: str, lang: str, *blanks: object) -> str:
    return _WORDS[key][lang == "pl"].format(*blanks)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def verdict(winners: Sequence[int], lang: str, scores: Sequence[int] = ()) -> str:
    """Who has won. In a game with tie-breaks, give the scores too."""
    if not winners:
        return say("all lost", lang)
    names = ", ".join(say("player", lang, seat + 1) for seat in winners)
    text = say("winner" if len(winners) == 1 else "draw", lang, names)
    return say("on ties", lang, text) if scores and scores.count(scores[winners[0]]) > len(winners) else text
