"""Type names, and signatures such as `gain (n) (resource)`."""

from __future__ import annotations

import re
from collections.abc import Mapping

from attrs import frozen

from zasady.language.check.context import ALWAYS_MEANS, Context
from zasady.language.parse import RESERVED
from zasady.language.read.nodes import Scalar
from zasady.model import types as t
from zasady.model.types import Type

_SINGULAR = {
    "number": t.NUMBER,
    "flag": t.FLAG,
    "player": t.PLAYER,
    "thing": t.THING,
    "card": t.THING,
    "face": t.FACE,
    "space": t.SPACE,
    "region": t.REGION,
    "zone": t.ZONE,
    "kind": t.KIND,
    "sort": t.SORT,
}
TYPES = {"n": t.NUMBER, **_SINGULAR, **{f"{name}s": t.list_of(item) for name, item in _SINGULAR.items()}}

_OTHER_WORDS = {
    **dict.fromkeys(["cell", "square", "hex", "corner", "edge", "route"], "space"),
    **dict.fromkeys(["cells", "squares", "hexes", "corners", "edges", "routes", "group", "feature"], "spaces"),
    "team": "players",
}
_PART = re.compile(r"\(([^()]*)\)|[^\s()]+|\S")
_WORD = re.compile(r"[^\W\d]\w*")


@frozen
class Parameter:
    name: str
    type: Type


@frozen
class Signature:
    parts: tuple[str | Parameter, ...]
    text: str

    @property
    def id(self) -> str:
        return " ".join(part for part in self.parts if isinstance(part, str))

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return tuple(part for part in self.parts if isinstance(part, Parameter))


def signature_id(text: str) -> str:
    """The words outside brackets, even of a signature with a mistake."""
    return " ".join(_WORD.findall(re.sub(r"\([^()]*\)?", " ", text)))


def built_in(text: str, types: Mapping[str, Type]) -> Signature:
    parts: list[str | Parameter] = []
    for found in _PART.finditer(text):
        words = (found[1] or "").split()
        parts.append(Parameter(words[-1], types[words[0]]) if words else found[0])
    return Signature(tuple(parts), text)


def read_type(
    game: Context, scalar: Scalar, start: int = 0, end: int | None = None
) -> tuple[Type, list[re.Match[str]]]:
    """The type named at the start of this stretch, and the words after it."""
    words = list(re.compile(r"\S+").finditer(scalar.text, start, len(scalar.text) if end is None else end))
    if not words:
        raise game.fail(scalar.span, "bad-signature", "A type is missing here, such as number, flag or player.")
    wrapper = None
    if len(words) > 2 and words[1][0] == "of" and words[0][0] in ("list", "amounts"):
        wrapper, words = words[0][0], words[2:]
    name, span = words[0][0], scalar.locate(*words[0].span())
    if name not in game.types and name in _OTHER_WORDS:
        meant = _OTHER_WORDS[name]
        raise game.fail(span, "unknown-name", f"There is no type '{name}'. For that, the type is '{meant}'.", meant)
    if name not in game.types:
        raise game.unknown(span, "type", name, game.types)
    found = game.types[name]
    item = found.item or found
    if item.catalogue in game.names:
        game.references.append((span, game.names[item.catalogue]))
    if wrapper == "amounts":
        if not item.catalogue:
            raise game.fail(span, "wrong-type", "Amounts are of a catalogue's kinds, as in 'amounts of resource'.")
        found = Type("amounts", catalogue=item.catalogue)
    return t.list_of(item) if wrapper == "list" else found, words


def read_whole_type(game: Context, scalar: Scalar, end: int | None = None) -> Type:
    found, words = read_type(game, scalar, 0, end)
    if len(words) > 1:
        raise game.fail(scalar.locate(*words[1].span()), "wrong-type", f"'{words[1][0]}' is not part of a type.")
    return found


def read_signature(game: Context, key: Scalar, *, one_word: bool) -> Signature:
    parts: list[str | Parameter] = []
    for found in _PART.finditer(key.text):
        span = key.locate(*found.span())
        if found[1] is not None:
            parts.append(_parameter(game, key, found, parts))
        elif not _WORD.fullmatch(found[0]):
            raise game.fail(span, "bad-signature", f"'{found[0]}' is neither a word nor a (type name) in brackets.")
        elif found[0] in RESERVED:
            message = f"'{found[0]}' is a word of the language, so it cannot be part of this name. Use another word."
            raise game.fail(span, "reserved-word", message)
        elif one_word and parts:
            raise game.fail(span, "bad-signature", "This name must be one word; join its words with _.")
        else:
            parts.append(found[0])
    if not parts or not isinstance(parts[0], str):
        raise game.fail(key.span, "bad-signature", "This must start with a word, as in 'gain (n)'.")
    return Signature(tuple(parts), key.text)


def _parameter(game: Context, key: Scalar, found: re.Match[str], earlier: list[str | Parameter]) -> Parameter:
    type_, words = read_type(game, key, *found.span(1))
    name, span = words[-1][0], key.locate(*found.span())
    if len(words) > 2 or not _WORD.fullmatch(name) or name in RESERVED or name in ALWAYS_MEANS:
        raise game.fail(span, "bad-signature", "Brackets hold a type and perhaps a name, as in (number amount).")
    if any(isinstance(part, Parameter) and part.name == name for part in earlier):
        raise game.fail(span, "bad-signature", f"Two of these are called '{name}'. Name one, as in ({name} other).")
    return Parameter(name, type_)
