"""A shot: the shot chart, the roll for goal, and what follows."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.events import ShotTaken
from touchline.domain.eleven_a_side.model.state import InPlay, centre_spot
from touchline.domain.eleven_a_side.model.steps import BallInNet, ChartDue, CornerWon, KickOff, ShotDue, Step
from touchline.domain.eleven_a_side.pack.charts import ChartName, Finish, row_for
from touchline.domain.eleven_a_side.pack.pitch import IN_GOAL
from touchline.domain.eleven_a_side.rules.play.shot_odds import take_aim
from touchline.domain.football.events import GoalScored
from touchline.domain.football.scoring import after_goal
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event

_AFTER_A_MISS: dict[Finish, Step] = {
    Finish.SAVED: ChartDue(ChartName.SAVE),
    Finish.OFF_TARGET: ChartDue(ChartName.OFF_TARGET),
    Finish.BLOCKED: ChartDue(ChartName.BLOCK),
    Finish.CORNER: CornerWon(),
}


def shoot(state: InPlay, shot: ShotDue, dice: Dice) -> list[Event]:
    return [roll_shot(state, shot, dice)]


def roll_shot(state: InPlay, shot: ShotDue, dice: Dice) -> ShotTaken:
    aim = take_aim(state.pack, state.attack, state.defence, state.carrier, state.ball.zone, shot)
    roll = dice.roll(100)
    marking_roll = dice.roll(6) if aim.marker else None
    taken = ShotTaken(
        side=state.ball.side,
        player=state.carrier.id,
        keeper=state.defence.nearest(IN_GOAL).id,
        kind=shot.kind,
        zone=state.ball.zone,
        terms=aim.terms,
        chance=aim.chance,
        roll=roll,
        result=row_for(aim.chart.rows, roll).result,
        seconds=aim.chart.seconds,
        marker=aim.marker.id if aim.marker else None,
        marking_roll=marking_roll,
    )
    if taken.result is not Finish.USUAL:
        return taken
    if roll > aim.on_target:
        return replace(taken, result=Finish.OFF_TARGET, needed=aim.on_target)
    goal_roll, in_goal = dice.roll(100), aim.in_goal(marking_roll)
    result = Finish.GOAL if goal_roll <= in_goal else Finish.SAVED
    return replace(taken, result=result, needed=aim.on_target, goal_roll=goal_roll, goal_needed=in_goal)


def after_shot(state: InPlay, event: ShotTaken) -> InPlay:
    due = BallInNet(event.player) if event.result is Finish.GOAL else _AFTER_A_MISS[event.result]
    return replace(state, due=due, clock=state.clock.after(event.seconds))


def give_goal(state: InPlay, goal: BallInNet, _: Dice) -> list[Event]:
    return [GoalScored(state.ball.side, goal.player, goal.own_goal)]


def after_goal_scored(state: InPlay, event: GoalScored) -> InPlay:
    return replace(
        state,
        score=after_goal(state.score, event),
        ball=centre_spot(event.side.opponent),
        due=KickOff(),
        clock=state.clock.delayed(),
    )
