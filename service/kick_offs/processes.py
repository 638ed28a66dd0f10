"""Kicks matches off, and reminds their managers beforehand.

Every process does this. A match's stream takes one event in each place, so it kicks off once.
"""

import random
from contextlib import nullcontext
from functools import partial

from touchline.domain.competition.rules.selection import has_sheet, kept
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.model.terms import CallOff, PlayMode, has_vacancy
from touchline.domain.match.rules.play import Play
from touchline.domain.match.rules.state import Match
from touchline.service.competitions.queries import CompetitionQueries
from touchline.service.identity.commands import note_call_off
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.process_managers import ProcessManager
from touchline.service.kernel.tables import milliseconds
from touchline.service.kernel.transactions import Transaction
from touchline.service.kick_offs.projections import KICK_OFF, KICK_OFFS
from touchline.service.kick_offs.streams import REMINDER, ManagersReminded
from touchline.service.limits import WorkQueue
from touchline.service.matches.commands import MatchCommands
from touchline.service.matches.streams import get_match, lock_match


class KickOffs(ProcessManager[None]):
    """All that are due queue at once, so that each competition has its turn, however large another is."""

    name, at_once, waits_for_wakes = "kick_offs", 10_000, False

    def __init__(self, kernel: Kernel, matches: MatchCommands, competitions: CompetitionQueries) -> None:
        self._repository, self._commands, self._now = kernel.repository, kernel.commands, kernel.now
        self._kick_offs, self._matches, self._competitions = (
            kernel.projectors[KICK_OFFS.name],
            matches,
            competitions,
        )

    async def due(self) -> list[str]:
        """The shuffle keeps processes out of step."""
        now = milliseconds(self._now())
        if not await self._kick_offs.any_due(KICK_OFF, due=now, remind_at=-1):
            return []
        ids = await self._kick_offs.ids(KICK_OFF, "due <= ?", now)
        return random.sample(ids, len(ids))

    async def wake(self, id: str, _: Transaction) -> None:
        """In a transaction of its own, so that no lock is held while a whole match waits its turn."""
        matches, match = self._matches, (await get_match(self._repository, id)).match
        whole = match.opening.play is PlayMode.BY_MAIL or all(
            match.seats[side].ai or match.delegations[side] for side in SIDES
        )
        owner = match.opening.competition or min(match.accounts, default="")
        async with matches.fair_share.turn_of(owner) if whole else nullcontext():
            await self._commands.run(
                partial(self._kick_off, id, matches.whole_matches if whole else matches.turns)
            )

    async def _kick_off(self, id: str, queue: WorkQueue, transaction: Transaction) -> None:
        record = await lock_match(transaction, id)
        match = record.match
        if match.awaits_kick_off and match.kick_off and match.kick_off <= self._now():
            if has_vacancy(match.seats):
                await note_call_off(transaction, id, CallOff.EXPIRED)
            await self._carry_over(transaction, id, match)
            await self._matches.play(transaction, await lock_match(transaction, id), Play.kick_off, queue)

    async def _carry_over(self, transaction: Transaction, id: str, match: Match) -> None:
        if match.opening.play is not PlayMode.BY_MAIL or not (competition := match.opening.competition):
            return
        for side in SIDES:
            if not has_sheet(match.rules, match.handed_in[side]):
                earlier = await self._competitions.hand_ins(competition, match.seats[side].manager)
                act = partial(
                    Play.carry_over, side=side, earlier=kept(match.rules, match.handed_in[side], earlier)
                )
                await self._matches.play(transaction, await lock_match(transaction, id), act)


class Reminders(ProcessManager[None]):
    """Notes who has not handed in, once for each time that a match is given. Webhooks tell them."""

    name = "reminders"

    def __init__(self, kernel: Kernel) -> None:
        self._kick_offs, self._now = kernel.projectors[KICK_OFFS.name], kernel.now

    async def due(self) -> list[str]:
        now = milliseconds(self._now())
        if not await self._kick_offs.any_due(KICK_OFF, due=-1, remind_at=now):
            return []
        return await self._kick_offs.ids(KICK_OFF, "remind_at <= ? AND due > ? ORDER BY due", now, now)

    async def wake(self, id: str, transaction: Transaction) -> None:
        record, last = await lock_match(transaction, id), await transaction.load(REMINDER, id)
        match = record.match
        if match.awaits_kick_off and match.kick_off and not (last and last.seq == record.version):
            told = last is not None and last.kick_off == match.kick_off
            owing = (match.seats[side].holder for side in SIDES if match.decisions[side] and not told)
            reminded = ManagersReminded(
                record.version, self._now(), match.kick_off, tuple(filter(None, owing))
            )
            transaction.append(REMINDER, id, reminded)
