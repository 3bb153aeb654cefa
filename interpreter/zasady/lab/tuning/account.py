"""What `tune` did and why: for the expansion's comments, the terminal and JSON."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from zasady.lab import terminal
from zasady.lab.speech import count, tell
from zasady.lab.tuning import expansion
from zasady.lab.tuning.knobs import Knob
from zasady.lab.tuning.tuner import Tuner, side_of
from zasady.lab.worth import output
from zasady.lab.worth.appraisal import Appraisal
from zasady.lab.worth.findings import Findings, card_data, rounded
from zasady.lab.worth.workshop import Workshop
from zasady.text.terminal import styled


class Account:
    def __init__(self, tuner: Tuner, workshop: Workshop, command: str) -> None:
        self._tuner, self._workshop, self._command, self._values = tuner, workshop, command, tuner.values
        self.after = self._findings_of(tuner.after)
        self._now = {card.id: card for card in self.after.cards}

    def _findings_of(self, appraisal: Appraisal) -> Findings:
        # The command's own seed gives all the others.
        findings = Findings.of(appraisal, self._workshop, self._command, complete=True)
        return evolve(findings, setting=self._tuner.before.setting)

    def _fault(self, card: str) -> str:
        findings = self._findings_of(self._tuner.faulted[card])
        group, found = next((group, it) for group in findings.groups for it in group.cards if it.id == card)
        return f"{found.name}: {findings.reason(found, group)}"

    def _reason(self, subject: str) -> str:
        """Why a card or an option is changed, how, and what came of it."""
        knobs = [knob for knob in self._values if knob.path[0] == subject]
        cards = [subject] if knobs[0].card else list(self._tuner.faulted)
        results = [
            tell("tune result", it.name, self.after.figure(it.worth), tell(f"worth {it.verdict}"))
            for it in map(self._now.__getitem__, cards)
        ]
        return " ".join([*map(self._fault, cards), *map(self._step, knobs), *results])

    def _step(self, knob: Knob) -> str:
        before, after = (expansion.flow(knob.written(it)) for it in (knob.value, self._values[knob]))
        return tell("tune step", ".".join(knob.path[1:] or knob.path), before, after)

    def _reasons(self) -> dict[str, str]:
        return {subject: self._reason(subject) for subject in dict.fromkeys(knob.path[0] for knob in self._values)}

    def _unmended(self) -> dict[str, str]:
        """The cards that the last measurement did not find fair, and what was tried."""
        found = {}
        for card in (it for it in self.after.cards if side_of(it) in ("strong", "weak")):
            searches = [case.search for case in self._tuner.cases if card.id in case.sides]
            limits = [f"{'.'.join(it.path)}={it.least}..{it.most}" for search in searches for it in search.knobs]
            if searches and not limits:
                why = tell("tune no knobs")
            elif searches and all(search.is_exhausted and not search.best for search in searches):
                why = tell("tune hopeless", ", ".join(limits))
            else:
                why = tell("tune not found")
            group = next(group for group in self.after.groups if card in group.cards)
            found[card.id] = f"{card.name}: {self.after.reason(card, group)} {why}"
        return found

    def expansion(self, name: str) -> str:
        remarks = [self._command, *self._unmended().values(), *([] if self._values else [tell("tune no change")])]
        return expansion.text_of(self._tuner.loaded, self._values, name, remarks, self._reasons())

    def lines(self) -> Iterator[str]:
        yield from output.lines(self.after, concludes=False)
        yield from ("", styled(tell("tune changes" if self._values else "tune no change"), "bold"))
        yield from terminal.bullets(list(self._reasons().values()))
        if unmended := self._unmended():
            yield from ("", styled(tell("tune unmended"), "bold"), *terminal.bullets(list(unmended.values())))
        if doubts := [text for group in self.after.groups for text in self.after.remarks(group)]:
            yield from ("", *terminal.bullets(doubts))
        if self._values:
            yield from ("", *terminal.wrapped(tell("tune effort", count(self._workshop.games, "game"))))

    def as_data(self) -> dict[str, Any]:
        reasons = self._reasons()
        changes = [
            {
                "name": ".".join(knob.path),
                "id": knob.path[0],
                "before": knob.written(knob.value),
                "after": knob.written(value),
                "reason": reasons[knob.path[0]],
            }
            for knob, value in self._values.items()
        ]
        return self.after.as_data() | {
            "changes": changes,
            "unmended": [{"id": card, "reason": reason} for card, reason in self._unmended().items()],
            "before": rounded([card_data(card) for card in self._tuner.before.cards]),
            "trials": self._tuner.trials,
            "games_in_all": self._workshop.games,
        }
