"""Which format a store has, and who may open it. service/migrations leads from each to the next."""

from touchline.service.refusals import UnusableStore
from touchline.service.store.errors import OutdatedStore
from touchline.service.store.sql import Sql

FORMAT = 3
FORMATS = "touchline_format"
"""A row for each format that the store has had. Every release refuses a store whose highest is too new."""
HALF_COPIED = 999_999_999
"""The format of a store that a copy has yet to finish."""
UPGRADING = "touchline_upgrade"
"""Exists while the step to the store's highest format is unfinished."""


def format_of(sql: Sql) -> int | None:
    """None if the database holds no store."""
    return sql.rows(f"SELECT MAX(version) FROM {FORMATS}")[0][0] if sql.has_table(FORMATS) else None


def check_known(found: int) -> None:
    """Raises UnusableStore unless this Touchline can use or upgrade a store of that format."""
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


def check_current(sql: Sql) -> None:
    if sql.has_table(UPGRADING):
        raise OutdatedStore("The store's upgrade has not finished. Run `touchline upgrade` to finish it.")
    if format_of(sql) != FORMAT:
        raise OutdatedStore(
            "That store is an earlier release's. Run `touchline upgrade` on it first, or on a backup of it "
            "if the earlier release must still be able to open it."
        )
