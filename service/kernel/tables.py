"""A projection's tables. A row is a struct, kept as JSON beside the columns that are searched.

Each row belongs to a generation, so that a rebuild can write the next beside the one that is being served.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from touchline.service.store.sql import MOST_PARAMETERS, Sql, marks

T = TypeVar("T")


def milliseconds(time: datetime | None) -> int | None:
    """A time as a column has it."""
    return int(time.timestamp() * 1000) if time else None


def conditions(filters: Mapping[str, Any]) -> tuple[str, list[Any]]:
    """Clauses of SQL, each with one value for all of its `?`s, a tuple of them, or None to leave it out."""
    given = {clause: value for clause, value in filters.items() if value is not None}
    tuples = (
        value if isinstance(value, tuple) else (value,) * clause.count("?") for clause, value in given.items()
    )
    return " AND ".join(given), [value for values in tuples for value in values]


class Table(Generic[T]):
    def __init__(
        self,
        name: str,
        row: type[T],
        columns: Mapping[str, Callable[[T], Any]] | None = None,
        indexes: Sequence[str] = (),
    ) -> None:
        """A column is given as `"due BIGINT"`, and an index as `"(due) WHERE due IS NOT NULL"`."""
        self.name, self._columns, self._indexes = f"touchline_{name}", columns or {}, indexes
        self._decode = msgspec.json.Decoder(row).decode
        names = ["document", *(column.split()[0] for column in self._columns)]
        self._names = ["generation", "id", *names]
        self._save = f"""
            INSERT INTO {self.name} VALUES (?, ?{", ?" * len(names)})
            ON CONFLICT (generation, id) DO UPDATE SET {", ".join(f"{n} = excluded.{n}" for n in names)}
        """

    def create(self, sql: Sql) -> None:
        columns = ["generation INTEGER", "id TEXT", "document TEXT NOT NULL", *self._columns]
        indexes = [index.replace("(", "(generation, ", 1) for index in self._indexes]
        sql.create_table(self.name, f"{', '.join(columns)}, PRIMARY KEY (generation, id)", indexes)

    def query(
        self, sql: Sql, view: "RowSource", what: str, clauses: str, *parameters: Any
    ) -> list[tuple[Any, ...]]:
        """SELECT `what` from the rows of the view WHERE `clauses`."""
        source, unsaved = self.name, view.unsaved.get(self)
        if unsaved:
            rows = [self._as_object(view.generation, id, row) for id, row in unsaved.items()]
            source = f"""(
                WITH unsaved ({", ".join(self._names)}) AS ({sql.from_json(self.name, self._names)})
                SELECT * FROM {self.name} WHERE id NOT IN (SELECT id FROM unsaved)
                UNION ALL SELECT * FROM unsaved WHERE document IS NOT NULL
            ) AS rows"""
            parameters = msgspec.json.encode(rows).decode(), *parameters
        return sql.rows(
            f"SELECT {what} FROM {source} WHERE generation = {view.generation} AND {clauses}", parameters
        )

    def select(self, sql: Sql, view: "RowSource", clauses: str, parameters: Sequence[Any]) -> dict[str, T]:
        """By id, in the order that the clauses give."""
        return {
            id: self._decode(row) for id, row in self.query(sql, view, "id, document", clauses, *parameters)
        }

    def find(self, sql: Sql, view: "RowSource", ids: Collection[str]) -> dict[str, T]:
        found: dict[str, T] = {}
        wanted, at_once = list(ids), MOST_PARAMETERS - 1
        for start in range(0, len(wanted), at_once):
            some = wanted[start : start + at_once]
            found |= self.select(sql, view, f"id IN ({marks(some)})", some)
        return found

    def save(self, sql: Sql, generation: int, rows: Mapping[str, T | None]) -> None:
        """None deletes the row."""
        if gone := [(generation, id) for id, row in rows.items() if row is None]:
            sql.run(f"DELETE FROM {self.name} WHERE generation = ? AND id = ?", *gone)
        if kept := [(generation, id, *self._values(row)) for id, row in rows.items() if row is not None]:
            sql.run(self._save, *kept)

    def _as_object(self, generation: int | str, id: str, row: T | None) -> dict[str, Any]:
        """A deleted row has no document."""
        values = () if row is None else self._values(row)
        return dict(zip(self._names, (generation, id, *values), strict=False))

    def _values(self, row: T) -> list[Any]:
        return [msgspec.json.encode(row).decode(), *(value(row) for value in self._columns.values())]


class RowSource(Struct, frozen=True):
    """The rows of a `generation`, which may be an expression in SQL. Any `unsaved` ones replace theirs."""

    generation: int | str
    unsaved: Mapping[Table[Any], Mapping[str, Any]] = {}


class Rows:
    """What a projection reads and writes during one batch. It is all saved at the end, each row once."""

    def __init__(self, sql: Sql, generation: int, ids: Collection[str]) -> None:
        """`ids` are those of the batch's streams. A table's rows for them are fetched together."""
        self._sql, self._generation, self._ids = sql, generation, ids
        self._read: dict[Table[Any], dict[str, Any]] = defaultdict(dict)
        self._written: dict[Table[Any], dict[str, Any]] = defaultdict(dict)

    def get(self, table: Table[T], id: str) -> T | None:
        written, read = self._written[table], self._read[table]
        if id not in written and id not in read:
            wanted = self._ids if id in self._ids else [id]
            read |= dict.fromkeys(wanted) | table.find(self._sql, RowSource(self._generation), wanted)
        return (written if id in written else read)[id]  # type: ignore[no-any-return]

    def select(self, table: Table[T], clauses: str, *parameters: Any) -> dict[str, T]:
        """By id. The table's rows of this batch are saved first, so that they are found too."""
        written = self._written.pop(table, {})
        table.save(self._sql, self._generation, written)
        self._read[table] |= written
        return table.select(self._sql, RowSource(self._generation), clauses, parameters)

    def put(self, table: Table[T], id: str, row: T | None) -> None:
        """None deletes the row."""
        self._written[table][id] = row

    def save(self) -> None:
        for table, rows in self._written.items():
            table.save(self._sql, self._generation, rows)


class UnsavedRows(Rows):
    """For a store that takes no writes. What would have been saved is kept in `view`."""

    @property
    def view(self) -> RowSource:
        return RowSource(self._generation, self._written)

    def select(self, table: Table[T], clauses: str, *parameters: Any) -> dict[str, T]:
        return table.select(self._sql, self.view, clauses, parameters)
