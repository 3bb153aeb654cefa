"""Random changes to a rule file that follow its structure, so that most get past the reader."""

import re

from zasady.language.check.builtins import FUNCTIONS
from zasady.language.check.signatures import TYPES
from zasady.language.check.verbs import VERBS

_WORD = re.compile(r"\w+")
_VALUE = re.compile(r"(?<=: )(?:\{[^{}\n]*\}|\[[^][\n]*\]|[^{}[\],\n|>]+(?=[,}])|[^{[\n|>][^\n]*)")
_STEP = re.compile(r"^ {4,}(?=\w+ [^:\n]*$)", re.MULTILINE)
_ODD_VALUES = ["", '""', '" "', "[]", "{}", "[[]]", "{a: 1}", "[a, b]", "0", "-1", "1..3", "none", "true", "9" * 12]
_LANGUAGE = [*TYPES, *FUNCTIONS, "you", "it", "this", "none", "true", "empty", "value", "actor", "paid", "[]", "0", "2"]
_MARKS = [*"()[]{}:,;.-+*/%=<>#\"'|@\n\t ", " if ", " else ", " in ", " is ", " as ", " not ", " where ", " of ", ".."]
_FORMULAS = [
    *(f"@ {sign} @" for sign in ["+", "-", "*", "/", "..", "<", "is", "in", "not in", "and", "or", "per", "where"]),
    *["not @", "-@", "[@, @]", "[@]", "@.$", "$(@)", "$(@, @)", "@ if @", "@ if @ else @", "@ for each x in @"],
    *(f"{name}({', '.join('@' * len(it.parameters))})" for name, row in FUNCTIONS.items() for it in row),
]
_STEPS = [
    *(re.sub(r"\([^)]*\)", "@", verb.signature.text) + {"block": ": %", "result": " as x"}.get(verb.form, "")
      for verb in VERBS),
    *["let x = @", "let $ x = @", "@ = @", "@ += @", "@ -= @", "if @: %", "for each x in @: %", "% if @", "may %"],
    *["choose x from @", "choose @ x from @", "choose x from @ for @: %", "% as x", "$ @", "$ @ @", "%; %"],
]  # fmt: skip


def mutate(text, rng, donors=()):
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        text = rng.choice(_CHANGES)(text, rng, rng.choice([text, text, *donors]))
    return text


def _swap(pattern, text, rng, new):
    found = list(pattern.finditer(text))
    if not found:
        return text
    old = rng.choice(found)
    return text[: old.start()] + new(old[0]) + text[old.end() :]


def _fill(pattern, rng, text, depth):
    """In a pattern, `$` is a word, `@` a formula and `%` a step."""
    names = re.findall(r"^  (\w+)", text, re.MULTILINE) or ["x"]

    def part(found):
        if found[0] == "%":
            return _fill(rng.choice(_STEPS), rng, text, depth - 1) if depth > 0 else "win"
        if found[0] == "@" and depth > 0 and rng.random() < 0.35:
            return f"({_fill(rng.choice(_FORMULAS), rng, text, depth - 1)})"
        return rng.choice(rng.choice([names, names, _LANGUAGE, ["x", "you", "1", "players", "true"]]))

    return re.sub(r"[$@%]", part, pattern)


def _other_word(text, rng, donor):
    return _swap(_WORD, text, rng, lambda _: rng.choice(rng.choice([_WORD.findall(donor) or ["x"], _LANGUAGE])))


def _other_value(text, rng, donor):
    return _swap(_VALUE, text, rng, lambda _: rng.choice(rng.choice([_VALUE.findall(donor) or [""], _ODD_VALUES])))


def _new_formula(text, rng, donor):
    formula = _fill(rng.choice(_FORMULAS), rng, text, 2)
    if "\nvalues:\n" in text and rng.random() < 0.6:
        return text.replace("\nvalues:\n", f"\nvalues:\n  v{rng.randrange(99)}: ({formula})\n")
    return _swap(rng.choice([_VALUE, _WORD]), text, rng, lambda _: f"({formula})")


def _new_step(text, rng, donor):
    return _swap(_STEP, text, rng, lambda indent: f"{indent}{_fill(rng.choice(_STEPS), rng, text, 2)}\n{indent}")


def _other_lines(text, rng, donor):
    """Drop an entry with all that is under it, or put another beside it."""
    entry = re.compile(r"^( *)\S.*\n(?:\1 .*\n)*" if rng.random() < 0.3 else r"^( +)\S.*\n(?:\1 .*\n)*", re.MULTILINE)
    line = rng.choice(donor.split("\n")).strip()
    return _swap(entry, text, rng, lambda old: rng.choice(["", f"{old}{re.match(' *', old)[0]}{line}\n"]))


def _stray_mark(text, rng, donor):
    at = rng.randrange(len(text) + 1)
    return text[:at] + rng.choice([*_MARKS, "", chr(rng.randrange(0x2100))]) + text[at + rng.choice([0, 0, 1, 5]) :]


_CHANGES = [_other_word, _other_value, _new_formula, _new_step, _other_lines] * 2 + [_stray_mark]
