"""Finds lost rows. Each row says how many positions it takes, and the head says where the log ends."""

from collections.abc import Iterator

from touchline.service.store.application import Store
from touchline.service.store.head import LOG
from touchline.service.store.rows import HEADER_SIZE, extent_of, is_intact

_ROWS = 20_000


def lost_positions(store: Store) -> Iterator[range]:
    """Blocks. The positions just before a damaged row count as that row's."""
    position, reached = store.position, 0
    with store.reading() as sql:
        [(followed,)] = sql.rows(f"SELECT COALESCE(MAX(notification_id), 0) FROM {sql.tracking}")
    head = max(followed, store.head())
    headers = f"""
        SELECT {position}, substr({store.state}, 1, {HEADER_SIZE}) FROM {LOG}
        WHERE {position} > ? ORDER BY {position} LIMIT {_ROWS}
    """
    while reached < head:
        with store.reading() as sql:
            rows = sql.rows(headers, (reached,))
        if not rows:
            yield range(reached + 1, head + 1)
            return
        for last, header in rows:
            gap = range(reached + 1, last - sum(extent_of(header)) + 1)
            if gap and all(map(is_intact, store.select(f"{position} = ?", last))):
                yield gap
            reached = last
