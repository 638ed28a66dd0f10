"""SQL that both databases accept, for the log and for the tables that are kept beside it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Sized
from typing import Any

MOST_PARAMETERS = 999
"""What one statement may bind. An older SQLite allows no more."""


class Sql(ABC):
    """A transaction. Statements use `?` for their parameters."""

    tracking: str
    """The table of eventsourcing's tracking records, which are the subscriptions' checkpoints."""

    @abstractmethod
    def rows(
        self, statement: str, parameters: Sequence[Any] = (), *, often: bool = False
    ) -> list[tuple[Any, ...]]:
        """The plan of a statement that runs `often` is kept, so it must be the best at any size of table."""

    @abstractmethod
    def run(self, statement: str, *parameters: Sequence[Any]) -> None:
        """Runs the statement once for each set of parameters, or once if there is none."""

    @abstractmethod
    def has_table(self, name: str) -> bool: ...

    @abstractmethod
    def from_json(self, table: str, columns: Sequence[str]) -> str:
        """A SELECT of rows like the table's, from one parameter: a JSON array of objects."""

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
        """Moves a checkpoint. The recorder's `insert_tracking` would commit apart from the rows."""
        moved = "ON CONFLICT (application_name) DO UPDATE SET notification_id = excluded.notification_id"
        self.run(f"INSERT INTO {self.tracking} VALUES (?, ?) {moved}", (name, position))


def marks(values: Sized, each: str = "?") -> str:
    """A placeholder for each value."""
    return ", ".join([each] * len(values))
