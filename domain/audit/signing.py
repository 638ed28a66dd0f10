"""What a host signs, and with what: Ed25519 keys, and compact JWS. docs/export-format.md specifies both."""

from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from jwt import PyJWS
from jwt.utils import base64url_encode
from msgspec import Struct

from touchline.domain.match.canonical import canonical

ALGORITHM = "EdDSA"


class MatchStatement(Struct, frozen=True):
    """That event `seq` of a match has this receipt, which stands for every event up to it."""

    match: str
    seq: int
    receipt: str
    commitment: str


class CompetitionStatement(Struct, frozen=True):
    """The same of a competition. No receipt covers whether its `secret` is out."""

    competition: str
    seq: int
    receipt: str
    commitment: str
    secret: str | None


Statement = MatchStatement | CompetitionStatement


class PublicKey(Struct, frozen=True):
    """An Ed25519 key as a JWK (RFC 8037). Its `kid` is its RFC 7638 thumbprint."""

    kty: str
    crv: str
    x: str
    kid: str
    alg: str
    use: str


class SigningKey(Struct, frozen=True):
    """`secret` is the private key's 32 bytes."""

    secret: bytes

    def __repr__(self) -> str:
        return f"SigningKey({self.public.kid})"

    @property
    def public(self) -> PublicKey:
        x = base64url_encode(self._private.public_key().public_bytes_raw()).decode()
        members = {"kty": "OKP", "crv": "Ed25519", "x": x}
        thumbprint = base64url_encode(sha256(canonical(members)).digest()).decode()
        return PublicKey(**members, kid=thumbprint, alg=ALGORITHM, use="sig")

    def sign(self, statement: Statement) -> str:
        return PyJWS().encode(canonical(statement), self._private, ALGORITHM, {"kid": self.public.kid})

    @property
    def _private(self) -> Ed25519PrivateKey:
        return Ed25519PrivateKey.from_private_bytes(self.secret)
