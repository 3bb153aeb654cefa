"""Hand-written card texts whose numbers are not those of the rules."""

from __future__ import annotations

import re
from collections.abc import Iterator

from zasady.errors import Finding
from zasady.language.check.context import Context
from zasady.language.read.nodes import Mapping, Node, Scalar
from zasady.model.rules import Kind, Rules
from zasady.text.phrases import BLANK

_NUMBER = re.compile(r"(?<![\w.])\d{1,13}(?!\w)")
_WORD = re.compile(r"[^\W\d]\w*")
_LIST = re.compile(r"\[[^\[\]]*\]")
_LABEL = re.compile(r"(?:^|(?<=[.!] )|(?<=\n))([^\W\d_]+):")


def stale_texts(game: Context, rules: Rules, root: Mapping) -> Iterator[Finding]:
    uses = _Uses(game, rules)
    for kind in rules.kinds:
        table = root.get(kind.catalogue)
        entry = table.get(kind.id) if isinstance(table, Mapping) else None
        written = entry.get("text") if isinstance(entry, Mapping) and kind.text and kind.code else None
        for lang, text in _versions(written):
            if slip := _slip(uses, rules, kind, lang, BLANK.sub("", text.text)):
                message = (
                    f"This text says {slip}, and no such number is in those rules of '{kind.id}'. Correct it, quote "
                    "a field as in {cost}, or leave 'text' out, and it is written from the rules."
                )
                yield Finding(text.span, "stale-text", message, "warning")


def _versions(node: Node | None) -> list[tuple[str, Scalar]]:
    if isinstance(node, Mapping):
        return [(lang, it.value) for lang, it in node.entries.items() if isinstance(it.value, Scalar)]
    return [("en", node)] if isinstance(node, Scalar) else []


def _slip(uses: _Uses, rules: Rules, kind: Kind, lang: str, text: str) -> int | None:
    """A sentence that opens with a field's name, as 'Points:' does, is held against that field alone."""
    fields = rules.catalogues[kind.catalogue].fields
    own = {int(it) for it in _NUMBER.findall(repr(list(kind.values.values())))}
    parts = _LABEL.split(text)
    for label, sentence in zip(["", *parts[1::2]], parts[::2], strict=True):
        named = [it.id for it in fields.values() if it.id in kind.code and it.title(lang).lower() == label.lower()]
        codes = [kind.code[name] for name in named] or [f"{head} {code}" for head, code in kind.code.items()]
        known = uses.numbers(codes, kind) | (set() if named else own)
        for number in map(int, _NUMBER.findall(sentence.partition(". ")[0] if named else sentence)):
            if number not in known:
                return number
    return None


class _Uses:
    def __init__(self, game: Context, rules: Rules) -> None:
        self._texts: dict[str, list[str]] = {name: [str(it.value)] for name, it in rules.options.items()}
        self._verbs = {it.id.partition(" ")[0] for it in game.verbs.values()} - game.names.keys()
        for it in (*game.names.values(), *game.verbs.values()):
            if it.category in ("value", "verb") and it.target:
                self._texts.setdefault(it.id.partition(" ")[0], []).append(it.target.text.text)

    def numbers(self, codes: list[str], kind: Kind) -> set[int]:
        """All that the code holds, with the values, verbs and fields that it names, and the places in its lists."""
        found, seen = set[int](), set[str]()
        for depth, text in (pending := [(0, it) for it in codes]):
            found.update(map(int, re.findall(r"\b\d{1,13}\b", text)))
            for listed in _LIST.findall(text):
                found.update(range(1, listed.count(",") + 2))
            words = set(_WORD.findall(text)) - seen if depth < 2 else set()
            # The number in 'draw 2' is the one meant, whatever else drawing involves.
            words -= self._verbs if _NUMBER.search(text) else set()
            seen |= words
            pending += [(depth + 1, it) for word in words for it in self._texts.get(word, ())]
            pending += [(depth + 1, repr(kind.values[word])) for word in words if word in kind.values]
        # 'Take 1 card' is often said of a rule that names no number.
        return found | ({1} if not any(code.strip().isdecimal() for code in codes) else set())
