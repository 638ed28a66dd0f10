"""The run of play: which procedure takes each step, and which folds each event."""

from collections.abc import Callable
from typing import Any

from touchline.domain.eleven_a_side.model import events, steps
from touchline.domain.eleven_a_side.model.state import InPlay, State
from touchline.domain.eleven_a_side.rules import halves, penalties
from touchline.domain.eleven_a_side.rules.dugout import orders, plans, substitutions, team_sheets
from touchline.domain.eleven_a_side.rules.play import (
    ball_chart,
    challenges,
    chart_rolls,
    fouls,
    free_kicks,
    offside,
    plays,
    power,
    shots,
)
from touchline.domain.football import events as football
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event, UnknownEvent
from touchline.domain.match.model.sides import SIDES
from touchline.domain.match.model.terms import Result

_PROCEDURES: dict[type[steps.Step], Callable[[InPlay, Any, Dice], list[Event]]] = {
    steps.HalfDue: halves.start_half,
    steps.KickOff: halves.kick_off,
    steps.BallInFlight: ball_chart.find_player,
    steps.LooseBall: ball_chart.contest_loose_ball,
    steps.PowerContest: power.contest,
    steps.XReading: chart_rolls.draw_x_chart,
    steps.ChartDue: chart_rolls.read_chart,
    steps.BallOut: chart_rolls.read_chart,
    steps.CornerWon: chart_rolls.award_corner,
    steps.Offside: offside.raise_flag,
    steps.ShotDue: shots.shoot,
    steps.BallInNet: shots.give_goal,
    steps.Fouled: fouls.whistle_for_foul,
    steps.FreeKick: free_kicks.award,
    steps.Penalties: penalties.advance,
}
_RESTARTS = frozenset(step for step in _PROCEDURES if issubclass(step, steps.Restart))


def _unchanged(state: InPlay, _: Event) -> InPlay:
    return state


_FOLDS: dict[type[Event], Callable[[InPlay, Any], InPlay]] = {
    football.HalfStarted: halves.after_half_start,
    events.KickedOff: halves.after_kick_off,
    events.AddedTimeShown: halves.after_added_time,
    football.HalfEnded: halves.after_half_end,
    events.BallReceived: ball_chart.after_reception,
    events.LooseBallContested: ball_chart.after_loose_ball,
    events.PlayMade: plays.after_play,
    events.PowerContested: power.after_contest,
    events.XChartDrawn: chart_rolls.after_x_draw,
    events.ChartRead: chart_rolls.after_chart,
    events.CornerAwarded: chart_rolls.after_corner_award,
    events.ChallengeMade: challenges.after_challenge,
    events.ChallengeDeclined: challenges.after_standing_off,
    events.OffsideTrapTried: offside.after_trap,
    events.OffsideTrapDeclined: offside.after_trap,
    events.OffsideCalled: offside.after_flag,
    events.ShotTaken: shots.after_shot,
    football.GoalScored: shots.after_goal_scored,
    events.InjuryChecked: fouls.after_injury_check,
    events.OffenderNamed: _unchanged,
    football.FoulCommitted: fouls.after_foul,
    football.CardShown: fouls.after_card,
    events.FreeKickAwarded: free_kicks.after_award,
    events.OrderGiven: orders.after_order,
    events.OrdersCancelled: orders.after_cancellation,
    events.PlanSet: plans.after_plan,
    events.OrderLapsed: orders.after_lapse,
    events.MarkingChanged: orders.after_marking_change,
    football.TacticChosen: orders.after_formation_change,
    football.TacticsRevealed: _unchanged,
    events.SubstitutionMade: substitutions.after_substitution,
    events.PlayerWithdrawn: substitutions.after_withdrawal,
    events.OutfielderWentInGoal: substitutions.after_going_in_goal,
    **dict.fromkeys(football.SHOOT_OUT_EVENTS, penalties.evolve),
}


def advance(state: State, dice: Dice) -> list[Event]:
    if not isinstance(state, InPlay):
        return team_sheets.reveal(state)
    if halves.time_is_up(state):
        return [halves.call_time(state)]
    due = state.due
    if type(due) in _RESTARTS and (changes := _stoppage(state, dice)):
        return changes
    return _PROCEDURES[type(due)](state, due, dice)


def _stoppage(state: InPlay, dice: Dice) -> list[Event]:
    """The next change to make while the ball is dead: forced ones, then each manager's orders and plan."""
    if forced := substitutions.forced_change(state, dice):
        return [forced]
    for side in SIDES:
        if state.orders[side]:
            return orders.carry_out(state, side, dice)
        if state.plans[side] and (planned := plans.next_due(state, side)):
            return [planned]
    return []


def evolve(state: State, event: Event) -> State:
    if not isinstance(state, InPlay):
        if isinstance(event, events.PlanSet):
            return plans.after_plan(state, event)
        return team_sheets.evolve(state, event)
    return in_play_after(state, event)


def in_play_after(state: InPlay, event: Event) -> InPlay:
    fold = _FOLDS.get(type(event))
    if fold is None:
        raise UnknownEvent(event)
    return fold(state, event)


def result(state: State) -> Result | None:
    return state.due.result if isinstance(state, InPlay) and type(state.due) is steps.Over else None
