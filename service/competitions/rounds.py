"""Runs competitions: makes each fixture's match, plays out those that are late, and takes in the results.

Every process does this. A match is committed together with the event that assigns it, and the competition's
stream takes one event in each place, so a fixture gets one match whatever crashes or races.
"""

import asyncio
import random
from collections import Counter
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from typing import Any

from touchline.domain.competition.model.events import MatchAssigned
from touchline.domain.competition.model.fixtures import Fixture, MatchReport
from touchline.domain.competition.rules.decider import Decider
from touchline.domain.competition.rules.draw import derived_seed
from touchline.domain.competition.rules.match_day import imposed_by_organiser, match_for, report_of
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.record import Envelope, Record
from touchline.domain.match.rules.size import TooLong
from touchline.service.competitions.agenda import AGENDA, TASK
from touchline.service.competitions.organising import Competitions
from touchline.service.competitions.stream import find_competition, secret_of
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.process_managers import ProcessManager
from touchline.service.kernel.tables import milliseconds
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.playing import Matches, write
from touchline.service.matches.rulings import rule_on_terms
from touchline.service.matches.stream import MATCH, get_match, lock_match
from touchline.service.tokens import new_id, new_seed

TOO_LONG = "With this pack its match is too long to record, so the lots decide."

_Made = tuple[Record, list[Envelope[Any]], MatchReport | None]


class Rounds(ProcessManager[None]):
    """There are two, so that people's fixtures and results never wait behind the `slow` work of AIs.

    The slow one plays one match at a time, so a person's request for a whole match waits for one at most.
    If a queue is full, the task stays due.
    """

    def __init__(self, kernel: Kernel, competitions: Competitions, matches: Matches, *, slow: bool) -> None:
        self.name, self._slow = "ai_rounds" if slow else "rounds", slow
        self._repository, self._transactions, self._now = kernel.repository, kernel.transactions, kernel.now
        self._agenda = kernel.projectors[AGENDA.name]
        self._competitions, self._matches = competitions, matches
        self._queue = matches.whole_matches if slow else matches.turns
        self._turn: AbstractAsyncContextManager[Any] = asyncio.Lock() if slow else nullcontext()

    async def due(self) -> list[str]:
        """Competitions take turns. The shuffle makes it rare for two processes to play the same match."""
        now = milliseconds(self._now())
        if not await self._agenda.any_due(TASK, eager=True, due=now):
            return []
        tasks = await self._agenda.select(TASK, "slow = ? AND due <= ?", int(self._slow), now)
        random.shuffle(tasks)
        seen, turns = Counter[str](), {}
        for task in tasks:
            turns[f"{task.competition}/{task.subject}"] = seen[task.competition]
            seen[task.competition] += 1
        return sorted(turns, key=turns.__getitem__)

    async def wake(self, id: str, _: Transaction) -> None:
        """Its transactions are its own, so that none holds a lock while it waits for its turn."""
        competition_id, subject = id.split("/")
        async with self._turn:
            competition = await find_competition(self._repository.get, competition_id)
            fixture = competition.fixtures.get(subject)
            if subject in competition.in_play:
                await self._transactions.run(partial(self._see_to_match, competition_id, subject))
            elif fixture and competition.is_due(fixture):
                await self._make_match(await self._competitions.decider(competition), fixture)

    async def _make_match(self, planner: Decider, fixture: Fixture) -> None:
        """It is played before the competition is locked, and not played again after a conflict."""
        id, assigned = planner.competition.id, planner.assignment(fixture.id, new_id())
        secret = await secret_of(self._repository.get, id)
        seed = new_seed() if fixture.replayed else derived_seed(secret, fixture.id)
        try:
            match, envelopes, report = await self._queue.run(partial(_kick_off, planner, assigned, seed))
        except TooLong:
            await self._transactions.run(partial(self._draw_lots, id, fixture.id))
            return

        async def decide(transaction: Transaction) -> None:
            decider = await self._competitions.lock(transaction, id)
            if decider.competition.fixtures[fixture.id] == fixture and decider.may_assign(assigned):
                write(transaction, match.match, match, envelopes)
                rule_on_terms(
                    transaction, match, imposed_by_organiser(decider.competition, match.match.seats)
                )
                decider.assign(assigned)
                if report:
                    decider.take_result(match.id, report)
                await self._competitions.record(transaction, decider)

        await self._transactions.run(decide)

    async def _draw_lots(self, competition: str, fixture: str, transaction: Transaction) -> None:
        """The same dice would make its match too long again, and the round would never end."""
        decider = await self._competitions.lock(transaction, competition)
        if decider.competition.is_due(decider.competition.fixtures[fixture]):
            await self._competitions.record(transaction, decider.award_by_lots(fixture, TOO_LONG))

    async def _see_to_match(self, competition: str, id: str, transaction: Transaction) -> None:
        """A transaction takes only one lock: the competition's for a result, or else the match's."""
        match = await get_match(self._repository, id)
        if match.match.result:
            history = await self._repository.events(MATCH, id, 0, match.version)
            decider = await self._competitions.lock(transaction, competition)
            if id in decider.competition.in_play:
                report = report_of(match.match, (envelope.event for envelope in history), match.receipt)
                await self._competitions.record(transaction, decider.take_result(id, report))
        elif self._slow:
            locked = await lock_match(transaction, id)
            if not locked.match.result:
                await self._matches.play(transaction, locked, Play.play_out, self._queue)


def _kick_off(decider: Decider, assigned: MatchAssigned, seed: str) -> _Made:
    rules, pack = decider.rules, decider.pack
    play = Play.create(rules, pack, match_for(rules, pack, decider.competition, assigned, seed), decider.now)
    match, envelopes = Record.blank(assigned.match, play).append(play)
    report = report_of(match.match, play.events, match.receipt) if match.match.result else None
    return match, envelopes, report
