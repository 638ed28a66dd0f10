"""Every key that the host has signed with, and the signatures that imported matches came with."""

from secrets import token_bytes

from msgspec import Struct

from touchline.domain.audit.signing import Keys, PublicKey, SigningKey
from touchline.service.kernel.streams import StreamKind
from touchline.service.kernel.transactions import Transaction


class KeyAdopted(Struct, frozen=True):
    """It has no `private` half if that is kept outside the store."""

    public: PublicKey
    private: SigningKey | None


class KeyRevoked(Struct, frozen=True):
    kid: str


class Keyring(Struct, frozen=True):
    """The `keys` that are in force, newest first, and the `kid`s of those that are `revoked`."""

    keys: tuple[KeyAdopted, ...] = ()
    revoked: frozenset[str] = frozenset()

    @property
    def verifying(self) -> Keys:
        return {key.public.kid: key.public.verifying for key in self.keys}

    def has_had(self, kid: str) -> bool:
        return kid in self.revoked or any(key.public.kid == kid for key in self.keys)


NO_KEYRING = Keyring()


def _evolve(keyring: Keyring | None, event: KeyAdopted | KeyRevoked) -> Keyring:
    keyring = keyring or NO_KEYRING
    if isinstance(event, KeyAdopted):
        return Keyring((event, *keyring.keys), keyring.revoked)
    kept = tuple(key for key in keyring.keys if key.public.kid != event.kid)
    return Keyring(kept, keyring.revoked | {event.kid})


KEYRING = StreamKind[Keyring, KeyAdopted | KeyRevoked](
    "keyring", [KeyAdopted, KeyRevoked], _evolve, often_empty=True
)
OWN = "host"
"""The id of the one keyring."""


class SignatureKept(Struct, frozen=True):
    jws: str


SIGNATURE = StreamKind[str, SignatureKept]("signature", [SignatureKept], lambda _, kept: kept.jws)
"""By the imported match's id."""


async def make_key(transaction: Transaction) -> SigningKey:
    key = SigningKey(token_bytes(32))
    await transaction.load(KEYRING, OWN)
    transaction.append(KEYRING, OWN, KeyAdopted(key.public, key))
    return key
