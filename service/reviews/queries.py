"""A match's chances, review and report. None of them is stored."""

import asyncio
from collections import OrderedDict
from functools import partial

from touchline.domain.audit.export import check_finished
from touchline.domain.match.model.secrecy import Names
from touchline.domain.match.model.sides import Side
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.review.chances import ChancesAt, chances_in
from touchline.domain.review.opening import Opening, opening_of
from touchline.domain.review.story import Story
from touchline.service.identity.caller import Caller
from touchline.service.kernel.core import Kernel
from touchline.service.limits import WorkQueue
from touchline.service.matches.presenter import Presenter
from touchline.service.matches.streams import MATCH, get_match
from touchline.service.reviews.reviewer import Reviewed, Reviewer

_BYTES_KEPT = 32 * 2**20
"""Of the latest reviews, which is several hundred of them."""

_OPENINGS_KEPT = 4096

_Key = tuple[str, Names]
"""A match's last receipt, and how its people are shown."""


class ReviewQueries:
    def __init__(self, kernel: Kernel, presenter: Presenter, reviewer: Reviewer) -> None:
        self._repository, self._presenter, self._reviewer = kernel.repository, presenter, reviewer
        # The first position from a pack takes a tenth of a second, and each later one far less.
        self._quick = WorkQueue(1000, "requests for chances or a round's report")
        self._kept: OrderedDict[_Key, Reviewed] = OrderedDict()
        self._openings: dict[_Key, Opening] = {}
        self._under_way: dict[_Key, asyncio.Task[Reviewed]] = {}

    async def chances(self, match_id: str, caller: Caller, side: Side | None, at: int | None) -> ChancesAt:
        """During play, they go only by what this viewer knew at that event."""
        record = await get_match(self._repository, match_id)
        viewer = record.viewer(caller.viewing(record, side))
        then = await self._repository.at(MATCH, match_id, record.within(at))
        return ChancesAt.of(then.version, await self._quick.run(partial(chances_in, then.match, viewer)))

    async def reviewed(self, match_id: str, caller: Caller) -> Reviewed:
        """Requests for the same match share one review, which goes on if they hang up."""
        record = await get_match(self._repository, match_id)
        viewer = await self._presenter.viewer(record, caller.viewing(record))
        check_finished(record, "reviewed")
        if (key := (record.receipt, viewer.names)) in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(self._review(record, key))
        return await asyncio.shield(self._under_way[key])

    async def opening(self, match_id: str) -> Opening:
        """The first sentence of a finished match's report, which needs no review."""
        record = await get_match(self._repository, match_id)
        match, viewer = record.match, await self._presenter.viewer(record, None)
        if (key := (record.receipt, viewer.names)) not in self._openings:
            log = await self._repository.events(MATCH, match_id, 0, record.version)
            events = [envelope.seen_by(viewer).event for envelope in log]
            opening = await self._quick.run(lambda: opening_of(Story(match.rules, match.pack, events)))
            if len(self._openings) >= _OPENINGS_KEPT:
                del self._openings[next(iter(self._openings))]
            self._openings[key] = opening
        return self._openings[key]

    async def _review(self, record: MatchRecord, key: _Key) -> Reviewed:
        try:
            with self._reviewer.capacity:
                envelopes = await self._repository.documents(MATCH, record.id)
                reviewed = await self._reviewer.review(record.match.pack.document, envelopes, key[1])
        finally:
            del self._under_way[key]
        self._kept[key] = reviewed
        while sum(len(each.review) for each in self._kept.values()) > _BYTES_KEPT:
            self._kept.popitem(last=False)
        return reviewed
