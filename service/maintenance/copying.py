"""Copies a store's log row for row, and derives the rest from it.

It deletes nothing: what an interrupted copy left is compared with the source, and kept.
"""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from typing import Any

from touchline.service.application import AGGREGATES, PROJECTIONS
from touchline.service.kernel.projections import Projector
from touchline.service.kernel.streams import StreamMapper
from touchline.service.kernel.subscriptions import REGISTER, REGISTER_COLUMNS
from touchline.service.refusals import UnusableStore
from touchline.service.store.application import PAGE, Access, Store
from touchline.service.store.follower import Follower
from touchline.service.store.locations import open_store
from touchline.service.store.log import Log

_END_OF_TIME = 2**63 - 1


class Copy:
    """Of the log up to `head`. Positions rise in commit order, so that is the source at one moment.

    Call `log`, rebuild each of the `projectors`, and `finish`. Each raises UnusableStore.
    """

    def __init__(self, source: str, target: str) -> None:
        mapper = StreamMapper(AGGREGATES)
        with ExitStack() as opened:
            with _about("source"):
                self._source = opened.enter_context(closing(open_store(source, mapper, access=Access.READ)))
            with _about("source", self._source):
                # Before the head, so that none is beyond it.
                self._checkpoints = _process_managers_checkpoints(self._source)
                self.head = self._source.head()
            with _about("target"):
                self._target = open_store(target, mapper, serving=True, access=Access.FILL)
            self._log = opened.enter_context(closing(Log(self._target)))
            self.close = opened.pop_all().close
        self.entries = 0

    def log(self) -> Iterator[int]:
        """Yields the position reached."""
        position = 0
        while True:
            with _about("source", self._source), self._source.reading() as sql:
                rows = sql.rows(f"{self._source.raw_select} LIMIT {PAGE}", (position, self.head))
            with _about("target", self._target):
                self._extend(position, rows)
            if not rows:
                return
            position, self.entries = rows[-1][0], self.entries + len(rows)
            yield position

    def projectors(self) -> list[Projector]:
        with _about("target", self._target):
            with self._target.setting_up() as sql:
                sql.create_table(REGISTER, REGISTER_COLUMNS)
            return [Projector(projection, self._log, Follower(self._log)) for projection in PROJECTIONS]

    def finish(self) -> bool:
        """Lets others open the target. Says whether the source has grown meanwhile."""
        with _about("source", self._source):
            grown = self._source.head() > self.head
        with _about("target", self._target):
            with self._target.setting_up() as sql:
                for name, position in self._checkpoints:
                    sql.track(name, position)
            self._target.mark_whole()
        return grown

    def _extend(self, after: int, rows: list[Any]) -> None:
        with self._target.appending() as sql:
            held = sql.rows(f"{self._target.raw_select} LIMIT {PAGE}", (after, _END_OF_TIME))
            if held != rows[: len(held)]:
                raise UnusableStore(
                    "It holds entries that the source does not: part of a copy of another store, or what a "
                    "server has written to it. Stop any such server, and copy to a new file or database."
                )
            if missing := rows[len(held) :]:
                self._target.insert_raw(sql, missing)


def _process_managers_checkpoints(store: Store) -> list[tuple[Any, ...]]:
    """They cannot be derived, and without them work outside the store would all be done again."""
    with store.reading() as sql:
        if not sql.has_table(REGISTER):
            return []
        return sql.rows(
            f"SELECT name, notification_id FROM {REGISTER} JOIN {sql.tracking} ON application_name = name"
        )


@contextmanager
def _about(role: str, store: Store | None = None) -> Iterator[None]:
    """Says which of the two failed, without its URL."""
    try:
        with store.explaining() if store else nullcontext():
            yield
    except UnusableStore as error:
        raise UnusableStore(f"The {role}: {error}") from None
