"""The state of a competition, and how events fold into it."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property, reduce
from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import astuple, replace

from touchline.domain.competition.model.conduct import Conduct
from touchline.domain.competition.model.events import (
    CompetitionCancelled,
    CompetitionCreated,
    CompetitionEnvelope,
    CompetitionEvent,
    CompetitionFinished,
    DrawMade,
    EntrantEntered,
    EntrantWithdrew,
    FixtureAwarded,
    FixtureSettled,
    MatchAssigned,
    MatchReported,
    ReplayOrdered,
    RoundStarted,
    TieFilled,
)
from touchline.domain.competition.model.fixtures import Fixture
from touchline.domain.competition.model.players import PlayerRecord, records_of
from touchline.domain.competition.model.roster import Roster, roster_after
from touchline.domain.competition.model.table import TableRow, table_of
from touchline.domain.competition.model.terms import (
    CompetitionStatus,
    CompetitionTerms,
    Entrant,
    EntrantStatus,
)
from touchline.domain.match.model.events import UnknownEvent
from touchline.domain.match.model.sides import SIDES, Pair

COMEBACKS = 3
"""Whoever has withdrawn so often before the start, or was removed once, may not enter again."""


class Competition(Struct, frozen=True, dict=True):
    """A competition's state. It never changes, so what is derived from it is worked out once."""

    created: CompetitionCreated
    began: datetime
    time: datetime
    receipt: str
    version: int = 0
    status: CompetitionStatus = CompetitionStatus.OPEN
    entrants: Roster = {}
    entries: int = 0
    """How many times a place has been named or taken."""
    accounts: frozenset[str] = frozenset()
    """All that its log names."""
    departures: Mapping[str, int] = {}
    lots: tuple[str, ...] = ()
    fixtures: dict[str, Fixture] = {}
    """In the order of their rounds."""
    round: int = 0
    in_play: Mapping[str, MatchAssigned] = {}
    """Its unfinished matches, those that no longer count included."""
    finished_matches: tuple[str, ...] = ()
    conduct: Mapping[str, Conduct] = {}
    corrections: int = 0
    winner: str | None = None

    @property
    def id(self) -> str:
        return self.created.id

    @property
    def terms(self) -> CompetitionTerms:
        return self.created.terms

    @property
    def rounds(self) -> int:
        return next(reversed(self.fixtures.values())).round if self.fixtures else 0

    @property
    def places_left(self) -> int:
        if self.status is not CompetitionStatus.OPEN:
            return 0
        return self.terms.places - len(self.entrants.keys() - {named.id for named in self.created.entrants})

    def entrant_of(self, manager: str | None) -> Entrant | None:
        return next((each for each in self.entrants.values() if manager and each.manager == manager), None)

    def is_due(self, fixture: Fixture) -> bool:
        """Whether it should have a match now, and has none."""
        waiting = not (fixture.match or fixture.settlement)
        return waiting and fixture.round <= self.round and self.status is CompetitionStatus.RUNNING

    def is_playing(self, fixture: Fixture) -> bool:
        """Whether it waits for the end of its match."""
        return bool(fixture.match) and not fixture.settlement and self.status is CompetitionStatus.RUNNING

    def waiting_for(self, match: str) -> Fixture | None:
        """The fixture that a match in play will settle, if it still counts."""
        fixture = self.fixtures[self.in_play[match].fixture]
        return fixture if fixture.match == match and self.is_playing(fixture) else None

    @cached_property
    def leagues(self) -> dict[str | None, list[Fixture]]:
        """The fixtures of each group, or under None those of the league."""
        leagues: dict[str | None, list[Fixture]] = {}
        for fixture in self.fixtures.values():
            if not fixture.is_tie:
                leagues.setdefault(fixture.group, []).append(fixture)
        return leagues

    def members(self, group: str | None) -> list[Entrant]:
        ids = {fixture.entrants[side] for fixture in self.leagues[group] for side in SIDES}
        return [entrant for entrant in self.entrants.values() if entrant.id in ids]

    def table(self, group: str | None) -> list[TableRow]:
        standing = (each for each in self.members(group) if each.status is not EntrantStatus.STRUCK_OUT)
        return table_of(standing, self.leagues[group], self.terms.tiebreaks, self.lots)

    @cached_property
    def tables(self) -> list[TableRow]:
        return [row for group in self.leagues for row in self.table(group)]

    @cached_property
    def player_records(self) -> list[PlayerRecord]:
        return records_of(self.fixtures.values())


def evolve(competition: Competition | None, envelope: CompetitionEnvelope) -> Competition:
    event, time = envelope.event, envelope.time
    if competition:
        before, after = competition, _fold(competition, event)
    elif isinstance(event, CompetitionCreated):
        before = Competition(event, time, time, event.id, accounts=frozenset([event.organiser]))
        after = reduce(_enter, event.entrants, before)
    else:
        raise UnknownEvent(event)
    entrants = roster_after(before.entrants, event, before.status)
    return replace(after, entrants=entrants, version=envelope.seq, time=time, receipt=envelope.receipt)


def _fold(competition: Competition, event: CompetitionEvent) -> Competition:
    match event:
        case CompetitionCreated():
            raise UnknownEvent(event)
        case EntrantEntered(entrant):
            return _enter(competition, entrant)
        case EntrantWithdrew():
            return _withdraw(competition, event)
        case DrawMade():
            return _start(competition, event)
        case RoundStarted(round):
            return replace(competition, round=round)
        case TieFilled(fixture, pair):
            return _change(competition, fixture, entrants=pair)
        case MatchAssigned():
            return _assign(competition, event)
        case MatchReported():
            return _report(competition, event)
        case FixtureSettled(fixture, settlement):
            return _change(competition, fixture, settlement=settlement)
        case FixtureAwarded(fixture, _, reason):
            return _change(_reopen(competition), fixture, reason=reason)
        case ReplayOrdered():
            return _set_aside(_reopen(competition), event)
        case CompetitionFinished(winner):
            return replace(competition, status=CompetitionStatus.FINISHED, winner=winner)
        case CompetitionCancelled():
            return replace(competition, status=CompetitionStatus.CANCELLED)
    assert_never(event)


def _change(competition: Competition, id: str, **fields: Any) -> Competition:
    fixtures = {**competition.fixtures, id: replace(competition.fixtures[id], **fields)}
    return replace(competition, fixtures=fixtures)


def _reopen(competition: Competition) -> Competition:
    corrections = competition.corrections + 1
    return replace(competition, status=CompetitionStatus.RUNNING, winner=None, corrections=corrections)


def _enter(competition: Competition, entrant: Entrant) -> Competition:
    return replace(
        competition,
        entries=competition.entries + (entrant.id not in competition.entrants),
        accounts=competition.accounts | {entrant.manager} if entrant.manager else competition.accounts,
    )


def _withdraw(competition: Competition, event: EntrantWithdrew) -> Competition:
    account, departures = competition.entrants[event.entrant].manager or "", competition.departures
    count = COMEBACKS if event.removed else departures.get(account, 0) + 1
    return replace(competition, departures={**departures, account: count})


def _start(competition: Competition, draw: DrawMade) -> Competition:
    return replace(
        competition,
        status=CompetitionStatus.RUNNING,
        lots=draw.lots,
        fixtures={pairing.id: Fixture(*astuple(pairing)) for pairing in draw.fixtures},
        conduct={id: Conduct() for id in draw.lots},
    )


def _assign(competition: Competition, event: MatchAssigned) -> Competition:
    entrants, conduct = competition.fixtures[event.fixture].known, dict(competition.conduct)
    for side in SIDES:
        conduct[entrants[side]] = conduct[entrants[side]].serving(event.suspended[side])
    competition = replace(competition, conduct=conduct, in_play={**competition.in_play, event.match: event})
    return _change(
        competition, event.fixture, match=event.match, deadline=event.deadline, suspended=event.suspended
    )


def _set_aside(competition: Competition, event: ReplayOrdered) -> Competition:
    """A ban is not served by a match that does not count."""
    fixture, conduct = competition.fixtures[event.fixture], dict(competition.conduct)
    for side in SIDES:
        club = conduct[event.entrants[side]]
        conduct[event.entrants[side]] = replace(club, bans=fixture.suspended[side] + club.bans)
    afresh = dict.fromkeys(("match", "deadline", "report", "settlement")) | {"suspended": Pair((), ())}
    return _change(
        replace(competition, conduct=conduct), fixture.id, replayed=True, reason=event.reason, **afresh
    )


def _report(competition: Competition, event: MatchReported) -> Competition:
    fixture = competition.waiting_for(event.match)
    in_play = {match: assigned for match, assigned in competition.in_play.items() if match != event.match}
    finished = (*competition.finished_matches, event.match)
    competition = replace(competition, in_play=in_play, finished_matches=finished)
    if fixture is None:
        return competition
    conduct = dict(competition.conduct)
    for side in SIDES:
        entrant = competition.entrants[fixture.known[side]]
        if entrant.team:  # a drafted player belongs to no club, so there is nothing to ban him from
            conduct[entrant.id] = conduct[entrant.id].after(p for p in event.report.players if p.side is side)
    return _change(replace(competition, conduct=conduct), fixture.id, report=event.report)
