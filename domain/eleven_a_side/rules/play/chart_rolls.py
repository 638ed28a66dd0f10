"""Reading a chart of outcomes, for open play and set pieces alike."""

from functools import lru_cache

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.events import ChartRead, CornerAwarded, XChartDrawn
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.model.steps import BallOut, ChartDue, CornerWon, XReading
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.charts import X_CHARTS, Chart, ChartName, ChartRow, faces, row_for
from touchline.domain.eleven_a_side.pack.numbers import BasicRollNumbers
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay
from touchline.domain.eleven_a_side.pack.pitch import OPPOSING_BOX
from touchline.domain.eleven_a_side.rules.play.consequences import follow
from touchline.domain.football.scoring import CERTAIN
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event

SET_PIECES = frozenset(
    {
        ChartName.THROW_IN,
        ChartName.GOAL_KICK,
        ChartName.CORNER,
        ChartName.INDIRECT_FREE_KICK,
        ChartName.INDIRECT_CHANCE,
        ChartName.DRIVEN_FREE_KICK,
        ChartName.CURLED_FREE_KICK,
    }
)
_TO_A_TEAM_MATE = frozenset(
    {
        ChartName.CROSS,
        ChartName.THROUGH_BALL,
        ChartName.INDIRECT_FREE_KICK,
        ChartName.INDIRECT_CHANCE,
        ChartName.OFF_TARGET,
    }
)
"""Nobody meets his own cross or free kick, or follows up his own penalty off the post."""


def read_chart(state: InPlay, due: ChartDue | BallOut, dice: Dice) -> list[Event]:
    name, team = due.chart, state.attack
    chart = state.pack.chart(name, team.formation, team.x_chart)
    d6 = dice.roll(6) if name in X_CHARTS else None
    roll = dice.roll(100)
    modifier = work_rate_modifier(state) if name is ChartName.WORK_RATE else 0
    rows, chance = _column(chart, d6)
    outcome = row_for(rows, modified(roll, modifier)).outcome
    return [ChartRead(state.ball.side, name, roll, outcome, chart.seconds, d6, modifier, chance)]


@lru_cache(1024)
def _column(chart: Chart, d6: int | None) -> tuple[tuple[ChartRow, ...], int]:
    """The rows to read, and their chance of an own goal."""
    rows = tuple(chart.column(d6))
    return rows, sum(faces(row) for row in rows if row.result is NextPlay.OWN_GOAL) * CERTAIN // 100


def modified(roll: int, modifier: int) -> int:
    return max(1, min(100, roll + modifier)) if modifier else roll


def work_rate_modifier(state: InPlay) -> int:
    return work_rate(state.attack) - work_rate(state.defence)


def work_rate(team: Team) -> int:
    return sum([card.work_rate for card in team.outfielders()])


def after_chart(state: InPlay, event: ChartRead) -> InPlay:
    passer = state.ball.player if event.chart in _TO_A_TEAM_MATE else None
    set_piece = event.chart in SET_PIECES
    return follow(state, event.outcome, event.seconds, set_piece=set_piece, passer=passer, roll=event.roll)


def draw_x_chart(state: InPlay, _: XReading, dice: Dice) -> list[Event]:
    roll = dice.roll(100)
    return [XChartDrawn(state.ball.side, roll, x_chart_for(state.pack.numbers.basic_roll, roll))]


def x_chart_for(numbers: BasicRollNumbers, roll: int) -> ChartName:
    general = ChartName.GENERAL_X_1 if roll % 2 else ChartName.GENERAL_X_2
    return ChartName.TEAM_X if roll <= numbers.team_x else general


def after_x_draw(state: InPlay, event: XChartDrawn) -> InPlay:
    return replace(state, due=ChartDue(event.chart))


def award_corner(state: InPlay, _: CornerWon, __: Dice) -> list[Event]:
    return [CornerAwarded(state.ball.side)]


def after_corner_award(state: InPlay, _: CornerAwarded) -> InPlay:
    return replace(state, ball=state.ball.sent_to(OPPOSING_BOX), due=BallOut(ChartName.CORNER))
