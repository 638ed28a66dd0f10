"""Decides: one input to a competition, and all that follows from it."""

from collections.abc import Container, Iterable, Sequence
from datetime import datetime
from typing import Self

from msgspec.structs import replace

from touchline.domain.competition.model.events import (
    CompetitionCancelled,
    CompetitionCreated,
    CompetitionEnvelope,
    CompetitionEvent,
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
    TiesReopened,
)
from touchline.domain.competition.model.fixtures import WALKOVER, Fixture, MatchReport, SettledBy, Settlement
from touchline.domain.competition.model.state import COMEBACKS, Competition, evolve
from touchline.domain.competition.model.terms import CompetitionStatus, Entrant, EntrantStatus, entrant_id
from touchline.domain.competition.rules.draw import make_draw
from touchline.domain.competition.rules.founding import FEWEST_ENTRANTS, check_size, seat_of
from touchline.domain.competition.rules.match_day import assignment, luckier, settlement_of
from touchline.domain.competition.rules.progress import begun_after, consequences, reopening
from touchline.domain.competition.rules.selection import Absentees
from touchline.domain.competition.rules.timetable import kick_offs, rescheduling
from touchline.domain.football.scoring import NIL_NIL, full_time_result
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import SIDES, Pair
from touchline.domain.match.rules.opening import checked_seat
from touchline.domain.match.rules.record import next_receipt
from touchline.domain.refusals import AgainstTheRules, NotNow

MOST_ENTRIES = 1_000
MOST_CORRECTIONS = 2_000
"""Without these two limits a competition's log could grow for ever."""

_STRUCK_OUT = Settlement(SettledBy.STRIKING_OUT, None, None)


def first_envelope(created: CompetitionCreated, now: datetime) -> CompetitionEnvelope:
    return CompetitionEnvelope(1, now, created, next_receipt(created.commitment, created.id, 1, now, created))


class Decider:
    """Decides one input to a competition, and holds the new `envelopes` and the `competition` after them.

    Who may give which input is not its concern. After a Refusal there is nothing to undo.
    """

    def __init__(self, rules: Rules, pack: Pack, competition: Competition, now: datetime) -> None:
        self.rules, self.pack, self.competition = rules, pack, competition
        self.now = max(now, competition.time)
        self.envelopes: list[CompetitionEnvelope] = []

    def enter(self, manager: str, name: str, team: str | None) -> Self:
        competition, kept = self.competition, self.competition.entrant_of(manager)
        self._check_status(CompetitionStatus.OPEN)
        if kept and kept.is_in:
            raise NotNow("entered_twice", "Your account has already entered.")
        if not (kept or competition.places_left):
            raise NotNow("no_place", "No place is open, and none is kept for your account.")
        if kept and kept.team and team not in (None, kept.team):
            raise AgainstTheRules("team_is_set", f"Your place has the team {kept.team}. Leave `team` out.")
        if competition.departures.get(manager, 0) >= COMEBACKS:
            raise NotNow("entry_barred", "Your account was removed from it, or has withdrawn too often.")
        place = kept or Entrant(self._next_entrant_id(), name, manager)
        entrant = replace(place, name=name, team=place.team or team, status=EntrantStatus.ENTERED)
        checked_seat(self.rules, self.pack, seat_of(entrant))
        return self._record(EntrantEntered(entrant))

    def add_entrant(self, named: Entrant) -> Self:
        competition = self.competition
        self._check_status(CompetitionStatus.OPEN)
        if competition.entrant_of(named.manager):
            raise NotNow("entered_twice", f"{named.name} has already entered, or is already invited.")
        if named.manager and competition.departures.get(named.manager, 0) >= COMEBACKS:
            raise NotNow("entry_barred", f"{named.name} was removed from it, or has withdrawn too often.")
        check_size(competition.terms, len(competition.entrants) + competition.places_left + 1, fewest=0)
        name = checked_seat(self.rules, self.pack, seat_of(named)).name or ""
        status = EntrantStatus.INVITED if named.manager else EntrantStatus.ENTERED
        return self._record(
            EntrantAdded(replace(named, id=self._next_entrant_id(), name=name, status=status))
        )

    def add_entropy(self, id: str, entropy: str) -> Self:
        competition, entrant = self.competition, self.competition.entrants.get(id)
        self._check_status(CompetitionStatus.OPEN)
        if not competition.terms.entropy:
            raise AgainstTheRules("no_entropy", "The competition was created without `entropy`.")
        if not (entrant and entrant.manager and entrant.is_in):
            raise NotNow("not_entered", "Enter the competition first.")
        if id in competition.entropy:
            raise NotNow("entropy_added", "You have already added your entropy.")
        return self._record(EntrantAddedEntropy(id, entropy))

    def withdraw(self, id: str, *, removed: bool) -> Self:
        """Takes an entrant out. Before half of his league he is struck out, and later he loses the rest."""
        self._check_status(CompetitionStatus.OPEN, CompetitionStatus.RUNNING)
        if not (entrant := self.competition.entrants.get(id)):
            raise AgainstTheRules("unknown_entrant", f"There is no entrant {id!r}.")
        if entrant.status in (EntrantStatus.WITHDRAWN, EntrantStatus.STRUCK_OUT):
            raise NotNow("already_withdrawn", "That entrant has already withdrawn.")
        his = [f for f in self.competition.fixtures.values() if f.side_of(id) and not f.is_tie]
        counting = [fixture for fixture in his if fixture.settlement != _STRUCK_OUT]
        struck_out = 2 * sum(map(self._is_played, counting)) < len(counting)
        struck = (FixtureSettled(fixture.id, _STRUCK_OUT) for fixture in counting if struck_out)
        return self._record(EntrantWithdrew(id, removed, struck_out), *struck)

    def start(self, seed: str, recorded_times: Sequence[datetime] = ()) -> Self:
        self._check_status(CompetitionStatus.OPEN)
        entered = [entrant for entrant in self.competition.entrants.values() if entrant.is_in]
        if len(entered) < FEWEST_ENTRANTS:
            detail = f"It takes {FEWEST_ENTRANTS} entrants to start, and there are {len(entered)}."
            raise NotNow("too_few_entrants", f"{detail} An account that was named must send `enter`.")
        draw = make_draw(seed, self.competition, entered, self.rules.teams(self.pack.content))
        if schedule := self.competition.terms.schedule:
            draw = replace(draw, kick_offs=kick_offs(schedule, draw.fixtures[-1].round, recorded_times))
        return self._record(draw)

    def reschedule(self, round: int, kick_off: datetime) -> Self:
        self._check_status(CompetitionStatus.RUNNING)
        return self._record(rescheduling(self.competition, round, kick_off, self.now))

    def open_next_season(self, id: str) -> Self:
        if self.competition.next_season:
            raise NotNow("next_season_exists", "The next season has already been created.")
        if self.competition.status is not CompetitionStatus.FINISHED:
            detail = f"A next season follows a finished one, and this one is {self.competition.status}."
            raise NotNow("not_finished", detail)
        return self._record(NextSeasonOpened(id))

    def cancel(self) -> Self:
        self._check_status(CompetitionStatus.OPEN, CompetitionStatus.RUNNING)
        due = filter(self.competition.is_due, self.competition.fixtures.values())
        return self._record(CompetitionCancelled(tuple(fixture.id for fixture in due)))

    def award(self, id: str, score: Pair[int], reason: str, decided_in: Container[str] = ()) -> Self:
        """`decided_in` are the matches in play that a correction can no longer set aside."""
        fixture, winner = self._correctable(id), full_time_result(score).winner
        reopened = self._reopened(fixture, decided_in)
        if fixture.is_tie and not winner:
            raise AgainstTheRules(
                "tie_needs_winner", "A tie must have a winner, so its score cannot be level."
            )
        goes_through = self.competition.entrants[fixture.known[winner]] if fixture.is_tie and winner else None
        if goes_through and not (goes_through.is_in or self.competition.terms.is_first_edition):
            raise NotNow("already_withdrawn", "A tie cannot be awarded to an entrant who has withdrawn.")
        awarded = Settlement(SettledBy.AWARD, score, winner)
        return self._record(FixtureAwarded(id, score, reason), *reopened, FixtureSettled(id, awarded))

    def award_by_lots(self, id: str, reason: str) -> Self:
        return self.award(
            id, NIL_NIL.put(luckier(self._fixture(id), self.competition.lots), WALKOVER), reason
        )

    def replay(self, id: str, reason: str, decided_in: Container[str] = ()) -> Self:
        competition, fixture = self.competition, self._correctable(id)
        reopened = self._reopened(fixture, decided_in)
        if (
            fixture.round > competition.round
            or competition.is_due(fixture)
            or fixture.awaits_kick_off(self.now)
        ):
            raise NotNow("not_played", "That fixture is still to be played, so there is nothing to replay.")
        if not all(competition.entrants[fixture.known[side]].is_in for side in SIDES):
            raise NotNow("already_withdrawn", "One of its entrants has withdrawn. It can only be awarded.")
        return self._record(ReplayOrdered(id, fixture.known, reason), *reopened)

    def assignment(self, fixture: str, match: str) -> MatchAssigned:
        """The terms on which a fixture would be played, if it were given this match now."""
        return assignment(self.rules, self.pack, self.competition, self._fixture(fixture), match, self.now)

    def may_assign(self, assigned: MatchAssigned) -> bool:
        """Whether a new match still fits its fixture. Without a schedule, its deadline stands."""
        if not self.competition.is_due(self._fixture(assigned.fixture)):
            return False
        now = self.assignment(assigned.fixture, assigned.match)
        return assigned == (now if now.kick_off else replace(now, deadline=assigned.deadline))

    def assign(self, assigned: MatchAssigned) -> Self:
        if not self.may_assign(assigned):
            raise NotNow("not_due", "That fixture needs no match now, or one on other terms.")
        return self._record(assigned)

    def take_result(self, match: str, report: MatchReport) -> Self:
        competition = self.competition
        if match not in competition.in_play:
            raise NotNow("not_in_play", "The competition is not waiting for that match.")
        if not (fixture := competition.waiting_for(match)):
            return self._record(MatchReported(match, report))
        settled = FixtureSettled(fixture.id, settlement_of(fixture, report, competition.lots))
        return self._record(MatchReported(match, report), settled)

    def _record(self, *events: CompetitionEvent) -> Self:
        following: Iterable[CompetitionEvent] = events
        while following:
            for event in following:
                before, seq = self.competition, self.competition.version + 1
                receipt = next_receipt(before.created.commitment, before.receipt, seq, self.now, event)
                self.envelopes.append(CompetitionEnvelope(seq, self.now, event, receipt))
                self.competition = evolve(before, self.envelopes[-1])
            following = (
                consequences(self.competition)
                or Absentees(self.rules, self.pack, self.competition, self.now).revisions()
            )
        return self

    def _next_entrant_id(self) -> str:
        if self.competition.entries >= MOST_ENTRIES:
            raise AgainstTheRules("too_many_entries", f"A competition takes {MOST_ENTRIES:,} entries in all.")
        return entrant_id(self.competition.entries + 1)

    def _reopened(self, fixture: Fixture, decided_in: Container[str]) -> list[TiesReopened]:
        """What a correction sets aside. The first edition lets no tie be made again."""
        if not (ties := begun_after(self.competition, fixture)):
            return []
        awarded = any(tie.settlement and tie.settlement.by is SettledBy.AWARD for tie in ties)
        played = any(tie.report or (tie.match and tie.match in decided_in) for tie in ties)
        if awarded or played or self.competition.terms.is_first_edition:
            raise NotNow(
                "too_late", "It is too late to correct that fixture: the winner's next tie has begun."
            )
        return [reopening(self.competition, ties)]

    def _is_played(self, fixture: Fixture) -> bool:
        """A walkover does not count before its round."""
        settled = fixture.settlement
        return settled is not None and (
            settled.by is SettledBy.AWARD or fixture.round <= self.competition.round
        )

    def _fixture(self, id: str) -> Fixture:
        if id not in self.competition.fixtures:
            raise AgainstTheRules("unknown_fixture", f"There is no fixture {id!r}.")
        return self.competition.fixtures[id]

    def _correctable(self, id: str) -> Fixture:
        self._check_status(CompetitionStatus.RUNNING, CompetitionStatus.FINISHED)
        competition, fixture = self.competition, self._fixture(id)
        if not fixture.is_filled:
            raise NotNow("tie_not_filled", "It is not yet known who plays in that tie.")
        if fixture.settlement == _STRUCK_OUT:
            raise NotNow("struck_out", "That fixture is struck out, with one of its entrants.")
        if competition.corrections >= MOST_CORRECTIONS:
            detail = f"A competition takes {MOST_CORRECTIONS:,} awards and replays."
            raise AgainstTheRules("too_many_corrections", detail)
        return fixture

    def _check_status(self, *allowed: CompetitionStatus) -> None:
        status = self.competition.status
        if status is CompetitionStatus.OPEN and status not in allowed:
            raise NotNow("not_started", "The competition has not started, so it has no fixtures yet.")
        if status is CompetitionStatus.RUNNING and status not in allowed:
            raise NotNow("already_started", "The competition has started, and its field is closed.")
        if status not in allowed:
            raise NotNow("competition_over", f"The competition is {status}.")
