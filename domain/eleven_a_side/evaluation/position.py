"""A moment of play: the forecast for the rest of the match, and the threat of the move under way."""

from collections.abc import Iterable

from msgspec.structs import replace

from touchline.domain.eleven_a_side.evaluation import moves
from touchline.domain.eleven_a_side.evaluation.ball_worth import Goals, net
from touchline.domain.eleven_a_side.evaluation.forecast import Forecaster
from touchline.domain.eleven_a_side.evaluation.moves import Branch, Spot
from touchline.domain.eleven_a_side.model import steps
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.pitch import OWN_5
from touchline.domain.eleven_a_side.rules import halves
from touchline.domain.eleven_a_side.rules.dugout.departures import a_man_down
from touchline.domain.eleven_a_side.rules.flow import result
from touchline.domain.eleven_a_side.rules.play.shot_odds import take_aim
from touchline.domain.football.events import HalfStarted
from touchline.domain.match.interface.evaluation import Chances
from touchline.domain.match.model.sides import Side

_SECONDS_FOR_A_MOVE = 90
"""With less than this left in the half, the whistle may come before the ball can be put to use."""

_ENDED_BY_THE_WHISTLE = frozenset({steps.BallInFlight, steps.OnTheBall, steps.KickOff})

_STEPS: dict[type[steps.Step], steps.Step] = {
    steps.BallInFlight: moves.IN_FLIGHT,
    steps.LooseBall: moves.IN_FLIGHT,
    steps.PowerContest: moves.POWER_CONTEST,
    steps.XReading: moves.X_READING,
    steps.DirectFreeKick: moves.DIRECT_FREE_KICK,
}


class Position:
    """Its goals are those of `side`, which has the ball, beyond the ones that the forecast expects."""

    def __init__(self, forecaster: Forecaster, state: InPlay) -> None:
        if type(state.due) is steps.HalfDue:
            state = halves.after_half_start(state, HalfStarted(state.due.half))
        self.forecaster, self.moves, self.state = forecaster, forecaster.moves, state
        self.side, self.zone = state.ball.side, state.ball.zone
        forecast = forecaster.forecast(state)
        self.outlook, self.setting, self._seconds = (
            forecast.outlook,
            forecast.settings[self.side],
            forecast.seconds,
        )
        self._our_pace, self._their_pace = forecast.pace[self.side], forecast.pace[self.side.opponent]

    def chances(self) -> Chances:
        threat = self._threat()
        return self.outlook.with_threat(self.side, threat.real, threat.imag)

    def gain(self, goals: Goals) -> float:
        """What those goals add to the side's score."""
        return goals.real * self.outlook.swing(self.side) - goals.imag * self.outlook.swing(
            self.side.opponent
        )

    def score(self, side: Side, goals: Goals) -> float:
        """Either side's score, if the move is worth those goals."""
        return self.outlook.with_threat(self.side, goals.real, goals.imag).score(side)

    def at(self, spot: Spot, seconds: int = 0) -> Goals:
        return self.of([Branch(1, seconds, spot)])

    def of(self, branches: Iterable[Branch]) -> Goals:
        worth, left, scored, spent, total = self.forecaster.worth, self._seconds, 0.0, 0.0, 0j
        for chance, seconds, spot in branches:
            if spot.step is moves.IN_THE_NET:
                scored += chance
                spot = Spot(moves.KICK_OFF, OWN_5, ours=False)
            spent += chance * (seconds if seconds < left else left)
            if left - seconds < _SECONDS_FOR_A_MOVE and type(spot.step) in _ENDED_BY_THE_WHISTLE:
                chance *= max(0, left - seconds) / _SECONDS_FOR_A_MOVE
            total += chance * worth.at(spot)
        usual = spent * worth.rate
        return complex(
            scored + (total.real - usual) * self._our_pace, (total.imag - usual) * self._their_pace
        )

    def of_shot(self, shot: steps.ShotDue, shooter: Footballer, zone: int) -> Goals:
        """With the exact odds of these two teams."""
        state = self.state
        return self.of(
            moves.of_shot(take_aim(state.pack, state.attack, state.defence, shooter, zone, shot), zone)
        )

    def of_trap(self, shot: steps.ShotDue) -> Goals:
        (works, _, offside), (fails, _, _) = self.moves.of_trap(shot, self.zone, None)
        through = self.of_shot(replace(shot, trap_failed=True), self.state.carrier, self.zone)
        return works * self.at(offside) + fails * through

    def before_trap(self, shot: steps.ShotDue) -> Goals:
        return min(self.of_shot(shot, self.state.carrier, self.zone), self.of_trap(shot), key=net)

    def on_the_ball(self) -> Spot:
        return Spot(moves.ON_THE_BALL, self.zone, self.state.carrier, self.state.ball.on_wing)

    def free_kick(self) -> Spot:
        return Spot(moves.FREE_KICK, self.zone, wing=self.state.ball.on_wing)

    def cost_of_losing(self, player: str) -> float:
        """What the sending-off of one of the defenders would add to the side's score."""
        short = a_man_down(self.state, self.side.opponent, player)
        after = 1.0 if result(short) else self.forecaster.forecast(short).outlook.stands.score(self.side)
        return after - self.outlook.stands.score(self.side)

    def _threat(self) -> Goals:
        due = self.state.due
        if step := _STEPS.get(type(due)):
            return self.at(Spot(step, self.zone))
        match due:
            case steps.OnTheBall() | steps.ChallengeOffer():
                return self.at(self.on_the_ball())
            case steps.ChartDue(chart) | steps.BallOut(chart):
                return self.at(Spot(steps.ChartDue(chart), self.zone))
            case steps.Fouled() | steps.FreeKick():
                return self.at(self.free_kick())
            case steps.ShotDue():
                return self.of_shot(due, self.state.carrier, self.zone)
            case steps.TrapOffer(shot):
                return self.before_trap(shot)
            case steps.Offside():
                return self.at(moves.lost(moves.FREE_KICK, self.zone))
            case steps.CornerWon():
                return self.at(moves.CORNER)
            case steps.BallInNet():
                return self.at(moves.GOAL)
            case steps.KickOff():
                return self.at(Spot(moves.KICK_OFF, OWN_5))
        return 0j
