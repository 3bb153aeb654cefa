import re
from pathlib import Path

import pytest

import zasady
from zasady.files import bundled
from zasady.game import loaded_of

SOURCE = Path(zasady.__file__).parent
# Ids that are also ordinary words of programming or of tabletop games at large.
COMMON = {"agent", "aside", "base", "blank", "bottom", "box", "clone", "deck", "factory", "gold", "hand", "left"}
COMMON |= {"pool", "right", "slot", "top", "tree"}


def own_words(game_id):
    rules = loaded_of(zasady.load(game_id, bundled.expansion_ids(game_id))).rules
    return {game_id, *bundled.expansion_ids(game_id), *(kind.id for kind in rules.kinds), *rules.zones, *rules.tags,
            *(name for name in rules.options if "_" in name)}  # fmt: skip


@pytest.mark.parametrize("game_id", ["lesne", "pingwiny"])
def test_no_word_of_a_game_is_in_the_interpreter(game_id):
    words = own_words(game_id) - COMMON
    files = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".lark", ".js", ".css", ".html")]
    found = {
        (path.relative_to(SOURCE).as_posix(), word)
        for path in files
        for word in words.intersection(re.findall(r"\w+", path.read_text(encoding="utf-8").lower()))
    }
    assert len(files) > 100 and sorted(found) == []
