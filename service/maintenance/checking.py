"""Checks every stream of a store. It only reads, and holds one stream at a time."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from hashlib import sha256
from itertools import pairwise
from typing import Any

from eventsourcing.persistence import PersistenceError, StoredEvent
from msgspec import Struct, field

from touchline.domain.match.model.refusals import Refusal
from touchline.service.application import AGGREGATES
from touchline.service.kernel.core import OWN_KINDS
from touchline.service.kernel.repository import Repository
from touchline.service.kernel.streams import StreamKind, StreamMapper
from touchline.service.maintenance.match_checks import check_hash, check_match
from touchline.service.matches.keys import KEYS
from touchline.service.matches.stream import COPIED, MATCH
from touchline.service.packs.stream import PACK
from touchline.service.refusals import Damaged
from touchline.service.store.application import Access, Store
from touchline.service.store.entries import Unreadable
from touchline.service.store.locations import open_store
from touchline.service.store.log import Log

SHARE = 5_000
"""About how many entries one process checks at a time."""

_KINDS = {kind.name: kind for kind in (*AGGREGATES, *OWN_KINDS)}
_TOPIC = re.compile(r"(\w+:)*\w+\.v\d+")

Share = tuple[str, str]
"""The streams whose names come after the first, up to and including the second."""


class Report(Struct):
    """`damaged` gives the reason for each stream. `unknown` counts streams by what is new in them."""

    streams: int = 0
    entries: int = 0
    damaged: dict[str, str] = field(default_factory=dict)
    unknown: Counter[str] = field(default_factory=Counter)


def survey(location: str) -> tuple[int, list[Share]]:
    """How many entries the log has, and its streams in shares. Raises UnusableStore."""
    with _opened(location) as store:
        with store.reading() as sql:
            [(entries, last)] = sql.rows(f"SELECT COUNT(*), MAX(originator_id) FROM {store.table}")
        following = f"""
            SELECT originator_id FROM {store.table} WHERE originator_id > ? AND originator_id <= ?
            ORDER BY originator_id LIMIT 1 OFFSET {SHARE}
        """
        bounds = [""]
        while last and bounds[-1] != last:
            with store.reading() as sql:
                found = sql.rows(following, (bounds[-1], last))
            bounds.append(found[0][0] if found else last)
    return entries, list(pairwise(bounds))


def check_share(location: str, share: Share) -> Report:
    """Raises UnusableStore."""
    report = Report()
    with _opened(location) as store:
        with store.reading() as sql:
            within = f"FROM {store.table} WHERE originator_id > ? AND originator_id <= ?"
            streams = sql.rows(f"SELECT originator_id, COUNT(*) {within} GROUP BY 1 ORDER BY 1", share)
        checker = _Checker(store)
        for stream, entries in streams:
            report.streams += 1
            report.entries += entries
            try:
                if unknown := checker.check(stream):
                    report.unknown[unknown] += 1
            except Damaged as damage:
                whose = "" if damage.stream == stream else f"it needs {damage.stream}, and "
                report.damaged[stream] = whose + damage.reason
    return report


class _Checker:
    def __init__(self, store: Store) -> None:
        self._store, self._repository = store, Repository(Log(store), _KINDS.values())

    def check(self, stream: str) -> str | None:
        """Names what only a newer Touchline could check, if there is any such thing. Raises Damaged."""
        name, _, id = stream.partition(":")
        if name not in _KINDS:
            return f"the kind `{name}`"
        try:
            try:
                return self._check(_KINDS[name], id)
            except PersistenceError:
                # A bad page fails again in a store that otherwise answers. A lost connection does not.
                self._store.head()
                return self._check(_KINDS[name], id)
        except Damaged:
            raise
        except PersistenceError as error:
            self._store.head()
            raise Damaged(stream, f"the database cannot read it: {self._store.explain(error)}") from None
        except Exception as error:
            raise Damaged(stream, f"it cannot be checked: {error!r}") from None

    def _check(self, kind: StreamKind[Any, Any], id: str) -> str | None:
        stream, select = kind.stream(id), self._store.recorder.select_events
        try:
            snapshot = self._repository.replay(kind, id)
        except Damaged as damage:
            rows = select(stream)
            if not (newer := self._newer(kind, rows, damage)):
                raise
            if kind is MATCH:
                check_hash(id, rows)
            return newer
        if kind is MATCH and snapshot.state:
            # A server may have added to it since it was folded.
            check_match(snapshot.state, select(stream, lte=snapshot.version), self._repository.lookup)
        elif kind is KEYS and not select(MATCH.stream(id), limit=1):
            raise Damaged(MATCH.stream(id), "it is missing")
        return None

    def _newer(self, kind: StreamKind[Any, Any], rows: Sequence[StoredEvent], damage: Damaged) -> str | None:
        if [row.originator_version for row in rows] != list(range(1, len(rows) + 1)):
            return None
        cause = damage.__cause__
        if isinstance(cause, Refusal) and cause.code in ("unknown_ruleset", "unknown_rules_version"):
            return "rules"
        if damage.stream != rows[0].originator_id:
            return self.check(damage.stream)
        for row in rows:
            entry: Any = self._store.mapper.to_domain_event(row)
            if isinstance(entry.event, Unreadable):
                topic = str(row.topic).removeprefix(COPIED)
                return f"the event `{topic}`" if _TOPIC.fullmatch(topic) and topic not in kind.types else None
            if kind is PACK and PACK.stream(sha256(entry.event.document).hexdigest()) == damage.stream:
                return "a form of pack"
        return None


@contextmanager
def _opened(location: str) -> Iterator[Store]:
    store = open_store(location, StreamMapper(list(_KINDS.values())), access=Access.READ)
    with closing(store), store.explaining():
        yield store
