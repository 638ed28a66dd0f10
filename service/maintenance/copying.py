"""Copies a store's log row for row, and derives the rest from it.

It deletes nothing: what an interrupted copy left is compared with the source, and kept.
"""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext

from touchline.service.kernel.subscriptions import REGISTER, enrol
from touchline.service.maintenance.building import KINDS, build_projections
from touchline.service.progress import Progress
from touchline.service.refusals import UnusableStore
from touchline.service.store.application import Access, Store
from touchline.service.store.locations import is_file, open_store
from touchline.service.store.log import Log
from touchline.service.store.rows import Row

_ROWS = 2_000
_ANOTHER = "It holds entries that the source does not, from a copy of another store. Copy to a new one."


def copy_store(source_at: str, target_at: str, progress: Progress) -> int:
    """Gives the head's position. Nothing can open the target until it is whole. Raises UnusableStore."""
    with ExitStack() as opened:
        with _about("source"):
            source = opened.enter_context(closing(open_store(source_at, KINDS, access=Access.READ)))
        with _about("source", source):
            _check_at_rest(source, head := source.head())
            checkpoints = _process_managers_checkpoints(source)
        with _about("target"):
            target = open_store(target_at, KINDS, serving=is_file(target_at), access=Access.FILL)
        log = opened.enter_context(closing(Log(target)))
        _copy_log(source, target, head, progress)
        with _about("target", target):
            build_projections(log, progress, afresh=False)
        with _about("source", source):
            _check_at_rest(source, head)
        with _about("target", target), target.setting_up() as sql:
            for name, version, position in checkpoints:
                enrol(sql, name, version)
                sql.track(name, position)
            target.mark_whole(sql)
    return head


def _check_at_rest(source: Store, head: int) -> None:
    if source.is_served() or source.head() != head:
        raise UnusableStore(
            "It is in use, so a copy would lack what is written later. Stop its servers, and run this again."
        )


def _copy_log(source: Store, target: Store, head: int, progress: Progress) -> None:
    position = 0
    while True:
        with _about("source", source):
            rows = source.select(f"{source.position} > ?", position, most=_ROWS)
        with _about("target", target):
            _extend(target, position, rows, head)
        if not rows:
            return
        progress("Copying the log", position := rows[-1].id, head)


def _extend(target: Store, after: int, rows: list[Row], head: int) -> None:
    with target.setting_up() as sql:
        held = target.select(f"{target.position} > ?", after, most=_ROWS)
        if held != rows[: len(held)]:
            raise UnusableStore(_ANOTHER)
        if missing := rows[len(held) :]:
            target.put(sql, missing)
        if not rows:
            target.history.advance(sql, head)  # if the source has lost its tail, so has its copy


def _process_managers_checkpoints(store: Store) -> list[tuple[str, int, int]]:
    """They cannot be derived, and without them work outside the store would all be done again."""
    with store.reading() as sql:
        tracked = f"{REGISTER} JOIN {sql.tracking} ON application_name = name"
        return (
            sql.rows(f"SELECT name, version, notification_id FROM {tracked}")
            if sql.has_table(REGISTER)
            else []
        )


@contextmanager
def _about(role: str, store: Store | None = None) -> Iterator[None]:
    """Says which of the two failed, without its URL."""
    try:
        with store.explaining() if store else nullcontext():
            yield
    except UnusableStore as error:
        raise UnusableStore(f"The {role}: {error}") from None
