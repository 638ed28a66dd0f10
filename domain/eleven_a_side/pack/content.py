"""A whole set of numbers, charts, formations, teams and players."""

from typing import cast

from touchline.domain.eleven_a_side.pack.cards import Club, Footballer, Modifier, Role
from touchline.domain.eleven_a_side.pack.charts import (
    ChallengeChart,
    Chart,
    ChartName,
    InjuryChart,
    ShotChart,
    SlotChart,
)
from touchline.domain.eleven_a_side.pack.numbers import Numbers
from touchline.domain.eleven_a_side.pack.pitch import Lane
from touchline.domain.match.model.packs import PackContent, PackData
from touchline.domain.match.model.text import Name

RULESET_ID = "eleven-a-side"


class Station(PackData, frozen=True):
    """Who is meant to play in an outfield slot, and where."""

    name: Name
    position: Role
    lane: Lane


class Formation(PackData, frozen=True):
    """Slots 1-10, what is taken off In Goal of a shot against it, and its formation and ball charts."""

    slots: tuple[Station, ...]
    shot_penalty: Modifier
    chart: Chart
    ball: SlotChart


class Charts(PackData, frozen=True):
    """The charts that all teams share."""

    work_rate: Chart
    general_x_1: Chart
    general_x_2: Chart
    marker: Chart
    through_ball: Chart
    breakaway: Chart
    cross: Chart
    block: Chart
    off_target: Chart
    save: Chart
    throw_in: Chart
    goal_kick: Chart
    corner: Chart
    indirect_free_kick: Chart
    indirect_chance: Chart
    driven_free_kick: Chart
    curled_free_kick: Chart
    shot: ShotChart
    penalty: ShotChart
    solo_run: ShotChart
    challenge: ChallengeChart
    injury: InjuryChart
    foul: SlotChart
    who_takes_it: SlotChart


class ElevenASidePack(PackContent, tag=RULESET_ID, frozen=True):
    """All the data of eleven-a-side. A team's players are listed in the order in which it picks them."""

    numbers: Numbers
    charts: Charts
    formations: dict[str, Formation]
    x_charts: dict[str, Chart]
    teams: tuple[Club, ...]
    players: tuple[Footballer, ...]

    def chart(self, name: ChartName, formation: str, x_chart: str) -> Chart:
        """The chart of that name, for a team with this formation and X-chart."""
        if name is ChartName.FORMATION:
            return self.formations[formation].chart
        if name is ChartName.TEAM_X:
            return self.x_charts[x_chart]
        return cast(Chart, getattr(self.charts, name))
