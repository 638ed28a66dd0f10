"""One agent against an AI, under Gymnasium's interface."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from touchline.api.python.rl.episodes import Episodes, Observation
from touchline.api.python.terms import PackSource, Terms, side_named
from touchline.domain.games import rules_for
from touchline.domain.match.model.sides import Pair, Side


class SoloEnv(gymnasium.Env[Observation, Any]):
    def __init__(self, terms: Terms, side: Side) -> None:
        self._episodes = episodes = Episodes(terms)
        self._side = side
        self.action_names, self.feature_names = episodes.action_names, episodes.feature_names
        self.action_space, self.observation_space = episodes.action_space(), episodes.observation_space()
        self.metadata = {"render_modes": []}  # its own, since vector environments write to it

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.begin(seed, self.np_random)
        return self._episodes.observe(self._side), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episodes, side = self._episodes, self._side
        info = episodes.step(action)
        return episodes.observe(side), episodes.reward(side), episodes.side is None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The observation's mask, for trainers that ask the environment for it."""
        return self._episodes.mask(self._side).astype(np.bool_)


def solo_env(
    ruleset: str,
    against: str | None = None,
    *,
    side: str = "home",
    teams: tuple[str | None, str | None] = (None, None),
    pack: PackSource = None,
    options: Mapping[str, bool | int | str] | None = None,
) -> SoloEnv:
    """A Gymnasium environment against an AI, by default the stand-in. The terms are those of `Game`."""
    own, ai = side_named(side), rules_for(ruleset).stand_in if against is None else against
    return SoloEnv(Terms(ruleset, Pair[str | None](ai, ai).put(own, None), teams, pack, options), own)
