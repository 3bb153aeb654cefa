"""The scripts in examples/, run as a user runs them."""

import re
import subprocess
import sys

import pytest

from zasady.files import bundled


def run(*arguments):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_cfr_reaches_the_known_value_of_kuhn_poker():
    pytest.importorskip("pyspiel")
    value, exploitability = re.findall(r"(?:player|Exploitability): (\S+)", run(bundled.EXAMPLES / "openspiel_cfr.py"))
    assert float(value) == pytest.approx(-1 / 18, abs=0.0002)
    assert float(exploitability) < 0.002


def test_every_agent_gets_its_score():
    pytest.importorskip("pettingzoo")
    rewards = dict(line.split(": ") for line in run(bundled.EXAMPLES / "pettingzoo_random.py").splitlines())
    assert sorted(rewards) == ["player_0", "player_1", "player_2"]
    assert all(int(points) > 0 for points in rewards.values())


def test_the_plain_api():
    printed = run(bundled.EXAMPLES / "python_api.py")
    assert "holds 6 cards" in printed
    final, restored = re.findall(r"(?:Scores|restoring): (\[.*?\])", printed)
    assert final == restored != "[0, 0]"


@pytest.mark.parametrize("adapter", ["openspiel", "pettingzoo"])
def test_a_missing_extra_is_named(adapter):
    script = f"""
import sys, zasady
sys.modules.update(pyspiel=None, pettingzoo=None, gymnasium=None, numpy=None)
try:
    import zasady.adapters.{adapter}
except zasady.Error as error:
    print(error)
"""
    assert f'pip install ".[{adapter}]"' in run("-c", script)
