"""Adds to a match what its own events do not say: handles, masks, whether it is rated, and its rematch."""

from collections.abc import Iterable, Set
from contextlib import suppress

from msgspec.structs import replace

from touchline.domain.match.model.secrecy import AS_WRITTEN, HIDDEN, Nameplate, Names, Viewer
from touchline.domain.match.model.sides import Side
from touchline.domain.match.reporting.view import view_of
from touchline.domain.match.rules.record import Record
from touchline.domain.rating.judging import why_unrated
from touchline.service.accounts.use_cases import Accounts
from touchline.service.kernel.core import Kernel
from touchline.service.matches.answers import View
from touchline.service.matches.keys import KEYS, NO_KEYS
from touchline.service.matches.rulings import RULING, bar_of, hidden_with, moderation_in
from touchline.service.refusals import Damaged
from touchline.service.tokens import is_well_formed_id


class Presenter:
    """A match is still shown if a stream that it only borrows from is damaged."""

    def __init__(self, kernel: Kernel, accounts: Accounts) -> None:
        self._repository, self._accounts = kernel.repository, accounts

    async def hidden(self) -> Set[str]:
        """For a list, which is refused if the host's acts cannot be read."""
        return (await moderation_in(self._repository.get)).hidden.keys()

    async def any_hidden(self, *ids: str | None) -> bool:
        """If the host's acts cannot be read, play goes on with every name masked."""
        try:
            return not (await self.hidden()).isdisjoint(ids)
        except Damaged:
            return True

    async def names(self, accounts: Iterable[str | None], *, hidden: bool = False) -> Names:
        plates = []
        for id in accounts:
            try:
                if id and is_well_formed_id(id) and (account := await self._accounts.get(id)):
                    imposed = account.name if account.renamed else None
                    plates.append(Nameplate(id, account.handle, imposed))
            except Damaged:
                plates.append(Nameplate(id or "", None, HIDDEN))  # the host may have renamed it
        return Names(tuple(plates), hidden) if plates or hidden else AS_WRITTEN

    async def name_of(self, account: str) -> str:
        with suppress(Damaged):
            if found := await self._accounts.get(account):
                return found.name
        return HIDDEN

    async def viewer(self, record: Record, side: Side | None) -> Viewer:
        hidden = await self.any_hidden(*hidden_with(record))
        accounts = () if record.imported else record.match.accounts
        return record.viewer(side, await self.names(accounts, hidden=hidden))

    async def view(self, record: Record, viewer: Viewer) -> View:
        match, bar, ruling, rematch = record.match, bar_of(record), None, None
        with suppress(Damaged):
            ruling = None if bar else await self._repository.get(RULING, record.id)
            if match.result and viewer.side:
                rematch = (await self._repository.get(KEYS, record.id) or NO_KEYS).rematch
        why = why_unrated(bar, match.seats, match.result, ruling, match.opening.competition)
        return replace(view_of(record, viewer), rated=not why, unrated_because=why, rematch=rematch)

    async def view_from(self, record: Record, side: Side | None) -> View:
        return await self.view(record, await self.viewer(record, side))
