"""What must hold of any whole match, and which chart rows it read. The benchmark uses these too."""

from collections import Counter

from touchline.domain.eleven_a_side.model import events
from touchline.domain.eleven_a_side.pack.charts import ChartName, row_for
from touchline.domain.eleven_a_side.rules.play.chart_rolls import modified
from touchline.domain.football.events import (
    CardShown,
    FoulCommitted,
    GoalScored,
    LineUpsRevealed,
    TacticsRevealed,
)
from touchline.domain.match.model.sides import SIDES

_ON_THE_PITCH = ("player", "player_off", "opponent", "victim", "keeper", "marker")


def audit(play):
    """Fails unless the goals add up, and only players on the pitch take part."""
    playing, gone, goals, last = set(), set(), Counter(), None
    for event in play.events:
        if isinstance(event, LineUpsRevealed):
            playing = {player for side in SIDES for player in event.lineups[side].values()}
        named = {getattr(event, field, None) for field in _ON_THE_PITCH} - {None}
        assert named <= playing, f"{event} names a player who is not on the pitch"
        match event:
            case GoalScored():
                goals[event.side] += 1
            case CardShown():
                assert isinstance(last, FoulCommitted), f"{event} follows no foul"
                gone |= {event.player} if event.card.sends_off else set()
            case events.PlayerWithdrawn():
                gone.add(event.player)
            case events.SubstitutionMade():
                assert event.player_on not in playing | gone, f"{event} brings back a player"
                playing.add(event.player_on)
                gone.add(event.player_off)
        playing -= gone
        last = event
    assert play.match.result is not None
    assert [goals[side] for side in SIDES] == [play.match.score[side] for side in SIDES]


def all_rows(pack):
    """Every row of every chart, as (chart, row)."""
    charts = {name: getattr(pack.charts, name) for name in pack.charts.__struct_fields__}
    charts |= {f"x {name}": chart for name, chart in pack.x_charts.items()}
    for name, formation in pack.formations.items():
        charts |= {f"formation {name}": formation.chart, f"ball {name}": formation.ball}
    challenge = charts.pop("challenge")
    rows = {(f"challenge d{d}", row) for d in range(1, 6) for row in challenge.for_rating(d)}
    for name, chart in charts.items():
        for area in getattr(chart, "areas", ()):
            rows |= {(f"{name} {area.zones}", row) for row in area.rows}
        rows |= {(name, row) for row in getattr(chart, "rows", ())}
    return rows


def rows_read(pack, play):
    """The rows that a match's events show to have been read."""
    charts, teams, formations = pack.charts, play.match.game.teams, None
    for event in play.events:
        match event:
            case TacticsRevealed():
                formations = event.tactics
            case events.ChartRead(side=side):
                own = {
                    ChartName.FORMATION: f"formation {formations[side]}",
                    ChartName.TEAM_X: f"x {teams[side].x_chart}",
                }
                column = pack.chart(event.chart, formations[side], teams[side].x_chart).column(event.d6)
                yield own.get(event.chart, event.chart), row_for(column, modified(event.roll, event.modifier))
            case events.BallReceived(side=side):
                yield _slot_row(
                    f"ball {formations[side]}", pack.formations[formations[side]].ball, event.zone, event.roll
                )
            case events.OffenderNamed():
                yield _slot_row("foul", charts.foul, event.zone, event.roll)
            case events.FreeKickAwarded() if event.taker_roll:
                yield _slot_row("who_takes_it", charts.who_takes_it, event.zone, event.taker_roll)
            case events.ShotTaken():
                name = event.kind if event.kind in ("penalty", "solo_run") else "shot"
                yield name, row_for(getattr(charts, name).rows, event.roll)
            case events.ChallengeMade():
                yield (
                    f"challenge d{event.defence}",
                    row_for(charts.challenge.for_rating(event.defence), event.roll),
                )
            case events.InjuryChecked():
                yield "injury", row_for(charts.injury.rows, event.roll)


def _slot_row(name, chart, zone, roll):
    area = next(area for area in chart.areas if area.zones[0] <= zone <= area.zones[1])
    return f"{name} {area.zones}", row_for(area.rows, roll)
