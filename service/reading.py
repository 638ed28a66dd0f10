"""The read path of one match. All that leaves here has passed through its viewer's redaction."""

import time
from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Any

from msgspec import Struct

from touchline.domain.match.commentary import Line, commentate
from touchline.domain.match.events import MatchFinished
from touchline.domain.match.record import Envelope, Record
from touchline.domain.match.refusals import Malformed
from touchline.domain.match.scoresheet import Statistics, statistics_of
from touchline.domain.match.secrecy import Viewer
from touchline.domain.match.sides import SIDES, Side
from touchline.domain.match.view import MatchView, view_of
from touchline.service.access.callers import Callers
from touchline.service.matches import Outcome
from touchline.service.repository import Repository, Stored
from touchline.service.store.log import Now
from touchline.service.watchers import Watchers

_STREAM_PAGE = 200


class Onlooker(Struct, frozen=True):
    """Whoever is reading a match: a token's holder, perhaps choosing a `side`; a ticket's; or anybody."""

    match: str
    token: str | None = None
    side: Side | None = None
    ticket: str | None = None


class Reading:
    def __init__(self, repository: Repository, callers: Callers, watchers: Watchers, now: Now) -> None:
        self._repository, self._callers, self._watchers, self._now = repository, callers, watchers, now

    async def admit(self, onlooker: Onlooker, since: datetime | None = None) -> tuple[Stored, Side | None]:
        """The match, and the seat that it is seen from. A ticket must have been good at `since`, or now."""
        caller = await self._callers.identify(onlooker.token)
        stored = await self._repository.get(onlooker.match)
        if onlooker.ticket is not None:
            return stored, await self._callers.redeem_ticket(stored, onlooker.ticket, since or self._now())
        return stored, caller.viewing(stored, onlooker.side)

    async def view(self, onlooker: Onlooker, at: int | None = None) -> MatchView[Any, Any]:
        """During play, the view at an earlier event shows only what this viewer knew then."""
        stored, side = await self.admit(onlooker)
        record = stored.record
        then = record if at is None else await self._repository.record_at(stored, _within(record, at))
        return view_of(then, record.viewer(side))

    async def view_after(self, onlooker: Onlooker, after: int, wait: float) -> MatchView[Any, Any]:
        """The long poll: waits until the match is past `after` or over, or the time is up."""
        deadline = time.monotonic() + wait
        with self._watchers.watch(onlooker.match) as watch:
            while True:
                stored, side = await self.admit(onlooker)
                record = stored.record
                if (
                    record.version > after
                    or record.match.result
                    or not await watch.wait(deadline - time.monotonic())
                ):
                    return view_of(record, record.viewer(side))

    async def events(
        self, onlooker: Onlooker, after: int = 0, limit: int | None = None
    ) -> tuple[Record, list[Envelope[Any]]]:
        stored, side = await self.admit(onlooker)
        return stored.record, await self._seen(stored, side, after, limit)

    async def commentary(self, onlooker: Onlooker) -> list[Line]:
        record, envelopes = await self.events(onlooker)
        match = record.match
        commentator = match.rules.commentator(match.pack.content, match.created.seats)
        return list(commentate(commentator, (envelope.event for envelope in envelopes)))

    async def statistics(self, onlooker: Onlooker, at: int | None = None) -> Statistics:
        stored, side = await self.admit(onlooker)
        record = stored.record
        envelopes = await self._seen(stored, side, 0, None if at is None else _within(record, at))
        return statistics_of(record.match, [envelope.event for envelope in envelopes])

    async def view_then(self, outcome: Outcome, side: Side | None) -> MatchView[Any, Any]:
        """The view just after a request, however much later it is retried."""
        stored = await self._repository.reaching(outcome.match, outcome.version)
        record = await self._repository.record_at(stored, outcome.version)
        return view_of(record, record.viewer(side))

    async def events_then(self, outcome: Outcome, side: Side) -> list[Envelope[Any]]:
        """The events that a request caused, as they could be seen just after it."""
        stored = await self._repository.reaching(outcome.match, outcome.version)
        envelopes = await self._repository.events(stored, outcome.after, outcome.version - outcome.after)
        viewer = Viewer(side, hindsight=isinstance(envelopes[-1].event, MatchFinished))
        return [envelope.seen_by(viewer) for envelope in envelopes]

    async def follow(
        self, onlooker: Onlooker, after: int, heartbeat: float
    ) -> AsyncGenerator[list[Envelope[Any]]]:
        """Yields events as they are committed, and an empty list after each quiet `heartbeat` seconds.

        It reads only when asked for more, so a slow reader costs no buffer. It ends after full time, and
        raises once the onlooker's credential is replaced.
        """
        opened = self._now()
        with self._watchers.watch(onlooker.match) as watch:
            while not watch.closing:
                stored, side = await self.admit(onlooker, opened)
                seats = stored.record.match.seats
                watch.extend(manager for s in SIDES if side and (manager := seats[s].manager))
                if envelopes := await self._seen(stored, side, after, _STREAM_PAGE):
                    after = envelopes[-1].seq
                    yield envelopes
                elif stored.record.match.result:
                    return
                elif not await watch.wait(heartbeat):
                    yield []

    async def _seen(
        self, stored: Stored, side: Side | None, after: int, limit: int | None
    ) -> list[Envelope[Any]]:
        viewer = stored.record.viewer(side)
        return [envelope.seen_by(viewer) for envelope in await self._repository.events(stored, after, limit)]


def _within(record: Record, seq: int) -> int:
    if not 1 <= seq <= record.version:
        raise Malformed("out_of_range", f"`at` must be from 1 to {record.version}, this match's last event.")
    return seq
