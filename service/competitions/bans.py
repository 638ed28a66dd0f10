"""Cancels the competitions that a banned organiser could never start. Those under way run by themselves."""

from contextlib import suppress

from touchline.domain.account.events import BanSet
from touchline.domain.competition.model.terms import CompetitionStatus
from touchline.service.accounts.stream import ACCOUNT
from touchline.service.competitions.organising import Competitions
from touchline.service.competitions.stream import ORGANISER
from touchline.service.kernel.process_managers import ProcessManager
from touchline.service.kernel.transactions import Transaction
from touchline.service.refusals import Damaged
from touchline.service.store.entries import Logged


class BannedOrganisers(ProcessManager[BanSet]):
    name, topics = "banned_organisers", ACCOUNT.topics(BanSet)

    def __init__(self, competitions: Competitions) -> None:
        self._competitions = competitions

    async def react(self, cause: Logged[BanSet], transaction: Transaction) -> None:
        account = await transaction.load(ACCOUNT, cause.id)
        if not (account and account.banned):  # the ban may have been lifted since
            return
        for id in await transaction.load(ORGANISER, cause.id) or ():
            with suppress(Damaged):
                decider = await self._competitions.lock(transaction, id)
                if decider.competition.status is CompetitionStatus.OPEN:
                    await self._competitions.record(transaction, decider.cancel())
