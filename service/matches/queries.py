"""Reading one match. All that leaves here has passed through its viewer's redaction."""

from bisect import bisect_right
from collections import OrderedDict
from collections.abc import AsyncGenerator
from datetime import datetime
from functools import partial
from typing import Any

from msgspec.structs import replace

from touchline.domain.match.interface.commentary import RunningCommentary
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import Side
from touchline.domain.match.reporting.briefing import Situation, briefing
from touchline.domain.match.reporting.scoresheet import Statistics, statistics_of
from touchline.domain.match.reporting.view import view_of
from touchline.domain.match.rules.record import Envelope, MatchRecord
from touchline.service.accounts.streams import ACCOUNT
from touchline.service.identity.authentication import Authenticator
from touchline.service.identity.caller import Caller
from touchline.service.identity.streams import CREDENTIALS
from touchline.service.identity.tickets import Tickets
from touchline.service.kernel.core import Kernel
from touchline.service.kernel.waiting import Waiter
from touchline.service.matches.presenter import Presenter
from touchline.service.matches.streams import MATCH, get_match
from touchline.service.matches.views import Commentary, EventPage, View
from touchline.service.refusals import beyond_the_log

Batches = AsyncGenerator[list[Envelope[Any]], None]

_STREAM_PAGE = 200
_BROADCASTS = 128
"""Commentaries that are kept, so that whoever follows one pays only for its new lines."""


class MatchQueries:
    def __init__(
        self, kernel: Kernel, authenticator: Authenticator, tickets: Tickets, presenter: Presenter
    ) -> None:
        self._repository, self._waiters, self._now = kernel.repository, kernel.waiters, kernel.now
        self._authenticator, self._tickets, self._presenter = authenticator, tickets, presenter
        self._broadcasts: OrderedDict[tuple[str, Viewer], RunningCommentary] = OrderedDict()

    async def view(
        self, match_id: str, caller: Caller, side: Side | None = None, at: int | None = None
    ) -> View:
        """During play, the view at an earlier event shows only what this viewer knew then."""
        record, viewer = await self._open(match_id, caller, side)
        then = await self._repository.at(MATCH, match_id, record.within(at))
        return await self._presenter.view(replace(then, imported=record.imported), viewer)

    async def view_after(
        self, match_id: str, caller: Caller, side: Side | None, after: int, wait: float
    ) -> View:
        """Waits until the match is past `after` or over, or the time is up."""
        with self._waiters.open(MATCH.stream(match_id), CREDENTIALS.stream(match_id)) as waiter:
            read = partial(self._reopen, waiter, match_id, caller, side)
            return await self._presenter.view(*await waiter.until(read, partial(_has_news, after), wait))

    async def events(
        self, match_id: str, caller: Caller, side: Side | None, after: int, limit: int
    ) -> EventPage:
        record, viewer = await self._open(match_id, caller, side)
        until = min(record.version, after + limit)
        return EventPage(
            await self._seen(record, viewer, after, until), until if until < record.version else None
        )

    async def commentary(self, match_id: str, caller: Caller, side: Side | None, after: int) -> Commentary:
        record, viewer = await self._open(match_id, caller, side)
        match, key = record.match, (match_id, viewer)
        fresh = RunningCommentary(
            match.rules.commentator(match.pack.content, match.created.seats.map(viewer.names.mask))
        )
        broadcast = self._broadcasts.setdefault(key, fresh)
        self._broadcasts.move_to_end(key)
        if len(self._broadcasts) > _BROADCASTS:
            self._broadcasts.popitem(last=False)
        news = await self._seen(record, viewer, broadcast.heard, record.version)
        lines = broadcast.hear([envelope.event for envelope in news if envelope.seq > broadcast.heard])
        return Commentary(lines[bisect_right(lines, after, key=lambda line: line.seq) :])

    async def briefing(self, match_id: str, caller: Caller, side: Side | None, after: int | None) -> str:
        record, viewer = await self._open(match_id, caller, side)
        match, view = record.match, view_of(record, viewer)
        events = [envelope.event for envelope in await self._seen(record, viewer, 0, record.version)]
        seen = Situation(
            match_id, match.rules, match.pack, viewer.side, events, view.state, view.score, view.decision
        )
        return briefing(seen, after)

    async def statistics(
        self, match_id: str, caller: Caller, side: Side | None, at: int | None
    ) -> Statistics:
        record, viewer = await self._open(match_id, caller, side)
        envelopes = await self._seen(record, viewer, 0, record.within(at))
        return statistics_of(record.match, [envelope.event for envelope in envelopes])

    async def follow(
        self,
        match_id: str,
        caller: Caller,
        side: Side | None,
        ticket: str | None,
        after: int,
        heartbeat: float,
    ) -> Batches | None:
        """Events as they are committed, and none after each quiet `heartbeat`; or None after the last.

        It reads only when asked for more, so a slow reader costs no buffer. It ends after full time, and
        raises once the caller's credential is replaced. Any other refusal comes before it begins.
        """
        opened = self._now()
        record, _ = await self._open(match_id, caller, side, ticket, opened)
        if after > record.version:
            raise beyond_the_log(
                f"This match has {record.version} events, and you ask to go on after {after}"
            )
        if record.match.result and after == record.version:
            return None
        self._waiters.capacity.check()

        async def batches(seq: int) -> Batches:
            with self._waiters.open(MATCH.stream(match_id), CREDENTIALS.stream(match_id)) as waiter:
                read = partial(self._reopen, waiter, match_id, caller, side, ticket, opened)
                while not self._waiters.closing:
                    record, viewer = await waiter.until(read, partial(_has_news, seq), heartbeat)
                    if record.match.result and seq == record.version:
                        return
                    before, seq = seq, min(record.version, seq + _STREAM_PAGE)
                    yield await self._seen(record, viewer, before, seq)

        return batches(after)

    async def _open(
        self,
        match_id: str,
        caller: Caller,
        side: Side | None,
        ticket: str | None = None,
        at: datetime | None = None,
    ) -> tuple[MatchRecord, Viewer]:
        record = await get_match(self._repository, match_id)
        if ticket is not None and at:
            return record, await self._presenter.viewer(
                record, await self._tickets.redeem(record, ticket, at)
            )
        return record, await self._presenter.viewer(record, caller.viewing(record, side))

    async def _reopen(
        self, waiter: Waiter, match_id: str, caller: Caller, *seat: Any
    ) -> tuple[MatchRecord, Viewer]:
        """Whoever waits must still hold a good credential, so he is woken when one is replaced."""
        record, viewer = await self._open(match_id, await self._authenticator.identify(caller.token), *seat)
        watched = [caller.account_id, viewer.side and record.match.seats[viewer.side].manager]
        waiter.watch(ACCOUNT.stream(manager) for manager in watched if manager)
        return record, viewer

    async def _seen(self, record: MatchRecord, viewer: Viewer, after: int, until: int) -> list[Envelope[Any]]:
        return [e.seen_by(viewer) for e in await self._repository.events(MATCH, record.id, after, until)]


def _has_news(after: int, opened: tuple[MatchRecord, Viewer]) -> bool:
    record, _ = opened
    return record.version > after or record.match.result is not None
