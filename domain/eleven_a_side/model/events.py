"""What happens only in eleven-a-side. Zones and lanes are as the event's `side` sees them."""

from enum import StrEnum

from msgspec import Struct

from touchline.domain.eleven_a_side.model.commands import Condition, Marking, Order, Plan
from touchline.domain.eleven_a_side.pack.chains import PlayOption
from touchline.domain.eleven_a_side.pack.charts import ChartName, Finish, Tackle
from touchline.domain.eleven_a_side.pack.outcomes import Outcome
from touchline.domain.eleven_a_side.pack.pitch import Lane, Slot, Zone
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import Side


class KickedOff(Event, frozen=True):
    """A side starts a half, or restarts after a goal."""

    side: Side
    seconds: int


class BallReceived(Event, frozen=True):
    """The ball chart's `roll` named the player on the ball."""

    side: Side
    player: str
    zone: Zone
    lane: Lane
    roll: int


class LooseBallContested(Event, frozen=True):
    """A chart's `roll` sent the ball to an empty slot, and `contest_roll` settled the 50/50 for it."""

    side: Side
    slot: Slot
    roll: int
    contest_roll: int
    won: bool
    seconds: int


class BasicRoll(StrEnum):
    NORMAL = "normal"
    POWER_RATING = "power_rating"
    WORK_RATE = "work_rate"
    X_READING = "x_reading"
    FORMATION = "formation"


class PlayMade(Event, frozen=True, omit_defaults=True):
    """A player tried an option. A `normal` reading has an `outcome`; any other leaves it to the next event.

    A shot or a cross has no dice here. `second_roll` follows an aggressive keep's 00.
    """

    side: Side
    player: str
    option: PlayOption
    reading: BasicRoll
    seconds: int
    outcome: Outcome | None = None
    d6: int | None = None
    d100: int | None = None
    second_roll: int | None = None


class PowerContested(Event, frozen=True):
    """`side` had the ball, and kept it if `roll` was at most `needed`. It moved a zone the `favoured` way."""

    side: Side
    roll: int
    needed: int
    winner: Side
    favoured: Side
    seconds: int


class XChartDrawn(Event, frozen=True):
    """An X-reading's `roll` picked the chart."""

    side: Side
    roll: int
    chart: ChartName


class ChartRead(Event, frozen=True, omit_defaults=True):
    """A chart was read at `roll` plus `modifier`, for the side with the ball. An X-chart also reads `d6`.

    `chance` is that of an own goal from this roll, in ten-thousandths.
    """

    side: Side
    chart: ChartName
    roll: int
    outcome: Outcome
    seconds: int
    d6: int | None = None
    modifier: int = 0
    chance: int = 0


class ChallengeMade(Event, frozen=True):
    """`player`, of `side`, challenged `opponent`. `roll` was read on the table for his `defence` rating."""

    side: Side
    player: str
    opponent: str
    defence: int
    roll: int
    result: Tackle
    seconds: int


class ChallengeDeclined(Event, frozen=True):
    """A side that could have challenged stood off."""

    side: Side


class OffsideTrapTried(Event, frozen=True):
    """The defending `side` stepped up against a shot, and rolled a d6."""

    side: Side
    roll: int
    worked: bool


class OffsideTrapDeclined(Event, frozen=True):
    """The defending `side` stayed back against a shot."""

    side: Side


class OffsideCalled(Event, frozen=True):
    """`player`, of `side`, was offside."""

    side: Side
    player: str


class ShotKind(StrEnum):
    SHOT = "shot"
    HEADER = "header"
    SCRAMBLE = "scramble"
    PENALTY = "penalty"
    SOLO_RUN = "solo_run"


class ShotTerms(Struct, frozen=True, omit_defaults=True):
    """The shooter's GS pair or his team's box rating, and the signed modifiers to it.

    `bonus`, `zone` and `tiredness` apply to both numbers, `defence` to On Target, and `keeper` and
    `formation` to In Goal. A failed trap then scales In Goal to `percent`.
    """

    on_target: int
    in_goal: int
    bonus: int
    zone: int
    defence: int
    keeper: int
    formation: int
    percent: int
    tiredness: int = 0


class ShotTaken(Event, frozen=True, omit_defaults=True):
    """An attempt on goal. `chance` is that of a goal before its dice, in ten-thousandths.

    Under the usual rules `roll` had to be at most `needed`, and then `goal_roll` at most `goal_needed`.
    """

    side: Side
    player: str
    keeper: str
    kind: ShotKind
    zone: Zone
    terms: ShotTerms
    chance: int
    roll: int
    result: Finish
    seconds: int
    needed: int | None = None
    goal_roll: int | None = None
    goal_needed: int | None = None
    marker: str | None = None
    marking_roll: int | None = None


class CornerAwarded(Event, frozen=True):
    """A side won a corner."""

    side: Side


class InjuryChecked(Event, frozen=True):
    """A fouled player's one roll on the injury chart."""

    side: Side
    player: str
    roll: int
    must_leave: bool


class OffenderNamed(Event, frozen=True):
    """The foul chart's `roll` named who committed a foul in `zone`."""

    side: Side
    player: str
    zone: Zone
    roll: int


class FreeKickKind(StrEnum):
    OWN_HALF = "own_half"
    MIDFIELD = "midfield"
    INDIRECT = "indirect"
    DIRECT = "direct"
    PENALTY = "penalty"


class FreeKickAwarded(Event, frozen=True, omit_defaults=True):
    """A free kick or a penalty. One of kind `own_half` goes straight on by `advance` zones, a d6.

    Near goal `direct_roll` says whether it is direct, and `taker_roll` names `player`, who takes it.
    """

    side: Side
    kind: FreeKickKind
    zone: Zone
    player: str | None = None
    advance: int = 0
    seconds: int = 0
    direct_roll: int | None = None
    taker_roll: int | None = None


class OrderGiven(Event, frozen=True, omit_defaults=True):
    """A manager gave an order, which waits for the next stoppage. Others see only that he gave one.

    One from his plan says `when` it was to be given.
    """

    secrets = ("order", "when")

    side: Side
    order: Order | None
    when: Condition | None = None


class OrdersCancelled(Event, frozen=True):
    """A manager withdrew the orders that were waiting, if any were."""

    side: Side


class PlanSet(Event, frozen=True):
    """A manager left a plan, in place of any earlier one. Others see only that he did."""

    secrets = ("orders",)

    side: Side
    orders: Plan | None


class OrderLapsed(Event, frozen=True):
    """A side's oldest order was no longer possible at the stoppage, for `reason`."""

    secrets = ("order", "reason")

    side: Side
    order: Order | None
    reason: str | None


class SubstitutionEffects(Struct, frozen=True, omit_defaults=True):
    """What is added to the team's power, GK number, defence and box rating, and to the substitute's GS."""

    power: int = 0
    keeper: int = 0
    defence: int = 0
    box: int = 0
    shooting: int = 0
    work_rate_doubled: bool = False


class SubstitutionMade(Event, frozen=True):
    """`player_on` took `slot`. It was `forced` if an injury or the loss of the keeper left no choice."""

    side: Side
    player_off: str
    player_on: str
    slot: Slot
    forced: bool
    roll: int
    effects: SubstitutionEffects


class PlayerWithdrawn(Event, frozen=True):
    """An injured player left with nobody to replace him, which weakens his side as a red card does."""

    side: Side
    player: str


class OutfielderWentInGoal(Event, frozen=True):
    """With no keeper to bring on, an outfielder left his slot and took the gloves."""

    side: Side
    player: str


class MarkingChanged(Event, frozen=True):
    """A side's marking from now on."""

    side: Side
    marking: tuple[Marking, ...]


class AddedTimeShown(Event, frozen=True):
    """The half's time is up, and this many more will be played for its `delays`."""

    minutes: int
    delays: int


EVENTS = (
    KickedOff,
    BallReceived,
    LooseBallContested,
    PlayMade,
    PowerContested,
    XChartDrawn,
    ChartRead,
    ChallengeMade,
    ChallengeDeclined,
    OffsideTrapTried,
    OffsideTrapDeclined,
    OffsideCalled,
    ShotTaken,
    CornerAwarded,
    InjuryChecked,
    OffenderNamed,
    FreeKickAwarded,
    OrderGiven,
    OrdersCancelled,
    PlanSet,
    OrderLapsed,
    SubstitutionMade,
    PlayerWithdrawn,
    OutfielderWentInGoal,
    MarkingChanged,
    AddedTimeShown,
)
