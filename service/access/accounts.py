"""Manager accounts, the second aggregate: one token plays all of a manager's seats."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from touchline.service.access.retries import Retries, Retry, record_of
from touchline.service.access.tokens import MANAGER, claim_of, digest_of, matches_digest, new_id, new_token
from touchline.service.refusals import Unauthenticated
from touchline.service.store.cache import Cache
from touchline.service.store.committer import Committer, Conflict
from touchline.service.store.entries import ManagerRegistered, ManagerTokenIssued, following, manager_stream
from touchline.service.store.log import Log

_CACHED = 10_000


class Account(Struct, frozen=True):
    """An id that nobody has registered is an account at version 0, which no token opens."""

    id: str
    version: int = 0
    name: str = ""
    digest: str | None = None

    @property
    def versions(self) -> Mapping[str, int]:
        return {manager_stream(self.id): self.version}

    def follow(self, events: Iterable[ManagerRegistered | ManagerTokenIssued]) -> "Account":
        account = self
        for event in events:
            change = (
                {"name": event.name} if isinstance(event, ManagerRegistered) else {"digest": event.digest}
            )
            account = replace(account, version=account.version + 1, **change)
        return account


class ManagerToken(Struct, frozen=True):
    """An account and its token, which is shown only this once."""

    id: str
    name: str
    token: str


def bad_token() -> Unauthenticated:
    return Unauthenticated("bad_token", "That token is not valid: it is mistyped, or it has been replaced.")


class Accounts:
    def __init__(self, log: Log, committer: Committer, retries: Retries) -> None:
        self._log, self._committer, self._retries = log, committer, retries
        self.cache: Cache[Account] = Cache(self._load, _CACHED)

    async def register(self, name: str, retry: Retry | None) -> ManagerToken:
        account = Account(new_id(), name=name)
        return await self._retries.once(
            retry, ManagerToken, lambda: self._issue_token(account, retry, ManagerRegistered(name))
        )

    async def replace_token(self, token: str, retry: Retry | None) -> ManagerToken:
        """The old token is checked inside the attempt, so that a retry with it still gets the new one."""

        async def attempt() -> ManagerToken:
            return await self._issue_token(await self.authenticate(token), retry)

        try:
            return await self._retries.once(retry, ManagerToken, attempt)
        except Conflict:
            raise bad_token() from None

    async def authenticate(self, token: str) -> Account:
        kind, owner = claim_of(token) or (None, "")
        if kind == MANAGER and matches_digest(token, (account := await self.cache.get(owner)).digest):
            return account
        raise bad_token()

    async def _issue_token(
        self, account: Account, retry: Retry | None, *first: ManagerRegistered
    ) -> ManagerToken:
        issued = ManagerToken(account.id, account.name, new_token(MANAGER, account.id))
        events = (*first, ManagerTokenIssued(digest_of(issued.token)))
        entries = following(manager_stream(account.id), account.version, *events)
        await self._committer.commit([*entries, *record_of(retry, issued)])
        return issued

    async def _load(self, manager_id: str, older: Account | None) -> Account:
        account = older or Account(manager_id)
        entries = await self._log.read(manager_stream(manager_id), after=account.version)
        return account.follow(entry.payload for entry in entries)
