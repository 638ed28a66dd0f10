"""Who misses a fixture, and what a manager who hands in nothing plays it with."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime

from msgspec import UNSET, convert
from msgspec.structs import replace

from touchline.domain.competition.model.absences import less_one_match
from touchline.domain.competition.model.events import AbsencesRevised
from touchline.domain.competition.model.fixtures import Absence, AbsenceReason, Fixture
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.rules.founding import seat_of
from touchline.domain.competition.rules.timetable import kick_off_for
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.commands import Command
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.terms import Seat
from touchline.domain.refusals import AgainstTheRules


class Absentees:
    """Who misses which fixture, as a competition stands now."""

    def __init__(self, rules: Rules, pack: Pack, competition: Competition, now: datetime) -> None:
        self._rules, self._pack, self._competition, self._now = rules, pack, competition, now

    def of(self, fixture: Fixture) -> Pair[tuple[Absence, ...]]:
        return fixture.known.map(lambda entrant: self._missing(fixture, entrant))

    def revisions(self) -> list[AbsencesRevised]:
        """For the matches that have yet to kick off, and were made with other players out."""
        waiting = filter(None, map(self._competition.waiting_for, self._competition.in_play))
        return [
            AbsencesRevised(fixture.id, absent)
            for fixture in waiting
            if fixture.awaits_kick_off(self._now) and (absent := self.of(fixture)) != fixture.suspended
        ]

    def _missing(self, fixture: Fixture, entrant: str) -> tuple[Absence, ...]:
        """After a replay a club can have two matches to come. A ban is served in the first of them."""
        owed = self._competition.absences[entrant] if self._competition.entrants[entrant].team else ()
        if owed and not self._competition.terms.is_first_edition:
            for other in self._to_come(entrant):
                if other.id == fixture.id:
                    break
                side = other.side_of(entrant)
                missed = (
                    other.suspended[side] if side and self._is_open(other) else self._spared(entrant, owed)
                )
                owed = less_one_match(owed, missed)
        return self._spared(entrant, owed)

    def _to_come(self, entrant: str) -> list[Fixture]:
        """Its fixtures that have or need a match, in the order in which they are played."""
        competition, now = self._competition, self._now
        its = (fixture for fixture in competition.fixtures.values() if fixture.side_of(entrant))
        return sorted(
            (fixture for fixture in its if competition.is_playing(fixture) or competition.is_due(fixture)),
            key=lambda fixture: (not self._is_open(fixture), kick_off_for(competition, fixture, now) or now),
        )

    def _is_open(self, fixture: Fixture) -> bool:
        return bool(fixture.match) and not fixture.awaits_kick_off(self._now)

    def _spared(self, entrant: str, owed: Sequence[Absence]) -> tuple[Absence, ...]:
        """Those who can be spared. The oldest bans are put off, and then the lightest injuries play."""
        if not owed:
            return ()
        rules, seat = self._rules, seat_of(self._competition.entrants[entrant])
        options = convert(self._competition.terms.options, rules.options_type)
        injuries = Counter(absence for absence in owed if absence.reason is AbsenceReason.INJURY)
        bans = (absence for absence in reversed(owed) if absence.reason is AbsenceReason.BAN)
        out = tuple[Absence, ...]()
        for absence in (*(injury for injury, _ in injuries.most_common()), *bans):
            if all(other.player != absence.player for other in out):
                with suppress(AgainstTheRules):
                    rules.start(self._pack.content, options, Pair(without(seat, (absence, *out)), seat))
                    out = (absence, *out)
        return out


def players_of(absences: Iterable[Absence]) -> tuple[str, ...]:
    return tuple(absence.player for absence in absences)


def without(seat: Seat, absences: Iterable[Absence]) -> Seat:
    return replace(seat, unavailable=players_of(absences) or UNSET)


def has_sheet(rules: Rules, handed_in: Iterable[Command]) -> bool:
    return any(not isinstance(command, rules.orders) for command in handed_in)


def kept(rules: Rules, handed_in: Sequence[Command], earlier: Sequence[Sequence[Command]]) -> list[Command]:
    """What is carried over from `earlier` hand-ins, the latest first, beside what was `handed_in` this time.

    The last sheet is kept unless there is a new one. The last plan is kept only if nothing at all is new.
    """
    if has_sheet(rules, handed_in) or not earlier:
        return []
    with_sheet = next((commands for commands in earlier if has_sheet(rules, commands)), ())
    plan = [] if handed_in else [command for command in earlier[0] if isinstance(command, rules.orders)]
    return [*(command for command in with_sheet if not isinstance(command, rules.orders)), *plan]
