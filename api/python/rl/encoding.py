"""How a game is put into numbers. It is given a seat's view and actions, and never the match."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from touchline.domain.football.shoot_out import NameKickers, ShootOut
from touchline.domain.match.interface.managers import Question
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.sides import Side

V = TypeVar("V")

Picks = tuple[str, ...]
"""The actions taken so far towards a command that needs several, such as a line-up."""

Options = dict[str, Command | None]
"""Each legal action, with the command that it completes, or None if more must be picked."""

Features = Iterator[tuple[str, float]]

OWN, RIVAL = "own", "rival"


class Encoding(ABC, Generic[V]):
    """A game's actions and observations as numbers. Indexes depend only on the pack, so add at the end."""

    actions: Sequence[str]
    scales: Mapping[str, float]
    """Each feature, with what it is divided by to lie between -1 and 1."""

    @abstractmethod
    def options(self, question: Question[V], picks: Picks) -> Options: ...

    @abstractmethod
    def features(self, view: V, side: Side) -> Features:
        """What the side observes. Any that it leaves out is 0."""


def flags(prefix: str, names: Iterable[object], scale: float = 1) -> dict[str, float]:
    return {f"{prefix}/{name}": scale for name in names}


def under(prefixes: Iterable[str], scales: Mapping[str, float]) -> dict[str, float]:
    return {f"{prefix}/{name}": scale for prefix in prefixes for name, scale in scales.items()}


def kickers(shoot_out: ShootOut, side: Side, picks: Picks, action_of: Callable[[str], str]) -> Options:
    """The next picks for a kicking order, which is named one player at a time."""
    players = {action_of(kicker.player): kicker.player for kicker in shoot_out.kickers[side]}
    named, is_last = [players.pop(pick) for pick in picks], len(picks) + 1 == shoot_out.takers
    return {action: NameKickers((*named, player)) if is_last else None for action, player in players.items()}
