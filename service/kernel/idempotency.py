"""Makes a command safe to send twice. Its answer is committed with its events, and a repeat gets that answer.

It wraps the first transaction of a request that has a key, so no use case has to know.
"""

import hmac
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from hashlib import sha256, shake_256
from typing import TypeVar, cast, get_type_hints

import msgspec
from msgspec import Struct

from touchline.domain.refusals import AgainstTheRules, Refusal
from touchline.service.kernel.repository import Repository
from touchline.service.kernel.streams import StreamKind
from touchline.service.kernel.transactions import Decide, Transaction
from touchline.service.refusals import Unavailable
from touchline.service.store.committer import Conflict

T = TypeVar("T")


class RequestAnswered(Struct, frozen=True):
    """What a retry needs to give the first answer again, sealed under the idempotency key."""

    fingerprint: str
    sealed: bytes


ANSWER = StreamKind[RequestAnswered, RequestAnswered](
    "retry", [RequestAnswered], lambda _, answered: answered, cached=0
)


class IdempotencyKey:
    """One request's idempotency key, scoped by route and credential.

    Each use has its own one-way derivation from the key, so the store holds nothing that unseals a token.
    """

    def __init__(self, key: str, route: str, credential: str | None, body: bytes) -> None:
        self._secret = sha256(msgspec.json.encode([key, route, credential])).digest()
        self.id = self._derive(b"stream").hex()
        self._fingerprint = self._derive(b"body" + body).hex()

    def part(self, number: int) -> "IdempotencyKey":
        """The key of one command in a batch."""
        return IdempotencyKey(self._derive(b"part").hex(), str(number), None, b"")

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


REQUEST_KEY = ContextVar[IdempotencyKey | None]("idempotency key", default=None)
"""That of the request which is being served, until a transaction takes it."""


async def once(decide: Decide[T], run: Callable[[Decide[T]], Awaitable[T]], repository: Repository) -> T:
    """Runs `decide`, unless its key has been answered. That answer is read as `decide`'s return annotation.

    A first request costs no read. A repeat is either refused, or clashes with the first one's record.
    """
    if (key := REQUEST_KEY.get()) is None:
        return await run(decide)
    REQUEST_KEY.set(None)

    async def decide_and_record(transaction: Transaction) -> T:
        answer = await decide(transaction)
        transaction.append(ANSWER, key.id, key.seal(answer))
        return answer

    try:
        return await run(decide_and_record)
    except Unavailable:
        raise
    except (Refusal, Conflict):
        if not (answered := await repository.get(ANSWER, key.id)):
            raise
    return cast("T", key.unseal(answered, get_type_hints(getattr(decide, "func", decide))["return"]))
