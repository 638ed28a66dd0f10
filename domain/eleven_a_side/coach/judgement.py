"""What each option is worth to the player on the ball, in thousandths of a goal."""

from functools import cached_property

from touchline.domain.eleven_a_side.aim import take_aim
from touchline.domain.eleven_a_side.cards import Footballer
from touchline.domain.eleven_a_side.coach.mood import Mood
from touchline.domain.eleven_a_side.commands import PlayOption
from touchline.domain.eleven_a_side.events import ShotKind
from touchline.domain.eleven_a_side.numbers import OptionNumbers
from touchline.domain.eleven_a_side.options import chain
from touchline.domain.eleven_a_side.outcomes import Upshot
from touchline.domain.eleven_a_side.pack import ElevenASidePack
from touchline.domain.eleven_a_side.pitch import OPPOSING_BOX, ZONES, Ball, moved
from touchline.domain.eleven_a_side.steps import ShotDue
from touchline.domain.eleven_a_side.team import Team
from touchline.domain.match.sides import Pair

# Measured with `python -m tests.benchmarks.eleven_a_side_worth`: how far the goal difference moves,
# over the next three minutes, for the side that has the ball in each zone or reaches each chart.
_POSSESSION = (-22, -17, -3, 5, 13, 19, 28, 43, 64, 86, 111, 136)
_THROUGH_BALL = 57
_BREAKAWAY = 126
_CROSS = 74
_AFTER_A_SHOT = 18

_FEAR = {Mood.PATIENT: 1.0, Mood.CHASING: 0.6, Mood.PROTECTING: 1.6}
"""How much a chance for the opponents weighs against one of our own."""

_SHOT = ShotDue(ShotKind.SHOT)


class Judgement:
    def __init__(self, pack: ElevenASidePack, mood: Mood) -> None:
        self._pack = pack
        self._fear = _FEAR[mood]
        numbers = pack.numbers
        self._normal = numbers.basic_roll.normal / 6
        self._terms: dict[PlayOption, OptionNumbers] = {
            PlayOption.KEEP: numbers.plays.keep,
            PlayOption.AGGRESSIVE_KEEP: numbers.plays.aggressive_keep,
            PlayOption.SHORT_PASS: numbers.plays.short_pass,
            PlayOption.LONG_PASS: numbers.plays.long_pass,
        }

    @cached_property
    def _setback(self) -> dict[PlayOption, list[float]]:
        """The worth of losing the ball with each option, from each zone."""
        return {
            option: [
                (self._lost(z, terms.lost_on_odd) + self._lost(z, terms.lost_on_even)) / 2 for z in ZONES
            ]
            for option, terms in self._terms.items()
        }

    def worth(self, option: PlayOption, card: Footballer, ball: Ball, teams: Pair[Team]) -> float:
        if option in self._terms:
            # The other faces of the d6 go to charts that do not depend on the option.
            normal = self._normal
            return normal * self._basic(option, card, ball.zone) + (1 - normal) * _POSSESSION[ball.zone]
        if option is PlayOption.SHOOT:
            aim = take_aim(self._pack, teams[ball.side], teams[ball.side.opponent], card, ball.zone, _SHOT)
            return aim.chance / 10 + _AFTER_A_SHOT
        return _CROSS if option is PlayOption.CROSS else self._lost(ball.zone, 0)

    def _basic(self, option: PlayOption, card: Footballer, zone: int) -> float:
        total, covered = 0.0, 0
        for threshold, gain in chain(card, option):
            if gain.move:
                worth = _POSSESSION[min(zone + gain.move, OPPOSING_BOX)]
            else:
                worth = _BREAKAWAY if gain.result is Upshot.BREAKAWAY else _THROUGH_BALL
            total += (threshold - covered) * worth
            covered = threshold
        fouled = min(self._terms[option].fouled, 100 - covered)
        total += fouled * _POSSESSION[zone] + (100 - covered - fouled) * self._setback[option][zone]
        return total / 100

    def _lost(self, zone: int, zones_on: int) -> float:
        theirs = _POSSESSION[OPPOSING_BOX - moved(zone, zones_on)]
        return -theirs * (self._fear if theirs > 0 else 1)
