"""Bringing an exported match into memory, to look at it or to play on from it."""

from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from touchline.api.python.terms import seat_of, setup_of
from touchline.domain.audit.export import read_export
from touchline.domain.audit.forking import Parent
from touchline.domain.audit.upcasting import Document, read_envelope
from touchline.domain.audit.verification import verify
from touchline.domain.games import rules_for
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import Pair, each_side
from touchline.domain.match.rules.record import MatchRecord
from touchline.domain.match.rules.state import Match
from touchline.domain.refusals import Malformed


class Loaded(NamedTuple):
    """`copied` are its first events as the file had them. A fork's receipt covers their times too."""

    match: Match
    events: list[Event]
    copied: list[Document]


def loaded(source: str | PathLike[str] | bytes, at: int | None, ais: Pair[str | None], seed: str) -> Loaded:
    """The match as it ended, or forked at the last decision up to `at`."""
    export = read_export(_bytes_of(source), any_size=True)
    if mismatch := verify(export).first_mismatch:
        where = f" at event {mismatch.seq}" if mismatch.seq else ""
        raise Malformed("invalid_export", f"The export does not verify{where}. {mismatch.detail}")
    log = [read_envelope(written) for written in export.log]
    rules, found = rules_for(log[0].event.ruleset, log[0].event.rules_version), export.pack()
    pack = next((pack for _, pack in rules.every_pack() if pack.id == found.id), found)
    record, events = MatchRecord.fold(export.header.match, rules, pack, log), [each.event for each in log]
    if at is None:
        if ais.home or ais.away:
            raise Malformed("nothing_to_play", "The match is over. Give `at`, for the AIs to play on from.")
        return Loaded(record.match, events, list(export.log))
    parent, setup = (
        Parent(record, list(export.log)),
        setup_of(each_side(lambda s: seat_of(s, ais[s], None)), seed),
    )
    fork = parent.fork(at := parent.nearest(at), record.id, setup, datetime.now(UTC))
    return Loaded(
        fork.record.match, [*events[:at], *(each.event for each in fork.own)], list(export.log)[:at]
    )


def _bytes_of(source: str | PathLike[str] | bytes) -> bytes:
    try:
        return source if isinstance(source, bytes) else Path(source).read_bytes()
    except OSError as error:
        raise Malformed("unreadable_file", f"{str(source)[:200]} cannot be read: {error.strerror}.") from None
