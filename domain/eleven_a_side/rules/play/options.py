"""What a d100 makes of each option when the d6 lets it resolve normally."""

from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.chains import PlayOption, chain
from touchline.domain.eleven_a_side.pack.numbers import OptionNumbers, PlayNumbers
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay, Outcome
from touchline.domain.eleven_a_side.pack.pitch import OPPOSING_BOX

DOUBLE_ZERO = 100

SOLO_RUN = Outcome(NextPlay.SOLO_RUN, to=OPPOSING_BOX)
_FOUL = Outcome(NextPlay.FOUL)


def seconds_for(numbers: PlayNumbers, option: PlayOption) -> int:
    seconds: int = getattr(numbers, option).seconds
    return seconds


def resolve(
    numbers: PlayNumbers, card: Footballer, option: PlayOption, roll: int, *, on_wing: bool, aggression: int
) -> Outcome:
    """A play's outcome, given the defenders' `aggression`. A SOLO_RUN must still pass `confirm_solo_run`."""
    if on_wing and roll >= numbers.out_of_bounds_from:
        return Outcome(NextPlay.OPPOSING_THROW_IN if roll == DOUBLE_ZERO else NextPlay.THROW_IN)
    if option is PlayOption.KILL_TIME:
        return _kill_time(numbers, card, roll)
    if roll == DOUBLE_ZERO and option is PlayOption.AGGRESSIVE_KEEP:
        return SOLO_RUN
    if roll == DOUBLE_ZERO and option is PlayOption.LONG_PASS:
        return Outcome(NextPlay.GOAL_KICK)
    for threshold, gain in chain(card, option):
        if roll <= threshold:
            return gain
    terms: OptionNumbers = getattr(numbers, option)
    if roll <= threshold + terms.fouled + aggression:
        return _FOUL
    return Outcome(NextPlay.LOSE, terms.lost_on_odd if roll % 2 else terms.lost_on_even)


def confirm_solo_run(card: Footballer, second_roll: int) -> Outcome:
    return SOLO_RUN if second_roll <= card.aggressive_breakaway else Outcome(NextPlay.LOSE, 1)


def _kill_time(numbers: PlayNumbers, card: Footballer, roll: int) -> Outcome:
    if roll == DOUBLE_ZERO:
        return Outcome(NextPlay.OPPOSING_BREAKAWAY)
    if roll <= numbers.kill_time.fouled:
        return _FOUL
    if roll <= card.short_2:
        return Outcome(NextPlay.ADVANCE, -1 if roll % 2 else 0)
    return Outcome(NextPlay.LOSE)
