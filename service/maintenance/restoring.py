"""Puts a SQLite backup in a store's place."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from touchline.service.maintenance.building import KINDS
from touchline.service.migrations.runner import migrate
from touchline.service.progress import Progress
from touchline.service.refusals import StoreInUse, UnusableStore
from touchline.service.store import sqlite_file
from touchline.service.store.application import Access
from touchline.service.store.backup import explaining, snapshot
from touchline.service.store.errors import OutdatedStore
from touchline.service.store.locations import is_file, open_store
from touchline.service.store.sqlite_file import beside


@contextmanager
def readable(backup: str, progress: Progress) -> Iterator[str]:
    """Where to read a backup. An earlier release's file is left as it is, and a copy of it is upgraded."""
    try:
        open_store(backup, KINDS, access=Access.READ).close()
    except OutdatedStore:
        if not is_file(backup):
            raise
    else:
        yield backup
        return
    path = Path(backup).expanduser()
    with explaining(f"Cannot upgrade a copy of {path}"), snapshot(path, path) as draft:
        migrate(str(draft), progress)
        yield str(draft)


class Restore:
    """Holds the store, so that no server starts, and a `draft` of what will take its place."""

    def __init__(self, store: Path, draft: Path) -> None:
        self._store, self.draft = store, draft

    def finish(self) -> Path | None:
        """Gives the name under which the old store is kept. There is a store in its place at every moment."""
        store, kept = self._store, sqlite_file.aside(self._store) if self._store.exists() else None
        if kept:
            sqlite_file.make_private(store)
            kept.hardlink_to(store)
            if beside(store, "-wal").exists():
                beside(store, "-wal").rename(beside(kept, "-wal"))
        sqlite_file.set_wal_aside(store)
        self.draft.replace(store)
        return kept


@contextmanager
def restoring(backup: Path, store: Path) -> Iterator[Restore]:
    """Raises UnusableStore."""
    if not backup.is_file():
        raise UnusableStore(f"There is no backup at {backup}.")
    if (store := store.resolve()).exists() and backup.samefile(store):
        raise UnusableStore(f"{backup} is the store itself. Name the store to replace with --database.")
    try:
        claim = sqlite_file.claim(store)
    except StoreInUse:
        raise StoreInUse(f"A server is using {store}. Stop it, and run this again.") from None
    with closing(claim), explaining(f"Cannot restore {backup}"), snapshot(backup, store) as draft:
        yield Restore(store, draft)
