"""The state of a match: before the teams are known, and after."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from touchline.domain.eleven_a_side.model.clock import MatchClock
from touchline.domain.eleven_a_side.model.commands import Order, Plan, Substitute
from touchline.domain.eleven_a_side.model.steps import HalfDue, Step
from touchline.domain.eleven_a_side.model.team import Team
from touchline.domain.eleven_a_side.pack.cards import Footballer
from touchline.domain.eleven_a_side.pack.content import ElevenASidePack
from touchline.domain.eleven_a_side.pack.pitch import OWN_5, Ball, Lane
from touchline.domain.football.discipline import Conduct
from touchline.domain.football.events import LineUp
from touchline.domain.football.scoring import NIL_NIL
from touchline.domain.football.shoot_out import ShootOut
from touchline.domain.football.tiebreak import Tiebreak
from touchline.domain.match.interface.ruleset import GameOptions
from touchline.domain.match.model.sides import HOME, Pair, Side


class ElevenASideOptions(GameOptions, frozen=True):
    """Whether the venue is neutral, how many substitutes a side may use, and how a draw is settled."""

    neutral_venue: bool = False
    substitutes: Annotated[int, Meta(ge=0, le=11)] = 5
    tiebreak: Annotated[
        Tiebreak,
        Meta(
            description="How a draw is settled. Extra time is followed by penalties, if need be.",
            extra_json_schema={"enum": list(Tiebreak)},
        ),
    ] = Tiebreak.NONE


class DressingRooms(Struct, frozen=True):
    """Each manager writes his team sheet in secret."""

    pack: ElevenASidePack
    options: ElevenASideOptions
    teams: Pair[Team]
    formations: Pair[str]
    """A team's usual one, until its sheet is in."""
    lineups: Pair[LineUp] = Pair({}, {})
    """Empty until its sheet is in."""
    plans: Pair[Plan] = Pair((), ())
    team_open: Pair[bool] = Pair(False, False)
    """Whether the side's seat is vacant, and whoever takes it may choose another team."""


def centre_spot(side: Side) -> Ball:
    return Ball(side, OWN_5, Lane.CENTRE)


class InPlay(Struct, frozen=True):
    """From the line-ups to the final whistle. `due` says where in the rules the match stands."""

    pack: ElevenASidePack
    options: ElevenASideOptions
    teams: Pair[Team]
    due: Step = HalfDue(1)
    ball: Ball = centre_spot(HOME)
    trail: tuple[Ball, ...] = ()
    clock: MatchClock = MatchClock()
    score: Pair[int] = NIL_NIL
    conduct: Conduct = Conduct()
    orders: Pair[tuple[Order, ...]] = Pair((), ())
    substitutions_ordered: Pair[tuple[Substitute, ...]] = Pair((), ())
    """Those among `orders`. A line of forks can leave so many waiting that searching them stalls an audit."""
    plans: Pair[Plan] = Pair((), ())
    """The planned orders that have not been given yet."""
    examined: tuple[str, ...] = ()
    """Those who have had their one roll on the injury chart."""
    injured: str | None = None
    """A player who must leave before the restart."""
    challenge_slot: int | None = None
    """The X of a challenge that is allowed as soon as somebody has the ball."""
    spells: int = 0
    """How many spells of the match have tired the players so far."""
    shoot_out: ShootOut | None = None

    @property
    def attack(self) -> Team:
        return self.teams[self.ball.side]

    @property
    def defence(self) -> Team:
        return self.teams[self.ball.side.opponent]

    @property
    def carrier(self) -> Footballer:
        return self.teams[self.ball.side].card(self.ball.player)

    def without_oldest_order(self, side: Side) -> "InPlay":
        waiting, ordered = self.orders[side], self.substitutions_ordered
        if isinstance(waiting[0], Substitute):
            ordered = ordered.put(side, ordered[side][1:])
        return replace(self, orders=self.orders.put(side, waiting[1:]), substitutions_ordered=ordered)


State = DressingRooms | InPlay


def called(state: State, player: str) -> str:
    """What a message calls a player: his name or, if neither team has him, the id as it was sent."""
    return state.teams.home.name_of(player) or state.teams.away.name_of(player) or repr(player)
