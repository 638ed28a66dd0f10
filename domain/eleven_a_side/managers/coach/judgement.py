"""What each option is worth to the player on the ball, in thousandths of a goal."""

from collections.abc import Mapping
from functools import lru_cache
from statistics import fmean

from touchline.domain.eleven_a_side.managers.coach.mood import Mood
from touchline.domain.eleven_a_side.model.events import ShotKind
from touchline.domain.eleven_a_side.model.steps import ShotDue
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.chains import Chain, PlayOption, chain
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.numbers import OptionNumbers, PlayNumbers, TirednessNumbers
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay
from touchline.domain.eleven_a_side.pack.pitch import OPPOSING_4, OPPOSING_BOX, Ball, moved
from touchline.domain.eleven_a_side.rules.play.shot_odds import take_aim
from touchline.domain.match.model.sides import Pair

# Measured with `python -m tests.benchmarks.eleven_a_side_worth`: how far the goal difference moves,
# over the next three minutes, for the side that has the ball in each zone or reaches each chart.
_POSSESSION = (-22, -17, -3, 5, 13, 19, 28, 43, 64, 86, 111, 136)
_THROUGH_BALL = 57
_BREAKAWAY = 126
_CROSS = 74
_AFTER_A_SHOT = 18

_FACE_FOR_A_MINUTE = 1
"""A face on both numbers of a side's shots is a twentieth of its goals, of which a late minute has 0.02."""

_FEAR = {Mood.PATIENT: 1.0, Mood.CHASING: 0.6, Mood.PROTECTING: 1.6}
"""How much a chance for the opponents weighs against one of our own."""

_BASIC_OPTIONS = (PlayOption.KEEP, PlayOption.AGGRESSIVE_KEEP, PlayOption.SHORT_PASS, PlayOption.LONG_PASS)
_SHOT = ShotDue(ShotKind.SHOT)
_REMEMBERED = 10_000
"""Enough for a league's players, in each zone and mood."""


class Judgement:
    def __init__(self, pack: ElevenASidePack, mood: Mood) -> None:
        self._pack = pack
        self._fear = _FEAR[mood]

    def worths(self, card: Footballer, ball: Ball, teams: Pair[Team]) -> Mapping[PlayOption, float]:
        """The worth of every option, whether or not it is open, but of a shot only if it is in range."""
        numbers, zone = self._pack.numbers, ball.zone
        worths = _unopposed(numbers.plays, numbers.basic_roll.normal, self._fear, card, zone)
        if zone < OPPOSING_4:
            return worths
        aim = take_aim(self._pack, teams[ball.side], teams[ball.side.opponent], card, zone, _SHOT)
        return worths | {PlayOption.SHOOT: aim.chance / 10 + _AFTER_A_SHOT}

    def breather(self, legs: TirednessNumbers, team: Team, ball: Ball, minutes_left: int) -> float:
        """The worth of killing time, where it rests the side for the minutes left."""
        numbers, zone = self._pack.numbers, ball.zone
        fouled = numbers.plays.kill_time.fouled
        passed = max(0, team.card(ball.player).short_2 - fouled)
        rest = fmean(min(legs.breather, team.tiredness.get(card.id, 0)) for card in team.outfielders())
        faces = rest * (self._fear * legs.defence_percent + legs.shooter_percent) / 100
        kept = (_POSSESSION[zone] + _POSSESSION[moved(zone, -1)]) / 2
        total = (
            fouled * _POSSESSION[zone] + passed * kept + (100 - fouled - passed) * _lost(zone, 0, self._fear)
        )
        normal = numbers.basic_roll.normal / 6
        fresher = faces * minutes_left * _FACE_FOR_A_MINUTE
        return normal * total / 100 + (1 - normal) * _POSSESSION[zone] + fresher


@lru_cache(_REMEMBERED)
def _unopposed(
    plays: PlayNumbers, normal_faces: int, fear: float, card: Footballer, zone: int
) -> dict[PlayOption, float]:
    """The worths that do not depend on the other team, and so come up again and again."""
    # The other faces of the d6 go to charts that do not depend on the option.
    normal = normal_faces / 6
    basic = {
        option: normal * _basic(getattr(plays, option), chain(card, option), zone, fear)
        + (1 - normal) * _POSSESSION[zone]
        for option in _BASIC_OPTIONS
    }
    return basic | {PlayOption.CROSS: _CROSS, PlayOption.KILL_TIME: _lost(zone, 0, fear)}


def _basic(terms: OptionNumbers, gains: Chain, zone: int, fear: float) -> float:
    total, covered = 0.0, 0
    for threshold, gain in gains:
        if gain.move:
            worth = _POSSESSION[min(zone + gain.move, OPPOSING_BOX)]
        else:
            worth = _BREAKAWAY if gain.result is NextPlay.BREAKAWAY else _THROUGH_BALL
        total += (threshold - covered) * worth
        covered = threshold
    fouled = min(terms.fouled, 100 - covered)
    setback = (_lost(zone, terms.lost_on_odd, fear) + _lost(zone, terms.lost_on_even, fear)) / 2
    total += fouled * _POSSESSION[zone] + (100 - covered - fouled) * setback
    return total / 100


def _lost(zone: int, zones_on: int, fear: float) -> float:
    theirs = _POSSESSION[OPPOSING_BOX - moved(zone, zones_on)]
    return -theirs * (fear if theirs > 0 else 1)
