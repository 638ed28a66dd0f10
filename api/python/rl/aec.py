"""Two agents, `home` and `away`, under PettingZoo's AEC interface."""

from collections.abc import Mapping
from typing import Any

from gymnasium.spaces import Space
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv

from touchline.api.python.rl.episodes import Episodes, Observation
from touchline.api.python.terms import PackSource, Terms, side_named
from touchline.domain.match.model.sides import SIDES, Pair


class AecEnv(AECEnv[str, Observation, Any]):
    def __init__(self, terms: Terms) -> None:
        self._episodes = episodes = Episodes(terms)
        self.action_names, self.feature_names = episodes.action_names, episodes.feature_names
        self.metadata = {"name": f"{terms.rules.id}_v0", "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self.possible_agents, self.agents = [side.value for side in SIDES], []
        self.action_spaces = {agent: episodes.action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: episodes.observation_space() for agent in self.possible_agents}
        self._generator, _ = np_random()

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Space[Observation]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._generator, _ = np_random(seed)
        self._episodes.begin(seed, self._generator)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = str(self._episodes.side)

    def observe(self, agent: str) -> Observation:
        return self._episodes.observe(side_named(agent))

    def step(self, action: Any) -> None:
        if self.agents and self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        info = self._episodes.step(action)
        self.infos[self.agent_selection] = info
        if side := self._episodes.side:
            self.agent_selection = side.value
            return
        self.terminations = dict.fromkeys(self.agents, True)
        self.rewards = {side.value: self._episodes.reward(side) for side in SIDES}
        self._accumulate_rewards()


def aec_env(
    ruleset: str,
    *,
    teams: tuple[str | None, str | None] = (None, None),
    pack: PackSource = None,
    options: Mapping[str, bool | int | str] | None = None,
) -> AecEnv:
    """A PettingZoo environment in which the caller plays both sides. The terms are those of `Game`."""
    return AecEnv(Terms(ruleset, Pair(None, None), teams, pack, options))
