"""A test, checked against its game and ready to run."""

from __future__ import annotations

from collections.abc import Collection

from attrs import evolve, frozen

from zasady import positions
from zasady.authoring.ruletests import moves
from zasady.authoring.ruletests.checks import Check, CheckReader
from zasady.authoring.ruletests.coverage import note_move
from zasady.authoring.ruletests.suite import RuleTest
from zasady.engine.queries.question import question_of
from zasady.engine.state import State, tabletop_of
from zasady.errors import Finding, PlayError, Report, RulesError, UsageError, listing
from zasady.language.check.choices import DONE, SKIP
from zasady.language.read.nodes import Mapping, Scalar
from zasady.language.schema.limits import FINDINGS
from zasady.loading.loaded import Loaded
from zasady.positions.reading.values import Values, items_of

_MOST_DECLINED = 100


@frozen
class Script:
    game: Loaded
    players: int
    seed: int
    opening: positions.Opening | None
    steps: tuple[Scalar | list[Check], ...]

    def run(self) -> list[Finding]:
        """The failures at the first step that has any. A fault in the rules is raised."""
        state = self.opening.play() if self.opening else self.game.new(self.players, self.seed)
        you = (self.opening.setup.table if self.opening else tabletop_of(state)).turn
        try:
            for step in self.steps:
                failures = _take(state, step, you)
                # A question that is only asked so as to hide something needs no answer from the test.
                for _ in range(_MOST_DECLINED):
                    if not failures or not _can_only_decline(state):
                        break
                    state.apply(state.legal()[0])
                    failures = _take(state, step, you)
                if failures:
                    return [_with_turn(failure, state, you) for failure in failures]
        except PlayError as error:
            raise (self.opening.setup.blame(error, tabletop_of(state)) if self.opening else error) from None
        return []


def _take(state: State, step: Scalar | list[Check], you: int) -> list[Finding]:
    if isinstance(step, Scalar):
        complaints = [(step.span, _make(state, step.text))]
    else:
        complaints = [(check.span, check.complaint(state, you)) for check in step]
    return [Finding(span, "test-failed", text) for span, text in complaints if text]


def _can_only_decline(state: State) -> bool:
    if state.over or len(state.legal()) > 1:
        return False
    question = question_of(state)
    return question.ask.insists and not question.is_action and state.legal()[0].key in (SKIP.label, DONE.label)


def _with_turn(failure: Finding, state: State, you: int) -> Finding:
    """A turn may end by itself, which explains many a surprise."""
    turn = tabletop_of(state).turn
    if turn == you or state.over:
        return failure
    return evolve(failure, message=f"{failure.message} (By now it is the turn of p{turn + 1}.)")


def _make(state: State, text: str) -> str | None:
    found = moves.fitting(state, text)
    if not found:
        hint = "Within an effect, a question with one answer is not asked."
        return f"'{text}' is not legal here. {moves.on_offer(state)} ({hint})"
    if len(found) > 1 and not moves.is_wild(text):
        return f"'{text}' fits several moves: {listing((move.key for move in found), 20)}. Write more of the key."
    note_move(state, found[0])
    state.apply(found[0])
    return None


def prepare(test: RuleTest, game: Loaded, report: Report, phases: Collection[str] = ()) -> Script | None:
    """Makes no move. None after reporting an error."""
    own, script = Report(), None
    with own.at_most(FINDINGS):
        try:
            script = _prepare(test, game, own, phases)
        except RulesError as error:
            own.extend(error.findings)
    report.extend(own.findings)
    return None if own.failed else script


def _prepare(test: RuleTest, game: Loaded, report: Report, phases: Collection[str]) -> Script | None:
    entry, opening = test.entry, None
    try:
        players = game.rules.players.start if entry.players is None else game.check_players(entry.players)
    except UsageError as error:
        report.error(test.span, "wrong-value", str(error))
        return None
    if entry.given:
        if entry.players is not None:
            report.error(test.span, "unknown-key", "With a 'given', 'players' belongs inside it. Check its indent.")
        opening = positions.prepare(game, entry.given, report, entry.seed, plain=True, phases=phases)
        if opening is None:
            return None
        players = opening.setup.table.layout.players
    values = Values(game.playable_engine(players, "seeded"), report)
    reader = CheckReader(game, values)
    steps: list[Scalar | list[Check]] = []
    for item in items_of(entry.when) if entry.when else ():
        with values.recovering():
            if isinstance(item, Mapping) and list(item.entries) == ["then"]:
                steps.append(reader.read(item.entries["then"].value, item.entries["then"].key))
            elif isinstance(item, Mapping):
                message = "An item of 'when' is a move. To check something between two moves, write '- then: ...'."
                report.error(item.span, "wrong-value", message)
            else:
                steps.append(reader.move(item, Scalar("when", item.span)))
    assert entry.then
    steps.append(reader.read(entry.then, Scalar("then", test.span)))
    return Script(game, players, entry.seed, opening, tuple(steps))
