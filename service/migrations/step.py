"""What the runner asks of the step to a format."""

from touchline.service.progress import Progress
from touchline.service.store.application import Store
from touchline.service.store.sql import Sql


class Step:
    """Each call is one transaction, which no other process's overlaps. A step may be killed at any moment."""

    def __init__(self, store: Store, progress: Progress) -> None:
        self.store, self.progress = store, progress

    def survey(self, sql: Sql) -> int:
        """Gives the bytes of disk that it needs. It changes nothing, and raises if the step cannot work."""
        return 0

    def begin(self, sql: Sql) -> None:
        """Shuts earlier releases out. The store has the step's format from this transaction on."""

    def advance(self, sql: Sql) -> bool:
        """Does a batch of the work, going by the store alone. False once there is none left."""
        return False
