"""The log of formats 1 and 2, which has a row for each event."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from touchline.service.matches.streams import COPIED
from touchline.service.store.application import Store
from touchline.service.store.entries import kind_of
from touchline.service.store.sql import Sql

PAGE = 5_000
_FENCED = "touchline_old_log"


class OldRow(NamedTuple):
    position: int
    stream: str
    version: int
    topic: str
    document: bytes

    @property
    def full_topic(self) -> str:
        """Release 1's events had topics without their stream's kind."""
        name = self.topic.removeprefix(COPIED)
        return self.topic if ":" in name else f"{self.topic.removesuffix(name)}{kind_of(self.stream)}:{name}"


class OldLog:
    def __init__(self, store: Store, sql: Sql) -> None:
        self._sql, self.position = sql, store.position
        served = "touchline_events" if store.shared else "stored_events"
        self.table = _FENCED if sql.has_table(_FENCED) else served
        # Damage may have left anything in a column of SQLite's, even text that cannot be decoded.
        as_bytes = (
            "convert_to(topic, 'UTF8'), state" if store.shared else "CAST(topic AS BLOB), CAST(state AS BLOB)"
        )
        self._columns = f"{self.position}, originator_id, originator_version, {as_bytes}"

    @property
    def fenced(self) -> bool:
        return self.table == _FENCED

    def fence(self) -> None:
        """Waits for an earlier release's write that is under way, and makes each later one fail."""
        self._sql.run(f"ALTER TABLE {self.table} RENAME TO {_FENCED}")
        self.table = _FENCED

    def head(self) -> int:
        return self._sql.rows(f"SELECT MAX({self.position}) FROM {self.table}")[0][0] or 0

    def page(self, after: int, where: str = "1 = 1") -> list[OldRow]:
        return self._select(f"{self.position} > ? AND {where} ORDER BY {self.position} LIMIT {PAGE}", after)

    def rows(self, where: str = "1 = 1") -> Iterator[OldRow]:
        """In the log's order, without any that are appended meanwhile."""
        after, head = 0, self.head()
        while page := self.page(after, f"{self.position} <= {head} AND {where}"):
            yield from page
            after = page[-1].position

    def of(self, stream: str, where: str = "1 = 1") -> list[OldRow]:
        return self._select(f"originator_id = ? AND {where} ORDER BY originator_version", stream)

    def append(self, position: int, stream: str, version: int, topic: str, document: bytes) -> None:
        columns = f"{self.position}, originator_id, originator_version, topic, state"
        insert = f"INSERT INTO {self.table} ({columns}) VALUES (?, ?, ?, ?, ?)"
        self._sql.run(insert, (position, stream, version, topic, document))

    def move(self, row: OldRow, position: int) -> None:
        self._set(row, self.position, position)

    def renumber(self, row: OldRow, version: int) -> None:
        self._set(row, "originator_version", version)

    def _set(self, row: OldRow, column: str, value: int) -> None:
        self._sql.run(
            f"UPDATE {self.table} SET {column} = ? WHERE {self.position} = ?", (value, row.position)
        )

    def _select(self, clauses: str, parameter: Any) -> list[OldRow]:
        found = self._sql.rows(f"SELECT {self._columns} FROM {self.table} WHERE {clauses}", (parameter,))
        return [
            OldRow(position, str(stream), version, (topic or b"").decode(errors="replace"), state or b"")
            for position, stream, version, topic, state in found
        ]
