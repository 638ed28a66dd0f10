"""A banned account can neither play nor start anything, so no competition is left waiting for it."""

from contextlib import suppress

from touchline.domain.account.events import BanSet
from touchline.domain.competition.model.terms import CompetitionStatus
from touchline.domain.match.model.refusals import NotNow
from touchline.service.accounts.stream import ACCOUNT
from touchline.service.competitions.listings import CompetitionDirectory
from touchline.service.competitions.organising import Competitions
from touchline.service.kernel.process_managers import ProcessManager
from touchline.service.kernel.transactions import Transaction
from touchline.service.refusals import Damaged
from touchline.service.store.entries import Logged


class Bans(ProcessManager[BanSet]):
    """A competition that is under way needs no organiser, and goes on."""

    name, topics = "bans", ACCOUNT.topics(BanSet)

    def __init__(self, competitions: Competitions, directory: CompetitionDirectory) -> None:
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
