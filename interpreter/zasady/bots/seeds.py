"""The seeds of a study's games, and of each game's bots."""

from hashlib import sha256


def game_seed(seed: int, number: int, stream: int = 0) -> int:
    """Hashed, so that studies with neighbouring seeds share no games."""
    return int.from_bytes(sha256(b"game %x %d %d" % (seed, stream, number)).digest()[:6])


def seat_seed(seed: int, seat: int) -> int:
    """Hashed, so that a bot which samples with its seed does not hit on the game's own."""
    return int.from_bytes(sha256(b"bot %d %x" % (seat, seed)).digest()[:6])
