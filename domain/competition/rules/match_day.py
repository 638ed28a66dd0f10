"""From a fixture to its match, and from the match's end to what counts."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec.structs import replace

from touchline.domain.competition.model.events import MatchAssigned
from touchline.domain.competition.model.fixtures import (
    WALKOVER,
    Fixture,
    MatchReport,
    PlayerReport,
    SettledBy,
    Settlement,
)
from touchline.domain.competition.model.state import Competition
from touchline.domain.competition.model.terms import CompetitionTerms
from touchline.domain.competition.rules.founding import TIEBREAK, seat_of
from touchline.domain.competition.rules.selection import Absentees, without
from touchline.domain.competition.rules.timetable import kick_off_for
from touchline.domain.football.events import CardShown, GoalScored
from touchline.domain.football.scoring import NIL_NIL
from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.dice import Dice, dice_key
from touchline.domain.match.model.events import (
    CommandAccepted,
    DecisionOpened,
    Event,
    KickOffCame,
    MatchCreated,
)
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import SIDES, Pair, Side, each_side
from touchline.domain.match.model.terms import PlayMode, Reason
from touchline.domain.match.rules.opening import Setup, creation
from touchline.domain.match.rules.state import Match

INJURY_STREAM = "injuries"
"""The match's dice that say for how long its injured players are out."""


def assignment(
    rules: Rules, pack: Pack, competition: Competition, fixture: Fixture, match: str, now: datetime
) -> MatchAssigned:
    kick_off, absent = (
        kick_off_for(competition, fixture, now),
        Absentees(rules, pack, competition, now).of(fixture),
    )
    return MatchAssigned(
        fixture.id, match, competition.terms.deadline_from(kick_off or now), absent, kick_off
    )


def match_for(
    rules: Rules, pack: Pack, competition: Competition, assigned: MatchAssigned, seed: str
) -> MatchCreated:
    terms, fixture = competition.terms, competition.fixtures[assigned.fixture]
    entrants = fixture.known.map(competition.entrants.__getitem__)
    seats = each_side(lambda side: without(seat_of(entrants[side]), assigned.suspended[side]))
    setup = Setup(
        seats,
        seed,
        terms.seeded,
        terms.visibility,
        terms.clock,
        bool(terms.entropy),
        competition=competition.id,
        ends_by=assigned.deadline,
        kick_off=assigned.kick_off,
        play=terms.play or PlayMode.LIVE,
    )
    options = {name: value for name, value in terms.options.items() if fixture.is_tie or name != TIEBREAK}
    return creation(rules, pack, setup, options)


def imposed_by_organiser(competition: Competition, fixture: Fixture) -> list[Side]:
    """The side of a fixture that meets the organiser with a team that the organiser named for it."""
    return [
        side
        for side in SIDES
        if competition.entrants[fixture.known[side.opponent]].manager == competition.created.organiser
        and competition.has_imposed_club(fixture.known[side])
    ]


def has_been_decided_in(match: Match) -> bool:
    """Whether it has been played out, or a person has decided anything in it."""
    return bool(match.result) or any(match.played[side] or match.instructions[side] for side in SIDES)


def report_of(terms: CompetitionTerms, match: Match, events: Iterable[Event], receipt: str) -> MatchReport:
    """What a competition takes from a finished match. Players have the ids that they have in the pack."""
    names = match.rules.commentator(match.pack.content, match.seats).players
    dice = Dice(dice_key(known(match.opening.seed), match.entropy), INJURY_STREAM)
    players: dict[tuple[Side, str], PlayerReport] = {}
    awaited: set[Side] = set()

    def so_far(side: Side, player: str) -> PlayerReport:
        key = (side, match.rules.id_in_pack(player))
        return players.get(key) or PlayerReport(*key, names[player])

    def note(player: PlayerReport) -> None:
        players[player.side, player.player] = player

    for event in events:
        if isinstance(event, DecisionOpened):
            awaited.add(event.side)
        elif isinstance(event, CommandAccepted) and event.decision is not None:
            awaited.discard(event.side)
        elif isinstance(event, KickOffCame):
            awaited.clear()
        elif isinstance(event, CardShown) or (isinstance(event, GoalScored) and not event.own_goal):
            note(_noting(event, so_far(event.side, event.player)))
        elif not terms.is_first_edition and (injured := match.rules.injury(event)):
            note(replace(so_far(*injured), injury_roll=dice.roll(6)))
    return MatchReport(
        receipt,
        match.score,
        match.final_result,
        tuple(side for side in SIDES if side in awaited),
        tuple(players.values()),
        tuple(side for side in SIDES if match.handed_in[side]),
    )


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
