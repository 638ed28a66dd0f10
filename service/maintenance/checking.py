"""Checks every stream of a store. It only reads, and holds one stream at a time."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from itertools import pairwise
from typing import Any

from eventsourcing.persistence import PersistenceError
from msgspec import Struct, field

from touchline.domain.refusals import Refusal
from touchline.service.identity.streams import CREDENTIALS
from touchline.service.kernel.cache import VersionedState
from touchline.service.kernel.repository import Repository
from touchline.service.kernel.streams import StreamKind
from touchline.service.maintenance.building import KINDS
from touchline.service.maintenance.losses import lost_positions
from touchline.service.maintenance.match_checks import check_hash, check_match
from touchline.service.matches.streams import COPIED, MATCH
from touchline.service.packs.streams import PACK
from touchline.service.refusals import Damaged
from touchline.service.store.application import Access, Store
from touchline.service.store.entries import Entries, Unreadable
from touchline.service.store.head import LOG
from touchline.service.store.locations import open_store
from touchline.service.store.log import Log

SHARE = 500
"""About how many rows one process checks at a time."""

_TOPIC = re.compile(r"(\w+:)*\w+\.v\d+")

Share = tuple[str, str]
"""The streams whose names come after the first, up to and including the second."""


class Report(Struct):
    """`damaged` gives the reason for each stream. `unknown` counts streams by what is new in them."""

    streams: int = 0
    damaged: dict[str, str] = field(default_factory=dict)
    unknown: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Report") -> None:
        self.streams += other.streams
        self.damaged |= other.damaged
        self.unknown += other.unknown


def survey(location: str) -> tuple[list[range], list[Share]]:
    """The positions that the log has lost, and its streams in shares. Raises UnusableStore."""
    following = f"""
        SELECT originator_id FROM {LOG} WHERE originator_id > ? AND originator_id <= ?
        ORDER BY originator_id LIMIT 1 OFFSET {SHARE}
    """
    with opened(location) as store:
        with store.reading() as sql:
            [(last,)] = sql.rows(f"SELECT MAX(originator_id) FROM {LOG}")
        bounds = [""]
        while last and bounds[-1] != last:
            with store.reading() as sql:
                found = sql.rows(following, (bounds[-1], last))
            bounds.append(found[0][0] if found else last)
        return _lost(store), list(pairwise(bounds))


def _lost(store: Store) -> list[range]:
    """A page that cannot be read stops the search. The streams that are on it are then named as damaged."""
    for _ in range(2):
        try:
            return list(lost_positions(store))
        except PersistenceError:
            store.head()  # which fails too, if it is the whole store that does not answer
    return []


def check_share(location: str, share: Share) -> Report:
    """Raises UnusableStore."""
    with opened(location) as store:
        with store.reading() as sql:
            within = f"FROM {LOG} WHERE originator_id > ? AND originator_id <= ?"
            streams = sql.rows(f"SELECT DISTINCT originator_id {within} ORDER BY 1", share)
        checker, report = Checker(store), Report(len(streams))
        for (stream,) in streams:
            try:
                if unknown := checker.check(stream):
                    report.unknown[unknown] += 1
            except Damaged as damage:
                whose = "" if damage.stream == stream else f"it needs {damage.stream}, and "
                report.damaged[stream] = whose + damage.reason
    return report


class Checker:
    def __init__(self, store: Store) -> None:
        self._store, self._repository = store, Repository(Log(store), KINDS.by_name.values())

    def check(self, stream: str) -> str | None:
        """Names what only a newer Touchline could check, if there is any such thing. Raises Damaged."""
        try:
            try:
                return self._check(stream)
            except PersistenceError:
                # A bad page fails again in a store that otherwise answers. A lost connection does not.
                self._store.head()
                return self._check(stream)
        except Damaged:
            raise
        except PersistenceError as error:
            self._store.head()
            raise Damaged(stream, f"the database cannot read it: {self._store.explain(error)}") from None
        except Exception as error:
            raise Damaged(stream, f"it cannot be checked: {error!r}") from None

    def _check(self, stream: str) -> str | None:
        name, _, id = stream.partition(":")
        entries = self._store.entries_in(
            stream, self._store.select("originator_id = ?", stream, order="+ 0", most=None)
        )
        if not (kind := KINDS.by_name.get(name)):
            return f"the kind `{name}`"
        try:
            state = self._repository.fold(kind, id, VersionedState(), entries).state
        except Damaged as damage:
            if not (newer := self._newer(kind, stream, entries, damage)):
                raise
            if kind is MATCH:
                check_hash(id, entries)
            return newer
        if kind is MATCH and state:
            check_match(state, entries, self._repository.lookup)
        elif kind is CREDENTIALS and not self._store.recorder.select_events(MATCH.stream(id), limit=1):
            raise Damaged(MATCH.stream(id), "it is missing")
        return None

    def _newer(
        self, kind: StreamKind[Any, Any], stream: str, entries: Entries, damage: Damaged
    ) -> str | None:
        cause = damage.__cause__
        if isinstance(cause, Refusal) and cause.code in ("unknown_ruleset", "unknown_rules_version"):
            return "rules"
        if damage.stream != stream:
            return self.check(damage.stream)
        for version, (topic, document) in enumerate(entries, 1):
            if isinstance(event := KINDS.decode(stream, version, topic, document), Unreadable):
                own = topic.removeprefix(COPIED)
                return f"the event `{own}`" if _TOPIC.fullmatch(own) and own not in kind.types else None
            if kind is PACK and PACK.stream(sha256(event.document).hexdigest()) == stream:
                return "a form of pack"
        return None


@contextmanager
def opened(location: str) -> Iterator[Store]:
    """For reading. A failure of the database becomes UnusableStore."""
    with closing(open_store(location, KINDS, access=Access.READ)) as store, store.explaining():
        yield store
