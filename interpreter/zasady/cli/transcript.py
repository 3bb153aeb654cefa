"""A game told on the terminal: its log, its score table and who won."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable

from zasady import LogLine, State
from zasady.engine.queries.result import verdict
from zasady.engine.state import machine_of, tabletop_of
from zasady.errors import one_line
from zasady.loading.records import Record
from zasady.text.terminal import styled, table
from zasady.text.wording import say

_INDENTS = {"phase": "", "choice": "    ", "effect": "        "}


def tell(args: argparse.Namespace, record: Record, state: State) -> None:
    if args.json:
        result = {"scores": state.scores(), "winners": state.winners, "decisions": len(record.moves)}
        learned = {"learned": dict(record.learned)} if record.learned else {}
        print(json.dumps(result | {"seed": record.seed, "over": state.over, "results": state.results()} | learned))
        return
    tell_so_far(args.lang, record, state)
    if tabletop_of(state).engine.program.parts:
        print("", *score_table(state, args.lang), sep="\n")
    print(f"\n{outcome(state, args.lang)}")


def tell_so_far(lang: str, record: Record, state: State) -> None:
    print(styled(one_line(" + ".join(record.loaded.titles(lang))), "bold"))
    if record.bots:
        print(one_line(", ".join(f"{say('player', lang, seat + 1)}: {bot}" for seat, bot in enumerate(record.bots))))
    for file in dict.fromkeys(record.learned.values()):
        print(one_line(say("learner.file", lang, file)))
    lines = state.log(lang=lang, secrets=True)
    print_log([LogLine(say("setup", lang), "phase"), *lines] if lines and lines[0].role != "phase" else lines)


def print_log(lines: Iterable[LogLine]) -> None:
    previous = None
    for line in lines:
        text = _INDENTS[line.role] + one_line(line.text)
        if line.role == "phase":
            # Only a turn and what lies around it stand out; the phases inside a turn are steps of it.
            is_major = line.seat is not None or not line.depth
            gap = "\n" if is_major and previous != "phase" else ""
            text = gap + (styled(text, "bold") if is_major else f"  {text}:")
        print(text)
        previous = line.role


def score_table(state: State, lang: str) -> list[str]:
    seats = range(state.players)
    parts = [tabletop_of(state).score_parts(seat) for seat in seats]
    rows = [["", *(say("player", lang, seat + 1) for seat in seats)]]
    rows += [[one_line(row[0].part.title(lang)), *(str(it.points) for it in row)] for row in zip(*parts, strict=True)]
    return table([*rows, [say("total", lang), *map(str, state.scores())]], right=range(1, len(rows[0])))


def outcome(state: State, lang: str) -> str:
    if not state.over:
        return say("unfinished", lang)
    return verdict(machine_of(state), state.winners, lang)
