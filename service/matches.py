"""The write path: lock the match, decide, commit, update the cache, reply."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct

from touchline.domain.match.commands import Command, Delegate
from touchline.domain.match.play import Play
from touchline.domain.match.record import Envelope, Record
from touchline.domain.match.sides import SIDES, Side
from touchline.domain.match.state import Match
from touchline.domain.match.terms import SeatKind
from touchline.service import metrics
from touchline.service.access.accounts import bad_token
from touchline.service.access.callers import Caller, Callers
from touchline.service.access.keys import KeyEvent, Keys
from touchline.service.access.retries import Retries, Retry, record_of
from touchline.service.access.tokens import SEAT, digest_of, matches_digest, new_id, new_invite, new_token
from touchline.service.lanes import Lane
from touchline.service.packs import Packs
from touchline.service.refusals import Forbidden
from touchline.service.repository import Repository, Stored
from touchline.service.store.committer import Committer, Conflict
from touchline.service.store.entries import (
    Entry,
    InviteIssued,
    SeatTokenIssued,
    following,
    keys_stream,
    match_entries,
)
from touchline.service.store.log import Now


class Outcome(Struct, frozen=True):
    """What a request did to a match: enough for a retry to give the same answer."""

    match: str
    after: int
    version: int
    tokens: dict[Side, str] = {}
    invites: dict[Side, str] = {}


class Change(Struct, frozen=True):
    """A match with its new events, and any secrets issued with them."""

    record: Record
    envelopes: list[Envelope[Any]] = []
    tokens: dict[Side, str] = {}
    invites: dict[Side, str] = {}

    def key_events(self) -> list[KeyEvent]:
        tokens = [SeatTokenIssued(side, digest_of(token)) for side, token in self.tokens.items()]
        return [*tokens, *(InviteIssued(side, digest_of(code)) for side, code in self.invites.items())]


Decide = Callable[[Stored], Awaitable[Change]]


class Matches:
    def __init__(
        self,
        repository: Repository,
        packs: Packs,
        callers: Callers,
        committer: Committer,
        retries: Retries,
        now: Now,
    ) -> None:
        self._repository, self._packs, self._callers = repository, packs, callers
        self._committer, self._retries, self._now = committer, retries, now
        self.turns = Lane("turns", limit=2_000)
        self.whole_matches = Lane("whole-matches", limit=200)

    async def create(
        self, begin: Callable[[datetime], Play], retry: Retry | None, *, unattended: bool = False
    ) -> Outcome:
        """Starts a match under a new id, with a token for each person and a code for each invited seat.

        An `unattended` match has only AIs, who play it out at once.
        """

        async def attempt() -> Outcome:
            match_id, now = new_id(), self._now()

            def kick_off() -> tuple[Record, list[Envelope[Any]]]:
                play = begin(now)
                return Record.blank(match_id, play).append(play)

            record, envelopes = await (self.whole_matches if unattended else self.turns).run(kick_off)
            await self._packs.store(record.match.pack)
            change = seated(record, envelopes)
            return await self.commit(change, Keys(), retry)

        return await self._retries.once(retry, Outcome, attempt)

    async def command(
        self, match_id: str, token: str | None, side: Side, command: Command, retry: Retry | None
    ) -> Outcome:
        def decide(stored: Stored) -> Change:
            return self.played(stored, lambda play: play.command(side, command))

        async def attempt(stored: Stored) -> Change:
            _check_still_valid(stored, token)
            if isinstance(command, Delegate):
                return await self.whole_matches.run(lambda: decide(stored))
            if _may_think(stored.record.match):
                return await self.turns.run(lambda: decide(stored))
            return decide(stored)

        outcome = await self.change(match_id, attempt, retry)
        metrics.COMMANDS.inc()
        return outcome

    async def join(
        self, match_id: str, side: Side, name: str, invite: str | None, caller: Caller, retry: Retry | None
    ) -> Outcome:
        async def attempt(stored: Stored) -> Change:
            by_invitation = stored.record.match.seats[side].kind is SeatKind.INVITE
            if by_invitation and not matches_digest(invite or "", stored.keys.invites[side]):
                raise Forbidden("bad_invite", f"The {side} seat is by invitation. Send its code as `invite`.")
            change = self.played(stored, lambda play: play.take_seat(side, name, caller.manager))
            return Change(change.record, change.envelopes, {side: new_token(SEAT, match_id)})

        return await self.change(match_id, attempt, retry)

    async def replace_token(
        self, match_id: str, side: Side, token: str | None, retry: Retry | None
    ) -> Outcome:
        """The old token is checked inside the attempt, so that a retry with it still gets the new one."""

        async def issue(stored: Stored) -> Change:
            _check_still_valid(stored, token)
            return Change(stored.record, tokens={side: new_token(SEAT, match_id)})

        async def attempt() -> Outcome:
            caller = await self._callers.identify(token)
            caller.acting(await self._repository.get(match_id), side)
            return await self._change(match_id, issue, retry)

        return await self._retries.once(retry, Outcome, attempt)

    async def change(self, match_id: str, decide: Decide, retry: Retry | None = None) -> Outcome:
        return await self._retries.once(retry, Outcome, lambda: self._change(match_id, decide, retry))

    def played(self, stored: Stored, act: Callable[[Play], Play]) -> Change:
        """Times in a match never run backwards, whatever the clocks of several servers say."""
        record = stored.record
        return Change(*record.append(act(Play(record.match, max(self._now(), record.time)))))

    async def commit(
        self, change: Change, keys: Keys, retry: Retry | None, copied: Sequence[Entry] = ()
    ) -> Outcome:
        """Only what is durable reaches the cache. `copied` entries come before the change's own."""
        record, key_events = change.record, change.key_events()
        after = record.version - len(change.envelopes)
        outcome = Outcome(record.id, after, record.version, change.tokens, change.invites)
        entries = [
            *copied,
            *match_entries(record.id, change.envelopes),
            *following(keys_stream(record.id), keys.version, *key_events),
            *record_of(retry, outcome),
        ]
        with self._repository.cache.slot(record.id) as slot:
            await self._committer.commit(entries)
            slot.value = Stored.after(record, keys.follow(key_events), change.envelopes)
        return outcome

    def close(self) -> None:
        self.turns.close()
        self.whole_matches.close()

    async def _change(self, match_id: str, decide: Decide, retry: Retry | None) -> Outcome:
        slot = self._repository.cache.slot(match_id)
        async with slot as stored:
            while True:
                change = await decide(stored)
                try:
                    return await self.commit(change, stored.keys, retry)
                except Conflict as conflict:
                    if retry and retry.stream in conflict.streams:
                        raise
                    stored = await slot.refresh()
                except Exception:
                    slot.value = None  # the write may have landed all the same
                    raise


def seated(record: Record, envelopes: list[Envelope[Any]]) -> Change:
    seats = record.match.seats
    tokens = {side: new_token(SEAT, record.id) for side in SIDES if seats[side].kind is SeatKind.PERSON}
    invites = {side: new_invite() for side in SIDES if seats[side].kind is SeatKind.INVITE}
    return Change(record, envelopes, tokens, invites)


def _may_think(match: Match) -> bool:
    """A script answers in microseconds. Any other AI may search for far longer."""
    for side in SIDES:
        ai = delegation.ai if (delegation := match.delegations[side]) else match.seats[side].ai
        if ai and not match.managers[ai].scripted:
            return True
    return False


def _check_still_valid(stored: Stored, token: str | None) -> None:
    """A seat's token may have been replaced while its request waited for the match's lock."""
    if token and token.startswith(SEAT) and stored.keys.side_of(token) is None:
        raise bad_token()
