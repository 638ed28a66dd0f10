"""What a manager can say: answers to the five kinds of decision, and three orders."""

from enum import StrEnum

from msgspec import Struct

from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.football.events import LineUp
from touchline.domain.match.commands import Command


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
}
ORDERS = (Substitute, ChangeFormation, SetMarking)
