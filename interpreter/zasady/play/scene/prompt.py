"""The open question in plain words."""

from __future__ import annotations

from collections import Counter as Tally
from contextlib import suppress

from zasady import Error, Move
from zasady.engine.queries.faces import Printer
from zasady.engine.queries.marked_view import MarkedView
from zasady.engine.queries.narration import phrase
from zasady.engine.queries.question import Question, question_of, space_named, space_under
from zasady.engine.queries.view import Json
from zasady.engine.tables.moves import parts_of, singles_of
from zasady.model import types as t
from zasady.model.rules import translate
from zasady.play.scene.facts import Facts
from zasady.play.scene.picks import Pick
from zasady.play.scene.prices import prices
from zasady.play.scene.targets import DECLINING, Targets
from zasady.play.scene.view_model import Choice, Prompt
from zasady.text.wording import capital, say

_WHAT_TO_CHOOSE = {t.SPACE: "choose a space", t.PLAYER: "choose a player", t.NUMBER: "choose a number"}


class Prompter:
    def __init__(
        self, view: MarkedView, question: Question, seen: Json, printer: Printer, facts: Facts, lang: str
    ) -> None:
        self._facts = facts
        self._view, self._question, self._seen, self._printer, self._lang = view, question, seen, printer, lang
        self._engine, self._moves = view.engine, list(question.named)
        self._offered = [move for move in self._moves if parts_of(move).label not in DECLINING]
        self._has_one_label = len({parts_of(move).label for move in self._offered}) == 1
        self._spaces = {move: space_named(view.state, move) for move in self._offered}
        self._brief_texts = Tally(map(self._text, self._moves))

    def prompt(self, targets: Targets, drawn: set[int]) -> Prompt:
        """`drawn` holds the choices that point at something on the table."""
        trail, placed = targets.trail, drawn & targets.placed
        question, lang, about = self._question, self._lang, self._seen["question"]["about"]
        told = prices(self._view.state, self._moves, lang)
        # Within an action, a price that every move has is paid once, and not for each pick.
        common = told[0] if len(set(told)) == 1 and not question.is_action else ""
        priced = [(pick, "" if pick.is_partial or common else told[n]) for n, pick in enumerate(targets.picks)]
        steps = Tally(self._text(move) for move in trail if parts_of(move).label not in DECLINING)
        picks = (self._view.tabletop.title(pick.type, pick.value, lang, brief=True) for pick in question.picks)
        steps.update(phrase(self._engine, question.labels[0], pick, lang) for pick in picks)
        return Prompt(
            capital(self._heading(trail)),
            self._printer.faces(about) if about else [],
            [text if count == 1 else f"{text} × {count}" for text, count in steps.items()],
            [self._choice(pick, n in placed, price) for n, (pick, price) in enumerate(priced)],
            mixed=sum(offer.source is not None for offer in question.ask.offers) > 1,
            price=common and say("price", lang, common),
            effect=self._effect(),
        )

    def _effect(self) -> str:
        """Where the question is whether to use one effect of a card, that one; for a trigger, the card's text."""
        rules, (label, type_, item, *_) = self._engine.rules, parts_of((self._offered or self._moves)[0])
        if len(self._offered) != 1 or type_ is None or type_.base != "kind":
            return ""
        kind = rules.kinds[item]
        if label in kind.code:
            return f"{capital(rules.describer.field(kind, label, self._lang))}."
        return self._printer.face(kind).text.replace("\n", " ") if label == "use" else ""

    def _heading(self, trail: list[Move]) -> str:
        question, lang = self._question, self._lang
        name = question.heading and translate(question.heading, lang, "")
        if self._has_one_label:
            return f"{name}: {self._one_thing()}" if name else self._one_thing()
        if name:
            return f"{name} ({say('choose one', lang)})"
        return f"{self._text(trail[-1])} – {say('what next', lang)}" if trail else say("what now", lang)

    def _picks_left(self) -> int:
        """Before a series of picks may end. A paused step does not keep a fixed number, so that is found by picking."""
        question, state = self._question, self._view.state
        if question.least or not question.ask.picks:
            return question.least - len(question.picks)
        left = 0
        with suppress(Error):
            trial, asked = state.sample(state.player, 0), question
            while asked.ask is question.ask and len(asked.picks) == len(question.picks) + left:
                if any(parts_of(it).label in DECLINING for it in trial.legal()):
                    break
                trial.apply(trial.legal()[0])
                left += 1
                if trial.over:
                    break
                asked = question_of(trial)
        return left

    def _one_thing(self) -> str:
        """The question, where its moves all have one label."""
        question, lang = self._question, self._lang
        label, type_, *_ = parts_of(self._offered[0])
        if len(self._offered) == 1 and type_ in (None, t.KIND) and not question.ask.picks:
            return f"{self._text(self._offered[0])}?"
        left = self._picks_left()
        if len(self._offered) < len(self._moves):
            how = "choose or finish" if parts_of(self._moves[-1]).label == "done" else "choose or skip"
        elif left > 0:
            how = "choose n more" if question.picks else "choose n"
        elif any(offer.row for offer in question.ask.offers) or self._engine.names.number(label, lang, "1") != "1":
            how = "choose one"
        else:
            how = _WHAT_TO_CHOOSE.get(type_ or t.NONE, "choose one")
        return f"{phrase(self._engine, label, None, lang)} ({say(how, lang, left)})"

    def _name(self, move: Move, *, brief: bool) -> str:
        label, type_, item, nth = parts_of(move)
        assert type_
        name, space = self._view.tabletop.title(type_, item, self._lang, brief=brief), self._spaces.get(move)
        if space is not None and len(set(self._spaces.values())) > 1:
            name = f"{name} ({self._printer.title(t.SPACE, space)})"
            there = [parts_of(it) for it, at in self._spaces.items() if at == space]
            if sum((it.label, it.item) == (label, item) for it in there) == 1:
                return name
        return f"{name} #{nth}" if nth > 1 else name

    def _text(self, move: Move, *, brief: bool = True) -> str:
        label, rules, phase = parts_of(move).label, self._engine.rules, self._seen["phase"]
        if self._question.is_action and move in self._question.named:
            label = self._facts.alias(self._question.phase, label)
        if len(singles := singles_of(move)) > 1:
            return phrase(self._engine, label, [self._name(it, brief=brief) for it in singles], self._lang)
        if parts_of(move).type:
            return phrase(self._engine, label, self._name(move, brief=brief), self._lang)
        if label == "done" and self._question.is_action and phase and "done" not in rules.words:
            return say("end phase", self._lang, rules.phases[phase].title(self._lang))
        return self._engine.names.label(label, self._lang)

    def _part(self, pick: Pick, is_placed: bool, price: str) -> Choice:
        """Of a move that names several items."""
        singles, names = singles_of(pick.move), list[str]()
        for single, item in zip(singles, pick.items, strict=False):
            (label, type_, value, _), space = parts_of(single), space_under(self._view.state, item)
            assert type_
            title = self._view.tabletop.title(type_, value, self._lang, brief=True)
            names.append(
                self._name(single, brief=True) if space is None else f"{title} ({self._printer.title(t.SPACE, space)})"
            )
        to_come = ["…"] * (len(singles) - len(names))
        text = (
            " → ".join(names + to_come) if pick.is_shared else phrase(self._engine, label, names + to_come, self._lang)
        )
        key = label + "".join(it.key[len(label) :] for it in singles[: len(names)])
        price = price and say("price", self._lang, price)
        return Choice(key, text, names[-1], None, is_placed, False, price, pick.after, pick.is_partial)

    def _choice(self, pick: Pick, is_placed: bool, price: str) -> Choice:
        move = pick.move
        if len(singles_of(move)) > 1:
            return self._part(pick, is_placed, price)
        label, type_, item, _ = parts_of(move)
        brief = self._brief_texts[self._text(move)] == 1
        text = self._text(move, brief=brief)
        short = self._name(move, brief=brief) if type_ and self._has_one_label and len(self._offered) > 1 else text
        if type_ == t.NUMBER and short != text:
            short = self._engine.names.number(label, self._lang, short)
        badge = self._printer.badge(self._engine.rules.kinds[item]) if type_ and type_.base == "kind" else None
        price = price and say("price", self._lang, price)
        return Choice(move.key, text, short, badge, is_placed, label in DECLINING, price)
