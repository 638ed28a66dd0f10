"""Who must decide, what he may say, and what comes of it."""

from touchline.domain.eleven_a_side.model import commands, steps
from touchline.domain.eleven_a_side.model.events import ChallengeDeclined, OrdersCancelled
from touchline.domain.eleven_a_side.model.state import InPlay, State
from touchline.domain.eleven_a_side.rules.dugout import orders, plans, team_sheets
from touchline.domain.eleven_a_side.rules.halves import time_is_up
from touchline.domain.eleven_a_side.rules.play import challenges, chart_rolls, offside, plays
from touchline.domain.eleven_a_side.rules.play.free_kicks import DIRECT_CHARTS
from touchline.domain.football import shoot_out
from touchline.domain.match.interface.ruleset import Choices, Move, Prompt
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import SIDES, Pair, Side, each_side
from touchline.domain.refusals import NotNow

_PROMPTS: dict[type[steps.Step], Pair[Prompt]] = {
    steps.OnTheBall: each_side(lambda side: Prompt(side, commands.PLAY)),
    steps.DirectFreeKick: each_side(lambda side: Prompt(side, commands.FREE_KICK)),
    steps.ChallengeOffer: each_side(lambda side: Prompt(side.opponent, commands.CHALLENGE)),
    steps.TrapOffer: each_side(lambda side: Prompt(side.opponent, commands.OFFSIDE_TRAP)),
}
"""The steps that wait for a manager, each with its prompt by the side that has the ball."""

_TRAP_OR_NOT = Choices((commands.SetOffsideTrap(False), commands.SetOffsideTrap(True)))
_DELIVERIES = Choices(tuple(map(commands.TakeFreeKick, commands.Delivery)))


def prompts(state: State) -> tuple[Prompt, ...]:
    if not isinstance(state, InPlay):
        return tuple(Prompt(side, commands.TEAM_SHEET) for side in SIDES if not state.lineups[side])
    if state.shoot_out is not None:
        return shoot_out.prompts(state.shoot_out)
    prompt = _PROMPTS.get(type(state.due))
    return (prompt[state.ball.side],) if prompt and not time_is_up(state) else ()


def choices(state: State, side: Side) -> Choices:
    if not isinstance(state, InPlay):
        sheets = team_sheets.suggested_sheets(state.pack, state.teams[side], state.plans[side])
        return Choices(sheets, exhaustive=False)
    if isinstance(state.due, steps.OnTheBall):
        return Choices(plays.legal_plays(state))
    match state.due:
        case steps.ChallengeOffer() as offer:
            return Choices(challenges.legal_challenges(state, offer))
        case steps.TrapOffer():
            return _TRAP_OR_NOT
        case steps.DirectFreeKick():
            return _DELIVERIES
    return shoot_out.choices(state.shoot_out, side) if state.shoot_out else Choices(())


def decide(state: State, move: Move, dice: Dice) -> list[Event]:
    side, command = move.side, move.command
    if not isinstance(state, InPlay):
        if isinstance(command, commands.SubmitTeamSheet):
            return team_sheets.submit(state, side, command)
        if isinstance(command, commands.SetPlan):
            return plans.set_plan(state, side, command.orders)
        raise NotNow("team_sheets_first", "Orders can be given once both team sheets are in.")
    if state.shoot_out is not None:
        if isinstance(command, shoot_out.NameKickers):
            return [shoot_out.name_order(state.shoot_out, side, command.players)]
        raise NotNow("play_is_over", "No order can be given in a shoot-out.")
    # Most commands are plays, and a `match` takes several times as long to find that out.
    if isinstance(command, commands.MakePlay):
        return plays.make_play(state, command.option, dice)
    match command:
        case commands.SetOffsideTrap():
            return offside.set_trap(state, command.trap, dice)
        case commands.Challenge() if isinstance(state.due, steps.ChallengeOffer):
            return challenges.challenge(state, state.due, command.player, dice)
        case commands.StandOff():
            return [ChallengeDeclined(side)]
        case commands.TakeFreeKick():
            return chart_rolls.read_chart(state, steps.ChartDue(DIRECT_CHARTS[command.chart]), dice)
        case commands.Substitute() | commands.ChangeFormation() | commands.SetMarking():
            return orders.give(state, side, command)
        case commands.CancelOrders():
            return [OrdersCancelled(side)]
        case commands.SetPlan():
            return plans.set_plan(state, side, command.orders)
    raise NotNow("wrong_decision", f"`{command.type_name()}` answers nothing now.")
