"""Starts a match from a decision of a finished one."""

import msgspec

from touchline.domain.audit.export import check_finished
from touchline.domain.audit.forking import Fork, Parent
from touchline.domain.match.opening import Setup
from touchline.domain.match.record import Record
from touchline.service.access.keys import Keys
from touchline.service.access.retries import Retries, Retry
from touchline.service.access.tokens import new_id
from touchline.service.archive import Archive
from touchline.service.matches import Matches, Outcome, seated
from touchline.service.store.entries import match_entries
from touchline.service.store.log import Now


class Forks:
    def __init__(self, archive: Archive, matches: Matches, retries: Retries, now: Now) -> None:
        self._archive, self._matches, self._retries, self._now = archive, matches, retries, now

    async def create(
        self, record: Record, at: int, setup: Setup, retry: Retry | None, *, nearest: bool = False
    ) -> Outcome:
        """With `nearest`, any event will do for `at`, and the fork is at the decision that led to it."""

        def branch(rows: list[bytes]) -> Fork:
            parent = Parent(record, [msgspec.json.decode(row) for row in rows])
            return parent.fork(parent.nearest(at) if nearest else at, new_id(), setup, self._now())

        async def attempt() -> Outcome:
            check_finished(record, "forked")
            rows = await self._archive.as_written(record.id)
            fork: Fork = await self._matches.whole_matches.run(lambda: branch(rows))
            copied = match_entries(fork.record.id, [*fork.copied], copied=True)
            return await self._matches.commit(seated(fork.record, fork.own), Keys(), retry, copied)

        return await self._retries.once(retry, Outcome, attempt)
