"""A learner before it knows its game. `for_game` fetches its weights, and trains them if there are none."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from weakref import WeakKeyDictionary

from zasady.bots.learning import library
from zasady.bots.learning.features import Features
from zasady.bots.learning.learner import Learner
from zasady.bots.learning.network import Network
from zasady.bots.learning.request import Request, is_learner, request_in
from zasady.bots.learning.search import SearchingLearner
from zasady.bots.learning.weights import Weights
from zasady.bots.player import Player
from zasady.engine.engine import Engine
from zasady.loading.loaded import Loaded

Learned = Mapping[str, Weights]
"""By a bot's name."""


class Novice(Player):
    searches = True

    def __init__(self, seed: int, request: Request, weights: Weights | None) -> None:
        super().__init__(seed)
        self._seed, self._request, self._weights = seed, request, weights

    def is_slow(self) -> bool:
        return self._request.iterations > 0

    def for_game(self, loaded: Loaded, players: int) -> Player:
        weights = self._weights or _weights_for(self._request, [loaded], players)
        return learner_with(weights, loaded, players, self._seed, self._request.iterations)


def learner_with(weights: Weights, loaded: Loaded, players: int, seed: int = 0, iterations: int = 0) -> Player:
    """The weights may have been trained on other rules: features that they lack count for nothing."""
    engine = loaded.playable_engine(players, "seeded")
    features, networks = engine.derived(Features), engine.derived(_networks)
    if weights not in networks:
        networks[weights] = weights.network(features)
    if iterations:
        return SearchingLearner(seed, features, networks[weights], iterations)
    return Learner(seed, features, networks[weights])


def learned_for(
    names: Iterable[str], versions: Sequence[Loaded], players: int, jobs: int | None = None, lang: str = "en"
) -> Learned:
    """For the learners among these bots. Each plays all the versions by the same weights."""
    requests = {name: request_in(name) for name in names if is_learner(name)}
    return {name: _weights_for(request, versions, players, jobs, lang) for name, request in requests.items()}


def files_of(learned: Learned) -> dict[str, str]:
    """As results name them."""
    return {name: weights.file_name for name, weights in learned.items()}


def _weights_for(
    request: Request, versions: Sequence[Loaded], players: int, jobs: int | None = None, lang: str = "en"
) -> Weights:
    if request.file:
        return library.named(request.file, versions[0])
    return library.weights_for(versions, players, jobs, lang)


def _networks(engine: Engine) -> WeakKeyDictionary[Weights, Network]:
    return WeakKeyDictionary()
