"""The store: an eventsourcing Application, with SQL for the tables that are kept beside its log."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from enum import Enum, auto
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import Mapper, PersistenceError, StoredEvent
from eventsourcing.utils import Environment, EnvType

from touchline.service.refusals import UnusableStore
from touchline.service.store.entries import Entry, Logged

PAGE = 2_000
"""The most entries that one scan of the log gives."""
MOST_PARAMETERS = 999
"""What one statement may bind. An older SQLite allows no more."""
FORMAT = 2
"""Rises when an older Touchline must no longer write to the store."""
HALF_COPIED = 999_999_999
"""The format of a store that a copy has yet to finish. Every release refuses one that is so new."""

RawRow = tuple[int, str, int, str, bytes]
"""An entry as it is stored: its position, stream, version, topic and state."""


class Access(Enum):
    WRITE = auto()
    """Sets up an empty store, and marks an older one as having this format. Its log is never rewritten."""
    READ = auto()
    """Needs only the log, and creates nothing."""
    FILL = auto()
    """For the target of a copy, which nobody else can open until it is marked whole."""


class Sql(ABC):
    """A transaction. Statements use `?` for their parameters, and only SQL that both databases accept."""

    tracking: str
    """The table of eventsourcing's tracking records, which are the subscriptions' checkpoints."""

    @abstractmethod
    def rows(self, statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]: ...

    @abstractmethod
    def run(self, statement: str, *parameters: Sequence[Any]) -> None:
        """Runs the statement once for each set of parameters, or once if there is none."""

    @abstractmethod
    def has_table(self, name: str) -> bool: ...

    def create_table(self, name: str, columns: str, indexes: Sequence[str] = ()) -> None:
        """It looks first, because IF NOT EXISTS needs the right to create, which a server may lack."""
        if not self.has_table(name):
            self.run(f"CREATE TABLE {name} ({columns})")
            for number, index in enumerate(indexes, 1):
                self.run(f"CREATE INDEX {name}_{number} ON {name} {index}")

    def checkpoint(self, name: str) -> int:
        found = self.rows(f"SELECT notification_id FROM {self.tracking} WHERE application_name = ?", (name,))
        return found[0][0] if found else 0

    def track(self, name: str, position: int) -> None:
        """The recorder's own `insert_tracking` would commit apart from the writes that it vouches for."""
        moved = "ON CONFLICT (application_name) DO UPDATE SET notification_id = excluded.notification_id"
        self.run(f"INSERT INTO {self.tracking} VALUES (?, ?) {moved}", (name, position))


class Store(Application[str], ABC):
    """Every method blocks, and raises eventsourcing's PersistenceError on failure."""

    log_section_size = PAGE

    format_found: int | None
    """Before it was opened. None if it was empty."""
    shared: bool
    """Whether other processes may be serving the same streams."""
    table: str
    """The log's."""
    position: str
    raw_columns: str
    """The name of its column of positions, and what to select for a RawRow."""

    def __init__(self, mapper: Mapper[str], title: str, access: Access) -> None:
        """Raises UnusableStore."""
        self.mapper, self.title, self.access = mapper, title, access
        super().__init__()
        try:
            with self.explaining(), self.reading() if access is Access.READ else self.setting_up() as sql:
                self._open(sql)
        except UnusableStore:
            self.close()
            raise

    def _open(self, sql: Sql) -> None:
        found = None
        if sql.has_table("touchline_format"):
            [(found,)] = sql.rows("SELECT MAX(version) FROM touchline_format")
        self.format_found = found
        if found == HALF_COPIED and self.access is Access.FILL:
            return
        if found is not None:
            check_format(found)
        elif self.access is Access.READ:
            raise UnusableStore(f"Cannot use {self.title}: it holds no Touchline store.")
        else:
            sql.create_table("touchline_format", "version INTEGER PRIMARY KEY")
            self.create_log(sql)
        if found != FORMAT and self.access is not Access.READ:
            sql.run("INSERT INTO touchline_format VALUES (?)", (FORMAT,))
        if self.access is Access.FILL:
            if self.holds_data(sql):
                raise UnusableStore("It already holds data, and a copy never overwrites anything.")
            sql.run("INSERT INTO touchline_format VALUES (?)", (HALF_COPIED,))

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """The library's own would let the process's environment redirect the store."""
        return Environment(name, env)

    def construct_mapper(self) -> Mapper[str]:
        return self.mapper

    @abstractmethod
    def create_log(self, sql: Sql) -> None: ...

    @abstractmethod
    def reading(self) -> AbstractContextManager[Sql]: ...

    @abstractmethod
    def writing(self, lock: str) -> AbstractContextManager[Sql]:
        """A transaction on the tables. Only one at a time holds that lock, across all processes."""

    @abstractmethod
    def probe(self) -> None:
        """Waits for whatever an append would wait for, and writes nothing."""

    @abstractmethod
    def insert_raw(self, sql: Sql, rows: Sequence[RawRow]) -> None:
        """Each keeps its position, and the next append comes after the last. Call it while `appending`."""

    def appending(self) -> AbstractContextManager[Sql]:
        """A transaction during which nobody else adds to the log."""
        return self.writing("appending")

    def holds_data(self, sql: Sql) -> bool:
        return bool(sql.rows(f"SELECT 1 FROM {self.table} LIMIT 1"))

    def mark_whole(self) -> None:
        with self.writing("setting up") as sql:
            sql.run("DELETE FROM touchline_format WHERE version = ?", (HALF_COPIED,))

    @contextmanager
    def setting_up(self) -> Iterator[Sql]:
        """A transaction for creating tables. Servers that start together take turns. Raises UnusableStore."""
        with self.explaining(), self.writing("setting up") as sql:
            yield sql

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turns a failure of the database into UnusableStore."""
        try:
            yield
        except PersistenceError as error:
            raise UnusableStore(f"Cannot use {self.title}: {self.explain(error)}.") from None

    def explain(self, error: Exception) -> str:
        """PostgreSQL's further lines can quote the rows, and so a match's seed."""
        return str(error).partition("\n")[0]

    def append(self, entries: Sequence[Entry[Any]]) -> list[Logged[Any]]:
        """Returns once all of them are durable. `events.put` would copy each into two more objects."""
        rows = list(map(self.mapper.to_stored_event, entries))
        return [
            Logged(position, entry.originator_id, entry.originator_version, row.topic, entry.event)
            for position, entry, row in zip(
                self.recorder.insert_events(rows) or (), entries, rows, strict=True
            )
        ]

    def scan(self, after: int, stop: int | None = None, topics: Sequence[str] = ()) -> list[Logged[Any]]:
        """A page of all streams' entries, in commit order."""
        read: Any = self.mapper.to_domain_event
        return [
            Logged(row.id, str(row.originator_id), row.originator_version, row.topic, read(row).event)
            for row in self.notification_log.select(after + 1, PAGE, stop, topics)
        ]

    @property
    def raw_select(self) -> str:
        """Gives a RawRow for each entry between two positions, in order."""
        between = f"{self.position} > ? AND {self.position} <= ?"
        return f"SELECT {self.raw_columns} FROM {self.table} WHERE {between} ORDER BY {self.position}"

    def pick(self, where: str, parameters: Sequence[Any]) -> list[Logged[Any]]:
        """A page of the entries that an index leads to. The `+ 0` keeps the database from walking the log."""
        statement = f"SELECT {self.raw_columns} FROM {self.table} WHERE {where} ORDER BY {self.position} + 0"
        with self.reading() as sql:
            rows = sql.rows(f"{statement} LIMIT {PAGE}", parameters)
        read: Any = self.mapper.to_domain_event
        return [
            Logged(position, stream, version, topic, read(StoredEvent(stream, version, topic, state)).event)
            for position, stream, version, topic, state in rows
        ]

    def head(self) -> int:
        """The position of the last entry."""
        return self.recorder.max_notification_id() or 0


def check_format(found: int) -> None:
    """Raises UnusableStore."""
    if found == HALF_COPIED:
        raise UnusableStore(
            "The store is the target of a `touchline copy` that has not finished. "
            "If that was interrupted, run it again: it goes on where it stopped."
        )
    if found > FORMAT:
        raise UnusableStore(
            f"The store has format version {found}, which is newer than this Touchline's {FORMAT}. "
            "Upgrade Touchline, or restore a backup from before the upgrade."
        )
