"""What each word of the outcome vocabulary does: where the ball goes, and what is then due."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.events import ShotKind
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.model.steps import (
    BallInFlight,
    BallInNet,
    BallOut,
    ChallengeOffer,
    ChartDue,
    CornerWon,
    Fouled,
    LooseBall,
    Offside,
    OnTheBall,
    ShotDue,
    Step,
    TrapOffer,
)
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.charts import ChartName
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay, Outcome
from touchline.domain.eleven_a_side.pack.pitch import OPPOSING_4, OPPOSING_BOX, UP_FRONT, Ball, moved
from touchline.domain.eleven_a_side.rules.play.tiredness import after_running
from touchline.domain.match.model.sides import Pair, Side

_KEPT: dict[NextPlay, Step] = {
    NextPlay.ADVANCE: BallInFlight(),
    NextPlay.THROW_IN: BallOut(ChartName.THROW_IN),
}
_LOST: dict[NextPlay, Step] = {
    NextPlay.LOSE: BallInFlight(),
    NextPlay.OPPOSING_THROW_IN: BallOut(ChartName.THROW_IN),
}
_FOR_A_PLAYER: dict[NextPlay, Step] = {
    NextPlay.FOUL: Fouled(),
    NextPlay.THROUGH_BALL: ChartDue(ChartName.THROUGH_BALL),
    NextPlay.BREAKAWAY: ChartDue(ChartName.BREAKAWAY),
}
_FOR_AN_OPPONENT: dict[NextPlay, Step] = {
    NextPlay.CONCEDE_FOUL: Fouled(),
    NextPlay.OPPOSING_BREAKAWAY: ChartDue(ChartName.BREAKAWAY),
}
_NEAR_GOAL: dict[NextPlay, Step] = {
    NextPlay.OFFSIDE: Offside(),
    NextPlay.CROSS: ChartDue(ChartName.CROSS),
    NextPlay.SOLO_RUN: ShotDue(ShotKind.SOLO_RUN),
}
SHOTS = {NextPlay.SHOT: ShotKind.SHOT, NextPlay.HEADER: ShotKind.HEADER, NextPlay.SCRAMBLE: ShotKind.SCRAMBLE}
_TO_OUR_SLOT = frozenset({NextPlay.CONTROL, *_FOR_A_PLAYER, *_NEAR_GOAL, *SHOTS})


def follow(
    state: InPlay,
    outcome: Outcome,
    seconds: int,
    *,
    set_piece: bool = False,
    passer: str | None = None,
    roll: int = 0,
) -> InPlay:
    """The state once an outcome has used its time and moved the ball. No slot of it names the `passer`.

    `roll` is that of the chart which gave the outcome.
    """
    ball, due = _sequel(state, outcome, passer)
    if set_piece and isinstance(due, TrapOffer):
        due = due.shot
    if outcome.slot and runs_loose(state.pack, state.teams, state.ball.side, outcome):
        due = LooseBall(outcome.slot, roll, due)
    state = replace(state, ball=ball, due=due, clock=state.clock.after(seconds))
    return settled(state, ball) if type(due) is OnTheBall else state


def runs_loose(pack: ElevenASidePack, teams: Pair[Team], side: Side, outcome: Outcome) -> bool:
    """Whether an outcome for this side sends the ball to an empty slot, which makes it a 50/50.

    The slot of a conceded foul or an own goal only names a player.
    """
    if outcome.slot is None or not pack.numbers.loose_ball_from_every_chart:
        return False
    if outcome.result is NextPlay.OPPOSING_BREAKAWAY:
        return teams[side.opponent].lineup[outcome.slot] is None
    return outcome.result in _TO_OUR_SLOT and teams[side].lineup[outcome.slot] is None


def settled(state: InPlay, ball: Ball) -> InPlay:
    """A player has the ball under control. A challenge that a power rating allowed comes before his play."""
    if legs := state.pack.numbers.tiredness:
        state = after_running(state, legs)
    if state.challenge_slot is None:
        return replace(state, ball=ball, due=OnTheBall())
    lineup = state.teams[ball.side.opponent].lineup
    named = [card for slot in (state.challenge_slot, state.challenge_slot - 1) if (card := lineup[slot])]
    offer = ChallengeOffer(tuple(card.id for card in named))
    due = offer if any(card.defence for card in named) else OnTheBall()
    return replace(state, ball=ball, due=due, challenge_slot=None)


def _sequel(state: InPlay, outcome: Outcome, passer: str | None) -> tuple[Ball, Step]:
    ball, result = state.ball, outcome.result
    zone = moved(ball.zone, outcome.move) if outcome.to is None else outcome.to
    if result in _KEPT:
        return ball.sent_to(zone), _KEPT[result]
    if result in _LOST:
        return ball.sent_to(zone).turned_over(), _LOST[result]
    if result is NextPlay.CORNER:
        return ball.sent_to(OPPOSING_BOX), CornerWon()
    if result is NextPlay.GOAL_KICK:
        return ball.sent_to(OPPOSING_BOX).turned_over(), BallOut(ChartName.GOAL_KICK)
    if result is NextPlay.OWN_GOAL:
        return ball.sent_to(OPPOSING_BOX), BallInNet(_named(state.defence, outcome, None), own_goal=True)
    if result in _FOR_AN_OPPONENT:
        return ball.sent_to(zone).turned_over(_named(state.defence, outcome, None)), _FOR_AN_OPPONENT[result]

    player = _named(state.attack.without(passer) if passer else state.attack, outcome, ball.player)
    if result is NextPlay.CONTROL:
        return ball.sent_to(zone, player), OnTheBall()
    if result in _FOR_A_PLAYER:
        return ball.sent_to(zone, player), _FOR_A_PLAYER[result]
    due = TrapOffer(ShotDue(SHOTS[result], outcome.bonus)) if result in SHOTS else _NEAR_GOAL[result]
    return ball.sent_to(max(zone, OPPOSING_4), player), due


def _named(team: Team, outcome: Outcome, on_the_ball: str | None) -> str:
    """The player in the outcome's slot, or else the one on the ball, or else the one furthest forward."""
    if outcome.slot is not None:
        return team.nearest(outcome.slot).id
    return on_the_ball or team.nearest(UP_FRONT).id
