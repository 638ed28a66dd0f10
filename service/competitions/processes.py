"""Runs competitions: makes each fixture's match, plays out those that are late, and takes in the results.

Every process does this. A match is committed together with the event that assigns it, and the competition's
stream takes one event in each place, so a fixture gets one match whatever crashes or races.
"""

import random
from collections import Counter
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

from touchline.domain.account.events import BanSet
from touchline.domain.competition.model.events import MatchAssigned
from touchline.domain.competition.model.fixtures import Fixture, MatchReport
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.terms import CompetitionStatus
from touchline.domain.competition.rules.decider import Decider
from touchline.domain.competition.rules.draw import derived_seed, seed_purpose
from touchline.domain.competition.rules.match_day import imposed_by_organiser, match_for, report_of
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import Envelope, MatchRecord
from touchline.domain.match.rules.size import TooLong
from touchline.domain.refusals import NotNow
from touchline.service.accounts.streams import ACCOUNT
from touchline.service.competitions.commands import CompetitionCommands
from touchline.service.competitions.projections import TASK, TASKS
from touchline.service.competitions.queries import CompetitionListQueries
from touchline.service.competitions.streams import find_competition, secret_of
from touchline.service.ids import new_id, new_seed
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.process_managers import ProcessManager
from touchline.service.kernel.tables import milliseconds
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.commands import MatchCommands, rule_on_terms, write
from touchline.service.matches.streams import MATCH, get_match, lock_match
from touchline.service.refusals import Damaged
from touchline.service.store.entries import Logged

TOO_LONG = "With this pack its match is too long to record, so the lots decide."

_Made = tuple[MatchRecord, list[Envelope[Any]], MatchReport | None]


class FixtureRunner(ProcessManager[None]):
    """Makes people's matches, and takes in results. If a queue is full, the task stays due."""

    name, waits_for_wakes, _slow = "rounds", False, False

    def __init__(self, kernel: Kernel, competitions: CompetitionCommands, matches: MatchCommands) -> None:
        self._repository, self._commands, self._now = kernel.repository, kernel.commands, kernel.now
        self._tasks = kernel.projectors[TASKS.name]
        self._competitions, self._matches = competitions, matches
        self._queue = matches.whole_matches if self._slow else matches.turns

    async def due(self) -> list[str]:
        """The tasks that are due, with competitions in turn. The shuffle keeps processes out of step."""
        now = milliseconds(self._now())
        if not await self._tasks.any_due(TASK, eager=True, due=now):
            return []
        tasks = await self._tasks.select(TASK, "slow = ? AND due <= ?", int(self._slow), now)
        random.shuffle(tasks)
        seen, turns = Counter[str](), {}
        for task in tasks:
            turns[f"{task.competition}/{task.subject}"] = seen[task.competition]
            seen[task.competition] += 1
        return sorted(turns, key=turns.__getitem__)

    async def wake(self, id: str, _: Transaction) -> None:
        """Does one task, in transactions of its own, so that no lock is held while it waits its turn."""
        competition_id, subject = id.split("/")
        async with self._matches.fair_share.turn_of(competition_id) if self._slow else nullcontext():
            competition = await find_competition(self._repository.get, competition_id)
            fixture = competition.fixtures.get(subject)
            if subject in competition.in_play:
                await self._commands.run(partial(self._see_to_match, competition_id, subject))
            elif fixture and competition.terms.schedule:
                await self._commands.run(partial(self._schedule_match, competition_id, subject))
            elif fixture and competition.is_due(fixture):
                await self._make_match(await self._competitions.decider(competition), fixture)

    async def _schedule_match(self, id: str, fixture: str, transaction: Transaction) -> None:
        """Creates a match that waits for its kick-off. That is quick, so it is done under the lock."""
        decider = await self._competitions.lock(transaction, id)
        if decider.competition.is_due(due := decider.competition.fixtures[fixture]):
            assigned, seed = decider.assignment(fixture, new_id()), await self._seed(decider.competition, due)
            await self._assign(transaction, decider, assigned, _create(decider, assigned, seed))

    async def _seed(self, competition: Competition, fixture: Fixture) -> str:
        purpose = seed_purpose(competition, fixture)
        return (
            derived_seed(await secret_of(self._repository.get, competition.id), purpose)
            if purpose
            else new_seed()
        )

    async def _make_match(self, planner: Decider, fixture: Fixture) -> None:
        """Creates a fixture's match. It is played before the lock is taken, and only once."""
        id, assigned = planner.competition.id, planner.assignment(fixture.id, new_id())
        seed = await self._seed(planner.competition, fixture)
        try:
            made = await self._queue.run(partial(_create, planner, assigned, seed))
        except TooLong:
            await self._commands.run(partial(self._draw_lots, id, fixture.id))
            return

        async def decide(transaction: Transaction) -> None:
            decider = await self._competitions.lock(transaction, id)
            if decider.competition.fixtures[fixture.id] == fixture and decider.may_assign(assigned):
                await self._assign(transaction, decider, assigned, made)

        await self._commands.run(decide)

    async def _assign(
        self, transaction: Transaction, decider: Decider, assigned: MatchAssigned, made: _Made
    ) -> None:
        (match, envelopes, report), competition = made, decider.competition
        write(transaction, match.match, match, envelopes)
        rule_on_terms(
            transaction, match, imposed_by_organiser(competition, competition.fixtures[assigned.fixture])
        )
        decider.assign(assigned)
        if report:
            decider.take_result(match.id, report)
        await self._competitions.record(transaction, decider)

    async def _draw_lots(self, competition: str, fixture: str, transaction: Transaction) -> None:
        """Settles a fixture whose match is too long, as the same dice would make it so again."""
        decider = await self._competitions.lock(transaction, competition)
        if decider.competition.is_due(decider.competition.fixtures[fixture]):
            await self._competitions.record(transaction, decider.award_by_lots(fixture, TOO_LONG))

    async def _see_to_match(self, competition: str, id: str, transaction: Transaction) -> None:
        """Takes in a match's result, or plays it out if it is late."""
        match = await get_match(self._repository, id)
        if match.match.result:
            history = await self._repository.events(MATCH, id, 0, match.version)
            decider = await self._competitions.lock(transaction, competition)
            if id in decider.competition.in_play:
                report = report_of(
                    decider.competition.terms,
                    match.match,
                    (envelope.event for envelope in history),
                    match.receipt,
                )
                await self._competitions.record(transaction, decider.take_result(id, report))
        elif self._slow:
            locked = await lock_match(transaction, id)
            if not (locked.match.result or locked.match.awaits_kick_off):
                await self._matches.play(transaction, locked, Play.play_out, self._queue)


class AiFixtureRunner(FixtureRunner):
    """Has AIs play whole matches, so that people's fixtures never wait behind that slow work.

    It plays one at a time, so a person's request for a whole match waits for one at most. All that are due
    queue at once, so that each competition has its turn, however many matches another has.
    """

    name, at_once, _slow = "ai_rounds", 10_000, True


def _create(decider: Decider, assigned: MatchAssigned, seed: str) -> _Made:
    rules, pack = decider.rules, decider.pack
    play = Play.create(rules, pack, match_for(rules, pack, decider.competition, assigned, seed), decider.now)
    match, envelopes = MatchRecord.blank(assigned.match, play).append(play)
    report = (
        report_of(decider.competition.terms, match.match, play.events, match.receipt)
        if match.match.result
        else None
    )
    return match, envelopes, report


class BanEnforcer(ProcessManager[BanSet]):
    """Withdraws a banned account, and cancels what it has yet to start, so that nobody waits for it."""

    name, topics = "bans", ACCOUNT.topics(BanSet)

    def __init__(self, competitions: CompetitionCommands, directory: CompetitionListQueries) -> None:
        self._competitions, self._directory = competitions, directory

    async def react(self, cause: Logged[BanSet], transaction: Transaction) -> None:
        account = await transaction.load(ACCOUNT, cause.id)
        if not (account and account.banned):  # the ban may have been lifted since
            return
        for id in await self._directory.unfinished_of(cause.id):
            with suppress(Damaged, NotNow):  # it may just have ended, or he may have withdrawn
                decider = await self._competitions.lock(transaction, id)
                competition = decider.competition
                if competition.status is CompetitionStatus.OPEN and competition.created.organiser == cause.id:
                    await self._competitions.record(transaction, decider.cancel())
                elif entrant := competition.entrant_of(cause.id):
                    await self._competitions.record(transaction, decider.withdraw(entrant.id, removed=True))
