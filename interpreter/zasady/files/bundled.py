"""The games, expansions, rule tests and schemas that ship with Zasady."""

from __future__ import annotations

from pathlib import Path

from zasady.errors import UsageError, listing, nearest, printable

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the folders inside the package; a checkout has them at its root.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data" / "games").is_dir() else _PACKAGE.parent.parent

GAMES = _ROOT / "games"
EXAMPLES = _ROOT / "examples"
SCHEMAS = _ROOT / "schemas"


def game_ids() -> list[str]:
    return list(_games())


def game_path(game_id: str) -> Path:
    """The file of a bundled game. An unknown id raises `UsageError`."""
    return _pick(_games(), game_id, "game", "games")


def expansion_ids(game_id: str) -> list[str]:
    """Empty for a game that is not bundled."""
    return list(_expansions(game_id))


def expansion_path(game_id: str, expansion_id: str) -> Path:
    """The file of a bundled expansion. An unknown id raises `UsageError`."""
    return _pick(_expansions(game_id), expansion_id, "expansion", f"expansions of {game_id}")


def rule_test_paths(game_id: str) -> list[Path]:
    """The rule tests of a bundled game and of its expansions."""
    if game_id not in _games():
        return []
    return [*_files(GAMES / game_id / "tests").values(), *_files(EXAMPLES / "tests" / game_id).values()]


def _games() -> dict[str, Path]:
    return _files(GAMES, EXAMPLES)


def _expansions(game_id: str) -> dict[str, Path]:
    # The id may come from a stranger's file, so only a known one becomes part of a path.
    return _files(GAMES / game_id, EXAMPLES / "expansions" / game_id) if game_id in _games() else {}


def _files(*folders: Path) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for folder in folders:
        for path in sorted(folder.glob("[!.]*.yaml")):
            found.setdefault(path.stem, path)
    return found


def _pick(paths: dict[str, Path], wanted: str, noun: str, plural: str) -> Path:
    if wanted in paths:
        return paths[wanted]
    guess = nearest(wanted, paths)
    advice = f" Did you mean '{guess}'?" if guess else ""
    message = (
        f"There is no {noun} '{wanted}'.{advice} The bundled {plural} are: {listing(paths, 40)}. "
        "For a file of your own, give its path, ending in .yaml."
    )
    raise UsageError(printable(message).replace("\n", "\\n"))
