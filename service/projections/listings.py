"""A row for each match: for lists, for managers' turns, and for the clocks."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.football.events import GoalScored
from touchline.domain.football.scoring import NIL_NIL, after_goal
from touchline.domain.match.events import (
    CommandAccepted,
    DecisionOpened,
    MatchCreated,
    MatchFinished,
    MatchForked,
    SeatTaken,
)
from touchline.domain.match.record import Envelope
from touchline.domain.match.sides import SIDES, Pair
from touchline.domain.match.terms import Result, Seat, Status, Visibility, status_of
from touchline.service.store.database import Sql

KINDS = (MatchCreated, MatchForked, SeatTaken, DecisionOpened, CommandAccepted, GoalScored, MatchFinished)

TABLES = {
    "touchline_matches": """
        id TEXT PRIMARY KEY, position BIGINT NOT NULL, ruleset TEXT NOT NULL, status TEXT NOT NULL,
        listed INTEGER NOT NULL, home_manager TEXT, away_manager TEXT,
        due BIGINT, clock BIGINT, touched BIGINT, listing TEXT NOT NULL
    """,
}
INDEXES = {
    "touchline_matches_by_position": "touchline_matches (position)",
    "touchline_matches_by_status": "touchline_matches (status, position)",
    "touchline_matches_by_ruleset": "touchline_matches (ruleset, position)",
    "touchline_matches_by_home": "touchline_matches (home_manager, status) WHERE home_manager IS NOT NULL",
    "touchline_matches_by_away": "touchline_matches (away_manager, status) WHERE away_manager IS NOT NULL",
    "touchline_matches_by_due": "touchline_matches (due) WHERE due IS NOT NULL",
    "touchline_matches_by_touched": "touchline_matches (touched) WHERE touched IS NOT NULL",
}
_SAVE = """
    INSERT INTO touchline_matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET status = excluded.status, listed = excluded.listed,
        home_manager = excluded.home_manager, away_manager = excluded.away_manager,
        due = excluded.due, clock = excluded.clock, touched = excluded.touched, listing = excluded.listing
"""


class MatchSummary(Struct, frozen=True):
    """A match in a list. `updated` is the time of its last decision, command or goal."""

    id: str
    ruleset: str
    visibility: Visibility
    status: Status
    seats: Pair[Seat]
    score: Pair[int]
    result: Result | None
    created: datetime
    updated: datetime


class Turn(Struct, frozen=True):
    deadline: datetime | None


class Listing(Struct, frozen=True):
    """A fork or an import is `copying`, and not listed, until its own first event or its last."""

    position: int
    summary: MatchSummary
    rateable: bool
    copying: bool
    clock: int | None
    turns: Pair[Turn | None] = Pair(None, None)

    @property
    def listed(self) -> bool:
        return self.summary.visibility is Visibility.PUBLIC and not self.copying


def begin(match_id: str, position: int, envelope: Envelope[MatchCreated], *, copied: bool) -> Listing:
    event, time = envelope.event, envelope.time
    status = status_of(event.seats, None)
    summary = MatchSummary(
        match_id, event.ruleset, event.visibility, status, event.seats, NIL_NIL, None, time, time
    )
    rateable = not (copied or event.seeded) and event.pack_name is not None
    return Listing(position, summary, rateable, copied, event.clock.seconds if event.clock else None)


def follow(listing: Listing, envelope: Envelope[Any], *, copied: bool) -> Listing:
    summary = replace(listing.summary, updated=envelope.time)
    match envelope.event:
        case DecisionOpened() as opened:
            listing = replace(listing, turns=listing.turns.put(opened.side, Turn(opened.deadline)))
        case CommandAccepted(decision=int(), side=side):
            listing = replace(listing, turns=listing.turns.put(side, None))
        case GoalScored() as goal:
            summary = replace(summary, score=after_goal(summary.score, goal))
        case SeatTaken() as taken:
            seats = summary.seats.put(taken.side, summary.seats[taken.side].taken(taken.name, taken.manager))
            summary = replace(summary, seats=seats, status=status_of(seats, None))
        case MatchForked() as fork:
            status = status_of(fork.seats, None)
            summary = replace(
                summary, seats=fork.seats, visibility=fork.visibility, status=status, created=envelope.time
            )
            listing = Listing(
                listing.position, summary, False, copied, fork.clock.seconds if fork.clock else None
            )
        case MatchFinished() as end:
            summary = replace(summary, status=Status.FINISHED, result=Result(end.winner, end.reason))
            listing = replace(listing, copying=False, turns=Pair(None, None))
    return replace(listing, summary=summary)


def load(sql: Sql, match_ids: Collection[str]) -> dict[str, Listing]:
    if not match_ids:
        return {}
    found = select(sql, f"id IN ({', '.join('?' * len(match_ids))})", list(match_ids))
    return {listing.summary.id: listing for listing in found}


def select(sql: Sql, clauses: str, parameters: list[Any]) -> list[Listing]:
    rows = sql.rows(f"SELECT listing FROM touchline_matches WHERE {clauses}", parameters)
    return [msgspec.json.decode(listing, type=Listing) for (listing,) in rows]


def save(sql: Sql, listings: Iterable[Listing]) -> None:
    if rows := [_row(listing) for listing in listings]:
        sql.run(_SAVE, *rows)


def milliseconds(time: datetime) -> int:
    return int(time.timestamp() * 1000)


def _row(listing: Listing) -> tuple[Any, ...]:
    summary = listing.summary
    live = summary.status is not Status.FINISHED and not listing.copying
    deadlines = [turn.deadline for side in SIDES if (turn := listing.turns[side]) and turn.deadline]
    return (
        summary.id,
        listing.position,
        summary.ruleset,
        summary.status.value,
        int(listing.listed),
        summary.seats.home.manager,
        summary.seats.away.manager,
        milliseconds(min(deadlines)) if live and deadlines else None,
        listing.clock,
        milliseconds(summary.updated) if live else None,
        msgspec.json.encode(listing).decode(),
    )
