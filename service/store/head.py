"""The head of the log, and how a process knows that the log is still the one that it has been reading."""

from threading import Lock
from typing import Any

from eventsourcing.persistence import DatabaseError

from touchline.service.store.rows import MARK
from touchline.service.store.sql import Sql

LOG = "touchline_commits"
HEAD = "touchline_head"
"""One row, which each commit moves. So positions have no gaps, and the loss of the log's tail shows.

Its `epoch` rises when rows are put back from a backup.
"""


class Replaced(DatabaseError):
    def __init__(self) -> None:
        super().__init__("it was replaced or went back in time, and must be read afresh")


class HistoryCheck:
    """Remembers the newest row that this process has seen.

    A store that lacks it was restored, or failed over to a replica that was behind. All that the process
    holds in memory may then be of another history, so from then on it is `replaced`, and can write nothing.
    """

    def __init__(self, position: str) -> None:
        """`position` is the log's column of them."""
        self.replaced = False
        self._epoch: int | None = None
        self._newest, self._lock = (0, b""), Lock()
        row = f"SELECT 1 FROM {LOG} WHERE {position} = ? AND substr(state, 1, {MARK}) = ?"
        self.condition = f"epoch = COALESCE(?, epoch) AND (? = 0 OR EXISTS ({row}))"
        """Holds of the head's row while the store is the same. It takes the `parameters`."""
        last = f"FROM {LOG} ORDER BY {position} DESC LIMIT 1"
        self._look = f"""
            SELECT position, epoch, (SELECT {position} {last}), (SELECT substr(state, 1, {MARK}) {last})
            FROM {HEAD} WHERE {self.condition}
        """

    @property
    def parameters(self) -> tuple[Any, ...]:
        if self.replaced:
            raise Replaced
        position, mark = self._newest
        return self._epoch, position, position, mark

    def look(self, sql: Sql) -> int:
        """Gives the head's position. Raises Replaced."""
        found = sql.rows(self._look, self.parameters, often=True)
        if not found and self._epoch is None:
            raise DatabaseError(f"the one row of its table {HEAD} is missing")
        if not found:
            raise self.failed()
        [(head, self._epoch, last, mark)] = found
        if isinstance(mark, bytes):
            self.saw(last, mark)
        return int(head)

    def saw(self, position: int, state: bytes) -> None:
        with self._lock:
            self._newest = max(self._newest, (position, state[:MARK]))

    def failed(self) -> Replaced:
        self.replaced = True
        return Replaced()

    def advance(self, sql: Sql, position: int) -> None:
        sql.run(f"UPDATE {HEAD} SET position = ? WHERE position < ?", (position, position))

    def alert_all(self, sql: Sql) -> None:
        """Makes every process that has the store open read it afresh."""
        sql.run(f"UPDATE {HEAD} SET epoch = epoch + 1")
