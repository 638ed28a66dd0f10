"""What a manager can say: answers to each kind of decision, orders, and a plan of orders."""

from enum import StrEnum
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct

from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.football.events import LineUp
from touchline.domain.football.shoot_out import NameKickers
from touchline.domain.football.tiebreak import KICKING_ORDER
from touchline.domain.match.model.commands import Command


class SubmitTeamSheet(Command, tag="submit_team_sheet", frozen=True):
    """Names a formation, and a player for `GK` and for each of the slots `1` to `10`."""

    formation: str
    lineup: LineUp


class MakePlay(Command, tag="make_play", frozen=True):
    """Says what the player on the ball tries."""

    option: PlayOption


class Challenge(Command, tag="challenge", frozen=True):
    """Sends one of the players whom the dice named into a challenge."""

    player: str


class StandOff(Command, tag="stand_off", frozen=True):
    """Declines a challenge."""


class SetOffsideTrap(Command, tag="set_offside_trap", frozen=True):
    """Says whether the defence tries the offside trap against the coming shot."""

    trap: bool


class Delivery(StrEnum):
    DRIVEN = "driven"
    CURLED = "curled"


class TakeFreeKick(Command, tag="take_free_kick", frozen=True):
    """Chooses the chart for a direct free kick."""

    chart: Delivery


class Inspiration(StrEnum):
    SHOOTING = "shooting"
    WORK_RATE = "work_rate"


class Substitute(Command, tag="substitute", frozen=True):
    """Orders a substitution at the next stoppage. A midfielder who rolls well gains his `inspiration`."""

    player_off: str
    player_on: str
    inspiration: Inspiration = Inspiration.SHOOTING


class ChangeFormation(Command, tag="change_formation", frozen=True):
    """Orders a new formation from the next stoppage. The players keep their slots."""

    formation: str


class Marking(Struct, frozen=True, forbid_unknown_fields=True):
    """`marker` follows `opponent`."""

    marker: str
    opponent: str


class SetMarking(Command, tag="set_marking", frozen=True):
    """Orders who marks whom from the next stoppage, in place of all earlier marking."""

    marking: tuple[Marking, ...]


Order = Substitute | ChangeFormation | SetMarking


class CancelOrders(Command, tag="cancel_orders", frozen=True):
    """Withdraws all your orders that wait for a stoppage. Your plan stands."""


class ScoreState(StrEnum):
    AHEAD = "ahead"
    LEVEL = "level"
    BEHIND = "behind"


class Condition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """All that it names must hold: `minute` has come, your side is so placed, and that player is `booked`."""

    minute: Annotated[int, Meta(ge=0, le=120)] | None = None
    score: ScoreState | None = None
    booked: str | None = None


class PlannedOrder(Struct, frozen=True, forbid_unknown_fields=True):
    """An order that is given once, at the first stoppage at which its condition holds."""

    when: Condition
    do: Order


Plan = tuple[PlannedOrder, ...]


def needed_on_the_bench(plan: Plan) -> list[str]:
    return [each.do.player_on for each in plan if isinstance(each.do, Substitute)]


def needed_on_the_pitch(plan: Plan) -> list[str]:
    """Those whom a plan takes off, has marking or expects to be booked, unless it brings them on itself."""
    named = [each.do.player_off for each in plan if isinstance(each.do, Substitute)]
    named += [job.marker for each in plan if isinstance(each.do, SetMarking) for job in each.do.marking]
    named += [each.when.booked for each in plan if each.when.booked]
    substitutes = needed_on_the_bench(plan)
    return [player for player in dict.fromkeys(named) if player not in substitutes]


class SetPlan(Command, tag="set_plan", frozen=True):
    """Leaves a secret plan of up to 20 conditional orders, in place of any earlier one."""

    orders: Plan

    @property
    def weight(self) -> int:
        return max(1, ceil(len(self.orders) / 2))


TEAM_SHEET = "team_sheet"
PLAY = "play"
CHALLENGE = "challenge"
OFFSIDE_TRAP = "offside_trap"
FREE_KICK = "free_kick"

ANSWERS: dict[str, tuple[type[Command], ...]] = {
    TEAM_SHEET: (SubmitTeamSheet,),
    PLAY: (MakePlay,),
    CHALLENGE: (Challenge, StandOff),
    OFFSIDE_TRAP: (SetOffsideTrap,),
    FREE_KICK: (TakeFreeKick,),
    KICKING_ORDER: (NameKickers,),
}
ORDERS = (Substitute, ChangeFormation, SetMarking, CancelOrders, SetPlan)
IN_ADVANCE = (SubmitTeamSheet, SetPlan)
