"""Drops every projection, and builds it again from the log."""

import time
from collections.abc import Iterator

from touchline.service.projections.projector import NAME, TABLES, create_tables, project_batch
from touchline.service.store.log import Log


def rebuild(log: Log) -> Iterator[int]:
    """Blocks. Yields the position in the log after each batch.

    The tables and their position go in one transaction, as they do in every batch. So after a kill they
    are only behind, and a server or another rebuild goes on from there.
    """
    head, position = log.head(), 0
    with log.database.writing() as sql:
        for table in TABLES:
            sql.run(f"DROP TABLE IF EXISTS {table}")
        create_tables(sql)
        sql.untrack(NAME)
    while position < head:
        began = time.monotonic()
        position = project_batch(log)
        held = time.monotonic() - began
        yield min(position, head)
        if not log.database.shared:
            # SQLite's writers do not queue, they poll. Without a gap a server's commits would time out.
            time.sleep(held)
