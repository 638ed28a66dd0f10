"""What is due next in a match: one small type for each point at which the rules can stand."""

from msgspec import Struct

from touchline.domain.eleven_a_side.model.events import ShotKind
from touchline.domain.eleven_a_side.pack.charts import ChartName
from touchline.domain.match.model.terms import Result


class Step(Struct, frozen=True):
    pass


class Restart(Step, frozen=True):
    """The ball is dead, so changes are made before it is put back into play."""


class HalfDue(Step, frozen=True):
    half: int


class KickOff(Restart, frozen=True):
    pass


class BallInFlight(Step, frozen=True):
    """The ball chart must name a player."""


class LooseBall(Step, frozen=True):
    """A chart's `roll` sent the ball to an empty slot. `then` is due if the side wins the 50/50."""

    slot: int
    roll: int
    then: Step


class OnTheBall(Step, frozen=True):
    """The manager in possession must pick an option."""


class PowerContest(Step, frozen=True):
    """`d100` is the basic roll's, which says whether a challenge follows, and by whom."""

    d100: int


class ChallengeOffer(Step, frozen=True):
    """The manager without the ball may send one of these players in. Those rated d0 are among them."""

    players: tuple[str, ...]


class XReading(Step, frozen=True):
    pass


class ChartDue(Step, frozen=True):
    chart: ChartName


class BallOut(Restart, frozen=True):
    """A throw-in, goal kick or corner is to be read on its chart."""

    chart: ChartName


class CornerWon(Step, frozen=True):
    pass


class ShotDue(Step, frozen=True):
    kind: ShotKind
    bonus: int = 0
    trap_failed: bool = False


class TrapOffer(Step, frozen=True):
    """The defending manager may try the offside trap against this shot."""

    shot: ShotDue


class Offside(Step, frozen=True):
    pass


class BallInNet(Step, frozen=True):
    player: str
    own_goal: bool = False


class Fouled(Step, frozen=True):
    """The player on the ball has been fouled."""


class FreeKick(Restart, frozen=True):
    """`slot` is the fouled player's. He may have to leave before the kick is taken."""

    slot: int


class DirectFreeKick(Step, frozen=True):
    """The manager must choose a chart."""


class Penalties(Step, frozen=True):
    """Play is over, and a shoot-out settles the tie."""


class Over(Step, frozen=True):
    result: Result
