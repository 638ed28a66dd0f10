"""What is ruled outside matches' own history: whether each is rated, and the host's acts."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from touchline.domain.match.rules.record import Record
from touchline.domain.rating.judging import MatchJudged, Unrated, bar_in_seats, bar_in_terms
from touchline.service.kernel.streams import StreamKind

RULING = StreamKind[MatchJudged, MatchJudged]("ruling", [MatchJudged], lambda _, ruling: ruling)
"""By the match's id. A match with a bar in its terms or seats needs none."""


def bar_of(record: Record) -> Unrated | None:
    match = record.match
    copied = record.imported or bool(match.ancestors)
    return bar_in_terms(match.created, copied=copied) or bar_in_seats(match.seats)


class Act(StrEnum):
    RESET_TOKEN = "reset-token"
    RENAME = "rename"
    BAN = "ban"
    UNBAN = "unban"
    HIDE = "hide"
    UNHIDE = "unhide"
    ANNUL = "annul"
    ROTATE_KEY = "rotate-key"
    REVOKE_KEY = "revoke-key"


class HostActed(Struct, frozen=True):
    """`subject` is the id of an account, a match, a competition or a signing key."""

    act: Act
    subject: str
    reason: str
    time: datetime


def _hidden_matches(hidden: frozenset[str] | None, event: HostActed) -> frozenset[str]:
    hidden = hidden or frozenset()
    if event.act in (Act.HIDE, Act.UNHIDE):
        return hidden | {event.subject} if event.act is Act.HIDE else hidden - {event.subject}
    return hidden


HOST = StreamKind("host", [HostActed], _hidden_matches, single=True)
ACTS = "acts"
"""The id of the host's one stream."""
