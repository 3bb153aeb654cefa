"""Changed numbers as an ordinary expansion, with the reasons as comments."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from zasady import RulesError, UsageError
from zasady.errors import one_line, printable
from zasady.lab.tuning.knobs import Knob
from zasady.loading.loaded import Loaded, from_texts

Values = Mapping[Knob, int]

_WIDTH = 116


def id_for(loaded: Loaded, wish: str) -> str:
    name = re.sub(r"[^a-z0-9]+", "_", wish.lower()).strip("_")[:40]
    name = name if name[:1].isalpha() else f"tuned_{name}".strip("_")
    while name in (file.id for file in loaded.files):
        name += "_tuned"
    return name


def text_of(
    loaded: Loaded, values: Values, name: str, remarks: Sequence[str] = (), reasons: Mapping[str, str] | None = None
) -> str:
    """`reasons` are by the id of a card or an option."""
    game, *expansions = (file.id if file.bundled else file.name for file in loaded.files)
    lines = [line for remark in remarks for line in _comment(remark, "")]
    lines += ["format: 1", f"expansion: {name}", f"extends: {_scalar(game)}"]
    lines += [f"requires: [{', '.join(map(_scalar, expansions))}]"] if expansions else []
    lines += ["", "patch:"] if values else []
    for section, entries in _patch(loaded, values).items():
        lines.append(f"  {section}:")
        for key, entry in entries.items():
            lines += [*_comment((reasons or {}).get(key, ""), "    "), f"    {key}: {flow(entry)}"]
    return "\n".join(lines) + "\n"


def described(values: Values) -> str:
    return ", ".join(f"{'.'.join(knob.path)}={value}" for knob, value in values.items())


def changed(loaded: Loaded, values: Values) -> Loaded:
    if not values:
        return loaded
    name = id_for(loaded, "tuned")
    options = loaded.options | {knob.path[0]: value for knob, value in values.items() if not knob.card}
    try:
        return from_texts([*loaded.texts(), (f"{name}.yaml", text_of(loaded, values, name))], options)
    except (RulesError, UsageError) as error:
        reason = error.findings[0].message if isinstance(error, RulesError) else error
        raise UsageError(
            printable(f"Cannot try {described(values)}: {reason} Give other limits with --vary.")
        ) from None


def _patch(loaded: Loaded, values: Values) -> dict[str, dict[str, Any]]:
    catalogues = {kind.id: kind.catalogue for kind in loaded.rules.kinds if kind.catalogue in loaded.rules.catalogues}
    patch: dict[str, Any] = {}
    for knob, value in values.items():
        *way, last = (catalogues[knob.card], *knob.path) if knob.card else ("options", *knob.path, "default")
        table = patch
        for key in way:
            table = table.setdefault(key, {})
        table[last] = knob.written(value)
    return patch


def flow(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {flow(item)}" for key, item in value.items()) + "}"
    return _scalar(str(value))


def _scalar(text: str) -> str:
    return text if re.fullmatch(r"-?\w[\w .*+()<>=-]*", text) else json.dumps(text, ensure_ascii=False)


def _comment(text: str, indent: str) -> Iterator[str]:
    # A command stays on one line, to be copied.
    lines = [one_line(text)] if text.startswith("zasady ") else textwrap.wrap(one_line(text), _WIDTH - len(indent))
    return (f"{indent}# {line}" for line in lines)
