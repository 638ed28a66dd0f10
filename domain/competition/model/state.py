"""The state of a competition, and how events fold into it."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cached_property, reduce
from typing import Any, assert_never

from msgspec import Struct
from msgspec.structs import astuple, replace

from touchline.domain.competition.model.absences import absences_after
from touchline.domain.competition.model.conduct import Conduct
from touchline.domain.competition.model.events import (
    AbsencesRevised,
    CompetitionCancelled,
    CompetitionCreated,
    CompetitionEnvelope,
    CompetitionEvent,
    CompetitionFinished,
    DrawMade,
    EntrantAdded,
    EntrantAddedEntropy,
    EntrantEntered,
    EntrantWithdrew,
    FixtureAwarded,
    FixtureSettled,
    MatchAssigned,
    MatchReported,
    NextSeasonOpened,
    ReplayOrdered,
    RoundRescheduled,
    RoundStarted,
    TieFilled,
    TiesReopened,
)
from touchline.domain.competition.model.fixtures import Absence, Fixture
from touchline.domain.competition.model.players import PlayerRecord, records_of
from touchline.domain.competition.model.roster import Roster, roster_after
from touchline.domain.competition.model.table import TableRow, table_of
from touchline.domain.competition.model.terms import (
    CompetitionStatus,
    CompetitionTerms,
    Entrant,
)
from touchline.domain.match.model.events import UnknownEvent
from touchline.domain.match.model.sides import SIDES, Pair, Side
from touchline.domain.match.model.terms import SetAside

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
    named: Mapping[str, Entrant] = {}
    """The entrants as the organiser named them. The others took open places."""
    departures: Mapping[str, int] = {}
    removed: frozenset[str] = frozenset()
    """The accounts that the organiser has taken out."""
    entropy: Mapping[str, str] = {}
    lots: tuple[str, ...] = ()
    fixtures: dict[str, Fixture] = {}
    """In the order of their rounds."""
    round: int = 0
    in_play: Mapping[str, MatchAssigned] = {}
    """Its unfinished matches, those that no longer count included."""
    finished_matches: tuple[str, ...] = ()
    hand_ins: Mapping[str, tuple[tuple[str, Side], ...]] = {}
    """For each entrant, the finished matches for which they handed something in, the latest first."""
    kick_offs: Mapping[int, datetime] = {}
    firm_rounds: frozenset[int] = frozenset()
    """Those whose time stands even at short notice: the first, those rescheduled, and those with a match."""
    conduct: Mapping[str, Conduct] = {}
    """Only under the first edition of the rules."""
    corrections: int = 0
    reschedules: int = 0
    winner: str | None = None
    has_finished: bool = False
    """Whether it ever has, so that its secret may be known."""
    next_season: str | None = None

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
        return self.terms.places - len(self.entrants.keys() - self.named.keys())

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
        return table_of(self.members(group), self.leagues[group], self.terms, self.lots)

    @cached_property
    def tables(self) -> list[TableRow]:
        return [row for group in self.leagues for row in self.table(group)]

    @cached_property
    def player_records(self) -> list[PlayerRecord]:
        return records_of(self.fixtures.values())

    @cached_property
    def timetable(self) -> dict[int, datetime]:
        """When each round kicks off, as things stand. A round that is late pushes on those that it must."""
        if not (schedule := self.terms.schedule):
            return {}
        times = dict(self.kick_offs)
        for round in list(times)[1:]:
            if round not in self.firm_rounds or times[round] <= times[round - 1]:
                times[round] = max(times[round], times[round - 1] + schedule.time_to_hand_in)
        return times

    @cached_property
    def absences(self) -> dict[str, Sequence[Absence]]:
        """What each entrant's players owe: one for each match to be missed, the oldest first.

        The first edition strikes a ban off as soon as a match is made for it.
        """
        if self.conduct:
            return {id: conduct.bans for id, conduct in self.conduct.items()}
        counting = {
            f.match: f for f in self.fixtures.values() if f.report and f.settlement and f.settlement.counts
        }
        matches: dict[str, list[tuple[Fixture, Side]]] = {id: [] for id in self.entrants}
        for fixture in filter(None, map(counting.get, self.finished_matches)):
            for side in SIDES:
                if self.entrants[fixture.known[side]].team:  # a drafted player has no club to be banned from
                    matches[fixture.known[side]].append((fixture, side))
        carried = self.created.previous_season.absences if self.created.previous_season else {}
        return {id: absences_after(carried.get(id, ()), its) for id, its in matches.items()}

    def has_imposed_club(self, entrant: str) -> bool:
        """Whether the organiser chose an account's club for it."""
        named, previous = self.named.get(entrant), self.created.previous_season
        if previous and named in self.created.entrants:
            return entrant in previous.imposed
        return bool(named and named.manager and named.team)


def evolve(competition: Competition | None, envelope: CompetitionEnvelope) -> Competition:
    event, time = envelope.event, envelope.time
    if competition:
        before, after = competition, _fold(competition, event)
    elif isinstance(event, CompetitionCreated):
        before = Competition(event, time, time, event.id, accounts=frozenset([event.organiser]))
        after = reduce(_name, event.entrants, before)
    else:
        raise UnknownEvent(event)
    entrants = roster_after(before.entrants, event, before.status)
    return replace(after, entrants=entrants, version=envelope.seq, time=time, receipt=envelope.receipt)


def _fold(competition: Competition, event: CompetitionEvent) -> Competition:
    match event:
        case CompetitionCreated():
            raise UnknownEvent(event)
        case EntrantAdded(entrant):
            return _name(competition, entrant)
        case EntrantAddedEntropy(id, entropy):
            return replace(competition, entropy={**competition.entropy, id: entropy})
        case EntrantEntered(entrant):
            return _enter(competition, entrant)
        case EntrantWithdrew():
            return _withdraw(competition, event)
        case DrawMade():
            return _start(competition, event)
        case RoundStarted(round):
            return replace(competition, round=round)
        case RoundRescheduled():
            return _reschedule(competition, event)
        case TiesReopened(round, ties):
            return replace(reduce(_reopen_tie, ties, competition), round=round)
        case AbsencesRevised(fixture, suspended):
            return _change(competition, fixture, suspended=suspended)
        case NextSeasonOpened(id):
            return replace(competition, next_season=id)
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
            return _replay(_reopen(competition), event)
        case CompetitionFinished(winner):
            return replace(competition, status=CompetitionStatus.FINISHED, winner=winner, has_finished=True)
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


def _name(competition: Competition, entrant: Entrant) -> Competition:
    return replace(_enter(competition, entrant), named={**competition.named, entrant.id: entrant})


def _withdraw(competition: Competition, event: EntrantWithdrew) -> Competition:
    account, departures = competition.entrants[event.entrant].manager or "", competition.departures
    count = COMEBACKS if event.removed else departures.get(account, 0) + 1
    removed = competition.removed | {account} if event.removed else competition.removed
    return replace(competition, departures={**departures, account: count}, removed=removed)


def _start(competition: Competition, draw: DrawMade) -> Competition:
    return replace(
        competition,
        status=CompetitionStatus.RUNNING,
        lots=draw.lots,
        fixtures={pairing.id: Fixture(*astuple(pairing)) for pairing in draw.fixtures},
        conduct={id: Conduct() for id in draw.lots if competition.terms.is_first_edition},
        kick_offs=dict(enumerate(draw.kick_offs, 1)),
        firm_rounds=frozenset([1]),
    )


def _fix_time(competition: Competition, round: int, kick_off: datetime) -> Competition:
    kick_offs = {**competition.kick_offs, round: kick_off}
    return replace(competition, kick_offs=kick_offs, firm_rounds=competition.firm_rounds | {round})


def _reschedule(competition: Competition, event: RoundRescheduled) -> Competition:
    deadline = competition.terms.deadline_from(event.kick_off)
    for id in event.fixtures:
        competition = _change(competition, id, kick_off=event.kick_off, deadline=deadline)
    return replace(
        _fix_time(competition, event.round, event.kick_off), reschedules=competition.reschedules + 1
    )


def _assign(competition: Competition, event: MatchAssigned) -> Competition:
    """A round's first match sets the time for the rest."""
    fixture = competition.fixtures[event.fixture]
    others = (each for each in competition.fixtures.values() if each.round == fixture.round)
    if event.kick_off and not any(each.match or each.earlier_matches for each in others):
        competition = _fix_time(competition, fixture.round, event.kick_off)
    competition = _tally(competition, fixture, lambda conduct, side: conduct.serving(event.suspended[side]))
    return _change(
        replace(competition, in_play={**competition.in_play, event.match: event}),
        fixture.id,
        match=event.match,
        deadline=event.deadline,
        kick_off=event.kick_off,
        suspended=event.suspended,
    )


def _replay(competition: Competition, event: ReplayOrdered) -> Competition:
    fixture = competition.fixtures[event.fixture]
    competition = _tally(competition, fixture, lambda conduct, side: conduct.owing(fixture.suspended[side]))
    return _change(
        _clear(competition, fixture, SetAside.REPLAY), fixture.id, replayed=True, reason=event.reason
    )


def _reopen_tie(competition: Competition, id: str) -> Competition:
    return _clear(competition, competition.fixtures[id], SetAside.CORRECTION)


def _clear(competition: Competition, fixture: Fixture, why: SetAside) -> Competition:
    earlier = {**fixture.earlier_matches, fixture.match: why} if fixture.match else fixture.earlier_matches
    afresh = dict.fromkeys(("match", "deadline", "kick_off", "report", "settlement"))
    return _change(competition, fixture.id, suspended=Pair((), ()), earlier_matches=earlier, **afresh)


def _report(competition: Competition, event: MatchReported) -> Competition:
    fixture, report, hand_ins = competition.waiting_for(event.match), event.report, dict(competition.hand_ins)
    for side in report.handed_in:
        entrant = competition.fixtures[competition.in_play[event.match].fixture].entrants[side] or ""
        hand_ins[entrant] = ((event.match, side), *hand_ins.get(entrant, ()))
    in_play = {match: assigned for match, assigned in competition.in_play.items() if match != event.match}
    finished = (*competition.finished_matches, event.match)
    competition = replace(competition, in_play=in_play, finished_matches=finished, hand_ins=hand_ins)
    if fixture is None:
        return competition
    competition = _tally(
        competition, fixture, lambda conduct, side: conduct.after(p for p in report.players if p.side is side)
    )
    return _change(competition, fixture.id, report=report)


def _tally(
    competition: Competition, fixture: Fixture, change: Callable[[Conduct, Side], Conduct]
) -> Competition:
    """Under the first edition, changes the tally of each of the fixture's clubs."""
    conduct = dict(competition.conduct)
    for side in SIDES:
        if (id := fixture.known[side]) in conduct and competition.entrants[id].team:
            conduct[id] = change(conduct[id], side)
    return replace(competition, conduct=conduct)
