"""The store's format version, so that an older Touchline never writes to a newer one's store."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from touchline.service.refusals import UnusableStore
from touchline.service.store.database import Sql

FORMAT = 1


def prepare(transaction: Callable[[], AbstractContextManager[Sql]], create_log: Callable[[], None]) -> None:
    """Sets up an empty store, and leaves any other as it is. Raises UnusableStore.

    The version is written last, so a set-up that was cut short is simply done again.
    """
    with transaction() as sql:
        sql.run("CREATE TABLE IF NOT EXISTS touchline_format (version INTEGER PRIMARY KEY)")
        [(found,)] = sql.rows("SELECT MAX(version) FROM touchline_format")
    if found is None:
        create_log()
        with transaction() as sql:
            sql.run("INSERT INTO touchline_format VALUES (?) ON CONFLICT DO NOTHING", (FORMAT,))
    elif found > FORMAT:
        raise UnusableStore(
            f"The store has format version {found}, which is newer than this Touchline's {FORMAT}. "
            "Upgrade Touchline, or restore a backup from before the upgrade."
        )
