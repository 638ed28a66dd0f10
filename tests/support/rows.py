"""Harm to a store's rows, behind the service's back."""

from tests.support.service import change, opened
from touchline.service.store.application import Access
from touchline.service.store.rows import Commit

ROW = "originator_id = ? AND originator_version = ?"


def rows_of(database, stream=None):
    with opened(database, access=Access.READ) as store:
        return store.select(*(("originator_id = ?", stream) if stream else ("1 = 1",)), most=None)


def entries_of(database, stream):
    """Its topics and documents."""
    with opened(database, access=Access.READ) as store:
        return store.read(stream)


def holding(database, stream, event):
    """The stream and version of the first row with an event of that name."""
    topics = [topic for topic, _ in entries_of(database, stream)]
    version = 1 + next(n for n, topic in enumerate(topics) if f":{event}.v" in topic)
    return stream, max(row[2] for row in rows_of(database, stream) if row[2] <= version)


def cut_short(database, stream, event):
    change(
        database,
        f"UPDATE {{log}} SET state = substr(state, 1, 20) WHERE {ROW}",
        holding(database, stream, event),
    )


def lose(database, stream, event):
    change(database, f"DELETE FROM {{log}} WHERE {ROW}", holding(database, stream, event))


def rewrite(database, stream, entries):
    """Puts other entries in a stream's rows, with good checksums, as an upgrade carries old damage over."""
    starts = [row.originator_version for row in rows_of(database, stream)]
    for start, end in zip(starts, [*starts[1:], len(entries) + 1], strict=True):
        with opened(database) as store:
            row = store.mapper.to_stored_event(
                Commit(stream, start, *zip(*entries[start - 1 : end - 1], strict=True))
            )
        change(database, f"UPDATE {{log}} SET state = ? WHERE {ROW}", (row.state, stream, start))


def add(database, stream, topic, document):
    with opened(database) as store:
        store.insert([store.mapper.to_stored_event(Commit(stream, 1, [topic], [document]))])
