"""Fuzzes the reader, parser and checker, guided by coverage, and plays whatever passes them.

    pip install atheris
    PYTHONPATH=tests python -m fuzz.run FOLDER SECONDS

FOLDER keeps the corpus between runs, and gets one file for each different failure. Once a failure is fixed, add its
few lines to tests/fuzz/test_finds.py.
"""

import random
import sys
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["zasady"]):
    from fuzz.mutations import mutate
    from fuzz.target import examine, play, rule_files


def main(folder, seconds):
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    seeds = [path.read_text(encoding="utf-8") for path in rule_files()]
    for number, text in enumerate(seeds):
        (corpus / f"seed-{number}").write_text(text, encoding="utf-8")

    def mutator(data, most, seed):
        rng = random.Random(seed)
        # The corpus fills up with broken files, and only sound ones reach the last stages.
        text = data.decode(errors="replace") if rng.random() < 0.3 else rng.choice([*seeds, *[seeds[0]] * len(seeds)])
        return mutate(text, rng, [rng.choice(seeds)]).encode()[:most]

    def attempt(data):
        text = data.decode(errors="replace")
        try:
            if not any(finding.severity == "error" for finding in examine(text).findings):
                play(text, len(text))
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            name = folder / f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}.yaml"
            if not name.exists():
                name.write_text(text, encoding="utf-8")
                traceback.print_exc(limit=-3)

    # The timeout is by the clock on the wall, so it allows for instrumented code on a busy machine.
    flags = [f"-max_total_time={seconds}", "-max_len=60000", "-len_control=0", "-timeout=120"]
    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={folder}/", *flags], attempt, custom_mutator=mutator)
    atheris.Fuzz()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
