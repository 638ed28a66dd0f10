"""A competition as anybody may see it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from itertools import groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from touchline.domain.competition.model.absences import less_one_match
from touchline.domain.competition.model.events import (
    CompetitionCreated,
    CompetitionEnvelope,
    EntrantAdded,
    EntrantAddedEntropy,
    EntrantEntered,
    FixtureAwarded,
    ReplayOrdered,
)
from touchline.domain.competition.model.fixtures import Absence, AbsenceReason, Fixture, Qualifier, SettledBy
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.table import TableRow
from touchline.domain.competition.model.terms import CompetitionStatus, CompetitionTerms, Entrant
from touchline.domain.match.model.secrecy import HIDDEN, Names
from touchline.domain.match.model.sides import SIDES, Pair

_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")


class FixtureStatus(StrEnum):
    SCHEDULED = "scheduled"
    PLAYING = "playing"
    SETTLED = "settled"


class Absentee(Struct, frozen=True):
    """A player who misses a match."""

    player: str
    name: str
    reason: AbsenceReason


class Injury(Struct, frozen=True):
    """A player who still has so many `matches` to miss."""

    player: str
    name: str
    matches: int


class FixtureView(Struct, frozen=True):
    """`home`, `away` and `winner` are entrants' ids. A tie's are null until its `qualifiers` are known.

    `score` is what counts, which may not be its `match`'s. It is null until then, and if the fixture is
    struck out or both sides lost by default. `suspended` players miss the match. `reason` is the organiser's,
    for his last award or replay. Lists of fixtures and brackets give the `live_score` of one in play.
    With a schedule it has a `kick_off`, and stays `playing` from when its match is made.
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
    kick_off: datetime | None
    suspended: Pair[tuple[Absentee, ...]]
    score: Pair[int] | None
    shoot_out: Pair[int] | None
    winner: str | None
    settled_by: SettledBy | None
    reason: str | None
    live_score: Pair[int] | None


class BracketRound(Struct, frozen=True):
    """A round of a cup, with its ties from the top of the bracket down. The entrants with `byes` skip it."""

    round: int
    name: str
    ties: list[FixtureView]
    byes: list[str]


class EntrantView(Entrant, frozen=True):
    """An account, whose id is `manager`, or an `ai`. Its `bans` are served in matches yet to be made.

    Its `injuries` count every match that has yet to be played.
    """

    handle: str | None = None
    bans: tuple[Absentee, ...] = ()
    injuries: tuple[Injury, ...] = ()
    added_entropy: bool = False


class Organiser(Struct, frozen=True):
    id: str
    name: str
    handle: str | None


class CompetitionView(CompetitionTerms, frozen=True, kw_only=True):
    """A competition after event number `version`, in its `round` of so many `rounds`.

    `winner` and `you` are entrants' ids. `next_fixture` is the caller's own first that is not settled.
    `you_were_removed` says that the organiser took the caller out. `kick_offs` has each round's time, if any.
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
    you_were_removed: bool
    next_fixture: FixtureView | None
    kick_offs: list[datetime]
    previous_season: str | None
    next_season: str | None
    commitment: str
    receipt: str


def view_of(
    competition: Competition, organiser: Organiser, manager: str | None, names: Names
) -> CompetitionView:
    fixtures, you = competition.fixtures.values(), competition.entrant_of(manager)
    playing = competition.status is CompetitionStatus.RUNNING and you and you.is_in
    previous = competition.created.previous_season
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
        you_were_removed=manager in competition.removed,
        kick_offs=list(competition.timetable.values()),
        previous_season=previous.id if previous else None,
        next_season=competition.next_season,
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
        kick_off=fixture.kick_off or competition.timetable.get(fixture.round),
        suspended=fixture.suspended.map(_absentees),
        score=settled.score if settled else None,
        shoot_out=settled.shoot_out if settled else None,
        winner=fixture.winner,
        settled_by=settled.by if settled else None,
        reason=fixture.reason and names.of(fixture.reason, None),
        live_score=live_score,
    )


def bracket_of(ties: Sequence[FixtureView], rounds: int) -> list[BracketRound]:
    """Whoever was drawn straight into the second round has a bye in the first."""

    def byes(round: int) -> list[str]:
        drawn = (
            entrant
            for tie in ties
            for entrant, side in zip((tie.home, tie.away), SIDES, strict=True)
            if tie.round == round + 1 and tie.qualifiers and not tie.qualifiers[side]
        )
        return list(filter(None, drawn))

    by_round = groupby(ties, lambda tie: tie.round)
    return [
        BracketRound(round, round_name(rounds - round), list(its), byes(round)) for round, its in by_round
    ]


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
            case EntrantAddedEntropy() if names.hidden:
                return replace(event, entropy=HIDDEN)
            case EntrantAdded() | EntrantEntered():
                return replace(event, entrant=_masked(event.entrant, names))
            case FixtureAwarded() | ReplayOrdered():
                return replace(event, reason=names.of(event.reason, None))
        return event

    return [replace(each, event=masked(each.event)) if names.masked else each for each in envelopes]


def _masked(entrant: Entrant, names: Names) -> Entrant:
    return replace(entrant, name=names.of(entrant.name, entrant.manager))


def _entrant_view(competition: Competition, entrant: Entrant, names: Names) -> EntrantView:
    owed = left = competition.absences[entrant.id]
    for fixture in filter(None, map(competition.waiting_for, competition.in_play)) if owed else ():
        if (side := fixture.side_of(entrant.id)) and not competition.terms.is_first_edition:
            left = less_one_match(left, fixture.suspended[side])
    injuries = Counter(absence for absence in owed if absence.reason is AbsenceReason.INJURY)
    return EntrantView(
        **asdict(_masked(entrant, names)),
        handle=names.handle(entrant.manager),
        bans=_absentees(absence for absence in left if absence.reason is AbsenceReason.BAN),
        injuries=tuple(Injury(each.player, each.name, matches) for each, matches in injuries.items()),
        added_entropy=entrant.id in competition.entropy,
    )


def _absentees(absences: Iterable[Absence]) -> tuple[Absentee, ...]:
    return tuple(Absentee(each.player, each.name, each.reason) for each in absences)


def round_name(still_to_come: int) -> str:
    if still_to_come < len(_LAST_ROUNDS):
        return _LAST_ROUNDS[still_to_come]
    return f"Round of {2 ** (still_to_come + 1)}"
