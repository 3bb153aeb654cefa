"""Turns the many errors about one unknown name or missing field into one, where it is best put right."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from zasady.errors import Finding, Source, Span, listing, nearest, one_slip_apart
from zasady.language.check.context import Context, Miss

_FEW = 3
"""So many uses of one unknown name may be separate slips, and each keeps its error."""
_WORD = re.compile(r"\w+")


def gather_misses(game: Context, earlier: Sequence[Finding]) -> None:
    """`earlier` has the findings of the stages before this one."""
    # A name on a line that could not be read was probably being declared there.
    unread = [*earlier, *(found for found in game.report.findings if found.code == "bad-signature")]
    lost = {word for found in unread if found.severity == "error" for word in _WORD.findall(_line_of(found.span))}
    an_id_is_lost = any(found.code == "bad-id" for found in earlier)
    sources = {span.source for misses in game.misses.values() for span in misses}
    counts = {source: Counter(_WORD.findall(source.text.lower())) for source in sources}
    lone = {source: _lone_words(game, source, counts[source]) for source in sources}
    for name, found in game.misses.items():
        misses = sorted(found.values(), key=lambda miss: (miss.span.path, miss.span.start))
        first, source = misses[0], misses[0].span.source
        # The file says this name several times, and the one that it declares only once: the slip is there.
        is_lacking = counts[source][name.lower()] > 1 and not (first.code == "unknown-verb" and name in game.names)
        meant = nearest(name, lone[source]) if is_lacking else None
        meant = meant if meant and one_slip_apart(name, meant) else None
        if (name in lost or an_id_is_lost) and (meant or not (first.guess and one_slip_apart(name, first.guess))):
            _withdraw(game, misses)
        elif meant:
            _withdraw(game, misses)
            span = game.coined[meant]
            message = f"Nothing uses '{meant}', but the rules say '{name}' on {_lines(misses, span)}."
            game.report.error(span, "unknown-name", f"{message} Did you mean '{name}' here?", name)
        elif len(misses) > _FEW:
            _withdraw(game, misses)
            message = f"{first.message} The same goes for {_lines(misses[1:], first.span)}."
            game.report.error(first.span, first.code, message, first.guess)


def report_lacking(game: Context) -> None:
    for (catalogue_id, name), keys in game.lacking.items():
        catalogue = game.catalogues[catalogue_id]
        field = catalogue.fields[name]
        if not catalogue.fields.keys() >= set(catalogue.printed):
            # The unknown printed field, which is reported, may well be this one.
            continue
        others = f" So do {listing([key.text for key in keys[1:]], 8)}. Or give the field a 'default'."
        for key in keys if len(keys) <= _FEW else keys[:1]:
            game.fail(
                key.span, "missing-key", f"'{key.text}' needs '{name}' ({field.type}).{others * (len(keys) > _FEW)}"
            )


def _lone_words(game: Context, source: Source, counts: Counter[str]) -> list[str]:
    return [word for word, span in game.coined.items() if span.source is source and counts[word.lower()] == 1]


def _line_of(span: Span) -> str:
    text = span.source.text
    return text[span.start - min(span.column - 1, 200) : span.start + 200 + 1].partition("\n")[0]


def _withdraw(game: Context, misses: list[Miss]) -> None:
    for miss in misses:
        game.report.withdraw(miss.span, miss.code)


def _lines(misses: list[Miss], seen_from: Span) -> str:
    shown = dict.fromkeys(
        str(miss.span.line) if miss.span.source is seen_from.source else f"{miss.span.line} of {miss.span.path}"
        for miss in misses[:12]
    )
    return f"line{'s' * (len(shown) > 1)} {listing(shown)}{' and others' * (len(misses) > 12)}"
