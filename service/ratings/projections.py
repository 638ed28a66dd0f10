"""Rates each match as it is ruled on, and keeps every rating that an entrant has had."""

from collections.abc import Set
from datetime import datetime
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.account.events import BanSet
from touchline.domain.games import CURRENT
from touchline.domain.match.model.events import MatchCreated, MatchFinished, SeatTaken
from touchline.domain.match.model.sides import SIDES, Pair, Side, each_side
from touchline.domain.match.model.terms import Seat, Visibility
from touchline.domain.match.rules.record import Envelope
from touchline.domain.rating import elo
from touchline.domain.rating.elo import Effect, Rating, Standing
from touchline.domain.rating.judging import MatchJudged, entrant, unrated_by_seats, unrated_by_terms
from touchline.service.accounts.streams import ACCOUNT
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table
from touchline.service.matches.streams import MATCH, RULING
from touchline.service.ratings.views import RatingChange
from touchline.service.store.entries import Logged

STILL_CURRENT = 2**62
CURRENT_TABLE = f"until = {STILL_CURRENT} AND shown = 1"
_BAND_WIDTH = 10


class End(Struct, frozen=True):
    time: datetime
    score: Pair[int]


class RateableMatch(Struct, frozen=True):
    """A match that may be rated, or that has had its `effects`. A fork or an import begins with copies."""

    ruleset: str
    seats: Pair[Seat]
    listed: bool
    competition: str | None
    ruling: MatchJudged | None = None
    end: End | None = None
    effects: Pair[Effect] | None = None


class RatingVersion(Struct, frozen=True):
    """An entrant's rating from one position of the log until another. A ban changes it with no `cause`."""

    entrant: str
    rating: Rating
    cause: RatingChange | None = None
    listed: bool = True
    competition: str | None = None
    banned: bool = False
    since: int = 0
    until: int = STILL_CURRENT

    @property
    def shown(self) -> bool:
        return not self.banned and self.rating.standing.played > 0

    def names_its_match(self, hidden: Set[str]) -> bool:
        return self.listed and hidden.isdisjoint((self.cause and self.cause.match, self.competition))


class Band(Struct, frozen=True):
    """How many of a game's table are rated just under `ceiling`. So a rank need not count all above it."""

    ruleset: str
    ceiling: int
    entrants: int = 0

    @classmethod
    def of(cls, standing: Standing) -> "Band":
        return cls(standing.ruleset, int(standing.elo // _BAND_WIDTH + 1) * _BAND_WIDTH)


BAND = Table(
    "rating_bands",
    Band,
    {
        "ruleset TEXT NOT NULL": lambda row: row.ruleset,
        "ceiling INTEGER NOT NULL": lambda row: row.ceiling,
        "entrants INTEGER NOT NULL": lambda row: row.entrants,
    },
    ["(ruleset, ceiling, entrants)"],
)
BANNED = Table("bans", bool)
RATEABLE = Table("rateable_matches", RateableMatch)
RATING = Table(
    "ratings",
    RatingVersion,
    {
        "ruleset TEXT NOT NULL": lambda row: row.rating.standing.ruleset,
        "entrant TEXT NOT NULL": lambda row: row.entrant,
        "elo DOUBLE PRECISION NOT NULL": lambda row: row.rating.standing.elo,
        "shown INTEGER NOT NULL": lambda row: int(row.shown),
        "from_match INTEGER NOT NULL": lambda row: int(row.cause is not None),
        "since BIGINT NOT NULL": lambda row: row.since,
        "until BIGINT NOT NULL": lambda row: row.until,
    },
    ["(until)", "(since)", "(entrant, since)", f"(ruleset, elo DESC, entrant) WHERE {CURRENT_TABLE}"],
)


def _apply(logged: Logged[BanSet | MatchJudged | Envelope[Any]], rows: Rows) -> None:
    id = logged.id
    match logged.event:
        case BanSet(banned):
            rows.put(BANNED, id, banned or None)
            for ruleset in CURRENT:
                if version := rows.get(RATING, f"{ruleset}/{id}"):
                    _supersede(replace(version, cause=None, banned=banned), logged.position, rows)
        case Envelope(event=MatchCreated() as created) if not unrated_by_terms(created, copied=False):
            listed = created.visibility is Visibility.PUBLIC
            rows.put(RATEABLE, id, RateableMatch(created.ruleset, created.seats, listed, created.competition))
        case event if match := rows.get(RATEABLE, id):
            rows.put(RATEABLE, id, _follow(match, event, logged, rows))


def _follow(match: RateableMatch, event: object, logged: Logged[Any], rows: Rows) -> RateableMatch | None:
    """A match is rated once it has both ended and been ruled on. A second ruling annuls that."""
    match event:
        case Envelope(event=SeatTaken(side, name, manager)):
            return replace(match, seats=match.seats.put(side, match.seats[side].taken(name, manager)))
        case Envelope(event=MatchFinished(score=score), time=time):
            match = replace(match, end=End(time, score))
        case MatchJudged() if match.end and match.effects:
            _rate(match, match.end.time, match.effects, -1, logged, rows)
            return None
        case MatchJudged():
            match = replace(match, ruling=event)
    if unrated_by_seats(match.seats) or (match.ruling and match.ruling.unrated):
        return None
    if match.end and match.ruling:
        ratings = each_side(lambda side: _current(match, side, rows).rating)
        effects = elo.effects(ratings, match.ruling, match.end.score)
        _rate(match, match.end.time, effects, 1, logged, rows)
        return replace(match, effects=effects)
    return match


def _rate(
    match: RateableMatch, time: datetime, effects: Pair[Effect], times: int, logged: Logged[Any], rows: Rows
) -> None:
    for side in SIDES:
        version = _current(match, side, rows)
        rating = elo.apply(version.rating, effects[side], times)
        change = times * effects[side].change + 0.0  # not -0.0
        cause = RatingChange(logged.id, match.ruleset, time, rating.standing.elo, change, annulled=times < 0)
        version = replace(version, listed=match.listed, competition=match.competition)
        _supersede(replace(version, rating=rating, cause=cause), logged.position, rows)


def _current(match: RateableMatch, side: Side, rows: Rows) -> RatingVersion:
    seat = match.seats[side]
    name = _ai_names(match.ruleset).get(seat.ai or "") or seat.name or ""
    who, first = entrant(seat) or "", Rating(Standing(match.ruleset, name, seat.manager, seat.ai))
    return rows.get(RATING, f"{match.ruleset}/{who}") or RatingVersion(
        who, first, banned=bool(rows.get(BANNED, who))
    )


@cache
def _ai_names(ruleset: str) -> dict[str, str]:
    """An AI may play a competition under another name, but is rated under its own."""
    rules = CURRENT.get(ruleset)
    managers = rules.managers(next(iter(rules.packs().values())).content) if rules else {}
    return {ai: manager.name for ai, manager in managers.items()}


def _supersede(version: RatingVersion, position: int, rows: Rows) -> None:
    id = f"{version.rating.standing.ruleset}/{version.entrant}"
    if old := rows.get(RATING, id):
        rows.put(RATING, f"{id}/{old.since}", replace(old, until=position))
        _count_in_band(old, -1, rows)
    rows.put(RATING, id, replace(version, since=position))
    _count_in_band(version, 1, rows)


def _count_in_band(version: RatingVersion, change: int, rows: Rows) -> None:
    if version.shown:
        band = Band.of(version.rating.standing)
        band = rows.get(BAND, id := f"{band.ruleset}/{band.ceiling}") or band
        rows.put(BAND, id, replace(band, entrants=band.entrants + change))


STANDINGS = Projection(
    name="standings",
    version=2,
    topics=ACCOUNT.topics(BanSet)
    + RULING.topics(MatchJudged)
    + MATCH.topics(MatchCreated, SeatTaken, MatchFinished),
    tables=[BAND, BANNED, RATEABLE, RATING],
    apply=_apply,
)
