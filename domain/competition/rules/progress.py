"""What follows by itself from the results so far: walkovers, the next ties and round, and the end."""

from collections.abc import Iterator, Sequence
from functools import cache

from touchline.domain.competition.model.events import (
    CompetitionEvent,
    CompetitionFinished,
    FixtureSettled,
    RoundStarted,
    TieFilled,
    TiesReopened,
)
from touchline.domain.competition.model.fixtures import Fixture, Qualifier, SettledBy, Settlement
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.terms import CompetitionStatus
from touchline.domain.competition.rules.match_day import by_default
from touchline.domain.match.model.sides import SIDES, Pair

_LOST_BY_BOTH = Settlement(SettledBy.DOUBLE_DEFAULT, None, None)


def consequences(competition: Competition) -> list[CompetitionEvent]:
    """The next events. Ask again once they are folded in, until there are none."""
    if competition.status is not CompetitionStatus.RUNNING:
        return []
    unsettled = [fixture for fixture in competition.fixtures.values() if not fixture.settlement]
    return [*_walkovers(competition, unsettled), *_ties_filled(competition, unsettled)] or [
        *_next_round(competition, unsettled)
    ]


def has_begun(competition: Competition, tie: Fixture) -> bool:
    return tie.round <= competition.round or bool(tie.settlement or tie.match)


def begun_after(competition: Competition, fixture: Fixture) -> list[Fixture]:
    """The ties that have begun, and whose entrants depend on this fixture, directly or through other ties."""
    found = [fixture]
    for tie in competition.fixtures.values():
        if tie.is_tie and has_begun(competition, tie) and any(map(tie.fed_by, found)):
            found.append(tie)
    return found[1:]


def reopening(competition: Competition, ties: Sequence[Fixture]) -> TiesReopened:
    round = min(competition.round, ties[0].round - 1)
    put_off = (
        each.id for each in competition.fixtures.values() if each.round > round and competition.is_due(each)
    )
    return TiesReopened(round, tuple(tie.id for tie in ties), tuple(put_off))


def _walkovers(competition: Competition, unsettled: list[Fixture]) -> Iterator[FixtureSettled]:
    """A tie is not given away before its round, since a correction may yet change who is in it.

    One that has begun lacks an entrant only if all who could have reached it have withdrawn.
    """
    gone = {entrant.id for entrant in competition.entrants.values() if not entrant.is_in}
    for fixture in unsettled if gone else ():
        failed = [side for side in SIDES if (id := fixture.entrants[side]) is None or id in gone]
        if failed and (not fixture.is_tie or has_begun(competition, fixture)):
            nobody_left = len(failed) == len(SIDES) and not competition.terms.is_first_edition
            yield FixtureSettled(
                fixture.id, _LOST_BY_BOTH if nobody_left else by_default(fixture, failed, competition.lots)
            )


def _ties_filled(competition: Competition, unsettled: list[Fixture]) -> Iterator[TieFilled]:
    placings = cache(lambda group: _placings(competition, group))

    def qualified(qualifier: Qualifier | None, drawn: str | None) -> str | None:
        if qualifier is None:
            return drawn
        if qualifier.winner_of:
            return competition.fixtures[qualifier.winner_of].winner
        ranked = placings(qualifier.group)
        return ranked[qualifier.place - 1] if qualifier.place and qualifier.place <= len(ranked) else None

    for tie in unsettled:
        if (ways := tie.qualifiers) and not has_begun(competition, tie):
            entrants = Pair(qualified(ways.home, tie.entrants.home), qualified(ways.away, tie.entrants.away))
            if entrants != tie.entrants:
                yield TieFilled(tie.id, entrants)


def _placings(competition: Competition, group: str | None) -> list[str]:
    """Once a league is complete. Whoever has withdrawn has no place, or in the first edition comes last."""
    if not all(fixture.settlement for fixture in competition.leagues[group]):
        return []
    ranked = [row.entrant for row in competition.table(group)]
    if not competition.terms.is_first_edition:
        return [id for id in ranked if competition.entrants[id].is_in]
    struck_out = [entrant.id for entrant in competition.members(group) if entrant.id not in ranked]
    return sorted(ranked + struck_out, key=lambda id: not competition.entrants[id].is_in)


def _next_round(competition: Competition, unsettled: list[Fixture]) -> Iterator[CompetitionEvent]:
    last = next(reversed(competition.fixtures.values()))
    if unsettled and unsettled[0].round <= competition.round:
        return
    if (round := competition.round + 1) <= last.round:
        unmade = (each for each in unsettled if each.round == round and not each.match)
        yield RoundStarted(round, {each.id: each.known for each in unmade if each.is_filled})
    else:
        yield CompetitionFinished(
            last.winner if last.is_tie else next(iter(_placings(competition, None)), None)
        )
