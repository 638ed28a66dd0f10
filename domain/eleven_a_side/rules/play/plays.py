"""A play: the options that are open to the player on the ball, and the basic roll."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.commands import MakePlay
from touchline.domain.eleven_a_side.model.events import BasicRoll, PlayMade
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.model.steps import ChartDue, PowerContest, Step, XReading
from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.eleven_a_side.pack.charts import ChartName
from touchline.domain.eleven_a_side.pack.numbers import BasicRollNumbers
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay, Outcome
from touchline.domain.eleven_a_side.pack.pitch import OPPOSING_4, zone_name
from touchline.domain.eleven_a_side.rules.play.consequences import follow
from touchline.domain.eleven_a_side.rules.play.options import SOLO_RUN, confirm_solo_run, resolve, seconds_for
from touchline.domain.eleven_a_side.rules.play.tiredness import after_breather
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.refusals import AgainstTheRules

_KEEP, _AGGRESSIVE_KEEP, _SHORT_PASS, _LONG_PASS, _CROSS, _SHOOT, _KILL_TIME = map(MakePlay, PlayOption)

_RESTRICTED = frozenset({PlayOption.SHOOT, PlayOption.CROSS, PlayOption.KILL_TIME})
_STRAIGHT_TO_CHART = {PlayOption.SHOOT: Outcome(NextPlay.SHOT), PlayOption.CROSS: Outcome(NextPlay.CROSS)}
_READINGS: dict[BasicRoll, Step] = {
    BasicRoll.WORK_RATE: ChartDue(ChartName.WORK_RATE),
    BasicRoll.X_READING: XReading(),
    BasicRoll.FORMATION: ChartDue(ChartName.FORMATION),
}


def legal_plays(state: InPlay) -> tuple[MakePlay, ...]:
    plays: tuple[MakePlay, ...] = (_KEEP, _AGGRESSIVE_KEEP, _SHORT_PASS, _LONG_PASS)
    if _may_cross(state):
        plays += (_CROSS,)
    if _may_shoot(state):
        plays += (_SHOOT,)
    if _may_kill_time(state):
        plays += (_KILL_TIME,)
    return plays


def _may_cross(state: InPlay) -> bool:
    return state.ball.zone >= state.pack.numbers.plays.cross_from_zone and state.ball.on_wing


def _may_shoot(state: InPlay) -> bool:
    return state.ball.zone >= OPPOSING_4


def _may_kill_time(state: InPlay) -> bool:
    return state.clock.in_last(state.pack.numbers.plays.kill_time.last_minutes)


def _check(state: InPlay, option: PlayOption) -> None:
    numbers, ball = state.pack.numbers.plays, state.ball
    if option is PlayOption.SHOOT and not _may_shoot(state):
        detail = f"A shot must come from opposing 4 to P, and the ball is in {zone_name(ball.zone)}."
        raise AgainstTheRules("out_of_shooting_range", detail)
    if option is PlayOption.CROSS and not _may_cross(state):
        rule = f"A cross must come from a wing, in {zone_name(numbers.cross_from_zone)} or beyond"
        detail = f"{rule}, and the ball is in the {ball.lane} lane of {zone_name(ball.zone)}."
        raise AgainstTheRules("out_of_crossing_range", detail)
    if option is PlayOption.KILL_TIME and not _may_kill_time(state):
        rule = f"Time may be killed only in the last {numbers.kill_time.last_minutes} minutes"
        raise AgainstTheRules("too_early_to_kill_time", f"{rule}, and the clock shows {state.clock}.")


def read_basic_roll(numbers: BasicRollNumbers, d6: int, d100: int) -> BasicRoll:
    if d6 <= numbers.normal:
        return BasicRoll.NORMAL
    if d6 >= numbers.formation_from:
        return BasicRoll.FORMATION
    if d100 <= numbers.power_rating:
        return BasicRoll.POWER_RATING
    return BasicRoll.WORK_RATE if d100 <= numbers.work_rate else BasicRoll.X_READING


def make_play(state: InPlay, option: PlayOption, dice: Dice) -> list[Event]:
    if option in _RESTRICTED:
        _check(state, option)
    ball, card, numbers = state.ball, state.carrier, state.pack.numbers
    if option in _STRAIGHT_TO_CHART:
        return [PlayMade(ball.side, card.id, option, BasicRoll.NORMAL, 0, _STRAIGHT_TO_CHART[option])]

    d6, d100 = dice.roll(6), dice.roll(100)
    reading = read_basic_roll(numbers.basic_roll, d6, d100)
    if reading is not BasicRoll.NORMAL:
        # The chart's time replaces the option's.
        return [PlayMade(ball.side, card.id, option, reading, 0, None, d6, d100)]

    aggression = state.defence.ratings.aggression
    outcome = resolve(numbers.plays, card, option, d100, on_wing=ball.on_wing, aggression=aggression)
    second_roll = None
    if outcome is SOLO_RUN:
        second_roll = dice.roll(100)
        outcome = confirm_solo_run(card, second_roll)
    seconds = seconds_for(numbers.plays, option)
    return [PlayMade(ball.side, card.id, option, reading, seconds, outcome, d6, d100, second_roll)]


def after_play(state: InPlay, event: PlayMade) -> InPlay:
    if (legs := state.pack.numbers.tiredness) and event.option is PlayOption.KILL_TIME:
        state = after_breather(state, event.side, legs)
    if event.outcome is not None:
        return follow(state, event.outcome, event.seconds)
    if event.reading is BasicRoll.POWER_RATING and event.d100:
        return replace(state, due=PowerContest(event.d100))
    return replace(state, due=_READINGS[event.reading])
