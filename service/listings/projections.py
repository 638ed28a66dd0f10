"""The projection behind the list of matches and managers' turns: a row for each match."""

from collections.abc import Set
from typing import Any

from msgspec import UNSET, Struct, field
from msgspec.structs import replace

from touchline.domain.football.events import GoalScored
from touchline.domain.football.scoring import NIL_NIL, after_goal
from touchline.domain.games import RULESETS
from touchline.domain.match.model.events import (
    AbsencesChanged,
    CommandAccepted,
    DecisionOpened,
    KickOffCame,
    KickOffMoved,
    MatchCreated,
    MatchFinished,
    MatchForked,
    SeatTaken,
)
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair, Side, each_side
from touchline.domain.match.model.terms import (
    Clock,
    Result,
    SeatKind,
    Status,
    Visibility,
    has_vacancy,
    status_of,
)
from touchline.domain.match.rules.opening import all_options
from touchline.domain.match.rules.record import Envelope
from touchline.domain.rating.judging import MatchJudged, Unrated, unrated_by_terms, why_unrated
from touchline.service.identity.streams import CREDENTIALS, CreatorNoted
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table, milliseconds
from touchline.service.listings.views import MatchSummary
from touchline.service.matches.streams import COPIED, MATCH, RULING, with_copies
from touchline.service.moderation.streams import HOST, Act, HostActed
from touchline.service.store.entries import Logged

_NEITHER = Pair(False, False)
_BROAD = ("", "status, ", "ruleset, ", "ruleset, status, ")
"""Each mix of these filters has its own indexes, since two that are common may seldom meet."""
_SPARSE = (
    "pool",
    "creator",
    "competition",
    *(f"{side}_{part}" for side in SIDES for part in ("manager", "ai", "awaited")),
)


class Listing(Struct, frozen=True):
    """A fork or an import is `copying`, and not listed, until its own first event or its last.

    It is `standard` if it has the terms that a pairing would give it. `unrated` names an Unrated.
    `position` and `ended` are where in the log its first and last events are.
    """

    position: int
    summary: MatchSummary
    copying: bool
    standard: bool
    unrated: str | None = field(name="bar")
    ruling: MatchJudged | None = None
    creator: str | None = None
    hidden: bool = False
    ended: int | None = None
    to_decide: Pair[bool] = _NEITHER
    awaits_kick_off: bool = False

    @property
    def public(self) -> bool:
        return self.summary.visibility is Visibility.PUBLIC and not self.copying

    @property
    def listed(self) -> bool:
        return self.public and not self.hidden

    def is_among(self, hidden: Set[str]) -> bool:
        """Whether the host has hidden it, or its whole competition."""
        return self.summary.id in hidden or self.summary.competition in hidden

    @property
    def is_open(self) -> bool:
        seats = self.summary.seats
        return self.summary.status is Status.WAITING and SeatKind.OPEN in (seats.home.kind, seats.away.kind)

    @property
    def pool(self) -> str | None:
        """Where a seeker would look for it, if a person waits in it for anybody."""
        summary = self.summary
        with_a_person = SeatKind.PERSON in (summary.seats.home.kind, summary.seats.away.kind)
        fits = self.is_open and self.listed and self.standard and with_a_person
        return pool_of(summary.ruleset, summary.clock) if fits else None

    def holder(self, side: Side) -> str | None:
        """Whoever made an import's file could put any account's id in its seats."""
        return None if self.copying or self.summary.imported else self.summary.seats[side].holder

    def waits_for(self, side: Side) -> bool:
        return self.to_decide[side] or (not self.summary.result and self.summary.seats[side].vacant)

    def awaited(self, side: Side) -> str | None:
        """The account that must decide for the side, or answer its challenge, if one must."""
        return self.summary.seats[side].manager if self.waits_for(side) and not self.copying else None

    def completed(self) -> MatchSummary:
        summary, unrated = self.summary, Unrated[self.unrated] if self.unrated else None
        why = why_unrated(unrated, summary.seats, summary.result, self.ruling, summary.competition)
        awaited = list(filter(self.waits_for, SIDES))
        waiting_for = tuple([side for side in awaited if summary.seats[side].vacant] or awaited)
        return replace(summary, waiting_for=waiting_for, rated=not why, unrated_because=why)


def pool_of(ruleset: str, clock: Clock | None) -> str:
    terms = (clock.seconds, clock.on_timeout, clock.hand_over_after) if clock else ()
    return "/".join(str(term) for term in (ruleset, *terms) if term)


LISTING = Table(
    "listings",
    Listing,
    {
        "position BIGINT NOT NULL": lambda row: row.position,
        "ruleset TEXT NOT NULL": lambda row: row.summary.ruleset,
        "status TEXT NOT NULL": lambda row: row.summary.status.value,
        "listed INTEGER NOT NULL": lambda row: int(row.listed),
        "is_open INTEGER NOT NULL": lambda row: int(row.is_open),
        "pool TEXT": lambda row: row.pool,
        "created BIGINT NOT NULL": lambda row: milliseconds(row.summary.created),
        "ended BIGINT": lambda row: row.ended,
        "competition TEXT": lambda row: row.summary.competition,
        "home_ai TEXT": lambda row: row.summary.seats.home.ai,
        "away_ai TEXT": lambda row: row.summary.seats.away.ai,
        "creator TEXT": lambda row: row.creator,
        "home_manager TEXT": lambda row: row.holder(HOME),
        "away_manager TEXT": lambda row: row.holder(AWAY),
        "home_awaited TEXT": lambda row: row.awaited(HOME),
        "away_awaited TEXT": lambda row: row.awaited(AWAY),
    },
    [
        *(f"({broad}{order})" for broad in _BROAD for order in ("position", "created, position")),
        *(f"({column}, position) WHERE {column} IS NOT NULL" for column in _SPARSE),
        *(f"({side}_manager, ended) WHERE {side}_manager IS NOT NULL" for side in SIDES),
    ],
)


def _apply(logged: Logged[Envelope[Any] | MatchJudged | CreatorNoted | HostActed], rows: Rows) -> None:
    event, copied = logged.event, logged.topic.startswith(COPIED)
    id = event.subject if isinstance(event, HostActed) else logged.id
    if isinstance(event, Envelope) and isinstance(event.event, MatchCreated):
        rows.put(LISTING, id, _begin(id, logged.position, event, copied=copied))
    elif listing := rows.get(LISTING, id):
        match event:
            case Envelope():
                listing = _follow(listing, event, copied=copied)
                listing = replace(listing, ended=logged.position) if listing.summary.result else listing
            case MatchJudged():
                listing = replace(listing, ruling=event)
            case CreatorNoted():
                listing = replace(listing, creator=event.manager)
            case HostActed(act=Act.HIDE | Act.UNHIDE):
                listing = replace(listing, hidden=event.act is Act.HIDE)
        rows.put(LISTING, id, listing)


def _begin(id: str, position: int, envelope: Envelope[MatchCreated], *, copied: bool) -> Listing:
    event, time, seats = envelope.event, envelope.time, envelope.event.seats
    scheduled = event.kick_off is not None
    status, unrated = status_of(seats, None, scheduled), unrated_by_terms(event, copied=copied)
    summary = MatchSummary(
        id, event.ruleset, event.visibility, status, seats, NIL_NIL, None, time, time, event.clock
    )
    summary = replace(summary, competition=None if copied else event.competition, kick_off=event.kick_off)
    standard = has_vacancy(seats) and not (unrated or scheduled) and _has_default_terms(event)
    return Listing(
        position, summary, copied, standard, unrated.name if unrated else None, awaits_kick_off=scheduled
    )


def _has_default_terms(created: MatchCreated) -> bool:
    squads_chosen = any(created.seats[side].team or created.seats[side].unavailable for side in SIDES)
    rules = next((r for r in RULESETS if (r.id, r.version) == (created.ruleset, created.rules_version)), None)
    if not rules or squads_chosen or created.entropy:
        return False
    defaults = all_options(rules, rules.between_people).items()
    return created.pack_name == next(iter(rules.packs())) and created.options.items() <= defaults


def _follow(listing: Listing, envelope: Envelope[Any], *, copied: bool) -> Listing:
    summary = replace(listing.summary, updated=envelope.time)
    match envelope.event:
        case DecisionOpened(side=side):
            listing = replace(listing, to_decide=listing.to_decide.put(side, True))
        case CommandAccepted(decision=int(), side=side):
            listing = replace(listing, to_decide=listing.to_decide.put(side, False))
        case GoalScored() as goal:
            summary = replace(summary, score=after_goal(summary.score, goal))
        case SeatTaken(side, name, manager, team):
            seats = summary.seats.put(side, summary.seats[side].taken(name, manager, team))
            summary = replace(summary, seats=seats, status=status_of(seats, None, listing.awaits_kick_off))
        case KickOffMoved(kick_off):
            summary = replace(summary, kick_off=kick_off)
        case AbsencesChanged(unavailable):
            seats = each_side(lambda s: replace(summary.seats[s], unavailable=unavailable[s] or UNSET))
            summary = replace(summary, seats=seats)
        case KickOffCame():
            summary = replace(summary, status=Status.PLAYING)
            listing = replace(listing, awaits_kick_off=False, to_decide=_NEITHER)
        case MatchForked(seats=seats, visibility=visibility, clock=clock, parent=parent):
            summary = replace(summary, seats=seats, visibility=visibility, clock=clock, created=envelope.time)
            summary = replace(summary, status=status_of(seats, None), parent=parent, kick_off=None)
            listing = replace(listing, copying=copied, to_decide=_NEITHER)
        case MatchFinished(winner, reason, shoot_out=shoot_out):
            result = Result(winner, reason, called_off=has_vacancy(summary.seats), shoot_out=shoot_out)
            summary = replace(summary, status=Status.FINISHED, result=result, imported=copied)
            listing = replace(listing, copying=False, to_decide=_NEITHER)
    return replace(listing, summary=summary)


_EVENTS = (MatchCreated, MatchForked, SeatTaken, DecisionOpened, CommandAccepted, GoalScored, MatchFinished)
_BEFORE_KICK_OFF = (KickOffMoved, AbsencesChanged, KickOffCame)
_RULINGS = RULING.topics(MatchJudged) + CREDENTIALS.topics(CreatorNoted) + HOST.topics(HostActed)
LISTINGS = Projection(
    name="listings",
    version=2,
    topics=[*with_copies(MATCH.topics(*_EVENTS, *_BEFORE_KICK_OFF)), *_RULINGS],
    tables=[LISTING],
    apply=_apply,
)
