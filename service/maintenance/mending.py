"""Takes a store's damaged and lost rows from a backup, and leaves all of its others as they are."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import closing

from touchline.service.maintenance.building import KINDS, build_projections
from touchline.service.maintenance.checking import Checker, opened
from touchline.service.matches.streams import MATCH
from touchline.service.progress import Progress
from touchline.service.refusals import Damaged, UnusableStore
from touchline.service.store.application import Store
from touchline.service.store.head import LOG
from touchline.service.store.locations import open_store
from touchline.service.store.log import Log
from touchline.service.store.rows import Row, extent_of, is_intact

_LAST_POSITION = 2**63 - 1


def mend(
    location: str, backup_at: str, damaged: Collection[str], lost: Iterable[range], progress: Progress
) -> list[str]:
    """Gives the streams that got rows back. Servers then read the store afresh. Raises UnusableStore."""
    with opened(backup_at) as backup, closing(open_store(location, KINDS)) as store, store.explaining():
        _check_same_history(store, backup, damaged)
        # A row's own name may be what is damaged, so the backup says whose each position is.
        spoilt = [range(row.id, row.id + 1) for stream in damaged for row in _rows(store, stream)]
        streams = {
            *damaged,
            *(row.originator_id for each in (*lost, *spoilt) for row in _within(backup, each)),
        }
        checker, mended = Checker(backup), []
        for done, stream in enumerate(sorted(streams)):
            progress("Mending", done, len(streams))
            try:
                checker.check(stream)
            except Damaged:
                continue
            if _put_back(store, _rows(backup, stream)):
                mended.append(stream)
    if mended:
        with closing(Log(open_store(location, KINDS))) as log:  # the mending has alerted this process too
            build_projections(log, progress, afresh=True)
    return mended


def _check_same_history(store: Store, backup: Store, damaged: Collection[str]) -> None:
    """The backup's newest row of a match must be the store's too, unless the store has it damaged or lost."""
    for row in _newest_first(backup):
        for held in _within(store, range(row.id, row.id + 1)):
            if is_intact(row) and is_intact(held) and held.originator_id not in damaged:
                if _same(store, held, row):
                    return
                raise UnusableStore(
                    "That backup is of another store, or of a history that a restore has since undone. "
                    "Nothing was changed."
                )


def _newest_first(backup: Store) -> Iterator[Row]:
    """Only matches' rows, since an upgrade may add or move others."""
    before, where = _LAST_POSITION, f"topic = ? AND {backup.position} < ?"
    while rows := backup.select(where, MATCH.name, before, order="DESC"):
        yield from rows
        before = rows[-1].id


def _put_back(store: Store, rows: list[Row]) -> bool:
    changed = False
    with store.setting_up() as sql:
        for row in rows:
            held = _within(store, range(row.id - extent_of(row.state).entries + 1, row.id + 1))
            sound = list(filter(is_intact, held))
            if any(each.originator_id != row.originator_id or _same(store, each, row) for each in sound):
                continue
            sql.run(f"DELETE FROM {LOG} WHERE {store.position} = ?", *[(each.id,) for each in (*held, row)])
            sql.run(f"DELETE FROM {LOG} WHERE originator_id = ? AND originator_version = ?", row[1:3])
            store.put(sql, [row])
            changed = True
        if changed:
            store.history.alert_all(sql)
    return changed


def _same(store: Store, one: Row, other: Row) -> bool:
    return bool(store.mapper.to_domain_event(one) == store.mapper.to_domain_event(other))


def _rows(store: Store, stream: str) -> list[Row]:
    return store.select("originator_id = ?", stream, order="+ 0", most=None)


def _within(store: Store, positions: range) -> list[Row]:
    return store.select(f"{store.position} BETWEEN ? AND ?", positions[0], positions[-1], most=None)
