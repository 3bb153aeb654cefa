"""How compiled rules stop: at an end that they ask for, or at a fault."""

from __future__ import annotations

from typing import NoReturn

from zasady.model import limits


class GameOver(Exception):
    """The score decides who wins."""


class Declared(GameOver):
    """The rules have named the winners."""


class Leave(Exception):
    """`end PHASE`."""

    @property
    def phase(self) -> int:
        """An `__init__` of its own would slow every turn that ends so."""
        number: int = self.args[0]
        return number


class Fault(Exception):
    """A rule cannot be carried out. The engine adds the place."""

    def __init__(self, code: str, message: str) -> None:
        self.code, self.message = code, message


class TooDeep(Fault):
    def __init__(self) -> None:
        super().__init__("too-deep", "Verbs, values or triggers set each other off too many times over.")


class WrongDie(Fault):
    """A position has set a face that the die lacks."""


class MissingField(Exception):
    def __init__(self, look: int, name: str) -> None:
        self.look, self.name = look, name


def missing_field(look: int, name: str) -> NoReturn:
    raise MissingField(look, name)


def none_used() -> NoReturn:
    advice = "Check it with 'is not none' first."
    raise Fault("none-used", f"This uses something that is none here, such as the top of an empty zone. {advice}")


def divided_by_zero() -> NoReturn:
    raise Fault("division-by-zero", "This divides by zero.")


def too_big() -> NoReturn:
    raise Fault("too-large", f"A number here has grown past {limits.NUMBER:,}.")


def too_long() -> NoReturn:
    raise Fault("too-large", f"A list here has grown past {limits.LIST:,} items.")


def no_move(seat: int) -> NoReturn:
    message = f"Player {seat + 1} must act in this phase, but no action is legal. Give the phase an 'otherwise'."
    raise Fault("no-move", message)
