"""A foul: the injury chart, the foul chart and the card check. The free kick follows."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.events import InjuryChecked, OffenderNamed
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.model.steps import Fouled, FreeKick
from touchline.domain.eleven_a_side.pack.charts import row_for
from touchline.domain.eleven_a_side.rules.dugout.departures import a_man_down
from touchline.domain.football.discipline import Offence, punish
from touchline.domain.football.events import CardShown, FoulCommitted
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event, UnknownEvent


def whistle_for_foul(state: InPlay, _: Fouled, dice: Dice) -> list[Event]:
    injury = check_injury(state, dice)
    spot = state.ball.turned_over()
    roll = dice.roll(100)
    offender = state.defence.nearest(state.pack.charts.foul.read(spot.zone, roll).slot).id
    offence = Offence(spot.side, offender, state.carrier.id)
    referee, neutral = state.pack.numbers.referee, state.options.neutral_venue
    verdict = punish(offence, referee, state.conduct, dice, neutral=neutral)
    return [*injury, OffenderNamed(spot.side, offender, spot.zone, roll), *verdict]


def check_injury(state: InPlay, dice: Dice) -> list[InjuryChecked]:
    """Rolls for an injury to the player on the ball, at most once in a match for each."""
    victim = state.carrier.id
    if victim in state.examined:
        return []
    roll = dice.roll(100)
    must_leave = row_for(state.pack.charts.injury.rows, roll).must_leave
    return [InjuryChecked(state.ball.side, victim, roll, must_leave)]


def after_injury_check(state: InPlay, event: InjuryChecked) -> InPlay:
    state = replace(state, examined=(*state.examined, event.player))
    return replace(state, injured=event.player, clock=state.clock.delayed()) if event.must_leave else state


def after_foul(state: InPlay, event: FoulCommitted) -> InPlay:
    slot = state.attack.slot_of(event.victim)
    if slot is None:
        raise UnknownEvent(event)
    return replace(state, ball=replace(state.ball, player=None), due=FreeKick(slot))


def after_card(state: InPlay, event: CardShown) -> InPlay:
    state = replace(state, conduct=state.conduct.after(event), clock=state.clock.delayed())
    return a_man_down(state, event.side, event.player) if event.card.sends_off else state
