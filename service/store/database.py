"""What the service needs from a database, whichever it is."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

from eventsourcing.persistence import ApplicationRecorder


class Sql(Protocol):
    """A transaction. Statements use `?` for their parameters, and only SQL that both databases accept."""

    def rows(self, statement: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]: ...

    def run(self, statement: str, *parameters: Sequence[Any]) -> None:
        """Runs the statement once for each set of parameters, or once if there is none."""

    def position(self, projection: str) -> int:
        """How far in the log a projection has come."""

    def track(self, projection: str, position: int) -> None:
        """Moves a projection on. Raises IntegrityError unless `position` is beyond the one recorded."""

    def untrack(self, projection: str) -> None: ...


class Database(Protocol):
    """Every method blocks, and raises eventsourcing's PersistenceError on failure."""

    shared: bool
    """Whether other processes may be serving the same matches."""

    @property
    def recorder(self) -> ApplicationRecorder: ...

    def reading(self) -> AbstractContextManager[Sql]: ...

    def writing(self) -> AbstractContextManager[Sql]:
        """A transaction on the projections. Only one runs at a time, across all processes."""

    def close(self) -> None: ...
