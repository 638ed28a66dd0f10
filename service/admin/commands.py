"""What `touchline admin` does: bans, renames, hiding, annulments, and the host's keys."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from touchline.domain.account import tokens
from touchline.domain.account.events import BanSet, NameChanged
from touchline.domain.account.state import Account
from touchline.domain.rating.judging import MatchJudged, Unrated, why_unrated
from touchline.domain.refusals import NotNow
from touchline.service.accounts.commands import give_handle
from touchline.service.accounts.streams import ACCOUNT, find_account
from touchline.service.admin.rematches import rematches_with_names_of
from touchline.service.competitions.streams import COMPETITION
from touchline.service.ids import MANAGER, digest_of, is_well_formed_id, new_token
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Transaction
from touchline.service.matches.streams import RULING, lock_match, unrated_from_the_start
from touchline.service.moderation.streams import ACTS, HOST, Act, HostActed, moderation_in
from touchline.service.refusals import NotFound
from touchline.service.signing.streams import KEYRING, NO_KEYRING, OWN, KeyRevoked, make_key

T = TypeVar("T")


class AdminCommands:
    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel

    async def reset_token(self, who: str, reason: str) -> str:
        """Revokes all of the account's tokens, and gives a new one."""

        async def reset(transaction: Transaction, id: str, account: Account) -> str:
            token = new_token(MANAGER, id)
            transaction.append(ACCOUNT, id, *tokens.reset(account, digest_of(token)))
            return token

        return await self._to_account(Act.RESET_TOKEN, who, reason, reset)

    async def rename(self, who: str, name: str, handle: str | None, reason: str) -> str:
        """Gives the new handle. The old one was most likely made from the old name, so it goes too."""

        async def rename(transaction: Transaction, id: str, account: Account) -> str:
            transaction.append(ACCOUNT, id, NameChanged(name, imposed=True))
            return await give_handle(transaction, id, name, handle)

        return await self._to_account(Act.RENAME, who, reason, rename)

    async def set_ban(self, who: str, reason: str, *, banned: bool) -> None:
        async def ban(transaction: Transaction, id: str, account: Account) -> None:
            if account.banned == banned:
                raise NotNow("no_change", f"The account is {'already' if banned else 'not'} banned.")
            transaction.append(ACCOUNT, id, BanSet(banned))

        await self._to_account(Act.BAN if banned else Act.UNBAN, who, reason, ban)

    async def set_hidden(self, id: str, reason: str, *, hidden: bool) -> list[str]:
        """Hides or shows a match or a competition. Gives the rematches that went with it."""

        async def decide(transaction: Transaction) -> list[str]:
            competition = await transaction.load(COMPETITION, id) if is_well_formed_id(id) else None
            matches = (
                competition.finished_matches if competition else [(await lock_match(transaction, id)).id]
            )
            acts = (await moderation_in(transaction.load)).hidden
            if hidden:
                rematches = [each async for each in rematches_with_names_of(self._kernel.repository, matches)]
            else:
                rematches = [act.subject for act in acts.values() if act.along_with == id]
            if not (changed := [each for each in (id, *rematches) if (each in acts) != hidden]):
                raise NotNow("no_change", f"It is {'already' if hidden else 'not'} hidden.")
            for each in changed:
                act, along_with = Act.HIDE if hidden else Act.UNHIDE, None if each == id else id
                await self._note(transaction, act, each, reason, along_with)
            return [each for each in changed if each != id]

        return await self._kernel.commands.run(decide)

    async def annul(self, match_id: str, reason: str) -> None:
        async def decide(transaction: Transaction) -> None:
            record = await lock_match(transaction, match_id)
            match, ruling = record.match, await transaction.load(RULING, match_id)
            if why := why_unrated(
                unrated_from_the_start(record), match.seats, match.result, ruling, match.opening.competition
            ):
                raise NotNow("not_rated", f"The match is not rated. {why}")
            if not match.result:
                raise NotNow(
                    "match_not_finished", "A rating can be annulled only once its match is finished."
                )
            transaction.append(RULING, match_id, MatchJudged(Unrated.ANNULLED.name))
            await self._note(transaction, Act.ANNUL, match_id, reason)

        await self._kernel.commands.run(decide)

    async def rotate_key(self, reason: str) -> str:
        """Gives the `kid` of the key that signs from now on. The old ones stay published."""

        async def decide(transaction: Transaction) -> str:
            kid = (await make_key(transaction)).public.kid
            await self._note(transaction, Act.ROTATE_KEY, kid, reason)
            return kid

        return await self._kernel.commands.run(decide)

    async def revoke_key(self, kid: str, reason: str) -> str | None:
        """Withdraws a key for good. If it was the newest, gives the `kid` of one made in its place."""

        async def decide(transaction: Transaction) -> str | None:
            keyring = await transaction.load(KEYRING, OWN) or NO_KEYRING
            if kid in keyring.revoked:
                raise NotNow("no_change", "The key is already revoked.")
            if not keyring.has_had(kid):
                known = ", ".join(keyring.verifying) or "none yet"
                raise NotFound("key_not_found", f"This host has no key with that `kid`. It has {known}.")
            transaction.append(KEYRING, OWN, KeyRevoked(kid))
            await self._note(transaction, Act.REVOKE_KEY, kid, reason)
            return (await make_key(transaction)).public.kid if keyring.keys[0].public.kid == kid else None

        return await self._kernel.commands.run(decide)

    async def acts(self) -> Sequence[HostActed]:
        repository = self._kernel.repository
        return await repository.events(HOST, ACTS, 0, repository.replay(HOST, ACTS).version)

    async def _to_account(
        self, act: Act, who: str, reason: str, change: Callable[[Transaction, str, Account], Awaitable[T]]
    ) -> T:
        async def decide(transaction: Transaction) -> T:
            id, account = await find_account(who, transaction.load)
            await self._note(transaction, act, id, reason)
            return await change(transaction, id, account)

        return await self._kernel.commands.run(decide)

    async def _note(
        self, transaction: Transaction, act: Act, subject: str, reason: str, along_with: str | None = None
    ) -> None:
        await moderation_in(transaction.load)
        transaction.append(HOST, ACTS, HostActed(act, subject, reason, self._kernel.now(), along_with))
