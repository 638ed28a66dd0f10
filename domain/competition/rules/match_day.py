"""From a fixture to its match, and from the match's end to what counts."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from msgspec import UNSET, convert
from msgspec.structs import replace

from touchline.domain.competition.model.events import MatchAssigned
from touchline.domain.competition.model.fixtures import (
    WALKOVER,
    Ban,
    Fixture,
    MatchReport,
    PlayerReport,
    SettledBy,
    Settlement,
)
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.rules.founding import TIEBREAK, seat_of
from touchline.domain.football.events import CardShown, GoalScored
from touchline.domain.football.scoring import NIL_NIL
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.events import CommandAccepted, DecisionOpened, Event, MatchCreated
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import SIDES, Pair, Side, each_side
from touchline.domain.match.model.terms import Reason, Seat
from touchline.domain.match.rules.opening import Setup, creation
from touchline.domain.match.rules.state import Match
from touchline.domain.refusals import AgainstTheRules


def assignment(
    rules: Rules, pack: Pack, competition: Competition, fixture: Fixture, match: str, now: datetime
) -> MatchAssigned:
    seconds = competition.terms.round_seconds
    suspended = fixture.known.map(lambda entrant: _suspended(rules, pack, competition, entrant))
    return MatchAssigned(fixture.id, match, now + timedelta(seconds=seconds) if seconds else None, suspended)


def _suspended(rules: Rules, pack: Pack, competition: Competition, entrant: str) -> tuple[Ban, ...]:
    """Bans that would leave no side to field are put off, the oldest first."""
    seat, serving = seat_of(competition.entrants[entrant]), tuple[Ban, ...]()
    options = convert(competition.terms.options, rules.options_type)
    for ban in dict.fromkeys(reversed(competition.conduct[entrant].bans)):
        with suppress(AgainstTheRules):
            rules.start(pack.content, options, Pair(_without(seat, (ban, *serving)), seat))
            serving = (ban, *serving)
    return serving


def _without(seat: Seat, bans: Sequence[Ban]) -> Seat:
    return replace(seat, unavailable=tuple(ban.player for ban in bans) or UNSET)


def match_for(
    rules: Rules, pack: Pack, competition: Competition, assigned: MatchAssigned, seed: str
) -> MatchCreated:
    terms, fixture = competition.terms, competition.fixtures[assigned.fixture]
    entrants = fixture.known.map(competition.entrants.__getitem__)
    seats = each_side(lambda side: _without(seat_of(entrants[side]), assigned.suspended[side]))
    setup = Setup(
        seats,
        seed,
        terms.seeded,
        terms.visibility,
        terms.clock,
        competition=competition.id,
        ends_by=assigned.deadline,
    )
    options = {name: value for name, value in terms.options.items() if fixture.is_tie or name != TIEBREAK}
    return creation(rules, pack, setup, options)


def imposed_by_organiser(competition: Competition, seats: Pair[Seat]) -> list[Side]:
    """The side of a fixture that meets the organiser with a team that the organiser named for it."""
    created = competition.created
    named = {(entrant.manager, entrant.team) for entrant in created.entrants if entrant.manager}
    return [
        side
        for side in SIDES
        if seats[side.opponent].manager == created.organiser
        and (seats[side].manager, seats[side].team) in named
    ]


def report_of(match: Match, events: Iterable[Event], receipt: str) -> MatchReport:
    """What a competition takes from a finished match. Players have the ids that they have in the pack."""
    names = match.rules.commentator(match.pack.content, match.seats).players
    players: dict[tuple[Side, str], PlayerReport] = {}
    awaited: set[Side] = set()
    for event in events:
        if isinstance(event, DecisionOpened):
            awaited.add(event.side)
        elif isinstance(event, CommandAccepted) and event.decision is not None:
            awaited.discard(event.side)
        elif isinstance(event, CardShown) or (isinstance(event, GoalScored) and not event.own_goal):
            key = (event.side, match.rules.id_in_pack(event.player))
            players[key] = _noting(event, players.get(key) or PlayerReport(*key, names[event.player]))
    in_order = tuple(side for side in SIDES if side in awaited)
    return MatchReport(receipt, match.score, match.final_result, in_order, tuple(players.values()))


def _noting(event: GoalScored | CardShown, player: PlayerReport) -> PlayerReport:
    if isinstance(event, GoalScored):
        return replace(player, goals=player.goals + 1)
    if event.card.sends_off:
        return replace(player, sent_off=True)
    return replace(player, yellow_cards=player.yellow_cards + 1)


def settlement_of(fixture: Fixture, report: MatchReport, lots: Sequence[str]) -> Settlement:
    """What counts for a fixture. An abandoned match is lost by whoever it was waiting for."""
    result = report.result
    if result.reason is Reason.FULL_TIME:
        return Settlement(SettledBy.PLAY, report.score, result.winner, result.shoot_out)
    if result.winner:
        return by_default(fixture, [result.winner.opponent], lots, report.score)
    return by_default(
        fixture, report.awaited if result.reason is Reason.ABANDONED else SIDES, lots, report.score
    )


def by_default(
    fixture: Fixture, failed: Sequence[Side], lots: Sequence[str], score: Pair[int] = NIL_NIL
) -> Settlement:
    """3-0, or the score so far if that is better for the winner. If both fail, the lots decide a tie."""
    if len(failed) != 1:
        return Settlement(SettledBy.DOUBLE_DEFAULT, None, luckier(fixture, lots) if fixture.is_tie else None)
    winner = failed[0].opponent
    stands = score[winner] - score[winner.opponent] >= WALKOVER
    return Settlement(SettledBy.DEFAULT, score if stands else NIL_NIL.put(winner, WALKOVER), winner)


def luckier(fixture: Fixture, lots: Sequence[str]) -> Side:
    return min(SIDES, key=lambda side: lots.index(fixture.known[side]))
