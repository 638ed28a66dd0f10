"""A competition as anybody may see it."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from itertools import groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from touchline.domain.competition.model.events import (
    CompetitionCreated,
    CompetitionEnvelope,
    EntrantEntered,
    FixtureAwarded,
    ReplayOrdered,
)
from touchline.domain.competition.model.fixtures import Ban, Fixture, Qualifier, SettledBy
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.table import TableRow
from touchline.domain.competition.model.terms import CompetitionStatus, CompetitionTerms, Entrant
from touchline.domain.match.model.secrecy import HIDDEN, Names
from touchline.domain.match.model.sides import Pair

_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")


class FixtureStatus(StrEnum):
    SCHEDULED = "scheduled"
    PLAYING = "playing"
    SETTLED = "settled"


class FixtureView(Struct, frozen=True):
    """`home`, `away` and `winner` are entrants' ids. A tie's are null until its `qualifiers` are known.

    `score` is what counts, which may not be its `match`'s. It is null until then, and if the fixture is
    struck out or both sides lost by default. `suspended` players miss the match. `reason` is the organiser's,
    for his last award or replay. Lists of fixtures and brackets give the `live_score` of one in play.
    """

    id: str
    round: int
    group: str | None
    home: str | None
    away: str | None
    qualifiers: Pair[Qualifier | None] | None
    status: FixtureStatus
    match: str | None
    deadline: datetime | None
    suspended: Pair[tuple[Ban, ...]]
    score: Pair[int] | None
    shoot_out: Pair[int] | None
    winner: str | None
    settled_by: SettledBy | None
    reason: str | None
    live_score: Pair[int] | None


class BracketRound(Struct, frozen=True):
    """A round of a cup, with its ties from the top of the bracket down. A bye is not a tie."""

    round: int
    name: str
    ties: list[FixtureView]


class EntrantView(Entrant, frozen=True):
    """An account, whose id is `manager`, or an `ai`. Its `bans` are served in matches yet to be made."""

    handle: str | None = None
    bans: tuple[Ban, ...] = ()


class Organiser(Struct, frozen=True):
    id: str
    name: str
    handle: str | None


class CompetitionView(CompetitionTerms, frozen=True, kw_only=True):
    """A competition after event number `version`, in its `round` of so many `rounds`.

    `winner` and `you` are entrants' ids. `next_fixture` is the caller's own first that is not settled.
    """

    id: str
    status: CompetitionStatus
    version: int
    created: datetime
    organiser: Organiser
    entrants: list[EntrantView]
    places_left: int
    round: int
    rounds: int
    winner: str | None
    you: str | None
    next_fixture: FixtureView | None
    commitment: str
    receipt: str


def view_of(
    competition: Competition, organiser: Organiser, manager: str | None, names: Names
) -> CompetitionView:
    fixtures, you = competition.fixtures.values(), competition.entrant_of(manager)
    playing = competition.status is CompetitionStatus.RUNNING
    coming = (each for each in fixtures if playing and you and each.side_of(you.id) and not each.settlement)
    return CompetitionView(
        **asdict(masked_terms(competition.terms, names)),
        id=competition.id,
        status=competition.status,
        version=competition.version,
        created=competition.began,
        organiser=organiser,
        entrants=[_entrant_view(competition, entrant, names) for entrant in competition.entrants.values()],
        places_left=competition.places_left,
        round=competition.round,
        rounds=competition.rounds,
        winner=competition.winner,
        you=you.id if you else None,
        next_fixture=next((fixture_view(competition, fixture, names) for fixture in coming), None),
        commitment=competition.created.commitment,
        receipt=competition.receipt,
    )


def fixture_view(
    competition: Competition, fixture: Fixture, names: Names, live_score: Pair[int] | None = None
) -> FixtureView:
    settled = fixture.settlement
    unsettled = FixtureStatus.PLAYING if competition.is_playing(fixture) else FixtureStatus.SCHEDULED
    return FixtureView(
        id=fixture.id,
        round=fixture.round,
        group=fixture.group,
        home=fixture.entrants.home,
        away=fixture.entrants.away,
        qualifiers=fixture.qualifiers,
        status=FixtureStatus.SETTLED if settled else unsettled,
        match=fixture.match,
        deadline=fixture.deadline,
        suspended=fixture.suspended,
        score=settled.score if settled else None,
        shoot_out=settled.shoot_out if settled else None,
        winner=fixture.winner,
        settled_by=settled.by if settled else None,
        reason=fixture.reason and names.of(fixture.reason, None),
        live_score=live_score,
    )


def bracket_of(ties: Iterable[FixtureView], rounds: int) -> list[BracketRound]:
    by_round = groupby(ties, lambda tie: tie.round)
    return [BracketRound(round, _round_name(rounds - round), list(its)) for round, its in by_round]


def table_view(competition: Competition, names: Names) -> list[TableRow]:
    if not names.masked:
        return competition.tables
    return [
        replace(row, name=_masked(competition.entrants[row.entrant], names).name)
        for row in competition.tables
    ]


def masked_terms(terms: CompetitionTerms, names: Names) -> CompetitionTerms:
    return replace(terms, name=HIDDEN) if names.hidden else terms


def masked_events(envelopes: Iterable[CompetitionEnvelope], names: Names) -> list[CompetitionEnvelope]:
    def masked(event: Any) -> Any:
        match event:
            case CompetitionCreated():
                entrants = tuple(_masked(entrant, names) for entrant in event.entrants)
                return replace(event, terms=masked_terms(event.terms, names), entrants=entrants)
            case EntrantEntered():
                return replace(event, entrant=_masked(event.entrant, names))
            case FixtureAwarded() | ReplayOrdered():
                return replace(event, reason=names.of(event.reason, None))
        return event

    return [replace(each, event=masked(each.event)) if names.masked else each for each in envelopes]


def _masked(entrant: Entrant, names: Names) -> Entrant:
    return replace(entrant, name=names.of(entrant.name, entrant.manager))


def _entrant_view(competition: Competition, entrant: Entrant, names: Names) -> EntrantView:
    conduct = competition.conduct.get(entrant.id)
    handle, bans = names.handle(entrant.manager), conduct.bans if conduct else ()
    return EntrantView(**asdict(_masked(entrant, names)), handle=handle, bans=bans)


def _round_name(still_to_come: int) -> str:
    if still_to_come < len(_LAST_ROUNDS):
        return _LAST_ROUNDS[still_to_come]
    return f"Round of {2 ** (still_to_come + 1)}"
