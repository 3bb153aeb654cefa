import json
import subprocess
import sys
from pathlib import Path

import zasady
from zasady.lab import running
from zasady.lab.results import gather
from zasady.lab.study import Study, Version

STALL = str(Path(__file__).with_name("stall.yaml"))


def expansion(folder, name="change", **operations):
    path = folder / f"{name}.yaml"
    path.write_text(json.dumps({"format": 1, "expansion": name, "extends": "stall", **operations}))
    return str(path)


def study_of(*games, n=100, seed=1, bots=("random", "random"), own_seeds=False, engine="python"):
    games = games or [zasady.load(STALL)]
    versions = tuple(Version(f"v{index}", game, own_seeds) for index, game in enumerate(games))
    return Study(versions, bots, n, seed, engine=engine)


def results_of(*games, **settings):
    study = study_of(*games, **settings)
    return gather(study, running.run(study, running.ThisProcess(study)).tally)


def start(*words, **settings):
    """The command in a process of its own, which Ctrl-C reaches however the tests were started."""
    code = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "signal.signal(getattr(signal, 'SIGHUP', signal.SIGTERM), signal.SIG_DFL);"
        "from zasady.cli import main; sys.exit(main())"
    )
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", code, *map(str, words)], text=True, **streams | settings)
