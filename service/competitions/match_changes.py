"""What a competition's new events do to its matches: they move one, change its squads or set it aside."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from touchline.domain.competition.model.events import AbsencesRevised, EntrantWithdrew, RoundRescheduled
from touchline.domain.competition.model.fixtures import Absence, Fixture, SettledBy
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.rules.decider import Decider
from touchline.domain.competition.rules.match_day import has_been_decided_in, report_of
from touchline.domain.competition.rules.selection import players_of
from touchline.domain.match.model.sides import SIDES, Pair, Side
from touchline.domain.match.model.terms import Reason, SetAside
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.rating.judging import why_unrated
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.commands import MatchCommands
from touchline.service.matches.streams import MATCH, RULING, lock_match, unrated_from_the_start
from touchline.service.refusals import Damaged


class MatchChanges:
    """They are committed with the competition's events. A damaged match must not block those."""

    def __init__(self, kernel: Kernel, matches: MatchCommands) -> None:
        self._repository, self._matches = kernel.repository, matches

    async def follow(self, transaction: Transaction, decider: Decider) -> None:
        for id in [id for id in decider.competition.in_play if not decider.competition.waiting_for(id)]:
            with suppress(Damaged):
                await self._set_aside(transaction, decider, await lock_match(transaction, id))
        fixtures = decider.competition.fixtures
        for envelope in decider.envelopes:
            match envelope.event:
                case RoundRescheduled(kick_off=kick_off, fixtures=moved):
                    for id in moved:
                        await self._change(
                            transaction, fixtures[id], partial(Play.move_kick_off, kick_off=kick_off)
                        )
                case AbsencesRevised(id, suspended):
                    await self._change(transaction, fixtures[id], partial(_revise, suspended))

    async def _change(self, transaction: Transaction, fixture: Fixture, act: Callable[[Play], Play]) -> None:
        """A match that has just been resigned is left as it is."""
        with suppress(Damaged):
            record = await lock_match(transaction, fixture.match or "")
            if not (result := record.match.result) or result.reason is Reason.FULL_TIME:
                await self._matches.play(transaction, record, act)

    async def _set_aside(self, transaction: Transaction, decider: Decider, record: MatchRecord) -> None:
        if record.match.result:
            return
        competition, id = decider.competition, record.id
        fixture = competition.fixtures[competition.in_play[id].fixture]
        leaver = _side_that_left(decider, fixture)
        loser = leaver if leaver and await _has_ratings_at_stake(transaction, record) else None
        history = await self._repository.events(MATCH, id, 0, record.version)
        why = SetAside.WITHDRAWAL if leaver else _why_set_aside(fixture, id)
        await self._matches.play(transaction, record, lambda play: play.set_aside(why, loser))
        ended = await lock_match(transaction, id)
        decider.take_result(
            id, report_of(competition.terms, ended.match, (e.event for e in history), ended.receipt)
        )


async def ties_decided_in(transaction: Transaction, competition: Competition) -> set[str]:
    """The matches of ties in play that a correction can no longer set aside."""
    decided = set()
    for id, assigned in competition.in_play.items():
        with suppress(Damaged):
            is_tie = competition.fixtures[assigned.fixture].is_tie
            if is_tie and has_been_decided_in((await lock_match(transaction, id)).match):
                decided.add(id)
    return decided


def _revise(suspended: Pair[tuple[Absence, ...]], play: Play) -> Play:
    play.change_absences(suspended.map(players_of))
    for side in SIDES:
        play.carry_over(side, play.match.handed_in[side])
    return play


def _why_set_aside(fixture: Fixture, match: str) -> SetAside:
    if why := fixture.earlier_matches.get(match):
        return why
    if not fixture.settlement:
        return SetAside.CANCELLATION
    return SetAside.AWARD if fixture.settlement.by is SettledBy.AWARD else SetAside.WITHDRAWAL


def _side_that_left(decider: Decider, fixture: Fixture) -> Side | None:
    """Just now, and of its own accord."""
    first = decider.envelopes[0].event
    return (
        fixture.side_of(first.entrant) if isinstance(first, EntrantWithdrew) and not first.removed else None
    )


async def _has_ratings_at_stake(transaction: Transaction, record: MatchRecord) -> bool:
    """Whoever withdraws from such a match loses it. Otherwise withdrawing would save a rating."""
    match = record.match
    begun = not match.awaits_kick_off and all(match.seats[side].ai or match.played[side] for side in SIDES)
    ruling = await transaction.load(RULING, record.id)
    return begun and not why_unrated(
        unrated_from_the_start(record), match.seats, None, ruling, match.opening.competition
    )
