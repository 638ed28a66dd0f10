"""Store format 3: a row for each commit, in place of one for each event. Events keep their positions."""

from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from itertools import count

import msgspec

from touchline.service.kernel.subscriptions import enrol
from touchline.service.matches.streams import COPIED, MATCH
from touchline.service.migrations.backfill import give_handles, give_parents, give_rulings
from touchline.service.migrations.old_log import PAGE, OldLog, OldRow
from touchline.service.migrations.step import Step
from touchline.service.progress import Progress
from touchline.service.refusals import UnusableStore
from touchline.service.store.application import Store
from touchline.service.store.entries import kind_of
from touchline.service.store.head import LOG
from touchline.service.store.rows import MOST_ENTRIES, Commit, Row
from touchline.service.store.sql import Sql, marks

_DERIVED = """
    subscriptions matches managers standings listings timings postings rating_bands bans rateable_matches
    ratings people competitions involvements competition_tasks ai_entrants mailboxes messages
    wanted_notices match_audiences competition_audiences
"""
"""The tables that are built again from the new log, or not at all."""
_PROCESS_MANAGERS = ("clocks/1", "rounds/1", "ai_rounds/1", "bans/1", "deliveries/1")
"""Their checkpoints cannot be derived."""
_KEYS_HELD = 20_000


class Format3(Step):
    def __init__(self, store: Store, progress: Progress) -> None:
        super().__init__(store, progress)
        self._keys = OrderedDict[str, bytes]()

    def survey(self, sql: Sql) -> int:
        """It reads every row, so that a page which cannot be read stops the upgrade in time."""
        if sql.has_table(LOG):
            raise UnusableStore(
                "An earlier release's backup was restored over a newer store, and the database holds parts "
                "of both. Restore it into an empty database."
            )
        old, size = OldLog(self.store, sql), 0
        head = old.head()
        for number, row in enumerate(old.rows()):
            size += len(row.document)
            if not number % PAGE:
                self.progress("Reading the log", row.position, head)
        return size // 2

    def begin(self, sql: Sql) -> None:
        old = OldLog(self.store, sql)
        old.fence()
        for table in _DERIVED.split():
            sql.run(f"DROP TABLE IF EXISTS touchline_{table}")
        self.store.create_log(sql)
        # A checkpoint beyond the log is evidence that its tail was lost, which the head now keeps.
        [(reached,)] = sql.rows(f"SELECT COALESCE(MAX(notification_id), 0) FROM {sql.tracking}")
        self.store.history.advance(sql, head := max(reached, old.head()))
        others = f"application_name NOT IN ({marks(_PROCESS_MANAGERS)})"
        sql.run(f"DELETE FROM {sql.tracking} WHERE {others}", _PROCESS_MANAGERS)
        for name in _PROCESS_MANAGERS:
            enrol(sql, name, 1)
        positions = count(head + 1)
        give_handles(old, positions)
        give_rulings(old, positions)
        give_parents(old, positions)

    def advance(self, sql: Sql) -> bool:
        old = OldLog(self.store, sql)
        if not old.fenced:
            return False
        [(done,)] = sql.rows(f"SELECT COALESCE(MAX({old.position}), 0) FROM {LOG}")
        if not (page := old.page(done)):
            sql.run(f"DROP TABLE {old.table}")
            return False
        commits = _commits(page)[: -1 if len(page) == PAGE else None]  # the last may go on in the next page
        ends = [done, *(commit[-1].position for commit in commits)]
        self.store.put(sql, [self._row(old, *each) for each in zip(commits, ends, strict=False)])
        self._compare(sql, [row for commit in commits for row in commit])
        self.progress("Rewriting the log", ends[-1], old.head())
        return True

    def _row(self, old: OldLog, rows: Sequence[OldRow], previous: int) -> Row:
        position, stream, version, *_ = rows[0]
        topics, documents = [row.full_topic for row in rows], [row.document for row in rows]
        commit = Commit(stream, version, topics, documents, self._key(old, stream), position - previous - 1)
        stored = self.store.mapper.to_stored_event(commit)
        return Row(rows[-1].position, stream, version, stored.topic, stored.state)

    def _key(self, old: OldLog, stream: str) -> bytes:
        """A match's seed, or a fork's own. Without it, a row only keeps more of its receipts."""
        if kind_of(stream) != MATCH.name:
            return b""
        if (key := self._keys.pop(stream, None)) is None:
            key, openings = b"", old.of(stream, "originator_version = 1")
            if openings and openings[0].topic.startswith(COPIED):
                openings += old.of(stream, "topic LIKE '%MatchForked.v1'")
            with suppress(ValueError, LookupError, TypeError):
                key = bytes.fromhex(msgspec.json.decode(openings[-1].document)["event"]["seed"])[:64]
        self._keys[stream] = key
        if len(self._keys) > _KEYS_HELD:
            self._keys.popitem(last=False)
        return key

    def _compare(self, sql: Sql, rows: Sequence[OldRow]) -> None:
        """What the database gives back must be the old events byte for byte, and so have their receipts."""
        position, found = self.store.position, []
        select = f"SELECT {self.store.row_columns} FROM {LOG} WHERE {position} >= ? ORDER BY {position}"
        for row in map(Row._make, sql.rows(select, (rows[0].position,))):
            commit: Commit = self.store.mapper.to_domain_event(row)
            for index, entry in enumerate(zip(commit.topics, commit.documents, strict=True)):
                at = row.id - len(commit.topics) + 1 + index
                found.append((at, row.originator_id, row.originator_version + index, *entry))
        if found != [(*row[:3], row.full_topic, row.document) for row in rows]:
            raise UnusableStore(
                f"The upgrade stopped, because the new rows from position {rows[0].position:,} do not give "
                "the old events back. The old rows are all still there."
            )


def _commits(rows: Sequence[OldRow]) -> list[list[OldRow]]:
    """The events of one command follow each other in their stream and in the log, and have one time."""
    commits: list[list[OldRow]] = []
    expected = None
    for row in rows:
        time = row.document.rpartition(b',"time":')[2]
        if (row.position, row.stream, row.version, time) != expected or len(commits[-1]) == MOST_ENTRIES:
            commits.append([])
        commits[-1].append(row)
        expected = row.position + 1, row.stream, row.version + 1, time
    return commits
