import json
import subprocess
import sys
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).parents[3]

LIST_BUNDLED = """
import json, sys
sys.path.insert(0, sys.argv[1])
from zasady.files import bundled, editions
assert 'lesne/alpine.yaml' in editions.kept()[0] and not editions.unkept()
print(json.dumps([str(bundled.game_path(game)) for game in bundled.game_ids()]))
"""


def shipped(folder, pattern, under):
    files = (path for path in (CHECKOUT / folder).rglob(pattern) if path.is_file() and path.suffix != ".pyc")
    return {f"{under}/{path.relative_to(CHECKOUT / folder).as_posix()}" for path in files}


def test_a_wheel_holds_the_bundled_files_and_finds_them_from_any_folder(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=CHECKOUT, check=True
    )
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = set(wheel.namelist())
        wheel.extractall(site)
    assert names >= (
        shipped("interpreter/zasady", "*", "zasady")
        | shipped("games", "*.yaml", "zasady/data/games")
        | shipped("examples", "*.yaml", "zasady/data/examples")
        | shipped("schemas", "*.json", "zasady/data/schemas")
    )
    output = subprocess.check_output([sys.executable, "-c", LIST_BUNDLED, site], cwd=tmp_path)
    found = {Path(path).relative_to(site.resolve() / "zasady/data").as_posix() for path in json.loads(output)}
    assert found >= {"games/lesne.yaml", "games/pingwiny.yaml", "examples/tic_tac_toe.yaml"}
