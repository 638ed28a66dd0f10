"""The chances in a match at one moment, and the luck of a whole one."""

from collections.abc import Iterator, Sequence
from typing import cast

from msgspec import Struct

from touchline.domain.match.interface.evaluation import Chances
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.events import Event, MatchCreated, MatchEvent
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.terms import Reason
from touchline.domain.match.rules.state import Match, evolve

DECIMALS = 4


class ChancesAt(Struct, frozen=True):
    """The chances of a home win, a draw and an away win after event `seq`. They add up to 1."""

    seq: int
    home: float
    draw: float
    away: float

    @classmethod
    def of(cls, seq: int, chances: Chances) -> "ChancesAt":
        home, draw = round(chances.home, DECIMALS), round(chances.draw, DECIMALS)
        return cls(seq, home, draw, abs(round(1 - home - draw, DECIMALS)))

    @property
    def home_score(self) -> float:
        return self.home + self.draw / 2


def chances_in(match: Match, viewer: Viewer) -> Chances:
    """A match that was called off with no winner keeps the chances that it had then."""
    if (result := match.result) and (result.winner or result.reason is Reason.FULL_TIME):
        return Chances.certain(result.winner)
    return match.rules.evaluation(match.pack.content).chances(match.game, viewer)


def each_step(rules: Rules, pack: Pack, events: Sequence[Event]) -> Iterator[tuple[Match, Event, Match]]:
    """Each event after a match's first, between the match before it and the match after it."""
    match = Match.begin(rules, pack, cast(MatchCreated, events[0]))
    for event in events[1:]:
        yield match, event, (match := evolve(match, event))


def luck_in(rules: Rules, pack: Pack, events: Sequence[Event]) -> float:
    """What the dice added to the home side's score. A result less its luck is fair, and far less noisy."""
    evaluation, steps = rules.evaluation(pack.content), each_step(rules, pack, events)
    return sum(
        evaluation.luck(before.game, event) for before, event, _ in steps if not isinstance(event, MatchEvent)
    )
