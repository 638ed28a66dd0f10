"""What a host signs, and with what: Ed25519 keys, and compact JWS. docs/export-format.md specifies both."""

import json
import re
from collections.abc import Mapping
from hashlib import sha256

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from jwt import InvalidTokenError, PyJWS
from jwt.algorithms import OKPAlgorithm
from jwt.utils import base64url_decode, base64url_encode
from msgspec import Struct

from touchline.domain.audit.export import Hash, Id
from touchline.domain.match.model.canonical import canonical

ALGORITHM = "EdDSA"
_ACCEPTED = (ALGORITHM, "Ed25519")
"""RFC 9864 gives the same algorithm a second name, which PyJWT does not know."""
_VERIFIER = PyJWS([ALGORITHM])
_VERIFIER.register_algorithm("Ed25519", OKPAlgorithm())
_KIND = {"kty": "OKP", "crv": "Ed25519"}
_COMPACT = re.compile(r"[\w-]+\.[\w-]+\.[\w-]*", re.ASCII)

Keys = Mapping[str, Ed25519PublicKey]
"""By `kid`."""


class MatchStatement(Struct, frozen=True):
    """That event `seq` of a match has this receipt, which stands for every event up to it."""

    match: Id
    seq: int
    receipt: Hash
    commitment: Hash

    @property
    def subject(self) -> str:
        return f"the match {self.match}"


class CompetitionStatement(Struct, frozen=True):
    """The same of a competition. No receipt covers whether its `secret` is out."""

    competition: Id
    seq: int
    receipt: Hash
    commitment: Hash
    secret: Hash | None

    @property
    def subject(self) -> str:
        return f"the competition {self.competition}"


Statement = MatchStatement | CompetitionStatement


class PublicKey(Struct, frozen=True):
    """An Ed25519 key as a JWK (RFC 8037). Its `kid` is its RFC 7638 thumbprint."""

    kty: str
    crv: str
    x: str
    kid: str
    alg: str
    use: str

    @property
    def verifying(self) -> Ed25519PublicKey:
        return Ed25519PublicKey.from_public_bytes(base64url_decode(self.x))


class SigningKey(Struct, frozen=True):
    """`secret` is the private key's 32 bytes."""

    secret: bytes

    def __repr__(self) -> str:
        return f"SigningKey({self.public.kid})"

    @property
    def public(self) -> PublicKey:
        x = base64url_encode(self._private.public_key().public_bytes_raw()).decode()
        members = _KIND | {"x": x}
        thumbprint = base64url_encode(sha256(canonical(members)).digest()).decode()
        return PublicKey(**members, kid=thumbprint, alg=ALGORITHM, use="sig")

    def sign(self, statement: Statement) -> str:
        return PyJWS().encode(canonical(statement), self._private, ALGORITHM, {"kid": self.public.kid})

    @property
    def _private(self) -> Ed25519PrivateKey:
        return Ed25519PrivateKey.from_private_bytes(self.secret)


class BadSignature(Exception):
    """Its message goes on from "The signature"."""


class Signed(Struct, frozen=True):
    """What a JWS says. It is anybody's word until it is checked."""

    jws: str
    kid: str
    statement: Statement

    @classmethod
    def read(cls, jws: str) -> "Signed":
        """Reads a JWS. Of its header only `alg` and `kid` count: never a key, or the address of one."""
        if not _COMPACT.fullmatch(jws):
            raise BadSignature("is malformed: a compact JWS is three parts in base64url, with dots between")
        try:
            parts = PyJWS().decode_complete(jws, options={"verify_signature": False})
            algorithm, kid = parts["header"].get("alg"), parts["header"].get("kid")
            if algorithm not in _ACCEPTED:
                raise BadSignature(f"has the algorithm {algorithm!r}, and only EdDSA (Ed25519) is accepted")
            if not isinstance(kid, str):
                raise BadSignature("is malformed: it has no `kid` to name its key")
            claims = msgspec.json.decode(parts["payload"], type=dict)
            if "competition" in claims:
                return cls(jws, kid, msgspec.convert(claims, CompetitionStatement))
            return cls(jws, kid, msgspec.convert(claims, MatchStatement))
        except (InvalidTokenError, msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise BadSignature(f"is malformed: {error}") from None

    def check(self, keys: Keys) -> None:
        if self.kid not in keys:
            causes = "it is another host's, or revoked, or newer than these keys"
            raise BadSignature(f"has an unknown `kid`, {self.kid!r}: {causes}")
        try:
            _VERIFIER.decode(self.jws, keys[self.kid], _ACCEPTED)
        except InvalidTokenError:
            raise BadSignature(f"is forged or damaged: the key {self.kid!r} did not make it") from None


def read_keys(data: bytes) -> Keys:
    """Those of a JWK Set that are Ed25519. Raises ValueError."""
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"this is no JWK Set: it is not JSON ({error})") from None
    if not (isinstance(document, dict) and isinstance(members := document.get("keys"), list)):
        raise ValueError("this is no JWK Set: it has no list of `keys`")
    keys = {}
    for number, key in enumerate(members, 1):
        if isinstance(key, dict) and _KIND.items() <= key.items():
            try:
                keys[msgspec.convert(key["kid"], str)] = Ed25519PublicKey.from_public_bytes(
                    base64url_decode(key["x"])
                )
            except (KeyError, TypeError, ValueError, msgspec.ValidationError):
                raise ValueError(f"key {number} of the JWK Set needs a `kid`, and 32 bytes in `x`") from None
    if not keys:
        raise ValueError("the JWK Set has no Ed25519 key")
    return keys
