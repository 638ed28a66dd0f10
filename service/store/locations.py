"""A store is named by the path of a SQLite file, or by a PostgreSQL URL."""

import re
from pathlib import Path

from touchline.service.refusals import UnusableStore
from touchline.service.store.application import Access, Store
from touchline.service.store.entries import Codec
from touchline.service.store.sqlite import SqliteStore


def open_store(location: str, codec: Codec, *, serving: bool = False, access: Access = Access.WRITE) -> Store:
    """Raises UnusableStore."""
    if is_file(location):
        return SqliteStore(Path(location), codec, access, serving=serving)
    if not location.startswith(("postgresql://", "postgres://")):
        raise UnusableStore("A database is the path of a SQLite file, or a URL that starts postgresql://.")
    try:
        from touchline.service.store.postgres import PostgresStore
    except ImportError as error:
        remedy = 'Install Touchline with its `postgres` extra: pip install ".[postgres]" in its folder.'
        raise UnusableStore(f"PostgreSQL needs a driver ({error}). {remedy}") from None
    return PostgresStore(location, codec, access, serving=serving)


def is_file(location: str) -> bool:
    """A mistyped URL is no file either: its password would be shown, or become the name of a new store."""
    return not re.search(r"://|^postgres(ql)?:|\bpassword ?=", location)
