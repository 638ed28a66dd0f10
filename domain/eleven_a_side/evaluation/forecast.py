"""The rest of a match, from the teams, the score and the clock, wherever the ball may be."""

from functools import lru_cache
from math import exp, log
from statistics import median_low

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.eleven_a_side.evaluation.ball_worth import BallWorth
from touchline.domain.eleven_a_side.evaluation.moves import Moves, Setting
from touchline.domain.eleven_a_side.evaluation.strength import Strengths, fouls_a_second
from touchline.domain.eleven_a_side.model.clock import MatchClock
from touchline.domain.eleven_a_side.model.state import DressingRooms, ElevenASideOptions, InPlay
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.rules.dugout import seating, team_sheets
from touchline.domain.eleven_a_side.rules.penalties import kickers
from touchline.domain.football import shoot_out_odds
from touchline.domain.football.outlook import DRAWN, Outlook, outlook, poisson
from touchline.domain.football.scoring import CERTAIN, NIL_NIL
from touchline.domain.football.tiebreak import Tiebreak
from touchline.domain.match.interface.evaluation import Chances
from touchline.domain.match.model.identity import Same
from touchline.domain.match.model.sides import AWAY, HOME, Pair, Side, each_side
from touchline.domain.match.model.terms import Seat, SeatKind

_SECONDS_BETWEEN_DELAYS = 600
"""Roughly how often a goal, a card, an injury or a substitution adds to the half."""

_ROUNDING_UP = 30
"""Added time is shown in whole minutes."""

_REALISED = 0.94
"""The share of the rates' goals that are scored. The rates leave out challenges, the fresh legs still to come
on, and a side that closes up to protect a lead.
"""

_NARROWING = 0.11
"""A team's advantages overlap, so adding them up overstates a wide gulf. This draws it in."""

_EXTRA_TIME = MatchClock(3)


class Forecast(Struct, frozen=True):
    """`pace` is how fast each side now scores, with 1 for typical. `seconds` are left in the half."""

    outlook: Outlook
    settings: Pair[Setting]
    pace: Pair[float]
    seconds: float


class Forecaster:
    """It takes the teams as they stand. They tire, but it foresees no substitution and no red card."""

    def __init__(self, pack: ElevenASidePack) -> None:
        self.pack = pack
        self.moves = Moves(pack, _typical_team(pack))
        self.worth = BallWorth(self.moves)
        self.fouls_a_second = fouls_a_second(self.worth)
        self._strengths = Strengths(self.worth)
        # Teams change a few dozen times in a match, and the clock a few hundred times.
        self._forecast = lru_cache(256)(self._work_out)
        self._matchup = lru_cache(256)(self._match_up)
        self._rates = lru_cache(256)(self._scoring_rates)
        self._shoot_out = lru_cache(64)(self._shoot_out_chances)

    def forecast(self, state: InPlay) -> Forecast:
        return self._forecast(Same(state.teams), state.options, state.clock, state.spells, state.score)

    def seconds_left(self, clock: MatchClock) -> float:
        """In the half, with the added time that can be expected."""
        if clock.added_minutes is not None:
            return max(0, clock.length + 60 * clock.added_minutes - clock.seconds)
        time, left = self.pack.numbers.time, clock.length - clock.seconds
        delays = clock.delays + max(0, left) / _SECONDS_BETWEEN_DELAYS
        added = time.added_to_halves[(clock.half - 1) % 2] + delays * time.added_per_delay
        return max(0, left + added + _ROUNDING_UP * (added > 0))

    def _work_out(
        self,
        teams: Same[Pair[Team]],
        options: ElevenASideOptions,
        clock: MatchClock,
        spells: int,
        score: Pair[int],
    ) -> Forecast:
        neutral = options.neutral_venue

        def from_then(then: MatchClock, score: Pair[int], if_level: Chances) -> Outlook:
            seconds, last = self.seconds_left(then), MatchClock(then.half + then.half % 2)
            if last.half != then.half:
                seconds += self.seconds_left(last)
            midway = (then.minute + last.after(last.length).minute) / 2
            rates = _realised(self._rates(teams, neutral, self._spells_until(midway, spells)))
            return outlook(
                score, Pair(poisson(rates.home * seconds), poisson(rates.away * seconds)), if_level
            )

        if_level = DRAWN if options.tiebreak is Tiebreak.NONE else self._shoot_out(teams)
        if options.tiebreak is Tiebreak.EXTRA_TIME and clock.half < _EXTRA_TIME.half:
            if_level = from_then(_EXTRA_TIME, NIL_NIL, if_level).stands
        now, usual = self._rates(teams, neutral, 0), self.worth.rate
        pace, settings = Pair(now.home / usual, now.away / usual), self._matchup(teams, neutral)[0]
        return Forecast(from_then(clock, score, if_level), settings, pace, self.seconds_left(clock))

    def _spells_until(self, minute: float, so_far: int) -> float:
        """A spell tires nobody until it ends, which on average is half a spell later."""
        legs = self.pack.numbers.tiredness
        return max(0, minute / legs.spell_minutes - 0.5 - so_far) if legs else 0

    def _match_up(self, teams: Same[Pair[Team]], neutral: bool) -> tuple[Pair[Setting], Pair[float]]:
        settings = each_side(lambda side: self._strengths.setting(teams.thing, side, neutral=neutral))
        return settings, self._strengths.attacks(teams.thing, settings)

    def _scoring_rates(self, teams: Same[Pair[Team]], neutral: bool, spells: float) -> Pair[float]:
        attacks, (home, away) = self._matchup(teams, neutral)[1], (teams.thing[HOME], teams.thing[AWAY])
        openness = self._strengths.openness
        return Pair(attacks.home * openness(home, away, spells), attacks.away * openness(away, home, spells))

    def _shoot_out_chances(self, teams: Same[Pair[Team]]) -> Chances:
        def kicks(side: Side) -> list[float]:
            return [kicker.chance / CERTAIN for kicker in kickers(self.pack, teams.thing, side)]

        return shoot_out_odds.before_it_starts(Pair(kicks(HOME), kicks(AWAY)))


def _realised(rates: Pair[float]) -> Pair[float]:
    gulf = log(rates.home / rates.away) if rates.home and rates.away else 0
    closed = exp((gulf - gulf / (1 + _NARROWING * min(abs(gulf), 2))) / 2)
    return Pair(_REALISED * rates.home / closed, _REALISED * rates.away * closed)


def in_usual_order(rooms: DressingRooms, side: Side) -> Team:
    """A team's first eleven, in its usual formation."""
    team = rooms.teams[side]
    sheet = team_sheets.sheet_of(
        team.formation, team_sheets.first_eleven(team.bench, rooms.pack.formations[team.formation])
    )
    formations, lineups = rooms.formations.put(side, sheet.formation), rooms.lineups.put(side, sheet.lineup)
    return team_sheets.as_picked(replace(rooms, formations=formations, lineups=lineups), side)


def _typical_team(pack: ElevenASidePack) -> Team:
    """The one in the middle of the pack, by power."""
    _, club = median_low((club.power, club.id) for club in pack.teams)
    seat = Seat(SeatKind.AI, team=club)
    return in_usual_order(seating.start(pack, ElevenASideOptions(), Pair(seat, seat)), HOME)
