"""The store: an eventsourcing Application, with SQL for the tables that are kept beside its log."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import Mapper, PersistenceError
from eventsourcing.utils import Environment, EnvType

from touchline.service.refusals import UnusableStore
from touchline.service.store.entries import Entry, Logged

PAGE = 2_000
"""The most entries that one scan of the log gives."""
MOST_PARAMETERS = 999
"""What one statement may bind. An older SQLite allows no more."""
FORMAT = 1
"""Rises when an older Touchline must no longer write to the store."""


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

    shared: bool
    """Whether other processes may be serving the same streams."""

    def __init__(self, mapper: Mapper[str], title: str) -> None:
        """Sets up an empty store, and leaves any other as it is. Raises UnusableStore."""
        self.mapper, self._title = mapper, title
        super().__init__()
        with self.setting_up() as sql:
            sql.create_table("touchline_format", "version INTEGER PRIMARY KEY")
            [(found,)] = sql.rows("SELECT MAX(version) FROM touchline_format")
            if found is None:
                self.create_log(sql)
                sql.run("INSERT INTO touchline_format VALUES (?)", (FORMAT,))
            elif found > FORMAT:
                raise UnusableStore(
                    f"The store has format version {found}, which is newer than this Touchline's {FORMAT}. "
                    "Upgrade Touchline, or restore a backup from before the upgrade."
                )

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

    @contextmanager
    def setting_up(self) -> Iterator[Sql]:
        """A transaction for creating tables. Servers that start together take turns. Raises UnusableStore."""
        try:
            with self.writing("setting up") as sql:
                yield sql
        except PersistenceError as error:
            raise UnusableStore(f"Cannot use {self._title}: {self.explain(error)}.") from None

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

    def head(self) -> int:
        """The position of the last entry."""
        return self.recorder.max_notification_id() or 0
