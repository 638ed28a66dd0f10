"""Every key that the host has signed with, and the signatures that imported matches came with."""

from secrets import token_bytes

from msgspec import Struct

from touchline.domain.audit.signing import PublicKey, SigningKey
from touchline.service.kernel.streams import StreamKind
from touchline.service.kernel.transactions import Transaction


class KeyAdopted(Struct, frozen=True):
    """It has no `private` half if that is kept outside the store."""

    public: PublicKey
    private: SigningKey | None


Keyring = tuple[KeyAdopted, ...]
"""Newest first."""

KEYRING = StreamKind[Keyring, KeyAdopted](
    "keyring", [KeyAdopted], lambda keys, adopted: (adopted, *(keys or ())), single=True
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
