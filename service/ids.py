"""Unguessable ids, seeds and secrets. Only a secret's digest is ever stored."""

import hmac
import re
import secrets
from hashlib import sha256

SEAT = "seat"
MANAGER = "manager"
CREATOR = "creator"

_ID = re.compile("[0-9a-f]{32}")
_TOKEN = re.compile(f"({SEAT}|{MANAGER}|{CREATOR})_({_ID.pattern})_[A-Za-z0-9_-]{{43}}")


def new_id() -> str:
    return secrets.token_hex(16)


def is_well_formed_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_token(kind: str, owner: str) -> str:
    """It names its match or account, so that checking it needs no index. The rest is 256 random bits."""
    return f"{kind}_{owner}_{secrets.token_urlsafe(32)}"


def new_seed() -> str:
    return secrets.token_hex(32)


def new_invite() -> str:
    return secrets.token_urlsafe(18)


def claim_of(token: str) -> tuple[str, str] | None:
    """The kind of token that it claims to be, and for which match or account."""
    found = _TOKEN.fullmatch(token)
    return (found[1], found[2]) if found else None


def digest_of(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def matches_digest(secret: str, digest: str | None) -> bool:
    return digest is not None and hmac.compare_digest(digest_of(secret), digest)
