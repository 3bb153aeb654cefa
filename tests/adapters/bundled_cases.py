"""Every bundled game at its fewest and most players, the latter with its own expansions."""

import pytest

import zasady
from zasady.files import bundled

SHORTER = {
    "hex": {"size": 4},
    "homesteads": {"rounds": 3},
    "canals": {"width": 3},
    "pig": {"target": 15},
    "pingwiny": {"round_limit": 4},
}


def _cases():
    for name in bundled.game_ids():
        players = zasady.load(name).players
        expansions = [path.stem for path in sorted((bundled.GAMES / name).glob("*.yaml"))]
        for count, added in {players[0]: [], players[-1]: expansions}.items():
            arguments = {"game": name, "expansions": added, "options": SHORTER.get(name), "players": count}
            yield pytest.param(arguments, id=f"{'+'.join([name, *added])}-{count}")


CASES = list(_cases())
