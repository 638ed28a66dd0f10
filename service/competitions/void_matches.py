"""Matches that a withdrawal or a cancellation has left with nothing to settle."""

from collections.abc import Iterator
from contextlib import suppress

from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.terms import CompetitionStatus
from touchline.domain.competition.rules.decider import Decider
from touchline.domain.competition.rules.match_day import report_of
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.rating.judging import why_unrated
from touchline.service.kernel.repository import Repository
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.commands import MatchCommands
from touchline.service.matches.streams import MATCH, RULING, lock_match, unrated_from_the_start
from touchline.service.refusals import Damaged


async def abandon_void_matches(
    transaction: Transaction, decider: Decider, repository: Repository, matches: MatchCommands
) -> None:
    """So that they leave their managers' turns. A damaged one must not block the command."""
    for id in _void(decider.competition):
        with suppress(Damaged):
            record = await lock_match(transaction, id)
            if not (record.match.result or await _has_ratings_at_stake(transaction, record)):
                history = await repository.events(MATCH, id, 0, record.version)
                await matches.play(transaction, record, Play.abandon)
                ended = await lock_match(transaction, id)
                decider.take_result(id, report_of(ended.match, (e.event for e in history), ended.receipt))


def _void(competition: Competition) -> Iterator[str]:
    """An award or a replay alone never touches a match."""
    for id, assigned in competition.in_play.items():
        entrants = competition.fixtures[assigned.fixture].known
        both_in = all(competition.entrants[entrants[side]].is_in for side in SIDES)
        if not competition.waiting_for(id) and (
            competition.status is CompetitionStatus.CANCELLED or not both_in
        ):
            yield id


async def _has_ratings_at_stake(transaction: Transaction, record: MatchRecord) -> bool:
    """Such a match goes on. Otherwise whoever was losing it could withdraw, or cancel, to save his rating."""
    match = record.match
    begun = all(match.seats[side].ai or match.played[side] for side in SIDES)
    ruling = await transaction.load(RULING, record.id)
    return begun and not why_unrated(
        unrated_from_the_start(record), match.seats, None, ruling, match.opening.competition
    )
