"""Any rule file as an OpenSpiel game. Importing this registers the game `zasady` with `pyspiel`."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote, unquote

import zasady
from zasady import CHANCE, IllegalMoveError, Move, UsageError
from zasady.adapters._episode import Episode, Script
from zasady.adapters._extras import require
from zasady.adapters._outline import MAX_DECISIONS, NUMBERS, Outline, check_max_decisions, check_range
from zasady.adapters._payoff import Payoff, survey
from zasady.errors import printable
from zasady.model import limits

require("pyspiel", "openspiel")

import numpy as np  # noqa: E402
import pyspiel  # type: ignore[import-not-found]  # noqa: E402

from zasady.adapters._features import Features  # noqa: E402

__all__ = ["load"]

_Type = pyspiel.GameType
_NAME = "zasady"
_LEAST_CHANCE_LIMIT = 1_000
"""OpenSpiel bounds the steps of chance by the game's length, but a low `max_decisions` must not stop the deal."""
# A game's string cannot hold an empty value, so "none" stands for one.
_DEFAULTS: dict[str, Any] = {
    "game": "none",
    "expansions": "none",
    "options": "none",
    "players": 0,
    "payoff": "none",
    "score_range": "none",
    "numbers": f"{NUMBERS[0]}:{NUMBERS[1]}",
    "max_decisions": MAX_DECISIONS,
}


def load(
    game: str | os.PathLike[str],
    expansions: Sequence[str | os.PathLike[str]] = (),
    options: Mapping[str, object] | None = None,
    *,
    players: int | None = None,
    payoff: Literal["score", "win"] | None = None,
    score_range: tuple[int, int] | None = None,
    numbers: tuple[int, int] = NUMBERS,
    max_decisions: int = MAX_DECISIONS,
) -> Any:
    """A `pyspiel.Game`. The first three arguments are those of `zasady.load`; docs/adapters.md explains the rest."""
    # This refuses bad arguments in our own words, before they become a game string.
    loaded = zasady.load(game, expansions, options)
    outline = Outline(loaded, players, numbers)
    names = [expansions] if isinstance(expansions, str | os.PathLike) else expansions or ()
    changed = [f"{name}:{loaded.options[name]}" for name in options or ()]
    given = {
        "game": _quoted(game),
        "expansions": "+".join(map(_quoted, names)),
        "options": "+".join(map(_quoted, changed)),
        "players": outline.players,
        "payoff": Payoff(outline, payoff).name,
        "score_range": score_range is not None and "{}:{}".format(*check_range(score_range, "score_range")),
        "numbers": "{}:{}".format(*check_range(numbers, "numbers")),
        "max_decisions": check_max_decisions(max_decisions),
    }
    params = {name: value or _DEFAULTS[name] for name, value in given.items()}
    return _Game(params, _Setup(params, outline))


def _quoted(text: str | os.PathLike[str]) -> str:
    return quote(os.fspath(text), safe="/:")


def _listed(text: str) -> list[str]:
    return [] if text == "none" else [unquote(part) for part in text.split("+")]


def _pair(text: str, name: str) -> tuple[int, int]:
    try:
        return check_range([int(end) for end in text.split(":")], name)
    except ValueError:
        raise UsageError(printable(f"In a game string, '{name}' is written LOW:HIGH, not {text!r:.60}.")) from None


def _game_type(**details: Any) -> Any:
    general = {
        "long_name": "A game of Zasady",
        "chance_mode": _Type.ChanceMode.EXPLICIT_STOCHASTIC,
        "information": _Type.Information.IMPERFECT_INFORMATION,
        "utility": _Type.Utility.GENERAL_SUM,
        "min_num_players": 1,
        "max_num_players": limits.PLAYERS,
    }
    return _Type(
        short_name=_NAME,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        reward_model=_Type.RewardModel.TERMINAL,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
        default_loadable=False,
        **general | details,
    )


class _Setup:
    """All that is worked out once for a game string."""

    def __init__(self, params: Mapping[str, Any], outline: Outline) -> None:
        self.outline, self.numbering, self.features = outline, outline.numbering, Features(outline)
        self.payoff = Payoff(outline, None if params["payoff"] == "none" else params["payoff"])
        self.limit = check_max_decisions(params["max_decisions"])
        self.root = outline.game.new(outline.players, seed=0, chance="explicit")
        self.start = Episode(self.root)
        outcomes, players = self.numbering.most_outcomes(), outline.game.players
        self.chance_limit = max(self.limit, _LEAST_CHANCE_LIMIT) if outcomes else self.limit
        self.lowest, self.highest, total, length = self._bounds(params["score_range"])
        sums = {None: _Type.Utility.GENERAL_SUM, 0: _Type.Utility.ZERO_SUM}
        known = _Type.Information
        self.type = _game_type(
            long_name=outline.game.name(),
            chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC if outcomes else _Type.ChanceMode.DETERMINISTIC,
            information=known.IMPERFECT_INFORMATION if outline.has_secrets else known.PERFECT_INFORMATION,
            utility=sums.get(total, _Type.Utility.CONSTANT_SUM),
            min_num_players=players[0],
            max_num_players=players[-1],
        )
        self.info = pyspiel.GameInfo(
            num_distinct_actions=max(len(self.numbering.moves), 1),
            max_chance_outcomes=outcomes,
            num_players=outline.players,
            min_utility=self.lowest,
            max_utility=self.highest,
            utility_sum=total,
            max_game_length=length,
        )

    def _bounds(self, score_range: str) -> tuple[float, float, Any, int]:
        """The lowest and the highest payoff, their sum if it is always the same, and the longest game."""
        walked = survey(self.root, self.payoff, self.limit)
        length = walked.longest if walked else self.chance_limit
        if self.payoff.name == "win":
            return -1.0, 1.0, None if self.payoff.is_cooperative else 0.0, length
        totals = {sum(payoffs) for payoffs in walked.payoffs} if walked else set()
        total = totals.pop() if len(totals) == 1 else None
        if score_range != "none":
            ends = [self.payoff.sign * end for end in _pair(score_range, "score_range")]
        elif walked:
            ends = [int(value) for payoffs in walked.payoffs for value in payoffs]
        else:
            ends = [-limits.NUMBER, limits.NUMBER]
        return float(min(ends)), float(max(ends)), total, length


@lru_cache(maxsize=8)
def _setup(settings: tuple[tuple[str, Any], ...], edited: tuple[int, ...]) -> _Setup:
    """OpenSpiel loads the game anew for each state that it reads. `edited` keeps a changed file out of the cache."""
    params = dict(settings)
    if params["game"] == "none":
        raise UsageError("Say which game, as in zasady(game=hearts).")
    options = {name: value for name, _, value in (part.partition(":") for part in _listed(params["options"]))}
    game = zasady.load(unquote(params["game"]), _listed(params["expansions"]), options)
    return _Setup(params, Outline(game, params["players"] or None, _pair(params["numbers"], "numbers")))


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: Mapping[str, Any], setup: _Setup | None = None) -> None:
        params = {**_DEFAULTS, **params}
        if setup is None:
            files = [Path(name) for name in (*_listed(params["game"]), *_listed(params["expansions"]))]
            edited = tuple(file.stat().st_mtime_ns for file in files if file.is_file())
            setup = _setup(tuple(sorted(params.items())), edited)
        super().__init__(setup.type, setup.info, params)
        self.setup = setup

    @property
    def moves(self) -> tuple[Move, ...]:
        """The move that each action stands for."""
        return self.setup.numbering.moves

    def new_initial_state(self) -> _State:
        return _State(self, self.setup.start.copy())

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        if params:
            raise UsageError("A game of Zasady takes no parameters for its observations.")
        return _Observer(self.setup.features, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Game, (self.get_parameters(),)


class _State(pyspiel.State):  # type: ignore[misc]
    """It has one attribute, since OpenSpiel copies and pickles each separately."""

    def __init__(self, game: _Game, episode: Episode) -> None:
        super().__init__(game)
        self._held: Episode | Script = episode

    @property
    def setup(self) -> _Setup:
        setup: _Setup = self.get_game().setup
        return setup

    @property
    def episode(self) -> Episode:
        if isinstance(self._held, Script):
            self._held = Episode.replay(self._held, self.setup.outline.game, self.setup.root)
        return self._held

    def zasady_state(self) -> zasady.State:
        """A copy of the game as it stands, for views, logs and bots."""
        return self.episode.state.clone()

    def is_terminal(self) -> bool:
        episode, setup = self.episode, self.setup
        return episode.state.over or episode.decisions >= setup.limit or episode.chances >= setup.chance_limit

    def current_player(self) -> Any:
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        player = self.episode.state.player
        return pyspiel.PlayerId.CHANCE if player == CHANCE else player

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(map(self.setup.numbering.number, self.episode.state.legal()))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(action, float(odds)) for action, (_, odds) in enumerate(self.episode.state.chances())]

    def _moves(self, by_chance: bool) -> Sequence[Move]:
        """Chance numbers the outcomes of each step afresh."""
        state = self.episode.state
        if by_chance:
            return state.legal() if state.player == CHANCE else ()
        return self.setup.numbering.moves

    def _apply_action(self, action: int) -> None:
        if self.is_terminal():
            raise IllegalMoveError("The game is over, so no action is legal.")
        moves = self._moves(self.episode.state.player == CHANCE)
        if not 0 <= action < len(moves):
            raise IllegalMoveError(f"There is no action {action} here. The actions are 0 to {len(moves) - 1}.")
        self.episode.apply(moves[action])

    def _action_to_string(self, player: int, action: int) -> str:
        moves = self._moves(player == pyspiel.PlayerId.CHANCE)
        return moves[action].key if 0 <= action < len(moves) else f"action {action}"

    def returns(self) -> list[float]:
        setup, state = self.setup, self.episode.state
        if not self.is_terminal():
            return [0.0] * state.players
        payoffs = setup.payoff.of(state)
        if not setup.lowest <= min(payoffs) <= max(payoffs) <= setup.highest:
            raise UsageError(f"The scores {state.scores()} lie outside 'score_range'. Give a wider one.")
        return payoffs

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        return _State(self.get_game(), self.episode.sample(player, int(sampler() * 2**53)))

    def __str__(self) -> str:
        return str(self.episode)


class _Observer:
    def __init__(self, features: Features, kind: Any) -> None:
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise UsageError("A game of Zasady is observed as one seat sees it, or as an onlooker does.")
        self._features, self._recalls = features, kind.perfect_recall
        self._is_onlooker = kind.private_info == pyspiel.PrivateInfoType.NONE
        self.tensor = None if self._recalls else np.zeros(features.size, np.float32)
        self.dict = {} if self.tensor is None else features.split(self.tensor)

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._features.encode(state.episode.view(None if self._is_onlooker else player))

    def string_from(self, state: _State, player: int) -> str:
        seat = None if self._is_onlooker else player
        return state.episode.information(seat) if self._recalls else state.episode.observation(seat)


pyspiel.register_game(_game_type(), _Game)
