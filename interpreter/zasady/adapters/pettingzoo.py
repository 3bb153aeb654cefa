"""Any rule file as a PettingZoo environment in which the agents act one at a time (AEC)."""

from __future__ import annotations

import os
import random
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any, Literal

from attrs import frozen

import zasady
from zasady import IllegalMoveError, UsageError
from zasady.adapters._extras import require
from zasady.adapters._outline import MAX_DECISIONS, NUMBERS, Outline, check_max_decisions, is_whole
from zasady.adapters._payoff import Payoff
from zasady.errors import printable
from zasady.files.untrusted import brief

require("pettingzoo", "pettingzoo")

import numpy as np  # noqa: E402
from gymnasium import spaces  # noqa: E402
from pettingzoo import AECEnv  # type: ignore[import-untyped]  # noqa: E402
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]  # noqa: E402

from zasady.adapters._features import Features  # noqa: E402

__all__ = ["env"]

_RENDER_MODES = ["ansi", "human"]
_MADE = ("_outline", "_payoff", "_features", "moves")
"""Made from the recipe: copies share them, and pickles leave them out."""
_LARGEST = float(np.finfo(np.float32).max) / 2
"""Half, so that the width of the range is a float32 too."""


def env(
    game: str | os.PathLike[str],
    expansions: Sequence[str | os.PathLike[str]] = (),
    options: Mapping[str, object] | None = None,
    *,
    players: int | None = None,
    payoff: Literal["score", "win"] | None = None,
    numbers: tuple[int, int] = NUMBERS,
    max_decisions: int = MAX_DECISIONS,
    render_mode: Literal["ansi", "human"] | None = None,
) -> Any:
    """An `AECEnv`. The first three arguments are those of `zasady.load`; docs/adapters.md explains the rest."""
    if render_mode not in (None, *_RENDER_MODES):
        raise UsageError(printable(f"'render_mode' is 'ansi', 'human' or None, not {brief(render_mode)}."))
    recipe = _Recipe(zasady.load(game, expansions, options), players, numbers, payoff)
    return OrderEnforcingWrapper(_Environment(recipe, max_decisions, render_mode))


@frozen
class _Recipe:
    """All that the unchanging parts of an environment are made from."""

    game: zasady.Game
    players: int | None
    numbers: tuple[int, int]
    payoff: str | None


class _Environment(AECEnv):  # type: ignore[misc]
    def __init__(self, recipe: _Recipe, limit: int, render_mode: str | None) -> None:
        super().__init__()
        self._make(recipe)
        self._limit, outline = check_max_decisions(limit), self._outline
        self._seeds = random.Random()
        self.metadata = {"name": f"{outline.game.id}_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(outline.players)]
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(max(len(self.moves), 1)) for agent in self.possible_agents}

    def _make(self, recipe: _Recipe) -> None:
        self._recipe, self._outline = recipe, Outline(recipe.game, recipe.players, recipe.numbers)
        self._payoff, self._features = Payoff(self._outline, recipe.payoff), Features(self._outline)
        self.moves = self._outline.numbering.moves
        """The move that each action stands for."""

    def __deepcopy__(self, memo: dict[int, Any]) -> _Environment:
        twin = memo[id(self)] = object.__new__(type(self))
        twin.__dict__.update({name: it if name in _MADE else deepcopy(it, memo) for name, it in vars(self).items()})
        return twin

    def __getstate__(self) -> dict[str, Any]:
        # The game in progress travels as its seed and actions, since a pickled state would lose its log.
        return {name: it for name, it in vars(self).items() if name not in (*_MADE, "_state")}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        self.__dict__.update(stored)
        self._make(self._recipe)
        if "_actions" in stored:
            self._state = self._outline.game.new(self._outline.players, self._seed)
            for action in self._actions:
                self._state.apply(self.moves[action])

    def _new_observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(-_LARGEST, _LARGEST, (self._features.size,), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def zasady_state(self) -> zasady.State:
        """A copy of the game as it stands, for views, logs and bots."""
        return self._state.clone()

    def split(self, observation: Any) -> dict[str, Any]:
        """An observation's named pieces, each in its shape."""
        return self._features.split(observation)

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """With a seed, this is the game of `Game.new` with that seed, and the games after it follow from it."""
        chosen = self._seeds.getrandbits(63) if seed is None else seed
        state = self._outline.game.new(self._outline.players, chosen)
        if seed is not None:
            self._seeds.seed(int(seed))
        if state.over:
            raise UsageError("This game ended before anybody had a choice, which PettingZoo does not allow.")
        self._state, self._lines_shown = state, 0
        self._seed: int = chosen
        self._actions: list[int] = []
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[state.player]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, mask = self.possible_agents.index(agent), np.zeros(len(self.moves), np.int8)
        if seat == self._state.player and len(self._actions) < self._limit:
            mask[[self._outline.numbering.number(move) for move in self._state.legal()]] = 1
        return {"observation": self._features.encode(self._state.view(seat)), "action_mask": mask}

    def step(self, action: Any) -> None:
        agent, state = self.agent_selection, self._state
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if not is_whole(action) or not 0 <= action < len(self.moves):
            raise IllegalMoveError(
                printable(f"An action is a number from 0 to {len(self.moves) - 1}, not {brief(action)}.")
            )
        state.apply(self.moves[action])
        self._actions.append(int(action))
        if state.over or len(self._actions) >= self._limit:
            self.rewards = dict(zip(self.agents, self._payoff.of(state), strict=True))
            self.terminations = dict.fromkeys(self.agents, state.over)
            self.truncations = dict.fromkeys(self.agents, not state.over)
            self._accumulate_rewards()
        else:
            self.agent_selection = self.possible_agents[state.player]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """An onlooker's log: all of it for "ansi", and for "human" it prints what is new."""
        lines = [printable(line.text) for line in self._state.log()] if self.render_mode else []
        if self.render_mode == "ansi":
            return "\n".join(lines)
        for line in lines[self._lines_shown :]:
            print(line)
        self._lines_shown = len(lines)
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this wherever there is `render`."""
