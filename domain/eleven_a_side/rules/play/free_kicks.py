"""Free kicks: from deep, from midfield, and near goal, where one may be direct or a penalty."""

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.commands import Delivery
from touchline.domain.eleven_a_side.model.events import FreeKickAwarded, FreeKickKind, ShotKind
from touchline.domain.eleven_a_side.model.state import InPlay
from touchline.domain.eleven_a_side.model.steps import ChartDue, DirectFreeKick, FreeKick, ShotDue, Step
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.charts import ChartName, faces
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay, Outcome
from touchline.domain.eleven_a_side.pack.pitch import OPPOSING_4, OPPOSING_BOX, OWN_5, Ball, moved
from touchline.domain.eleven_a_side.rules.play.consequences import follow, runs_loose
from touchline.domain.eleven_a_side.rules.play.shot_odds import take_aim
from touchline.domain.football.discipline import is_direct
from touchline.domain.football.scoring import CERTAIN
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import Pair

DIRECT_CHARTS = {Delivery.DRIVEN: ChartName.DRIVEN_FREE_KICK, Delivery.CURLED: ChartName.CURLED_FREE_KICK}

_THEN: dict[FreeKickKind, Step] = {
    FreeKickKind.MIDFIELD: ChartDue(ChartName.INDIRECT_FREE_KICK),
    FreeKickKind.INDIRECT: ChartDue(ChartName.INDIRECT_CHANCE),
    FreeKickKind.DIRECT: DirectFreeKick(),
    FreeKickKind.PENALTY: ShotDue(ShotKind.PENALTY),
}


def award(state: InPlay, kick: FreeKick, dice: Dice) -> list[Event]:
    side, zone, team = state.ball.side, state.ball.zone, state.attack
    if zone < OWN_5:
        seconds = state.pack.numbers.time.free_kick
        return [FreeKickAwarded(side, FreeKickKind.OWN_HALF, zone, advance=dice.roll(6), seconds=seconds)]
    if zone < OPPOSING_4:
        return [FreeKickAwarded(side, FreeKickKind.MIDFIELD, zone, team.nearest(kick.slot).id)]

    kind = FreeKickKind.INDIRECT
    direct_roll = None if state.ball.on_wing else dice.roll(100)
    if direct_roll and is_direct(state.pack.numbers.referee, direct_roll):
        kind = FreeKickKind.PENALTY if zone == OPPOSING_BOX else FreeKickKind.DIRECT
    taker_roll = dice.roll(100)
    taker = team.nearest(state.pack.charts.who_takes_it.read(zone, taker_roll).slot)
    return [FreeKickAwarded(side, kind, zone, taker.id, direct_roll=direct_roll, taker_roll=taker_roll)]


def after_award(state: InPlay, event: FreeKickAwarded) -> InPlay:
    if event.kind is FreeKickKind.OWN_HALF:
        return follow(state, Outcome(NextPlay.ADVANCE, event.advance), event.seconds)
    return replace(state, ball=replace(state.ball, player=event.player), due=_THEN[event.kind])


def scoring_chance(pack: ElevenASidePack, teams: Pair[Team], ball: Ball, delivery: Delivery) -> float:
    """The chance that a direct free kick's own shot goes in."""
    attack, defence = teams[ball.side], teams[ball.side.opponent]
    chance = 0.0
    for row in pack.chart(DIRECT_CHARTS[delivery], attack.formation, attack.x_chart).rows:
        if row.result is NextPlay.SHOT:
            shooter = attack.card(ball.player) if row.slot is None else attack.nearest(row.slot)
            zone = max(OPPOSING_4, moved(ball.zone, row.move) if row.to is None else row.to)
            shot = ShotDue(ShotKind.SHOT, row.bonus)
            reached = pack.numbers.loose_ball / 100 if runs_loose(pack, teams, ball.side, row) else 1
            chance += reached * faces(row) * take_aim(pack, attack, defence, shooter, zone, shot).chance
    return chance / (100 * CERTAIN)
