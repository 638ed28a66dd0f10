"""The store: an eventsourcing Application that keeps a row for each commit, and gives events back."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from enum import Enum, auto
from itertools import accumulate
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import MapperDeserialisationError, PersistenceError, StoredEvent
from eventsourcing.utils import Environment, EnvType

from touchline.service.refusals import Damaged, UnusableStore
from touchline.service.store.entries import Append, Batch, Codec, Entries, Logged, Unreadable, kinds_in
from touchline.service.store.formats import (
    FORMAT,
    FORMATS,
    HALF_COPIED,
    check_current,
    check_known,
    format_of,
)
from touchline.service.store.head import HEAD, LOG, HistoryCheck
from touchline.service.store.rows import MOST_ENTRIES, Commit, CommitMapper, Row, extent_of
from touchline.service.store.sql import Sql, marks

PAGE = 2_000
"""A scan of the log stops once it has this many events."""
ROWS = 200
"""Rows that are fetched at a time."""


class Access(Enum):
    WRITE = auto()
    """Sets up an empty store."""
    READ = auto()
    """Needs only the log, and creates nothing."""
    FILL = auto()
    """For the target of a copy, which nobody else can open until it is marked whole."""
    UPGRADE = auto()
    """For the migrations, which alone can open an older format."""


class Store(Application[str], ABC):
    """Every method blocks, and raises eventsourcing's PersistenceError on failure."""

    log_section_size = ROWS
    mapper: CommitMapper

    shared: bool
    """Whether other processes may be serving the same streams."""
    holds_any_name = True
    """False for a database in a narrow encoding, whose log can only be upgraded and copied out."""
    position: str
    """The log's column of positions."""
    state = "state"
    """What to select for a row's state."""

    def __init__(self, codec: Codec, title: str, access: Access) -> None:
        """Raises UnusableStore."""
        self.codec, self.title, self.access = codec, title, access
        self.row_columns = f"{self.position}, originator_id, originator_version, topic, {self.state}"
        self.history = HistoryCheck(self.position)
        super().__init__()
        try:
            with self.explaining(), self.reading() if access is Access.READ else self.setting_up() as sql:
                self._open(sql)
        except UnusableStore:
            self.close()
            raise

    def _open(self, sql: Sql) -> None:
        found = format_of(sql)
        if found == HALF_COPIED and self.access is Access.FILL:
            return
        if found is None and self.access is Access.READ:
            raise UnusableStore(f"Cannot use {self.title}: it holds no Touchline store.")
        if found is None:
            sql.create_table(FORMATS, "version INTEGER PRIMARY KEY")
            sql.run(f"INSERT INTO {FORMATS} VALUES (?)", (found := FORMAT,))
            self.create_log(sql)
        check_known(found)
        if self.access is not Access.UPGRADE:
            check_current(sql)
            self.history.look(sql)
        if self.access is Access.FILL:
            if self.shared and self.is_served():
                raise UnusableStore("A server is using it. Stop that first.")
            if self.holds_data(sql):
                raise UnusableStore("It already holds data, and a copy never overwrites anything.")
            sql.run(f"INSERT INTO {FORMATS} VALUES (?)", (HALF_COPIED,))

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """The library's own would let the process's environment redirect the store."""
        return Environment(name, env)

    def construct_mapper(self) -> CommitMapper:
        return CommitMapper()

    def create_log(self, sql: Sql) -> None:
        """Creates the tables that every store has. Each database adds the log's own."""
        sql.create_table(sql.tracking, "application_name TEXT PRIMARY KEY, notification_id BIGINT")
        sql.create_table(HEAD, "position BIGINT NOT NULL, epoch INTEGER PRIMARY KEY")
        sql.run(f"INSERT INTO {HEAD} VALUES (0, 1)")

    @abstractmethod
    def reading(self) -> AbstractContextManager[Sql]: ...

    @abstractmethod
    def writing(self, lock: str) -> AbstractContextManager[Sql]:
        """A transaction on the tables. Only one at a time holds that lock, across all processes."""

    @abstractmethod
    def probe(self) -> None:
        """Waits for whatever an append would wait for, and writes nothing."""

    @abstractmethod
    def is_served(self) -> bool:
        """Whether a server is running on it."""

    @abstractmethod
    def is_back(self) -> bool:
        """Once it has been replaced: whether a whole store stands in its place."""

    @abstractmethod
    def check_room(self, sql: Sql, size: int) -> None:
        """Raises UnusableStore unless the disk has room for so many more bytes."""

    def shrink(self) -> None:
        """Gives the space of dropped tables back to the file system, if the database has not."""

    def holds_data(self, sql: Sql) -> bool:
        return bool(sql.rows(f"SELECT 1 FROM {LOG} LIMIT 1"))

    def mark_whole(self, sql: Sql) -> None:
        sql.run(f"DELETE FROM {FORMATS} WHERE version = ?", (HALF_COPIED,))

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

    def head(self) -> int:
        """The position of the last entry."""
        with self.reading() as sql:
            return self.history.look(sql)

    def prepare(self, append: Append) -> tuple[Sequence[str], list[StoredEvent]]:
        """The topics of its events, and the rows to `insert` for them. This does not block."""
        topics, documents = map(list, zip(*self.codec.encode(append.stream, append.events), strict=True))
        rows = []
        for start in range(0, len(topics), MOST_ENTRIES):
            some = slice(start, start + MOST_ENTRIES)
            commit = Commit(
                append.stream, append.after + start + 1, topics[some], documents[some], append.key
            )
            rows.append(self.mapper.to_stored_event(commit))
        return topics, rows

    def insert(self, rows: Sequence[StoredEvent]) -> int:
        """Returns the new head, once all of the rows are durable. Their entries lead up to it with no gap."""
        ends = list(accumulate(extent_of(row.state).entries for row in rows))
        positions = self.recorder.insert_events(rows, ends=ends, history=self.history)
        self.history.saw(head := (positions or [0])[-1], rows[-1].state)
        return head

    def read(self, stream: str, after: int = 0, until: int | None = None) -> Entries:
        """The topics and documents of a stream's entries between two versions. Raises Damaged."""
        rows = self.recorder.select_events(stream, gt=max(after - MOST_ENTRIES + 1, 0) or None, lte=until)
        if rows and self.shared:
            self.head()  # so that the witness is as new as anything that this process knows
        return self.entries_in(stream, rows, after)[: None if until is None else until - after]

    def entries_in(self, stream: str, rows: Iterable[StoredEvent | Row], after: int = 0) -> Entries:
        """Raises Damaged unless the rows are intact, and follow one another from that version on."""
        entries: Entries = []
        for row in rows:
            try:
                commit: Commit = self.mapper.to_domain_event(row)
            except MapperDeserialisationError as error:
                raise Damaged(stream, _unreadable(row, error).reason) from None
            known = after + len(entries) + 1 - commit.originator_version
            if known < 0:
                raise Damaged(stream, f"entry {after + len(entries) + 1} is missing")
            if known and entries:
                raise Damaged(stream, f"entry {commit.originator_version} is there twice")
            entries += zip(commit.topics[known:], commit.documents[known:], strict=True)
        return entries

    def scan(self, after: int, stop: int, topics: Sequence[str] = ()) -> Batch:
        """A page of all streams' events between two positions, in commit order."""
        items, kinds, wanted = list[Logged[Any]](), sorted(kinds_in(topics)), frozenset(topics)
        while after < stop and len(items) < PAGE:
            rows = self.notification_log.select(after + 1, ROWS, stop + MOST_ENTRIES - 1, kinds)
            reached = min(stop, rows[-1].id) if len(rows) == ROWS else stop
            items += self._events(rows, range(after + 1, reached + 1), wanted)
            after = reached
        return Batch(items, after)

    def scan_streams(self, streams: Sequence[str], after: int, stop: int, topics: Sequence[str]) -> Batch:
        """As `scan`, for these streams only. The `+ 0` keeps the database from walking the whole log."""
        where = f"originator_id IN ({marks(streams)}) AND {self.position} + 0 BETWEEN ? AND ?"
        rows = self.select(where, *streams, after + 1, stop + MOST_ENTRIES - 1, order="+ 0")
        reached = min(stop, rows[-1].id) if len(rows) == ROWS else stop
        return Batch(list(self._events(rows, range(after + 1, reached + 1), frozenset(topics))), reached)

    def at(self, positions: Sequence[int]) -> list[Logged[Any]]:
        """The events at these positions, of which there may be from one to ROWS."""
        its_row = f"SELECT MIN({self.position}) FROM {LOG} WHERE {self.position} >= column1"
        wanted = f"SELECT ({its_row}) FROM (VALUES {marks(positions, '(?)')}) AS wanted"
        return list(self._events(self.select(f"{self.position} IN ({wanted})", *positions), set(positions)))

    def select(self, where: str, *parameters: Any, order: str = "", most: int | None = ROWS) -> list[Row]:
        """Rows as they are stored, in the log's order."""
        statement = f"SELECT {self.row_columns} FROM {LOG} WHERE {where} ORDER BY {self.position} {order}"
        with self.reading() as sql:
            return [Row(*row) for row in sql.rows(statement + f" LIMIT {most}" * bool(most), parameters)]

    def put(self, sql: Sql, rows: Sequence[Row]) -> None:
        """Inserts rows at positions of their own, and moves the head if they pass it."""
        columns = f"{self.position}, originator_id, originator_version, topic, state"
        sql.run(f"INSERT INTO {LOG} ({columns}) VALUES (?, ?, ?, ?, ?)", *rows)
        self.history.advance(sql, rows[-1].id)

    def _events(
        self, rows: Iterable[Any], positions: Container[int], topics: Container[str] = ()
    ) -> Iterator[Logged[Any]]:
        """A damaged row's topics are unknown, so it is one Unreadable for whoever follows its kind."""
        for row in rows:
            stream = str(row.originator_id)
            try:
                commit: Commit = self.mapper.to_domain_event(row)
            except MapperDeserialisationError as error:
                if row.id in positions:
                    yield Logged(row.id, stream, row.originator_version, "", _unreadable(row, error))
                continue
            first = row.id - len(commit.topics) + 1
            for index, topic in enumerate(commit.topics):
                if (not topics or topic in topics) and first + index in positions:
                    version = commit.originator_version + index
                    event = self.codec.decode(stream, version, topic, commit.documents[index])
                    yield Logged(first + index, stream, version, topic, event)


def _unreadable(row: StoredEvent | Row, error: Exception) -> Unreadable:
    return Unreadable(f"the row from entry {row.originator_version} cannot be read: {error}")
