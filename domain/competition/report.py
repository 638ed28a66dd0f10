"""A round's report in Markdown, for a forum or a chat."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from touchline.domain.competition.model.fixtures import Absence, AbsenceReason, Fixture, SettledBy
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.table import TableRow, table_of
from touchline.domain.competition.model.terms import CompetitionStatus
from touchline.domain.competition.view import masked_terms, round_name
from touchline.domain.competition.wording import result_in_words
from touchline.domain.match.model.secrecy import Names
from touchline.domain.match.model.sides import SIDES, Side, each_side
from touchline.domain.match.model.text import counted
from touchline.domain.match.reporting.markdown import plain
from touchline.domain.refusals import AgainstTheRules, NotNow
from touchline.domain.review.opening import Opening

_OUT = {AbsenceReason.BAN: "banned", AbsenceReason.INJURY: "injured"}
_TABLE_HEAD = "| # | Entrant | P | W | D | L | Goals | Pts |\n|--:|---|--:|--:|--:|--:|--:|--:|"


def round_to_report(competition: Competition, asked: int | None) -> int:
    """The round that was asked for, or else the latest that is complete."""
    unsettled = {fixture.round for fixture in competition.fixtures.values() if not fixture.settlement}
    complete = [round for round in range(1, competition.round + 1) if round not in unsettled]
    if asked is not None and competition.rounds and not 1 <= asked <= competition.rounds:
        raise AgainstTheRules(
            "unknown_round", f"There is no round {asked}. The last is {competition.rounds}."
        )
    if not complete or asked not in (None, *complete):
        which = f"Round {asked} is not" if asked else "No round is"
        raise NotNow("round_not_complete", f"{which} complete yet, so there is no report.")
    return asked or complete[-1]


class RoundReport:
    def __init__(self, competition: Competition, round: int, names: Names) -> None:
        self._competition, self._round, self._names = competition, round, names
        self._fixtures = self._fixtures_of(round)

    @property
    def matches(self) -> list[str]:
        """Those whose results stand as they were played."""
        played = (each for each in self._fixtures if each.settlement and each.settlement.by is SettledBy.PLAY)
        return [fixture.match for fixture in played if fixture.match]

    def markdown(self, openings: Mapping[str, Opening]) -> str:
        """`openings` has the first sentence of the report of each of `matches`."""
        results = [self._result(fixture, openings.get(fixture.match or "")) for fixture in self._fixtures]
        title = plain(masked_terms(self._competition.terms, self._names).name)
        blocks = [
            f"# {title}: {self._round_name(self._round)}",
            *_section("Results", [*results, *self._byes()]),
            *self._tables(),
            *_section("Did not hand in", list(self._silent())),
            *_section("Out next round", list(self._absentees())),
            *self._outlook(),
        ]
        return "\n\n".join(blocks) + "\n"

    def _result(self, fixture: Fixture, opening: Opening | None) -> str:
        names, settled = fixture.entrants.map(self._name), fixture.settlement

        def with_team(side: Side) -> str:
            team = (
                opening.sides[side]
                if opening and self._competition.entrants[fixture.known[side]].team
                else None
            )
            return f"{names[side]} ({team})" if team else names[side]

        lines = [result_in_words(each_side(with_team), settled)] if settled else []
        if opening:
            lines.append(opening.sentence)
        if fixture.reason:
            lines.append(f"The organiser says: {plain(self._names.of(fixture.reason, None))}")
        for side in SIDES if settled and settled.counts else ():
            if scorers := _scorers(fixture, side):
                lines.append(f"Scored for {names[side]}: {scorers}.")
        return "\n  - ".join(lines)

    def _byes(self) -> list[str]:
        """Whoever has a fixture in this stage, or has yet to join the cup, and none in this round."""
        competition, in_a_cup = self._competition, self._fixtures[0].is_tie
        if in_a_cup and self._round > 1:
            return []
        playing = {fixture.entrants[side] for fixture in self._fixtures for side in SIDES}
        resting = (id for id, entrant in competition.entrants.items() if entrant.is_in and id not in playing)
        return [f"{self._name(id)} had a bye." for id in resting]

    def _tables(self) -> Iterator[str]:
        """As they stood after this round."""
        competition = self._competition
        for group, fixtures in () if self._fixtures[0].is_tie else competition.leagues.items():
            so_far = [
                each if each.round <= self._round else replace(each, settlement=None) for each in fixtures
            ]
            rows = table_of(competition.members(group), so_far, competition.terms, competition.lots)
            yield f"## Group {group}" if group else "## Table"
            yield "\n".join([_TABLE_HEAD, *map(self._row, rows)])

    def _row(self, row: TableRow) -> str:
        name = self._name(row.entrant) + " (withdrawn)" * row.withdrawn
        goals = f"{row.goals_for}–{row.goals_against}"
        cells = (row.position, name, row.played, row.won, row.drawn, row.lost, goals, row.points)
        return f"| {' | '.join(map(str, cells))} |"

    def _silent(self) -> Iterator[str]:
        for fixture in self._fixtures:
            for side in SIDES if fixture.kick_off and fixture.was_played else ():
                is_person = self._competition.entrants[fixture.known[side]].manager
                if is_person and fixture.report and side not in fixture.report.handed_in:
                    yield self._name(fixture.known[side])

    def _absentees(self) -> Iterator[str]:
        competition = self._competition
        for fixture in self._fixtures_of(self._round + 1):
            for side in SIDES if fixture.match or not fixture.settlement else ():
                if (id := fixture.entrants[side]) and (
                    out := fixture.suspended[side] if fixture.match else competition.absences[id]
                ):
                    yield f"{self._name(id)}: {_listed(out)}"

    def _outlook(self) -> Iterator[str]:
        competition, following = self._competition, self._round + 1
        if competition.status is CompetitionStatus.CANCELLED and following >= competition.round:
            yield "The competition is cancelled."
        elif following <= competition.rounds:
            time = competition.timetable.get(following)
            due = (each for each in self._fixtures_of(following) if each.was_played or not each.settlement)
            pairs = (each.entrants.map(self._name) for each in due if each.is_filled)
            yield f"## Next: {self._round_name(following)}"
            yield from [f"Kick-off is on {self._local(time)}."] if time else []
            yield from filter(None, [_bullets([f"{pair.home} against {pair.away}" for pair in pairs])])
        elif competition.winner:
            yield f"**The winner is {self._name(competition.winner)}.**"

    def _local(self, time: datetime) -> str:
        schedule = self._competition.terms.schedule
        zone = schedule.zone if schedule else None
        local = time.astimezone(ZoneInfo(zone) if zone else UTC)
        return f"{local:%A} {local.day} {local:%B %Y} at {local:%H:%M} ({zone or 'UTC'})"

    def _fixtures_of(self, round: int) -> list[Fixture]:
        return [fixture for fixture in self._competition.fixtures.values() if fixture.round == round]

    def _round_name(self, round: int) -> str:
        rounds = self._competition.rounds
        return (
            round_name(rounds - round) if self._fixtures_of(round)[0].is_tie else f"Round {round} of {rounds}"
        )

    def _name(self, id: str | None) -> str:
        entrant = self._competition.entrants.get(id or "")
        return plain(self._names.of(entrant.name, entrant.manager)) if entrant else "Nobody"


def _scorers(fixture: Fixture, side: Side) -> str:
    if not fixture.report:
        return ""
    players = [player for player in fixture.report.players if player.side is side and player.goals]
    named = [plain(player.name) + f" ({player.goals})" * (player.goals > 1) for player in players]
    if own_goals := fixture.report.score[side] - sum(player.goals for player in players):
        named.append("and " * bool(named) + counted(own_goals, "own goal"))
    return ", ".join(named)


def _listed(absences: Sequence[Absence]) -> str:
    return ", ".join(f"{plain(each.name)} ({_OUT[each.reason]})" for each in dict.fromkeys(absences))


def _section(title: str, items: Sequence[str]) -> list[str]:
    return [f"## {title}", _bullets(items)] if items else []


def _bullets(items: Sequence[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
