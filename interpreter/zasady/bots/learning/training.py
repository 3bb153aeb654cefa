"""Rounds of self-play and fitting, in native code. A seed and a budget give the same weights on any number of cores."""

from __future__ import annotations

import math
import os
import queue
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TYPE_CHECKING, Any

from zasady.bots.learning.features import Features
from zasady.bots.learning.fitting import Fitter
from zasady.bots.learning.network import ALWAYS, HIDDEN, Network
from zasady.bots.learning.practice import Story, practise, random_play
from zasady.bots.learning.vectors import WIDTH
from zasady.bots.learning.weights import LARGEST, SCALE, Weights
from zasady.bots.reading import Reader
from zasady.bots.seeds import game_seed
from zasady.engine.native.compiled import NoNativeCode, compiled
from zasady.errors import Error
from zasady.files.cache import digest
from zasady.loading.loaded import Loaded
from zasady.wasm.errors import NativeError

if TYPE_CHECKING:
    from zasady.wasm.native import Native

Watch = Callable[[float], bool | None]
"""Is told the share of the work that is done, between rounds. If it says True, the training ends there."""

_WORK, _WORK_WITHOUT_A_SCORE = 85 * 10**9, 130 * 10**9
"""Of a budget of 1. A bare win teaches less than a score does."""
_MOST_GAMES = 100_000
"""Likewise. A small game has nothing more to teach by then."""
_TABLES = 4
"""Batches of games in a round, which may be played at the same time."""
_ROUNDS = 100
_FEWEST_ROUNDS = 12
_CURIOSITY = 0.3
_SOBER, _SOBER_WITHOUT_A_SCORE = 0.4, 0.15
"""The share of the training after which it plays as well as it can."""
_LAST_PACE = 0.1


def rules_of(*versions: Loaded) -> str:
    """The fingerprint that weights carry."""
    return digest([[loaded.identity["rules"], loaded.options] for loaded in versions])


def train(
    loaded: Loaded,
    players: int,
    *,
    seed: int = 0,
    budget: float = 1.0,
    start: Weights | None = None,
    jobs: int | None = None,
    watch: Watch | None = None,
) -> Weights:
    """Weights for these rules. It neither reads nor writes the cache; `library.weights_for` does.

    A `budget` of 1 is about a minute on two cores. It is counted in work, so the same arguments give the same weights
    on any machine and with any `jobs`. Another `seed` gives an independent training.

    `start` is what it knows already, and may come from other rules, such as the game without an expansion. The
    features that are new to it are tried out most. A quarter of the budget is usually enough then.

    To play by the weights, give `{"learner": weights}` as `learned` to `names.players_for`, `bots_knowing`, a `Study`
    or a `Venue`, or call `novice.learner_with`. They fit any version of the game.
    """
    engine = loaded.playable_engine(players, "seeded")
    reader, features = engine.derived(Reader), engine.derived(Features)
    try:
        shared = compiled(engine, [random_play, practise, _begin, _learn, _result], keep=[reader, features, _DESK])
        return _Course(loaded, shared, reader, features, seed, start).run(budget, jobs or os.cpu_count() or 1, watch)
    except (NoNativeCode, NativeError) as error:
        reason = str(error).partition("cannot run here: ")[2] or error
        raise Error(f"The learner trains in native code, which failed here: {reason}") from None


class _Desk:
    """Where native code keeps the fitter between calls."""

    fitter: Fitter


_DESK = _Desk()


def _begin(desk: _Desk, network: Network, met: list[int], features: Features, seed: int, is_open_ended: bool) -> None:
    desk.fitter = Fitter(network, met, features, seed, is_open_ended)


def _learn(desk: _Desk, stories: list[Story], pace: float) -> None:
    desk.fitter.learn(stories, pace)


def _result(desk: _Desk) -> tuple[list[float], list[float], list[int]]:
    return desk.fitter.network.rows, desk.fitter.network.outputs, desk.fitter.met


class _Course:
    def __init__(
        self, loaded: Loaded, shared: Native, reader: Reader, features: Features, seed: int, start: Weights | None
    ) -> None:
        self._loaded, self._shared, self._reader, self._features, self._seed = loaded, shared, reader, features, seed
        self._fitting = shared.twin()
        self._idle: queue.SimpleQueue[Native] = queue.SimpleQueue()
        self._natives = [self._fitting]
        self._failure: NativeError | None = None
        self._usual_lead, self._is_open_ended = self._fitting.call(random_play, reader, 0, 50)
        self._is_new = start is None or bool(start.unit) != reader.has_score
        start = self._blank() if start is None or self._is_new else start
        self._games, self._unit = start.games, start.unit
        met = [start.rows.get(name, (0,))[0] for name in features.names]
        self._fitting.call(
            _begin, _DESK, start.network(features), met, features, game_seed(seed, 0, _TABLES), self._is_open_ended
        )

    def _blank(self) -> Weights:
        unit = 0
        if self._reader.has_score:
            unit = max(self._reader.engine.layout.players, self._usual_lead)
        outputs = [0] * HIDDEN + [SCALE // 4, -SCALE // 4] * ((WIDTH - HIDDEN) // 2)
        return Weights("", 0, "", 0, unit, tuple(outputs), {})

    def run(self, budget: float, jobs: int, watch: Watch | None) -> Weights:
        rounds = max(_FEWEST_ROUNDS, round(_ROUNDS * max(budget, math.sqrt(budget))))
        whole = _WORK if self._unit else _WORK_WITHOUT_A_SCORE
        work, games = max(1, int(whole * budget)), max(1, int(_MOST_GAMES * budget))
        work_done = games_done = number = 0
        stories: list[Story] = []
        with ThreadPoolExecutor(jobs) as pool:
            while (share := max(work_done / work, games_done / games)) < 1:
                if watch and watch(share):
                    break
                network, number = self._curious(share), number + 1
                limits = work // rounds // _TABLES + 1, games // rounds // _TABLES + 1
                # The last round's games are fitted while this round's are played.
                fitted = pool.submit(self._fitting.call, _learn, _DESK, stories, self._pace(share))
                batches = [
                    pool.submit(self._practise, network, game_seed(self._seed, number, table), *limits)
                    for table in range(_TABLES)
                ]
                try:
                    fitted.result()
                    stories = [story for batch in batches for story in batch.result()[0]]
                finally:
                    futures: list[Future[Any]] = [fitted, *batches]
                    pending = [it for it in futures if not it.cancel()]
                    while wait(pending, timeout=0.01).not_done:
                        for native in self._natives:
                            native.interrupt()
                games_done += sum(batch.result()[1] for batch in batches)
                work_done += sum(batch.result()[2] for batch in batches)
        if self._failure and not games_done:
            raise self._failure
        self._fitting.call(_learn, _DESK, stories, _LAST_PACE)
        return self._weights(self._games + games_done)

    def _pace(self, share: float) -> float:
        return _LAST_PACE + ((1.0 if self._is_new else 0.5) - _LAST_PACE) * (1 - share)

    def _practise(self, network: Network, seed: int, work: int, games: int) -> tuple[list[Story], int, int]:
        try:
            native = self._idle.get_nowait()
        except queue.Empty:
            self._natives.append(native := self._shared.twin())
        try:
            return native.call(practise, self._reader, self._features, network, seed, work, games, self._is_open_ended)
        except NativeError as failure:
            # One game that is too much for native code must not cost the whole training.
            self._failure = failure
            return [], 0, work
        finally:
            self._idle.put(native)

    def _curious(self, share: float) -> Network:
        """The network so far, but hopeful of what it has seldom had. The hope fades as the training goes on."""
        rows, outputs, met = self._fitting.call(_result, _DESK)
        hope = _CURIOSITY * max(0.0, 1 - share / (_SOBER if self._unit else _SOBER_WITHOUT_A_SCORE))
        for row in self._features.novelties:
            rows[row * WIDTH + ALWAYS] += hope / math.sqrt(1 + met[row])
        return Network(rows, outputs, self._unit)

    def _weights(self, games: int) -> Weights:
        rows, outputs, met = self._fitting.call(_result, _DESK)
        named = {
            name: (met[row], *_whole(rows[row * WIDTH : (row + 1) * WIDTH]))
            for row, name in enumerate(self._features.names)
            if met[row]
        }
        loaded, players = self._loaded, self._reader.engine.layout.players
        return Weights(loaded.rules.id, players, rules_of(loaded), games, self._unit, _whole(outputs), named)


def _whole(weights: list[float]) -> tuple[int, ...]:
    return tuple(round(max(-LARGEST, min(weight * SCALE, LARGEST))) for weight in weights)
