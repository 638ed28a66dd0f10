"""The projection behind the list of matches and managers' turns: a row for each match."""

from datetime import datetime
from typing import Any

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
from touchline.domain.match.sides import AWAY, HOME, Pair, Side
from touchline.domain.match.terms import Result, Seat, Status, Visibility, status_of
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table
from touchline.service.matches.stream import COPIED, MATCH, with_copies
from touchline.service.store.entries import Logged

_NEITHER = Pair(False, False)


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


class Listing(Struct, frozen=True):
    """A fork or an import is `copying`, and not listed, until its own first event or its last."""

    position: int
    summary: MatchSummary
    copying: bool
    to_decide: Pair[bool] = _NEITHER

    @property
    def listed(self) -> bool:
        return self.summary.visibility is Visibility.PUBLIC and not self.copying

    def awaited(self, side: Side) -> str | None:
        """The account that must decide for the side, if one must."""
        return self.summary.seats[side].manager if self.to_decide[side] else None


LISTING = Table(
    "listings",
    Listing,
    {
        "position BIGINT NOT NULL": lambda row: row.position,
        "ruleset TEXT NOT NULL": lambda row: row.summary.ruleset,
        "status TEXT NOT NULL": lambda row: row.summary.status.value,
        "listed INTEGER NOT NULL": lambda row: int(row.listed),
        "home_manager TEXT": lambda row: row.summary.seats.home.manager,
        "away_manager TEXT": lambda row: row.summary.seats.away.manager,
        "home_awaited TEXT": lambda row: row.awaited(HOME),
        "away_awaited TEXT": lambda row: row.awaited(AWAY),
    },
    [
        "(position)",
        "(status, position)",
        "(ruleset, position)",
        "(home_manager, status) WHERE home_manager IS NOT NULL",
        "(away_manager, status) WHERE away_manager IS NOT NULL",
        "(home_awaited) WHERE home_awaited IS NOT NULL",
        "(away_awaited) WHERE away_awaited IS NOT NULL",
    ],
)


def _apply(logged: Logged[Envelope[Any]], rows: Rows) -> None:
    event, time, copied = logged.event.event, logged.event.time, logged.topic.startswith(COPIED)
    if isinstance(event, MatchCreated):
        status = status_of(event.seats, None)
        summary = MatchSummary(
            logged.id, event.ruleset, event.visibility, status, event.seats, NIL_NIL, None, time, time
        )
        rows.put(LISTING, logged.id, Listing(logged.position, summary, copied))
    elif listing := rows.get(LISTING, logged.id):
        rows.put(LISTING, logged.id, _follow(listing, logged.event, copied=copied))


def _follow(listing: Listing, envelope: Envelope[Any], *, copied: bool) -> Listing:
    summary = replace(listing.summary, updated=envelope.time)
    match envelope.event:
        case DecisionOpened(side=side):
            listing = replace(listing, to_decide=listing.to_decide.put(side, True))
        case CommandAccepted(decision=int(), side=side):
            listing = replace(listing, to_decide=listing.to_decide.put(side, False))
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
            listing = replace(listing, copying=copied, to_decide=_NEITHER)
        case MatchFinished() as end:
            summary = replace(summary, status=Status.FINISHED, result=Result(end.winner, end.reason))
            listing = replace(listing, copying=False, to_decide=_NEITHER)
    return replace(listing, summary=summary)


_EVENTS = (MatchCreated, MatchForked, SeatTaken, DecisionOpened, CommandAccepted, GoalScored, MatchFinished)
LISTINGS = Projection(
    name="listings", version=1, topics=with_copies(MATCH.topics(*_EVENTS)), tables=[LISTING], apply=_apply
)
