"""The language in which the lab words its findings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from zasady import errors
from zasady.text.phrases import plural
from zasady.text.wording import say

LANGUAGE = ContextVar("language", default="en")


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    token = LANGUAGE.set(lang)
    try:
        yield
    finally:
        LANGUAGE.reset(token)


def tell(key: str, *blanks: object) -> str:
    return say(f"lab.{key}", LANGUAGE.get(), *blanks)


def digits(amount: float, form: str = ",") -> str:
    return format(amount, form).translate({ord("."): tell("decimal mark"), ord(","): tell("thousands mark")})


def listing(names: Iterable[object], most: int = 12) -> str:
    return errors.listing(names, most, say("show.more", LANGUAGE.get(), "{}"))


def count(amount: int, noun: str) -> str:
    return f"{digits(amount)} {plural(tell(f'n {noun}'), amount)}"
