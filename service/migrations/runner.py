"""Leads a store from its format to this release's. Several processes may share the work."""

from contextlib import closing

from touchline.service.kernel.streams import StreamKinds
from touchline.service.migrations.format_2 import Format2
from touchline.service.migrations.format_3 import Format3
from touchline.service.migrations.step import Step
from touchline.service.progress import Progress
from touchline.service.store.application import Access, Store
from touchline.service.store.formats import FORMAT, FORMATS, UPGRADING, format_of
from touchline.service.store.locations import open_store

STEPS: dict[int, type[Step]] = {2: Format2, 3: Format3}


def migrate(location: str, progress: Progress) -> None:
    """Raises UnusableStore."""
    with closing(open_store(location, StreamKinds([]), serving=True, access=Access.UPGRADE)) as store:
        steps = {number: step(store, progress) for number, step in STEPS.items()}
        _check_room(store, steps)
        while _advance(store, steps):
            pass
        progress("Freeing the old rows' space", 0, 1)
        store.shrink()
        with store.setting_up() as sql:
            sql.run(f"DROP TABLE IF EXISTS {UPGRADING}")


def _check_room(store: Store, steps: dict[int, Step]) -> None:
    with store.setting_up() as sql:
        found = format_of(sql) or FORMAT
        if size := sum(step.survey(sql) for number, step in steps.items() if number > found):
            store.check_room(sql, size)


def _advance(store: Store, steps: dict[int, Step]) -> bool:
    with store.setting_up() as sql:
        found = format_of(sql) or FORMAT
        if sql.has_table(UPGRADING) and steps[found].advance(sql):
            return True
        if found < FORMAT:
            sql.create_table(UPGRADING, "unfinished INTEGER PRIMARY KEY")
            sql.run(f"INSERT INTO {FORMATS} VALUES (?)", (found + 1,))
            steps[found + 1].begin(sql)
        return found < FORMAT
