"""Brings a store up to this release: its format first, and then its projections."""

from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from touchline.service.maintenance.building import KINDS, build_projections
from touchline.service.migrations.runner import migrate
from touchline.service.progress import Progress
from touchline.service.store.application import Access
from touchline.service.store.errors import OutdatedStore
from touchline.service.store.formats import check_current
from touchline.service.store.locations import open_store
from touchline.service.store.log import Log

T = TypeVar("T")


def upgrade(location: str, progress: Progress) -> bool:
    """Says whether the store's format was an older one. It sets up an empty one. Raises UnusableStore."""
    if outdated := _is_outdated(location):
        migrate(location, progress)
    with closing(Log(open_store(location, KINDS, access=Access.UPGRADE))) as log:
        if log.store.holds_any_name:
            build_projections(log, progress, afresh=False)
    return outdated


def open_upgraded(location: str, open: Callable[[], T], progress: Progress) -> T:
    """What `open` gives, after an upgrade if it asks for one."""
    try:
        return open()
    except OutdatedStore:
        upgrade(location, progress)
    return open()


def _is_outdated(location: str) -> bool:
    with closing(open_store(location, KINDS, access=Access.UPGRADE)) as store, store.setting_up() as sql:
        try:
            check_current(sql)
        except OutdatedStore:
            return True
    return False
