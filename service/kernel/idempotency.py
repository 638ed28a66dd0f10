"""A keyed request's answer is committed with its events, in a stream that has room for one."""

import hmac
from collections.abc import Sequence
from hashlib import sha256, shake_256
from typing import TypeVar

import msgspec
from msgspec import Struct

from touchline.domain.match.model.refusals import AgainstTheRules
from touchline.service.kernel.streams import StreamKind

T = TypeVar("T")


class RequestAnswered(Struct, frozen=True):
    """What a retry needs to give the first answer again, sealed under the idempotency key."""

    fingerprint: str
    sealed: bytes


RETRY = StreamKind[RequestAnswered, RequestAnswered](
    "retry", [RequestAnswered], lambda _, answered: answered, cached=0
)


class Retry:
    """One request's idempotency key, scoped by route and credential.

    Each use has its own one-way derivation from the key, so the store holds nothing that unseals a token.
    """

    def __init__(self, key: str, route: str, credential: str | None, body: bytes) -> None:
        self._secret = sha256(msgspec.json.encode([key, route, credential])).digest()
        self.id = self._derive(b"stream").hex()
        self._fingerprint = self._derive(b"body" + body).hex()

    def seal(self, answer: object) -> RequestAnswered:
        return RequestAnswered(self._fingerprint, self._mask(msgspec.json.encode(answer)))

    def unseal(self, answered: RequestAnswered, kind: type[T]) -> T:
        if answered.fingerprint != self._fingerprint:
            detail = "This Idempotency-Key was used with another body. Use a new key for a new request."
            raise AgainstTheRules("idempotency_key_reused", detail)
        return msgspec.json.decode(self._mask(answered.sealed), type=kind)

    def _derive(self, purpose: bytes) -> bytes:
        return hmac.digest(self._secret, purpose, "sha256")

    def _mask(self, text: bytes) -> bytes:
        """A one-time pad: only one answer is ever stored under a key."""
        pad = shake_256(self._derive(b"seal")).digest(len(text))
        return (int.from_bytes(text) ^ int.from_bytes(pad)).to_bytes(len(text))


Retries = Sequence[Retry]
"""A request's key in each of its spellings, or none if it has no key."""
