"""The table as one viewer may see it."""

from enum import StrEnum

from msgspec import Struct

from touchline.domain.five_a_side.model.boost_piles import FaceUpDeck
from touchline.domain.five_a_side.model.events import Contest, Effort, Verdict
from touchline.domain.five_a_side.model.state import (
    Attacking,
    ChoosingTactics,
    Drafting,
    FullTime,
    Game,
    HeadToHead,
    NamingLineUps,
    Penalties,
    Undealt,
)
from touchline.domain.five_a_side.pack.cards import BoostKind, Player, Position
from touchline.domain.five_a_side.rules.boosts import fitting_kind
from touchline.domain.football.events import LineUp
from touchline.domain.football.shoot_out import ShootOut
from touchline.domain.match.interface.ruleset import GameView
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import AWAY, HOME, Pair, Side


class Stage(StrEnum):
    DRAFT = "draft"
    TACTICS = "tactics"
    LINEUPS = "lineups"
    ATTACKS = "attacks"
    FULL_TIME = "full_time"
    SHOOT_OUT = "shoot_out"


class SquadView(Struct, frozen=True):
    """One side of the table. `tactic`, `lineup` and `hand` are null while they are secret or unchosen.

    A scripted manager has no hand, but an `active_boost` and perhaps one `set_aside`, which all can see.
    `boosts_held` counts all of a side's boost cards.
    """

    squad: tuple[Player, ...]
    tactic: str | None
    lineup: LineUp | None
    attacks_left: int
    boosts_held: int
    hand: tuple[str, ...] | None
    active_boost: str | None
    set_aside: str | None


class HeadToHeadView(Struct, frozen=True):
    """A duel or a shot. `verdict` is the attacker's, and null before the roll."""

    contest: Contest
    attack: Effort
    defence: Effort
    verdict: Verdict | None


class AttackView(Struct, frozen=True):
    """The attack under way. `fitting_boosts` is the kind of boost that fits each side at this step."""

    side: Side
    last_of_half: bool
    head_to_heads: int
    attacker: str | None
    attacker_position: Position | None
    defender: str | None
    defender_position: Position | None
    head_to_head: HeadToHeadView | None
    fitting_boosts: Pair[BoostKind | None]


class FiveASideView(GameView, tag="five-a-side", frozen=True):
    """The state of a five-a-side match. `boost_deck` counts the cards that are still to be dealt."""

    stage: Stage
    half: int
    referee: bool
    score: Pair[int]
    pool: tuple[Player, ...]
    teams: Pair[SquadView]
    booked: tuple[str, ...]
    sent_off: tuple[str, ...]
    boost_deck: int
    discards: tuple[str, ...]
    attack: AttackView | None
    shoot_out: ShootOut | None

    def available(self, side: Side) -> list[Player]:
        """The squad, less anyone sent off."""
        return [player for player in self.teams[side].squad if player.id not in self.sent_off]


_STAGES = {
    Undealt: Stage.DRAFT,
    Drafting: Stage.DRAFT,
    ChoosingTactics: Stage.TACTICS,
    NamingLineUps: Stage.LINEUPS,
    Penalties: Stage.SHOOT_OUT,
    FullTime: Stage.FULL_TIME,
}


def view(game: Game, viewer: Viewer) -> FiveASideView:
    phase = game.phase
    return FiveASideView(
        stage=_STAGES.get(type(phase), Stage.ATTACKS),
        half=game.half,
        referee=game.options.referee,
        score=game.score,
        pool=phase.pool if type(phase) is Drafting else (),
        teams=Pair(_squad(game, HOME, viewer), _squad(game, AWAY, viewer)),
        booked=game.conduct.booked,
        sent_off=game.conduct.sent_off,
        boost_deck=len(game.boost_deck),
        discards=game.discards,
        attack=_attack(game, phase) if type(phase) is Attacking else None,
        shoot_out=game.shoot_out and game.shoot_out.seen_by(viewer),
    )


def _squad(game: Game, side: Side, viewer: Viewer) -> SquadView:
    team, own, phase = game.teams[side], viewer.sees(side), type(game.phase)
    tactic = team.tactic if own or phase is not ChoosingTactics else None
    lineup = team.lineup if team.lineup and (own or phase is not NamingLineUps) else None
    cards, face_up = team.boosts.cards, team.boosts if type(team.boosts) is FaceUpDeck else None
    # Even their owner has not seen the face-down cards.
    hand = cards if viewer.sees(None if face_up else side) else None
    active, set_aside = (face_up.active, face_up.set_aside) if face_up else (None, None)
    return SquadView(team.squad, tactic, lineup, team.attacks_left, len(cards), hand, active, set_aside)


def _attack(game: Game, attack: Attacking) -> AttackView:
    step, chosen = attack.step, attack.last_selection
    contest = None
    if type(step) is HeadToHead:
        contest = HeadToHeadView(step.contest, step.attack, step.defence, step.verdict)
    return AttackView(
        side=attack.side,
        last_of_half=not game.attacks_left,
        head_to_heads=attack.head_to_heads,
        attacker=chosen.attacker if chosen else None,
        attacker_position=chosen.attacker_position if chosen else None,
        defender=chosen.defender if chosen else None,
        defender_position=chosen.defender_position if chosen else None,
        head_to_head=contest,
        fitting_boosts=Pair(fitting_kind(attack, HOME), fitting_kind(attack, AWAY)),
    )
