"""What must hold for any text at all that is given as a rule file."""

import json
import random
import re
from pathlib import Path

from zasady.authoring.validation import validate
from zasady.engine.build import build_engine
from zasady.engine.state import machine_of
from zasady.engine.tables.slots import FIRST_THING
from zasady.errors import Report, RulesError, printable
from zasady.files import bundled
from zasady.game import load_carried, loaded_of
from zasady.language.merge import carried, gather
from zasady.loading.loaded import Loaded

HERE = Path(__file__).parent
MOST_DECISIONS = 60
_PYTHON_WORDS = re.compile(r"_NL|_INDENT|_DEDENT|\$END|Traceback|<class |object at 0x|Scalar\(|Type\(")


def rule_files():
    """Every bundled game and expansion, and the two small files that use every section."""
    games = bundled.game_ids()
    expansions = [bundled.expansion_path(game, name) for game in games for name in bundled.expansion_ids(game)]
    return [HERE / "town.yaml", HERE / "fair.yaml", *map(bundled.game_path, games), *expansions]


def examine(text):
    """Raises if the text is handled wrongly, and otherwise gives the verdict."""
    path = str(HERE / "fuzzed.yaml")
    verdict = validate(path, texts={path: text}, compiling=False)
    errors = [finding for finding in verdict.findings if finding.severity == "error"]
    assert bool(errors) != bool(verdict.analysis.program), "a file is either refused with a reason or accepted"
    for finding in verdict.findings:
        assert 0 <= finding.span.start <= finding.span.end <= len(finding.span.source.text), "a place outside the file"
        assert str(finding) == printable(str(finding)) and "\n" not in str(finding), "not one printable line"
        assert not _PYTHON_WORDS.search(finding.message) or _PYTHON_WORDS.search(text), "words of the implementation"
    return verdict


def play(text, seed=0):
    """Whatever passes validation plays, or fails with a finding; and the compiler's rewriting changes nothing."""
    path = str(HERE / "fuzzed.yaml")
    files, rng = gather(path, [], Report(), {path: text}), random.Random(seed)
    game = load_carried(carried(files), {})
    players = rng.choice(game.players)
    try:
        _play_beside_plain_code(game, players, rng)
        _play_with_all_of_the_api(game, game.new(players, seed, rng.choice(["seeded", "explicit"])), rng)
    except RulesError as error:
        assert error.findings[0].code != "internal", error


def _play_beside_plain_code(game, players, rng):
    state = game.new(players, 0)
    loaded = Loaded(loaded_of(game).files, loaded_of(game).analysis)
    loaded.engines[players, False] = build_engine(loaded.program, players, reached=set())
    plain = loaded.new(players, 0)
    for _ in range(MOST_DECISIONS):
        assert (state.legal(), machine_of(state).slots[FIRST_THING:]) == (
            plain.legal(),
            machine_of(plain).slots[FIRST_THING:],
        )
        if state.over:
            break
        move = rng.choice(state.legal())
        state.apply(move), plain.apply(move)
    assert state.scores() == plain.scores()


def _play_with_all_of_the_api(game, state, rng):
    for _ in range(MOST_DECISIONS):
        if state.over or rng.random() < 0.06:
            seat = rng.randrange(state.players)
            restored, sample = game.restore(state.save()), state.sample(seat, 1)
            assert restored.legal() == state.legal(), "a restored save offers other moves"
            assert json.dumps(restored.view(seat)) == json.dumps(state.view(seat)), "a restored save looks different"
            assert sample.view(seat) == state.view(seat), "a sample looks different"
            sample.save(), state.evaluate(seat), state.log(seat, "pl"), state.log(secrets=True)
        if state.over:
            break
        state.apply(rng.choice(state.legal()))
