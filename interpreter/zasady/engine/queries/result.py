"""Who plays with whom, and how a game has ended, in words."""

from __future__ import annotations

from collections.abc import Sequence

from zasady.engine.machine import Machine
from zasady.model.secrecy import reads_secrets
from zasady.text.wording import say


def open_team(machine: Machine, seat: int, lang: str) -> str | None:
    """The name of a seat's team, if everybody may know it and somebody is not on it."""
    formula, named = machine.engine.program.team, machine.engine.rules.teams
    if formula is None or (reads_secrets(formula) and not machine.over):
        return None
    teams = machine.teams()
    return named[teams[seat]].title(lang) if teams[seat] < len(named) and len(set(teams)) > 1 else None


def verdict(machine: Machine, winners: Sequence[int], lang: str) -> str:
    """The winners are those of a finished game, or those who lead."""
    if not winners:
        return say("all lost", lang)
    is_draw = machine.is_draw() if machine.over else machine.are_rivals(tuple(winners))
    teams, named = machine.teams(), machine.engine.rules.teams
    if not is_draw and len(winners) == len(teams) > 1:
        return say("all won", lang)
    sides = []
    for team in dict.fromkeys(teams[seat] for seat in winners):
        seats = [seat for seat in winners if teams[seat] == team]
        names = ", ".join(say("player", lang, seat + 1) for seat in seats)
        is_whole = team < len(named) and len(seats) == teams.count(team)
        sides.append(f"{named[team].title(lang)} ({names})" if is_whole else names)
    text = say("draw" if is_draw else "winner" if len(winners) == 1 else "winners", lang, ", ".join(sides))
    scores = machine.scores() if machine.engine.program.ties else []
    is_close = any(seat not in winners and score == scores[winners[0]] for seat, score in enumerate(scores))
    return say("on ties", lang, text) if is_close else text
