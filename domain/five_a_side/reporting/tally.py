"""The statistics of five-a-side."""

from collections.abc import Iterable, Iterator

from touchline.domain.five_a_side.model.events import (
    AttackEnded,
    AttackStarted,
    BoostUsed,
    Contest,
    Ending,
    HeadToHeadRolled,
    Verdict,
)
from touchline.domain.football import tally as football
from touchline.domain.football.scoring import CERTAIN
from touchline.domain.match.interface.statistics import EXPECTED_GOALS, StatCount
from touchline.domain.match.model.events import Event

ATTACKS = "attacks"
TACKLES = "tackles"
SAVES = "saves"
BOOSTS_USED = "boosts_used"

MEASURES = (*football.MEASURES, ATTACKS, TACKLES, SAVES, BOOSTS_USED)
_TALLIED = frozenset((HeadToHeadRolled, AttackStarted, AttackEnded, BoostUsed, *football.TALLIED))


def tally(events: Iterable[Event]) -> Iterator[StatCount]:
    last_roll: HeadToHeadRolled | None = None
    for event in events:
        if type(event) not in _TALLIED:
            continue
        if isinstance(event, HeadToHeadRolled):
            if event.contest is Contest.SHOT:
                yield from _shot(event, last_roll)
            last_roll = event
        elif isinstance(event, AttackStarted):
            last_roll = None
            yield StatCount(ATTACKS, event.side)
        elif isinstance(event, AttackEnded):
            if last_roll and last_roll.verdict is Verdict.LOST:
                measure = SAVES if event.ending is Ending.SAVED else TACKLES
                yield StatCount(measure, event.side.opponent, last_roll.defence.player)
        elif isinstance(event, BoostUsed):
            yield StatCount(BOOSTS_USED, event.side)
        else:
            yield from football.football_marks(event)


def _shot(roll: HeadToHeadRolled, before: HeadToHeadRolled | None) -> Iterator[StatCount]:
    """A luck reroll swaps a settled outcome for a fresh chance, so it adds only the difference."""
    settled = 0
    if roll.rerolled and before:
        settled = before.verdict is Verdict.WON
    else:
        yield StatCount(football.SHOTS, roll.side, roll.attack.player)
    yield StatCount(EXPECTED_GOALS, roll.side, roll.attack.player, roll.chance / CERTAIN - settled)
