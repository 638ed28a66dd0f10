"""A competition's export: JSON Lines, with a header, its events, and each finished match's own export."""

import json
import re
from collections.abc import Iterator
from io import BufferedRandom, BufferedReader
from itertools import islice
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from touchline.domain.audit.export import (
    COMPETITION_FORMAT,
    FORMAT,
    SIZE_LIMIT,
    Export,
    Hash,
    Id,
    Jws,
    export_of,
    header_of,
)
from touchline.domain.audit.long_export import JsonLines
from touchline.domain.audit.signing import CompetitionStatement
from touchline.domain.audit.upcasting import Document
from touchline.domain.competition.model.events import MatchReported
from touchline.domain.competition.model.state import Competition
from touchline.domain.match.model.packs import Pack
from touchline.domain.refusals import Malformed

VERSION = 1
MOST_EVENTS = 50_000
"""More than a competition can come to, under its limits on entries and corrections."""

_MARK = re.compile(f'"format"\\s*:\\s*"{COMPETITION_FORMAT}"')
_STATED = ("entrant", "played", "won", "drawn", "lost", "goals_for", "goals_against", "points")


class CompetitionHeader(Struct, frozen=True, forbid_unknown_fields=True):
    """So many `events` follow. The `secret` behind all seeds is given once no match can come of it."""

    format: str
    version: int
    competition: Id
    events: Annotated[int, Meta(ge=1, le=MOST_EVENTS)]
    secret: Hash | None
    table: list[Document]
    pack: Document
    signature: Jws | None = None


def stated_table(competition: Competition) -> list[Document]:
    return [{field: getattr(row, field) for field in _STATED} for row in competition.tables]


def secret_is_out(competition: Competition) -> bool:
    return competition.status.is_over and not competition.in_play


def statement_of(competition: Competition, secret: str | None) -> CompetitionStatement:
    revealed = secret if secret_is_out(competition) else None
    return CompetitionStatement(
        competition.id, competition.version, competition.receipt, competition.created.commitment, revealed
    )


def write_header(competition: Competition, secret: str | None, pack: Pack, signature: str) -> bytes:
    document: Any = Raw(pack.document)
    header = CompetitionHeader(
        COMPETITION_FORMAT,
        VERSION,
        competition.id,
        competition.version,
        secret,
        stated_table(competition),
        document,
        signature,
    )
    return msgspec.json.encode(header) + b"\n"


def is_competition(file: BufferedReader) -> bool:
    """Whether the file is a competition's export. It only peeks."""
    start = file.peek()
    return _MARK.search(start.decode(json.detect_encoding(start), "ignore")) is not None


class CompetitionExport:
    """Reads a file in order, one match at a time. Nothing in it is to be trusted until it is verified."""

    def __init__(self, file: BufferedReader | BufferedRandom) -> None:
        self._file = JsonLines(file)
        self._lines = self._values()
        self.header = header_of(next(self._lines, None), CompetitionHeader, COMPETITION_FORMAT, VERSION)
        self.log = list(islice(self._lines, self.header.events))

    @property
    def matches_reported(self) -> int:
        events = (written.get("event") for written in self.log)
        return sum(
            isinstance(event, dict) and event.get("type") == MatchReported.__name__ for event in events
        )

    def matches(self) -> Iterator[Export]:
        values: list[Document] = []
        for value in self._lines:
            if value.get("format") == FORMAT:
                if values:
                    yield export_of(values)
                values, self._file.read = [], 0
            elif not values:
                detail = f"No match's header follows the competition's {self.header.events:,} `events`."
                raise Malformed("invalid_export", detail)
            values.append(value)
        if values:
            yield export_of(values)

    def _values(self) -> Iterator[Document]:
        for value in self._file:
            if self._file.read > 2 * SIZE_LIMIT:  # room for the spaces that another program may have put in
                raise Malformed("too_large", "The file holds more than any one match or competition can.")
            yield value
