"""Where the ball can go next, and with what chance: the rules, with the score and the clock left out.

Everything is seen by the side that has the ball. Charts send it to the players of one typical team.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from touchline.domain.eleven_a_side.model import steps
from touchline.domain.eleven_a_side.model.events import BasicRoll, FreeKickKind, ShotKind
from touchline.domain.eleven_a_side.model.steps import ChartDue, ShotDue, Step, TrapOffer
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.eleven_a_side.pack.charts import D6, ChartName, Finish, SlotChart, faces
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.outcomes import NextPlay, Outcome
from touchline.domain.eleven_a_side.pack.pitch import (
    OPPOSING_4,
    OPPOSING_BOX,
    OWN_5,
    OWN_BOX,
    ZONES,
    Lane,
    moved,
)
from touchline.domain.eleven_a_side.rules import odds
from touchline.domain.eleven_a_side.rules.play.chart_rolls import SET_PIECES
from touchline.domain.eleven_a_side.rules.play.consequences import SHOTS
from touchline.domain.eleven_a_side.rules.play.free_kicks import DIRECT_CHARTS
from touchline.domain.eleven_a_side.rules.play.options import seconds_for
from touchline.domain.eleven_a_side.rules.play.shot_odds import Aim, take_aim
from touchline.domain.football.scoring import CERTAIN

IN_FLIGHT, ON_THE_BALL, KICK_OFF = steps.BallInFlight(), steps.OnTheBall(), steps.KickOff()
FREE_KICK, DIRECT_FREE_KICK = steps.FreeKick(0), steps.DirectFreeKick()
POWER_CONTEST, X_READING, IN_THE_NET = steps.PowerContest(0), steps.XReading(), steps.BallInNet("")


class Spot(NamedTuple):
    """What is due, and where. If it is not `ours`, the other side has the ball, and the zone is theirs."""

    step: Step
    zone: int
    player: Footballer | None = None
    wing: bool = False
    ours: bool = True


class Branch(NamedTuple):
    chance: float
    seconds: int
    spot: Spot


Branches = tuple[Branch, ...]
"""All the ways in which one step can end."""


class Setting(NamedTuple):
    """What the two teams bring to a move, apart from their players' cards.

    `favoured` says whether a power contest goes the way of the side with the ball, or is None if it goes
    the winner's way.
    """

    formation: str
    x_chart: str
    work_rate: int
    keeps_ball: int
    favoured: bool | None
    aggression: int
    box: tuple[int, int]


GOAL = Spot(IN_THE_NET, OPPOSING_BOX)
CORNER = Spot(ChartDue(ChartName.CORNER), OPPOSING_BOX)
OVERRULED: dict[BasicRoll, Step] = {
    BasicRoll.POWER_RATING: POWER_CONTEST,
    BasicRoll.WORK_RATE: ChartDue(ChartName.WORK_RATE),
    BasicRoll.X_READING: X_READING,
    BasicRoll.FORMATION: ChartDue(ChartName.FORMATION),
}
BASIC_OPTIONS = (PlayOption.KEEP, PlayOption.AGGRESSIVE_KEEP, PlayOption.SHORT_PASS, PlayOption.LONG_PASS)

_FIXED = {
    NextPlay.CORNER: CORNER,
    NextPlay.GOAL_KICK: Spot(ChartDue(ChartName.GOAL_KICK), OWN_BOX, ours=False),
    NextPlay.OWN_GOAL: GOAL,
}
_KEPT: dict[NextPlay, Step] = {
    NextPlay.ADVANCE: IN_FLIGHT,
    NextPlay.CONTROL: IN_FLIGHT,
    NextPlay.THROW_IN: ChartDue(ChartName.THROW_IN),
    NextPlay.THROUGH_BALL: ChartDue(ChartName.THROUGH_BALL),
    NextPlay.BREAKAWAY: ChartDue(ChartName.BREAKAWAY),
}
_LOST: dict[NextPlay, Step] = {
    NextPlay.LOSE: IN_FLIGHT,
    NextPlay.OPPOSING_THROW_IN: ChartDue(ChartName.THROW_IN),
    NextPlay.CONCEDE_FOUL: FREE_KICK,
    NextPlay.OPPOSING_BREAKAWAY: ChartDue(ChartName.BREAKAWAY),
}
_MISSES = {
    Finish.SAVED: ChartName.SAVE,
    Finish.OFF_TARGET: ChartName.OFF_TARGET,
    Finish.BLOCKED: ChartName.BLOCK,
}


def lost(step: Step, zone: int) -> Spot:
    """The other side has the ball, in this zone of ours."""
    return Spot(step, OPPOSING_BOX - zone, ours=False)


def is_wing(lane: Lane, zone: int) -> bool:
    return lane is not Lane.CENTRE and OWN_BOX < zone < OPPOSING_BOX


def receivers(chart: SlotChart, zone: int) -> dict[tuple[int, bool], float]:
    """The chance of each slot that the chart may name, with whether it is on a wing."""
    counts: Counter[tuple[int, bool]] = Counter()
    for area in chart.areas:
        for row in area.rows if area.zones[0] <= zone <= area.zones[1] else ():
            counts[row.slot, is_wing(row.lane, zone)] += faces(row)
    return {place: count / 100 for place, count in counts.items()}


def after_shot(result: Finish, zone: int) -> Spot:
    if result in _MISSES:
        return Spot(ChartDue(_MISSES[result]), zone)
    return GOAL if result is Finish.GOAL else CORNER


def of_shot(aim: Aim, zone: int) -> Branches:
    ends = odds.of_aim(aim).items()
    return tuple(Branch(chance, aim.chart.seconds, after_shot(Finish(end), zone)) for end, chance in ends)


def after_power_contest(zone: int, *, kept: bool, forwards: bool) -> Spot:
    """`forwards` is as the side that had the ball sees it."""
    reached = moved(zone, 1 if forwards else -1)
    return Spot(IN_FLIGHT, reached) if kept else lost(IN_FLIGHT, reached)


class Moves:
    def __init__(self, pack: ElevenASidePack, typical: Team) -> None:
        self.pack, self.typical = pack, typical
        ratings, keeps_ball = typical.ratings, pack.numbers.basic_roll.power_keeps_ball
        box = (ratings.box_on_target, ratings.box_in_goal)
        self.usual = Setting(typical.formation, typical.x_chart, 0, keeps_ball, None, ratings.aggression, box)
        self._carriers = [self._likeliest(pack.formations[typical.formation].ball, zone) for zone in ZONES]
        self._takers = [self._likeliest(pack.charts.who_takes_it, zone) for zone in ZONES]
        self.of_play = lru_cache(8192)(self._of_play)
        self._of_chart = lru_cache(2048)(self._read_chart)

    def options(self, spot: Spot, setting: Setting) -> list[Branches]:
        """The branches of each choice that a manager has at one of our spots, or of the only one."""
        step, zone, player = spot.step, spot.zone, spot.player
        match step:
            case steps.OnTheBall() if player:
                return self._plays(player, zone, spot.wing, setting.aggression)
            case TrapOffer(shot):
                return [(Branch(1, 0, Spot(shot, zone, player)),), self.of_trap(shot, zone, player)]
            case steps.DirectFreeKick():
                return [(Branch(1, 0, Spot(ChartDue(chart), zone)),) for chart in DIRECT_CHARTS.values()]
            case ShotDue() if player:
                return [of_shot(self.aim(player, zone, step, setting.box), zone)]
        return [self.branches(spot, setting)]

    def branches(self, spot: Spot, setting: Setting) -> Branches:
        """Of a spot where only the dice decide."""
        zone, numbers = spot.zone, self.pack.numbers
        match spot.step:
            case ChartDue(name):
                return self.of_chart(name, zone, setting)
            case steps.PowerContest():
                return self._of_power_contest(zone, setting)
            case steps.FreeKick():
                return self._of_free_kick(zone, spot.wing)
            case steps.XReading():
                charts = odds.x_chart_counts(numbers.basic_roll).items()
                return tuple(Branch(count / 100, 0, Spot(ChartDue(name), zone)) for name, count in charts)
            case steps.KickOff():
                return (Branch(1, numbers.time.kick_off, Spot(IN_FLIGHT, OWN_5)),)
            case steps.BallInNet():
                return (Branch(1, 0, Spot(KICK_OFF, OWN_5, ours=False)),)
        places = receivers(self.pack.formations[setting.formation].ball, zone).items()
        return tuple(
            Branch(chance, 0, Spot(ON_THE_BALL, zone, self.typical.nearest(slot), wing))
            for (slot, wing), chance in places
        )

    def after(self, outcome: Outcome, zone: int, player: Footballer, *, wing: bool, set_piece: bool) -> Spot:
        """Where an outcome leads, for a player on the ball in this zone."""
        result, reached = outcome.result, moved(zone, outcome.move) if outcome.to is None else outcome.to
        if result in _FIXED:
            return _FIXED[result]
        if result in _KEPT:
            return Spot(_KEPT[result], reached)
        if result in _LOST:
            return lost(_LOST[result], reached)
        if result is NextPlay.FOUL:
            return Spot(FREE_KICK, reached, wing=wing)
        reached = max(reached, OPPOSING_4)
        if result is NextPlay.OFFSIDE:
            return lost(FREE_KICK, reached)
        if result is NextPlay.CROSS:
            return Spot(ChartDue(ChartName.CROSS), reached)
        shooter = player if outcome.slot is None else self.typical.nearest(outcome.slot)
        if result is NextPlay.SOLO_RUN:
            return Spot(ShotDue(ShotKind.SOLO_RUN), reached, shooter)
        shot = ShotDue(SHOTS[result], outcome.bonus)
        return Spot(shot if set_piece else TrapOffer(shot), reached, shooter)

    def after_chart(self, name: ChartName, outcome: Outcome, zone: int) -> Spot:
        player = (self._takers if name in DIRECT_CHARTS.values() else self._carriers)[zone]
        return self.after(outcome, zone, player, wing=False, set_piece=name in SET_PIECES)

    def after_free_kick(self, kind: FreeKickKind, zone: int, advance: int = 0) -> Spot:
        match kind:
            case FreeKickKind.OWN_HALF:
                return Spot(IN_FLIGHT, moved(zone, advance))
            case FreeKickKind.MIDFIELD:
                return Spot(ChartDue(ChartName.INDIRECT_FREE_KICK), zone)
            case FreeKickKind.INDIRECT:
                return Spot(ChartDue(ChartName.INDIRECT_CHANCE), zone)
            case FreeKickKind.DIRECT:
                return Spot(DIRECT_FREE_KICK, zone)
            case FreeKickKind.PENALTY:
                return Spot(ShotDue(ShotKind.PENALTY), zone, self._takers[zone])

    def of_chart(self, name: ChartName, zone: int, setting: Setting) -> Branches:
        formation = setting.formation if name is ChartName.FORMATION else ""
        x_chart = setting.x_chart if name is ChartName.TEAM_X else ""
        return self._of_chart(
            name, zone, formation, x_chart, setting.work_rate * (name is ChartName.WORK_RATE)
        )

    def of_trap(self, shot: ShotDue, zone: int, player: Footballer | None) -> Branches:
        works, failed = self.pack.numbers.shots.trap_works / len(D6), replace(shot, trap_failed=True)
        return Branch(works, 0, lost(FREE_KICK, zone)), Branch(1 - works, 0, Spot(failed, zone, player))

    def aim(self, player: Footballer, zone: int, shot: ShotDue, box: tuple[int, int]) -> Aim:
        """A shot against the typical team."""
        attack = self.typical
        if box != self.usual.box:
            attack = replace(
                attack, ratings=replace(attack.ratings, box_on_target=box[0], box_in_goal=box[1])
            )
        return take_aim(self.pack, attack, self.typical, player, zone, shot)

    def _plays(self, player: Footballer, zone: int, wing: bool, aggression: int) -> list[Branches]:
        plays = [self.of_play(player, option, zone, wing, aggression) for option in BASIC_OPTIONS]
        if wing and zone >= self.pack.numbers.plays.cross_from_zone:
            plays.append((Branch(1, 0, Spot(ChartDue(ChartName.CROSS), max(zone, OPPOSING_4))),))
        if zone >= OPPOSING_4:
            plays.append((Branch(1, 0, Spot(TrapOffer(ShotDue(ShotKind.SHOT)), zone, player)),))
        return plays

    def _of_play(
        self, player: Footballer, option: PlayOption, zone: int, wing: bool, aggression: int
    ) -> Branches:
        numbers = self.pack.numbers
        readings, seconds = odds.reading_odds(numbers.basic_roll), seconds_for(numbers.plays, option)
        share = readings[BasicRoll.NORMAL] / CERTAIN
        normal = [
            Branch(share * count, seconds, self.after(outcome, zone, player, wing=wing, set_piece=False))
            for outcome, count in odds.outcome_counts(numbers.plays, player, option, wing, aggression).items()
        ]
        instead = [
            Branch(readings.get(reading, 0), 0, Spot(step, zone)) for reading, step in OVERRULED.items()
        ]
        return (*normal, *instead)

    def _read_chart(
        self, name: ChartName, zone: int, formation: str, x_chart: str, modifier: int
    ) -> Branches:
        chart, chances = self.pack.chart(name, formation, x_chart), dict[Spot, float]()
        for row, count in odds.rolls(chart.rows, modifier):
            spot = self.after_chart(name, row, zone)
            chances[spot] = chances.get(spot, 0) + count / 100
        return tuple(Branch(chance, chart.seconds, spot) for spot, chance in chances.items())

    def _of_power_contest(self, zone: int, setting: Setting) -> Branches:
        keeps, favoured = max(0, min(100, setting.keeps_ball)) / 100, setting.favoured
        return tuple(
            Branch(
                keeps if kept else 1 - keeps,
                self.pack.numbers.basic_roll.power_seconds,
                after_power_contest(zone, kept=kept, forwards=kept if favoured is None else favoured),
            )
            for kept in (True, False)
        )

    def _of_free_kick(self, zone: int, wing: bool) -> Branches:
        numbers = self.pack.numbers
        if zone < OWN_5:
            ends = (self.after_free_kick(FreeKickKind.OWN_HALF, zone, advance) for advance in D6)
            return tuple(Branch(1 / len(D6), numbers.time.free_kick, spot) for spot in ends)
        if zone < OPPOSING_4:
            return (Branch(1, 0, self.after_free_kick(FreeKickKind.MIDFIELD, zone)),)
        direct = 0 if wing else numbers.referee.direct_free_kick / 100
        kind = FreeKickKind.PENALTY if zone == OPPOSING_BOX else FreeKickKind.DIRECT
        return (
            Branch(direct, 0, self.after_free_kick(kind, zone)),
            Branch(1 - direct, 0, self.after_free_kick(FreeKickKind.INDIRECT, zone)),
        )

    def _likeliest(self, chart: SlotChart, zone: int) -> Footballer:
        places = receivers(chart, zone)
        return self.typical.nearest(max(places, key=places.__getitem__)[0])
