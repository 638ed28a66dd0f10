"""Signs for the host. A key is in the store, and so published, before anything is signed with it."""

import logging

from msgspec import Struct

from touchline.domain.audit.signing import PublicKey, SigningKey, Statement
from touchline.domain.refusals import NotNow
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.transactions import Transaction
from touchline.service.settings import Settings
from touchline.service.signing.streams import KEYRING, NO_KEYRING, OWN, KeyAdopted, Keyring, make_key

logger = logging.getLogger(__name__)


class KeySet(Struct, frozen=True):
    """A JWK Set (RFC 7517): the host's keys that are not revoked, newest first."""

    keys: list[PublicKey]


class Signer:
    def __init__(self, kernel: Kernel, settings: Settings) -> None:
        self._kernel, self._outside_key = kernel, settings.signing_key

    async def sign(self, statement: Statement) -> str:
        return (await self._kernel.commands.run(self._key_in_use)).sign(statement)

    async def key_set(self) -> KeySet:
        await self._kernel.commands.run(self._key_in_use)
        return KeySet([key.public for key in (await self.keyring()).keys])

    async def keyring(self) -> Keyring:
        """As it is stored. Asking makes no key."""
        return await self._kernel.repository.get(KEYRING, OWN) or NO_KEYRING

    async def _key_in_use(self, transaction: Transaction) -> SigningKey:
        """Gives the key to sign with, and stores one the first time. Processes that race get the same."""
        keyring = await transaction.load(KEYRING, OWN) or NO_KEYRING
        if self._outside_key and self._outside_key.public.kid in keyring.revoked:
            logger.warning("The --signing-key is revoked, so a key in the store signs. Give another file.")
            self._outside_key = None
        if outside := self._outside_key:
            if not keyring.has_had(outside.public.kid):
                transaction.append(KEYRING, OWN, KeyAdopted(outside.public, None))
            return outside
        keys = keyring.keys
        if keys and keys[0].private:
            return keys[0].private
        if keys and not self._kernel.serving:
            raise NotNow("signing_key_needed", "This host's key is outside the store. Give --signing-key.")
        if keys:
            logger.warning("The last key was a --signing-key, and none is given. Making one in the store.")
        return await make_key(transaction)
