"""Runs the checker over one effect or formula as it is typed now, in the scope that it had at the last check."""

from __future__ import annotations

import os
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy

from attrs import asdict, evolve, frozen

from zasady.editor.yaml_pieces import Piece, pieces
from zasady.errors import Report, Span
from zasady.language.check import expressions, statements
from zasady.language.check.context import ALWAYS_MEANS, Context, Definition, TooLarge
from zasady.language.check.scope import Scope, new_you
from zasady.language.check.signatures import Signature
from zasady.language.check.verbs import VERBS, Verb
from zasady.language.parse import syntax as s
from zasady.model import code

CHOICE_WORDS = ("one", "any", "up", "to", "from", "for", "as")
_GIVEN = {
    "actor": "The player who set this off.",
    "value": "The value so far.",
    "paid": "What the verb 'pay' gave as its result.",
    "zone": "The zone that is asked.",
}


@frozen
class Local:
    name: str
    start: int | None = None
    """Where this file binds it, if it does."""

    @property
    def about(self) -> str:
        return _GIVEN.get(self.name, "") if self.start is None else ""


class Rechecker:
    def __init__(self, game: Context, path: str) -> None:
        # Checking leaves notes all over a context.
        self._game = Context(**{name: copy(value) for name, value in asdict(game, recurse=False).items()})
        self._scopes: dict[tuple[str, ...], Scope] = {}
        sources = {it for it in {span.source for span in game.scopes} if os.path.realpath(it.path) == path}
        for span, scope in game.scopes.items():
            then = pieces(span.source.text) if span.source in sources else []
            for piece in then[(at := bisect_left(then, span.start, key=lambda it: it.end)) : at + 1]:
                self._scopes[piece.address] = scope

    def has_met(self, piece: Piece) -> bool:
        return piece.address in self._scopes

    def check(self, piece: Piece, span: Span, tree: s.Block | s.Expr | None) -> Trace:
        known = self._scopes.get(piece.address) or Scope(self._game, {"you": new_you()})
        notes = {-1: dict(known.locals)}
        game = evolve(self._game, report=Report(), references=[], labels={}, misses={}, bindings={}, locals_at=notes)
        game.fail(span, "effect-syntax", "The checker gives up on a name in silence only after an error.")
        scope = evolve(known.child(), game=game, routine=copy(known.routine), returns=True)
        with suppress(TooLarge, RecursionError), game.recovering():
            if isinstance(tree, s.Expr):
                expressions.check(scope, tree)
            elif tree:
                statements.block(scope, tree)
        return Trace(piece, game, sorted(notes.items(), key=lambda it: it[0]))


@frozen
class Trace:
    """What the checker noted in one piece."""

    piece: Piece
    game: Context
    _notes: list[tuple[int, dict[str, code.Local | None]]]

    def locals_at(self, offset: int) -> dict[str, Local]:
        """The checker leaves a step at its first mistake, so the last names that it saw stand for the rest."""
        names = self._notes[bisect_left(self._notes, offset + 1, key=lambda it: it[0]) - 1][1]
        return {
            name: Local(name, self._start(name, local, offset))
            for name, local in names.items()
            if name.isidentifier() and name not in ALWAYS_MEANS and (local or self._is_new(name))
        }

    def _is_new(self, name: str) -> bool:
        """Any word of a faulty step counts as bound there."""
        is_of_verb = name in CHOICE_WORDS or any(name in signature.parts for _, signature in verbs_of(self.game))
        return not (is_of_verb or name in self.game.names or name in self.game.misses)

    def _start(self, name: str, local: code.Local | None, offset: int) -> int | None:
        if local in self.game.bindings:
            return self.game.bindings[local].start
        earlier = [it.start for it in self.game.bindings.values() if it.text == name and it.start <= offset]
        if earlier:
            return max(earlier)
        key = self.piece.parent
        while key:
            heads = [
                (it, rf"^{name}\b|\b{name}(?=\s+from\b)")
                for it in (*key.values("for"), *key.values("per"), *key.values("each"))
            ]
            for piece, pattern in [(key, rf"\b{name} *\)"), *heads]:
                if found := re.search(pattern, piece.text):
                    return piece.start + found.start()
            key = key.parent
        return None


def phrases_in(block: s.Block) -> Iterator[Sequence[s.Expr]]:
    """The words and arguments of each step that starts with a verb, also of one after `may` or `secretly`."""
    for node in block:
        if isinstance(node, s.Phrase):
            items = node.items
            yield items
            while s.word(items[0]) in ("may", "secretly") and (items := items[1:]):
                yield items
        for part in ("block", "then", "body", "otherwise"):
            yield from phrases_in(getattr(node, part, None) or ())


def verbs_of(game: Context | None) -> list[tuple[Definition | Verb, Signature]]:
    own = [(it, it.target.signature) for it in game.verbs.values() if it.target] if game else []
    return [*own, *((verb, verb.signature) for verb in VERBS)]


def verbs_begun(items: Sequence[s.Expr], game: Context | None) -> Iterator[tuple[Definition | Verb, Signature]]:
    """The verbs that this step is, or may become."""
    words = [s.word(item) for item in items]
    for verb, signature in verbs_of(game):
        if all(part == word for part, word in zip(signature.parts, words, strict=False) if isinstance(part, str)):
            yield verb, signature
