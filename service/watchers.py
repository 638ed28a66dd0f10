"""Wakes streams and long polls when there may be news for them. They then read it for themselves."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from touchline.domain.match.events import Opening, SeatTaken
from touchline.domain.match.record import Envelope
from touchline.domain.match.sides import SIDES
from touchline.service.refusals import Unavailable
from touchline.service.store.entries import Entry, owner_of

EVERYTHING = "*"
WATCH_LIMIT = 10_000
"""Streams and long polls that one process keeps open."""


class Watch:
    """Watches matches and accounts by id. Open it before reading, and no news can slip in between."""

    def __init__(self, watchers: "Watchers") -> None:
        self.subjects: set[str] = set()
        self.news = asyncio.Event()
        self._watchers = watchers

    def extend(self, subjects: Iterable[str]) -> bool:
        """Whether any of them is new."""
        new = set(subjects) - self.subjects
        for subject in new:
            self._watchers.by_subject.setdefault(subject, set()).add(self)
        self.subjects |= new
        return bool(new)

    @property
    def closing(self) -> bool:
        return self._watchers.closing

    async def wait(self, seconds: float) -> bool:
        """Whether there is news. False once the time is up, or the service is closing."""
        if seconds > 0 and not self.closing:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self.news.wait()
        woken = self.news.is_set() and seconds > 0 and not self.closing
        self.news.clear()
        return woken


class Watchers:
    def __init__(self) -> None:
        self.by_subject: dict[str, set[Watch]] = {}
        self.open: set[Watch] = set()
        self.closing = False

    def check_room(self) -> None:
        if len(self.open) >= WATCH_LIMIT:
            raise Unavailable("too_many_streams", f"This server keeps at most {WATCH_LIMIT} streams open.")

    @contextmanager
    def watch(self, *subjects: str) -> Iterator[Watch]:
        self.check_room()
        watch = Watch(self)
        watch.extend(subjects)
        self.open.add(watch)
        try:
            yield watch
        finally:
            self.open.remove(watch)
            for subject in watch.subjects:
                self.by_subject[subject].remove(watch)
                if not self.by_subject[subject]:
                    del self.by_subject[subject]

    def notice(self, entries: list[Entry]) -> None:
        if not (self.open and entries):
            return
        subjects = {EVERYTHING, *map(owner_of, {entry.originator_id for entry in entries})}
        for subject in subjects.union(*map(_newly_seated, entries)):
            for watch in self.by_subject.get(subject, ()):
                watch.news.set()

    def close(self) -> None:
        self.closing = True
        for watch in self.open:
            watch.news.set()


def _newly_seated(entry: Entry) -> Iterable[str]:
    """An account's watchers learn of a new match this way."""
    event = entry.payload.event if isinstance(entry.payload, Envelope) else None
    if isinstance(event, Opening):
        return [manager for side in SIDES if (manager := event.seats[side].manager)]
    return [event.manager] if isinstance(event, SeatTaken) and event.manager else ()
