"""What both environments do: play a match by action indices, and show it as arrays."""

import operator
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import InvalidAction, ResetNeeded
from numpy.typing import NDArray

from touchline.api.python.rl.eleven_a_side import ElevenASide
from touchline.api.python.rl.encoding import Encoding, Options, Picks, flags
from touchline.api.python.rl.five_a_side import FiveASide
from touchline.api.python.terms import Terms
from touchline.domain.match.interface.managers import Question
from touchline.domain.match.model.commands import Resign
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import AWAY, HOME, Side
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.state import Match

Observation = dict[str, NDArray[Any]]

_ENCODINGS: Mapping[str, Callable[[Any], Encoding[Any]]] = {
    "five-a-side": FiveASide,
    "eleven-a-side": ElevenASide,
}
_MOST_PICKS = 12


class Episodes:
    """One match after another, on the same terms."""

    def __init__(self, terms: Terms) -> None:
        terms.kick_off("")  # so that bad terms are refused now, and not at the first reset
        self._terms, self._encoding = terms, _ENCODINGS[terms.rules.id](terms.pack.content)
        self.action_names = tuple(self._encoding.actions)
        scales = {"home": 1.0, "picks": _MOST_PICKS} | flags("deciding", terms.rules.answers)
        scales |= flags("picked", self.action_names, _MOST_PICKS) | dict(self._encoding.scales)
        self.feature_names = tuple(scales)
        self._scales = np.array(list(scales.values()), np.float32)
        self._action_index = {name: index for index, name in enumerate(self.action_names)}
        self._feature_index = {name: index for index, name in enumerate(self.feature_names)}
        self._match: Match | None = None
        self._question: Question[Any] | None = None
        self._picks: Picks = ()
        self._options: Options = {}

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.action_names))

    def observation_space(self) -> spaces.Space[Any]:
        features = spaces.Box(-1, 1, (len(self.feature_names),), np.float32)
        return spaces.Dict(
            observation=features, action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8)
        )

    @property
    def side(self) -> Side | None:
        """The one that must act. If both must, home goes first, unseen."""
        return self._question.side if self._question else None

    def begin(self, seed: int | None, generator: np.random.Generator) -> None:
        """Starts the match that `Game` would for this seed or, without one, for a seed from the generator."""
        self._go_on(self._terms.kick_off(str(generator.integers(2**63) if seed is None else seed)))

    def step(self, action: SupportsIndex | None) -> dict[str, Any]:
        """Takes an action, and gives the step's info. One that is masked out resigns the match."""
        if not (self._match and self._question):
            raise ResetNeeded("There is no match in play. Call reset().")
        name, side = self._name(action), self._question.side
        command = self._options.get(name, Resign())
        if command is None:
            self._picks += (name,)
            self._options = self._encoding.options(self._question, self._picks)
            return {}
        self._go_on(Play(self._match, datetime.now(UTC)).command(side, command))
        return {"illegal_action": name} if isinstance(command, Resign) else {}

    def reward(self, side: Side) -> float:
        result = self._match and self._match.result
        return 0.0 if not (result and result.winner) else 1.0 if result.winner is side else -1.0

    def observe(self, side: Side) -> Observation:
        if self._match is None:
            raise ResetNeeded("There is no match yet. Call reset().")
        features = {"home": float(side is HOME)}
        if self._question and self.side is side:
            view = self._question.view
            features |= {f"deciding/{self._question.kind}": 1, "picks": len(self._picks)}
            features |= {f"picked/{pick}": place for place, pick in enumerate(self._picks, 1)}
        else:
            view = self._terms.rules.view(self._match.game, Viewer(side))
        features.update(self._encoding.features(view, side))
        values, size = np.zeros_like(self._scales), len(features)
        places = np.fromiter(map(self._feature_index.__getitem__, features), np.intp, size)
        values[places] = np.fromiter(features.values(), np.float32, size)
        return {"observation": (values / self._scales).clip(-1, 1), "action_mask": self.mask(side)}

    def mask(self, side: Side) -> NDArray[np.int8]:
        mask = np.zeros(len(self.action_names), np.int8)
        if self.side is side:
            mask[[self._action_index[name] for name in self._options]] = 1
        return mask

    def _name(self, action: Any) -> str:
        try:
            if (index := operator.index(action)) >= 0:
                return self.action_names[index]
        except (TypeError, IndexError):
            pass
        raise InvalidAction(
            f"An action is an integer from 0 to {len(self.action_names) - 1}, and not {action!r}."
        )

    def _go_on(self, play: Play) -> None:
        match, self._match, self._picks = play.match, play.match, ()
        self._question, self._options = None, {}
        if opened := match.decisions[HOME] or match.decisions[AWAY]:
            side, kind = opened.side, opened.kind
            view = match.rules.view(match.game, Viewer(side))
            self._question = Question(side, kind, view, match.choices(side, kind).actions)
            self._options = self._encoding.options(self._question, ())
