"""Idempotency. A keyed request's outcome is committed with its events, in a stream that has room for one."""

import hmac
from collections.abc import Awaitable, Callable
from hashlib import sha256, shake_256
from typing import TypeVar

import msgspec

from touchline.domain.match.canonical import canonical
from touchline.domain.match.refusals import AgainstTheRules, Refusal
from touchline.service.store.committer import Committer, Conflict
from touchline.service.store.entries import Entry, RequestAnswered, following, retry_stream
from touchline.service.store.log import Log

T = TypeVar("T")


class Retry:
    """One request's idempotency key, scoped by route and credential.

    Each use has its own one-way derivation from the key, so the store holds nothing that unseals a token.
    """

    def __init__(self, key: str, route: str, credential: str | None, body: bytes) -> None:
        self._secret = sha256(canonical([key, route, credential])).digest()
        self.stream = retry_stream(self._derive(b"stream").hex())
        self._fingerprint = self._derive(b"body" + body).hex()

    def record(self, outcome: object) -> list[Entry]:
        sealed = self._mask(msgspec.json.encode(outcome))
        return following(self.stream, 0, RequestAnswered(self._fingerprint, sealed))

    def unseal(self, answered: RequestAnswered, kind: type[T]) -> T:
        if answered.fingerprint != self._fingerprint:
            detail = "This Idempotency-Key was used with another body. Use a new key for a new request."
            raise AgainstTheRules("idempotency_key_reused", detail)
        return msgspec.json.decode(self._mask(answered.sealed), type=kind)

    def _derive(self, purpose: bytes) -> bytes:
        return hmac.digest(self._secret, purpose, "sha256")

    def _mask(self, text: bytes) -> bytes:
        """A one-time pad: only one outcome is ever stored under a key."""
        pad = shake_256(self._derive(b"seal")).digest(len(text))
        return (int.from_bytes(text) ^ int.from_bytes(pad)).to_bytes(len(text))


def record_of(retry: Retry | None, outcome: object) -> list[Entry]:
    return retry.record(outcome) if retry else []


class Retries:
    def __init__(self, log: Log, committer: Committer) -> None:
        self._log, self._committer = log, committer

    async def once(self, retry: Retry | None, kind: type[T], attempt: Callable[[], Awaitable[T]]) -> T:
        """The outcome of the first success under this key. `attempt` commits `record_of` its own outcome.

        A first request costs no read. A repeat is either refused or clashes with the first one's record.
        """
        try:
            return await attempt()
        except (Refusal, Conflict):
            if retry and (entries := await self._log.read(retry.stream)):
                return retry.unseal(entries[0].payload, kind)
            raise

    async def remember(self, retry: Retry | None, outcome: T) -> T:
        """For a request that has nothing else to commit."""

        async def attempt() -> T:
            if retry:
                await self._committer.commit(retry.record(outcome))
            return outcome

        return await self.once(retry, type(outcome), attempt)
