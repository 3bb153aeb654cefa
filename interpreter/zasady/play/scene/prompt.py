"""The open question in plain words."""

from __future__ import annotations

from collections import Counter as Tally

from zasady import Move
from zasady.engine.queries.question import space_named
from zasady.engine.tables.moves import parts_of
from zasady.model import types as t
from zasady.model.rules import Rules
from zasady.play.scene.cards import Printer
from zasady.play.scene.moment import Moment
from zasady.play.scene.prices import prices
from zasady.play.scene.view_model import Choice, Question
from zasady.text.wording import capital, say

_DECLINING = ("skip", "done")
_WHAT_TO_CHOOSE = {"space": "choose a space", "player": "choose a player", "number": "choose a number"}


class Asker:
    def __init__(self, moment: Moment, rules: Rules, printer: Printer, lang: str) -> None:
        self._moment, self._rules, self._printer, self._lang = moment, rules, printer, lang
        self._offered = [move for move in moment.moves if parts_of(move).label not in _DECLINING]
        self._has_one_label = len({parts_of(move).label for move in self._offered}) == 1
        self._spaces = {move: space_named(moment.state, move) for move in self._offered}
        self._short_texts = Tally(self._text(move, in_full=False) for move in moment.moves)

    def question(self, drawn: set[int]) -> Question:
        """`drawn` holds the moves whose targets are on the table."""
        moment = self._moment
        about = moment.table["question"]["about"]
        priced = zip(moment.moves, prices(moment.state, moment.moves, self._lang), strict=True)
        choices = [self._choice(move, n in drawn & moment.placed, price) for n, (move, price) in enumerate(priced)]
        trail = Tally(
            self._text(move, in_full=False) for move in moment.trail if parts_of(move).label not in _DECLINING
        )
        label = moment.ask.offers[0].label
        trail.update(moment.phrase(label, moment.title(*pick, self._lang), self._lang) for pick in moment.picks()[0])
        return Question(
            capital(self._heading()),
            self._printer.faces(about) if about else [],
            [text if count == 1 else f"{text} × {count}" for text, count in trail.items()],
            choices,
            mixed=sum(offer.source is not None for offer in moment.ask.offers) > 1,
        )

    def _heading(self) -> str:
        moment, lang = self._moment, self._lang
        if not self._has_one_label:
            return say("what now", lang)
        first, may_decline = self._offered[0], len(self._offered) < len(moment.moves)
        if len(self._offered) == 1 and parts_of(first).type in (None, t.KIND) and not moment.ask.picks:
            return f"{self._text(first, in_full=False)}?"
        how = say(_WHAT_TO_CHOOSE.get(named.base if (named := parts_of(first).type) else "", "choose one"), lang)
        if moment.ask.picks:
            made, least = moment.picks()
            left = least - len(made)
            how = say("choose n more" if made else "choose n", lang, left) if left > 0 else how
        if may_decline:
            how = say("choose or finish" if parts_of(moment.moves[-1]).label == "done" else "choose or skip", lang)
        return f"{moment.phrase(parts_of(first).label, None, lang)} ({how})"

    def _name(self, move: Move, *, in_full: bool) -> str:
        parts = parts_of(move)
        assert parts.type
        name = self._moment.title(parts.type, parts.item, self._lang, in_full=in_full)
        space = self._spaces.get(move)
        if space is not None and len(set(self._spaces.values())) > 1:
            name = f"{name} ({self._moment.title(t.SPACE, space, self._lang)})"
            there = [(parts_of(it).label, parts_of(it).item) for it, at in self._spaces.items() if at == space]
            if there.count((parts_of(move).label, parts_of(move).item)) == 1:
                return name
        return f"{name} #{parts_of(move).nth}" if parts_of(move).nth > 1 else name

    def _text(self, move: Move, *, in_full: bool) -> str:
        label, phase = self._moment.label(parts_of(move).label, self._lang), self._moment.table["phase"]
        if parts_of(move).type:
            return self._moment.phrase(parts_of(move).label, self._name(move, in_full=in_full), self._lang)
        if parts_of(move).label == "done" and self._moment.ask.always and phase and "done" not in self._rules.words:
            return say("end phase", self._lang, self._rules.phases[phase].title(self._lang))
        return label

    def _choice(self, move: Move, is_placed: bool, price: str) -> Choice:
        in_full = self._short_texts[self._text(move, in_full=False)] > 1
        text = self._text(move, in_full=in_full)
        is_one_of_many = parts_of(move).type and self._has_one_label and len(self._offered) > 1
        short = self._name(move, in_full=in_full) if is_one_of_many else text
        badge = (
            self._printer.badge(self._rules.kinds[parts_of(move).item])
            if (named := parts_of(move).type) and named.base == "kind"
            else None
        )
        price = price and say("price", self._lang, price)
        return Choice(move.key, text, short, badge, is_placed, parts_of(move).label in _DECLINING, price)
