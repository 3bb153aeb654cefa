import json

import pytest

from zasady.cli import main
from zasady.files import bundled

CLASSICS = ["tic_tac_toe", "connect_four", "kuhn_poker", "pig", "hearts", "picnic", "chess"]
CLASSICS += ["euchre", "lanterns", "smugglers"]
CLASSICS += ["hex", "ferries", "homesteads", "canals"]


@pytest.mark.parametrize("game", CLASSICS)
def test_it_has_no_warning_and_passes_its_rule_tests(game, capsys):
    assert main(["validate", "--strict", str(bundled.game_path(game))]) == 0
    capsys.readouterr()
    assert main(["test", game, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["passed"] >= 3
