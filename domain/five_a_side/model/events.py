"""What happens in five-a-side, beside the events that both games share."""

from enum import StrEnum

from msgspec import Struct

from touchline.domain.five_a_side.pack.cards import Position
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import Pair, Side


class PlayersDealt(Event, frozen=True):
    """Each side's first three players, and the pool in order of falling salary."""

    squads: Pair[tuple[str, ...]]
    pool: tuple[str, ...]


class DraftOpened(Event, frozen=True):
    """`side` picks first. `rolls` are the d12s that settled it, ties included; empty if a script did."""

    side: Side
    rolls: tuple[Pair[int], ...]


class PlayerDrafted(Event, frozen=True):
    """A pick from the pool. `rolls` are a scripted manager's d12s, in order; else empty."""

    side: Side
    player: str
    rolls: tuple[int, ...]


class BonusesEarned(Event, frozen=True):
    """A side's attacks and boosts for the half, with the versus bonuses that they include."""

    side: Side
    specialists: int
    attacks: int
    boosts: int
    versus_attack: bool
    versus_boost: bool


class BoostDealt(Event, frozen=True):
    """A boost card goes to a side, face down."""

    secrets = ("boost",)

    side: Side
    boost: str | None


class BoostsReshuffled(Event, frozen=True):
    """The boost deck ran out, and the discards become the new one."""

    cards: int


class Fate(StrEnum):
    ACTIVE = "active"
    SET_ASIDE = "set_aside"
    DISCARDED = "discarded"


class BoostTurned(Event, frozen=True):
    """A scripted manager turns up the top card of his boost deck."""

    side: Side
    boost: str
    fate: Fate


class BoostUsed(Event, frozen=True):
    """A boost card is played, and discarded."""

    side: Side
    boost: str


class BoostWithheld(Event, frozen=True):
    """The side was asked for a boost, and played none."""

    side: Side


class AttackStarted(Event, frozen=True):
    """The top card of the event deck says that `side` attacks."""

    side: Side


class PlayersSelected(Event, frozen=True):
    """The d8s name the attacker and the defender, who is null if his position is empty.

    The white d8 is rolled until it names a player. After a team shape reroll, the other die has no rolls.
    """

    side: Side
    white_rolls: tuple[int, ...]
    red_rolls: tuple[int, ...]
    attacker_position: Position
    attacker: str
    defender_position: Position
    defender: str | None


class UnopposedRunRolled(Event, frozen=True):
    """The 50/50 that takes the place of a duel against an empty position."""

    side: Side
    player: str
    roll: int
    through: bool


class Contest(StrEnum):
    DUEL = "duel"
    SHOT = "shot"


class Effort(Struct, frozen=True, forbid_unknown_fields=True):
    """One player's part in a head to head. `die` is null until it is rolled."""

    player: str
    rating: int
    boost: int = 0
    die: int | None = None

    @property
    def total(self) -> int:
        return self.rating + self.boost + (self.die or 0)


class HeadToHeadStarted(Event, frozen=True):
    """A duel (skill against tackling) or a shot (shooting against saving), with `side` attacking."""

    side: Side
    contest: Contest
    attack: Effort
    defence: Effort


class Verdict(StrEnum):
    WON = "won"
    LOST = "lost"
    FOUL = "foul"


class HeadToHeadRolled(Event, frozen=True):
    """The d12s, and the `verdict` for the attacker unless a luck reroll follows.

    `rerolled` names the side that rolled again. `chance` is what the attacker had of winning before this
    roll, in ten-thousandths.
    """

    side: Side
    contest: Contest
    attack: Effort
    defence: Effort
    rerolled: Side | None
    chance: int
    verdict: Verdict


class FreeKickRolled(Event, frozen=True):
    """A d100 for the fouled side. If direct, the fouled player shoots; if not, the d8s roll again."""

    side: Side
    roll: int
    direct: bool


class Ending(StrEnum):
    STOPPED = "stopped"
    SAVED = "saved"
    GOAL = "goal"


class AttackEnded(Event, frozen=True):
    """The attack is over, with no more rerolls."""

    side: Side
    ending: Ending


EVENTS = (
    PlayersDealt,
    DraftOpened,
    PlayerDrafted,
    BonusesEarned,
    BoostDealt,
    BoostsReshuffled,
    BoostTurned,
    BoostUsed,
    BoostWithheld,
    AttackStarted,
    PlayersSelected,
    UnopposedRunRolled,
    HeadToHeadStarted,
    HeadToHeadRolled,
    FreeKickRolled,
    AttackEnded,
)
