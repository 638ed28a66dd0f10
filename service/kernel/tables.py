"""A projection's tables. A row is a struct, kept as JSON beside the columns that are searched.

Each row belongs to a generation, so that a rebuild can write the next beside the one that is being served.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, Generic, TypeVar

import msgspec

from touchline.service.store.application import MOST_PARAMETERS, Sql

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
        self._save = f"""
            INSERT INTO {self.name} VALUES (?, ?{", ?" * len(names)})
            ON CONFLICT (generation, id) DO UPDATE SET {", ".join(f"{n} = excluded.{n}" for n in names)}
        """

    def create(self, sql: Sql) -> None:
        columns = ["generation INTEGER", "id TEXT", "document TEXT NOT NULL", *self._columns]
        indexes = [index.replace("(", "(generation, ", 1) for index in self._indexes]
        sql.create_table(self.name, f"{', '.join(columns)}, PRIMARY KEY (generation, id)", indexes)

    def select(self, sql: Sql, generation: str, clauses: str, parameters: Sequence[Any]) -> dict[str, T]:
        """By id, in the order that the clauses give. `generation` is an expression in SQL."""
        statement = f"SELECT id, document FROM {self.name} WHERE generation = {generation} AND {clauses}"
        return {id: self._decode(row) for id, row in sql.rows(statement, parameters)}

    def find(self, sql: Sql, generation: str, ids: Collection[str]) -> dict[str, T]:
        found: dict[str, T] = {}
        wanted = list(ids)
        for start in range(0, len(wanted), MOST_PARAMETERS):
            some = wanted[start : start + MOST_PARAMETERS]
            found |= self.select(sql, generation, f"id IN ({', '.join('?' * len(some))})", some)
        return found

    def save(self, sql: Sql, generation: int, rows: Mapping[str, T | None]) -> None:
        """None deletes the row."""
        if gone := [(generation, id) for id, row in rows.items() if row is None]:
            sql.run(f"DELETE FROM {self.name} WHERE generation = ? AND id = ?", *gone)
        if kept := [(generation, id, *self._values(row)) for id, row in rows.items() if row is not None]:
            sql.run(self._save, *kept)

    def _values(self, row: T) -> list[Any]:
        return [msgspec.json.encode(row).decode(), *(value(row) for value in self._columns.values())]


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
            read |= dict.fromkeys(wanted) | table.find(self._sql, str(self._generation), wanted)
        return (written if id in written else read)[id]  # type: ignore[no-any-return]

    def select(self, table: Table[T], clauses: str, *parameters: Any) -> dict[str, T]:
        """By id. The table's rows of this batch are saved first, so that they are found too."""
        written = self._written.pop(table, {})
        table.save(self._sql, self._generation, written)
        self._read[table] |= written
        return table.select(self._sql, str(self._generation), clauses, parameters)

    def put(self, table: Table[T], id: str, row: T | None) -> None:
        """None deletes the row."""
        self._written[table][id] = row

    def save(self) -> None:
        for table, rows in self._written.items():
            table.save(self._sql, self._generation, rows)
