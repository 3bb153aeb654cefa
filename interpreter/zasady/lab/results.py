"""All that a study found, ready for the terminal, JSON, a spreadsheet or a page."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from attrs import asdict, frozen

from zasady.bots.learning.novice import files_of
from zasady.errors import one_line
from zasady.game import loaded_of
from zasady.lab.comparison import Comparison, compare
from zasady.lab.study import Study
from zasady.lab.summary import Summary, summarise
from zasady.lab.sweep import Sweep
from zasady.lab.tally import Fault, Tally

FORMAT = 1


@frozen
class Failure:
    seed: int
    bots: tuple[str, ...]
    version: str
    message: str
    command: str | None
    """Plays this one game again."""


@frozen
class Results:
    study: Study
    tally: Tally
    title: str
    command: str
    summaries: list[Summary]
    comparisons: list[Comparison]
    failures: list[Failure]
    sweep: Sweep | None
    places: list[int]
    """For each value of the sweep, its place among the summaries."""
    worth_command: str = "zasady worth"

    @property
    def complete(self) -> bool:
        return self.tally.tried == self.study.games

    def as_data(self) -> dict[str, Any]:
        study = self.study
        data = {
            "format": FORMAT,
            "game": study.versions[0].game.id,
            "players": len(study.bots),
            "seed": study.seed,
            "planned": study.games,
            "complete": self.complete,
            "command": self.command,
            **({"learned": files_of(study.learned)} if study.learned else {}),
        }
        summaries = [_plain(summary) for summary in self.summaries]
        if self.comparisons:
            sweep = self.sweep and {"name": self.sweep.name, "values": self.sweep.values, "versions": self.places}
            data |= {"sweep": sweep, "comparisons": list(map(_plain, self.comparisons)), "versions": summaries}
        else:
            data |= summaries[0]
        return data | {"failed": self.tally.faulted, "failures": list(map(_plain, self.failures))}


def gather(
    study: Study,
    tally: Tally,
    lang: str = "en",
    command: str = "",
    replay: Callable[[Fault], str | None] = lambda fault: None,
    sweep: tuple[Sweep, list[int]] | None = None,
    worth_command: str = "zasady worth",
) -> Results:
    versions = study.versions
    summaries = [summarise(study, *each, lang) for each in zip(versions, tally.versions, strict=True)]
    kinds = [{kind.id for kind in loaded_of(version.game).rules.kinds} for version in versions]
    swept, places = sweep or (None, [])
    game = versions[0].game
    return Results(
        study=study,
        tally=tally,
        title=one_line(" + ".join([game.name(lang), *game.expansions])),
        command=command,
        summaries=summaries,
        comparisons=compare(summaries, tally.pairs, kinds, swept.card if swept else None),
        failures=[
            Failure(it.seed, it.bots, summaries[it.version].label, it.message, replay(it)) for it in tally.faults
        ],
        sweep=swept,
        places=places,
        worth_command=worth_command,
    )


def _plain(record: Any) -> dict[str, Any]:
    # Rounded, since machines may differ in a float's last digits.
    return asdict(record, value_serializer=lambda _, __, it: float(f"{it:.9g}") if isinstance(it, float) else it)
