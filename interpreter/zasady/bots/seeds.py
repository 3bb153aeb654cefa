"""The seeds of a study's games, and of each game's bots."""

from hashlib import sha256

from zasady.bots.hashing import hashed, numeral
from zasady.wasm import natively

_BOT = tuple(b"bot ")
_BLANK = ord(" ")


def game_seed(seed: int, number: int, stream: int = 0) -> int:
    """Hashed, so that studies with neighbouring seeds share no games."""
    return int.from_bytes(sha256(b"game %x %d %d" % (seed, stream, number)).digest()[:6])


def _seat_seed_of_word(seed: int, seat: int) -> int:
    """For the seeds that `game_seed` gives."""
    return hashed([*_BOT, *numeral(seat, 10), _BLANK, *numeral(seed, 16)])


@natively(_seat_seed_of_word)
def seat_seed(seed: int, seat: int) -> int:
    """Hashed, so that a bot which samples with its seed does not hit on the game's own."""
    return int.from_bytes(sha256(b"bot %d %x" % (seat, seed)).digest()[:6])
