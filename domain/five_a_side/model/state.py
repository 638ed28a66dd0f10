"""The table during a five-a-side match, with a type for each phase."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from touchline.domain.five_a_side.model.boost_piles import FaceUpDeck, Hand, Holding
from touchline.domain.five_a_side.model.events import Contest, Effort, PlayersSelected, Verdict
from touchline.domain.five_a_side.pack.cards import OUTFIELD, Player, Position, Tactic
from touchline.domain.five_a_side.pack.deck import Deck
from touchline.domain.five_a_side.pack.scripts import Script
from touchline.domain.football.discipline import Conduct
from touchline.domain.football.events import LineUp
from touchline.domain.football.scoring import NIL_NIL
from touchline.domain.football.shoot_out import ShootOut
from touchline.domain.football.tiebreak import Tiebreak
from touchline.domain.match.interface.ruleset import GameOptions
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import Pair, Side, each_side
from touchline.domain.match.model.terms import Seat


class FiveASideOptions(GameOptions, frozen=True):
    referee: Annotated[bool, Meta(description="A tied duel is a foul, with cards and a free kick.")] = True
    ask_always: Annotated[
        bool,
        Meta(
            description="Ask for a boost even when no card fits, so that asking does not show a hand. "
            "Between two people it is on by default, and a match without it is not rated."
        ),
    ] = False
    tiebreak: Annotated[
        Tiebreak,
        Meta(
            description="How a draw is settled.",
            extra_json_schema={"enum": [Tiebreak.NONE, Tiebreak.PENALTIES]},
        ),
    ] = Tiebreak.NONE

    def __post_init__(self) -> None:
        if self.tiebreak is Tiebreak.EXTRA_TIME:
            raise ValueError("Five-a-side has no extra time, so `tiebreak` is `none` or `penalties`")


class Team(Struct, frozen=True):
    script: Script | None
    boosts: Holding
    squad: tuple[Player, ...] = ()
    tactic: str | None = None
    lineup: LineUp = {}
    """Empty until it is named for this half."""
    attacks_left: int = 0
    boosts_owed: int = 0

    def at(self, position: str) -> str | None:
        return self.lineup[position]

    @property
    def keeper(self) -> Player:
        in_goal = self.lineup[Position.GK]
        for player in self.squad:
            if player.id == in_goal:
                return player
        raise LookupError("nobody is in goal")

    def outfielders_on_pitch(self) -> int:
        return sum(self.at(position) is not None for position in OUTFIELD)


class Undealt(Struct, frozen=True):
    pass


class Drafting(Struct, frozen=True):
    """`to_pick` is None until it is settled who picks first."""

    pool: tuple[Player, ...]
    to_pick: Side | None = None


class ChoosingTactics(Struct, frozen=True):
    pass


class NamingLineUps(Struct, frozen=True):
    pass


class EarningBonuses(Struct, frozen=True):
    pass


class DealingBoosts(Struct, frozen=True):
    next_side: Side


class BetweenAttacks(Struct, frozen=True):
    pass


class _NoBoosts(Struct, frozen=True):
    to_ask: ClassVar[tuple[Side, ...]] = ()


class Selecting(_NoBoosts, frozen=True):
    """The d8s are to be rolled."""


class Selected(Struct, frozen=True):
    """The d8s are down. `to_ask` may yet play a team shape reroll, in that order."""

    selection: PlayersSelected
    to_ask: tuple[Side, ...]


class HeadToHead(Struct, frozen=True):
    """`to_ask` may play a rating boost before there is a `verdict`, and a luck reroll after."""

    contest: Contest
    attack: Effort
    defence: Effort
    to_ask: tuple[Side, ...]
    verdict: Verdict | None = None
    rerolled: tuple[Side, ...] = ()


class Fouled(_NoBoosts, frozen=True):
    """The free kick is to be rolled."""

    victim: str


class Through(_NoBoosts, frozen=True):
    """The attacker is to shoot."""

    attacker: str


Step = Selecting | Selected | HeadToHead | Fouled | Through


class Attacking(Struct, frozen=True):
    side: Side
    step: Step
    last_selection: PlayersSelected | None = None
    """For the view, which shows the two players until the d8s are rolled again."""
    head_to_heads: int = 0
    scored: bool = False


class Penalties(Struct, frozen=True):
    pass


class FullTime(Struct, frozen=True):
    pass


Phase = (
    Undealt
    | Drafting
    | ChoosingTactics
    | NamingLineUps
    | EarningBonuses
    | DealingBoosts
    | BetweenAttacks
    | Attacking
    | Penalties
    | FullTime
)
P = TypeVar("P")


def expect(kind: type[P], part: Phase | Step | Holding) -> P:
    """The part of the state, which the order of play guarantees to be of this kind."""
    if not isinstance(part, kind):
        raise ValueError(f"expected {kind.__name__}, not {type(part).__name__}")
    return part


class Game(Struct, frozen=True):
    deck: Deck
    options: FiveASideOptions
    teams: Pair[Team]
    boost_deck: tuple[str, ...]
    discards: tuple[str, ...] = ()
    phase: Phase = Undealt()
    half: int = 1
    score: Pair[int] = NIL_NIL
    conduct: Conduct = Conduct()
    shoot_out: ShootOut | None = None
    counts_cards: bool = True
    """Whether `ask_always` skips a kind of boost whose cards all lie face up. Version 1 did not."""

    def with_team(self, side: Side, **changes: Any) -> "Game":
        return replace(self, teams=self.teams.put(side, replace(self.teams[side], **changes)))

    def tactic_of(self, side: Side) -> Tactic:
        if (tactic := self.teams[side].tactic) is None:
            raise LookupError(f"the {side} side has yet to choose its tactic")
        return self.deck.tactic[tactic]

    def available(self, side: Side) -> list[Player]:
        """The squad, less anyone sent off."""
        return [player for player in self.teams[side].squad if player.id not in self.conduct.sent_off]

    @property
    def attacks_left(self) -> int:
        return self.teams.home.attacks_left + self.teams.away.attacks_left


Folds = Mapping[type[Event], Callable[[Game, Any], Game]]
"""How the events of one phase change the game."""


def start(deck: Deck, options: FiveASideOptions, seats: Pair[Seat]) -> Game:
    def team(seat: Seat) -> Team:
        script = deck.script.get(seat.ai)
        return Team(script, FaceUpDeck(script.boosts) if script else Hand())

    boost_deck = tuple(boost.id for boost in deck.boosts for _ in range(boost.copies))
    return Game(deck, options, seats.map(team), boost_deck)


def reseat(game: Game, seats: Pair[Seat]) -> Game:
    """A face-up deck belongs to a scripted manager's seat from the start. Whoever takes over holds a hand."""

    def team(side: Side) -> Team:
        old, script = game.teams[side], game.deck.script.get(seats[side].ai)
        return old if script is old.script else replace(old, script=script, boosts=Hand(old.boosts.cards))

    return replace(game, teams=each_side(team))
