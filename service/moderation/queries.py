"""Which matches and competitions the host has hidden, and which names they have masked."""

from collections.abc import Iterable, Set
from contextlib import suppress

from touchline.domain.match.model.secrecy import AS_WRITTEN, HIDDEN, AccountLabel, Names
from touchline.service.accounts.streams import ACCOUNT
from touchline.service.ids import is_well_formed_id
from touchline.service.kernel.core import Kernel
from touchline.service.moderation.streams import moderation_in
from touchline.service.refusals import Damaged


class Masks:
    def __init__(self, kernel: Kernel) -> None:
        self._repository = kernel.repository

    async def hidden(self) -> Set[str]:
        """The ids of hidden matches and competitions. Raises if the host's acts cannot be read."""
        return (await moderation_in(self._repository.get)).hidden.keys()

    async def any_hidden(self, *ids: str | None) -> bool:
        """Whether any of these is hidden. If the host's acts cannot be read, all are, and play goes on."""
        try:
            return not (await self.hidden()).isdisjoint(ids)
        except Damaged:
            return True

    async def names(self, accounts: Iterable[str | None], *, hidden: bool = False) -> Names:
        """How to show these accounts: with their handles, and under any name that the host has imposed."""
        plates = []
        for id in accounts:
            try:
                if id and is_well_formed_id(id) and (account := await self._repository.get(ACCOUNT, id)):
                    imposed = account.name if account.renamed else None
                    plates.append(AccountLabel(id, account.handle, imposed))
            except Damaged:
                plates.append(AccountLabel(id or "", None, HIDDEN))  # the host may have renamed it
        return Names(tuple(plates), hidden) if plates or hidden else AS_WRITTEN

    async def name_of(self, account: str) -> str:
        with suppress(Damaged):
            if found := await self._repository.get(ACCOUNT, account):
                return found.name
        return HIDDEN
