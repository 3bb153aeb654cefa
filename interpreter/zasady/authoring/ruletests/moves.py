"""Moves as tests write them: a key, or enough of its words to tell which is meant."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from attrs import frozen

from zasady.engine.queries.question import all_named, space_named, space_under
from zasady.engine.state import State, machine_of
from zasady.engine.tables.moves import Move, parts_of, singles_of
from zasady.errors import Report, listing, nearest
from zasady.language.read.nodes import Scalar
from zasady.loading.loaded import Loaded
from zasady.model import code
from zasady.model import types as t
from zasady.model.tiles import FLIPPED, TURNED
from zasady.text.wording import LABELS

WILD = "anything"
"""As a move's last word: the first legal move that fits will do."""

_WORD = re.compile(r"@?[^\s/,@]+")
_PLAIN = re.compile(r"@?-?[0-9]+|p[0-9]+|true|false|none|nothing|region|face_down|of")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def is_wild(text: str) -> bool:
    return words_of(text)[-1:] == [WILD]


@frozen
class Known:
    words: set[str]
    openers: set[str]
    """Those that only ever stand first in a move."""


@lru_cache(maxsize=16)
def known_words(game: Loaded) -> Known:
    context, rules = game.context, game.rules
    asks = (step for routine in context.routines for step in code.steps(routine.body) if isinstance(step, code.Ask))
    labels = {offer.label for ask in asks for offer in ask.offers}
    spelt = [words_of(label) for label in (*labels, *LABELS)]
    kinds = (name for kind in rules.kinds for name in (kind.id, *kind.also_called))
    names = (*kinds, *rules.zones, WILD, *(TURNED, FLIPPED) * bool(rules.board.tiles))
    later = {word for name in names for word in words_of(name)}.union(*(words[1:] for words in spelt))
    first = {word for words in spelt for word in words[:1]}
    return Known(first | later, {word for word in first - later if not _PLAIN.fullmatch(word)})


def check_spelling(move: Scalar, known: Known, report: Report) -> None:
    """A misspelt move, or two run together, is never legal, so a test that it is illegal could not fail."""
    if any(known.openers.intersection(words_of(part)[:1]) for part in move.text.split(",")[1:]):
        report.error(move.span, "wrong-value", f"Several moves need square brackets: [{move.text}]")
        return
    for found in _WORD.finditer(move.text):
        word = found[0].casefold()
        if word not in known.words and not _PLAIN.fullmatch(word):
            guess = nearest(word, sorted(known.words))
            advice = f"Did you mean '{guess}'?" if guess else "Moves are written with ids, as in their keys."
            message = f"No move of this game has the word '{found[0]}'. {advice}"
            report.error(move.locate(*found.span()), "unknown-name", message, guess)
            return
    if not words_of(move.text):
        report.error(move.span, "missing-value", "A move belongs here.")


def fitting(state: State, text: str) -> list[Move]:
    """The move with this key, or else all that have its words in this order."""
    # A corner or an edge may be named from any of its cells.
    ids = {name: kind.id for kind in machine_of(state).engine.rules.kinds for name in kind.also_called}
    legal, words = state.legal(), [ids.get(word, word) for word in words_of(text)]
    exact = [move for move in legal if words_of(move.key) == words]
    if exact:
        return exact
    words = words[:-1] if is_wild(text) else words
    return [move for move in legal if any(_fits(words, *reading) for reading in _readings(state, move))]


def on_offer(state: State) -> str:
    if state.over:
        return "The game is over."
    return f"p{state.player + 1} can play: {listing((move.key for move in state.legal()), 20)}."


def _readings(state: State, move: Move) -> Iterator[tuple[list[str], list[str]]]:
    """The words of a move, and the kinds that it is about."""
    key, parts, engine = words_of(move.key), parts_of(move), machine_of(state).engine
    if len(singles := singles_of(move)) > 1:
        # A piece may be named by the space that it stands on.
        words = words_of(parts.label)
        for single, named in zip(singles, all_named(state, move), strict=True):
            space, own = space_under(state, named), words_of(single.key[len(parts.label) :])
            words += own + (words_of(engine.names.key(t.SPACE, space)) if space is not None else [])
        yield words, []
        return
    if parts.type != t.LOOK:
        yield key, []
        return
    names, look = engine.names, engine.layout.looks.all[parts.item]
    kinds = [engine.rules.kinds[face.kind].id.casefold() for face in look.showing]
    nth = [f"@{parts.nth}"]
    yield key + nth * (parts.nth == 1), kinds
    if (space := space_named(state, move)) is not None:
        yield [word for word in key if word not in nth] + words_of(names.key(t.SPACE, space)), kinds
    # A whole card's key leaves out the printed fields where it can, but a test may name them.
    for face, kind in zip(look.showing, kinds, strict=True):
        yield words_of(f"{parts.label} {names.face_key(face)}") + nth, [kind]


def _fits(words: list[str], key: list[str], kinds: list[str]) -> bool:
    # A field's value may be a kind too, and must not be taken for the thing itself.
    named = words[1:] if words[:1] == key[:1] else words
    if kinds and named and named[0] not in kinds:
        return False
    remaining = iter(key)
    return all(word in remaining for word in words)
