"""The order of play: in each phase, who is asked, and what happens when nobody is."""

from collections.abc import Sequence
from typing import assert_never

from touchline.domain.five_a_side.model.commands import (
    BOOST,
    DRAFT,
    LINEUP,
    TACTIC,
    ChooseTactic,
    DraftPlayer,
    PlayBoost,
    SelectLineUp,
)
from touchline.domain.five_a_side.model.events import BoostWithheld
from touchline.domain.five_a_side.model.state import (
    Attacking,
    BetweenAttacks,
    ChoosingTactics,
    DealingBoosts,
    Drafting,
    EarningBonuses,
    FullTime,
    Game,
    NamingLineUps,
    Penalties,
    Undealt,
)
from touchline.domain.five_a_side.rules import attacks, boosts, draft, halves, lineups, penalties, tactics
from touchline.domain.football import shoot_out
from touchline.domain.match.interface.ruleset import Move, Prompt
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event, UnknownEvent
from touchline.domain.match.model.sides import SIDES

_FOLDS = {
    **draft.FOLDS,
    **tactics.FOLDS,
    **lineups.FOLDS,
    **halves.FOLDS,
    **attacks.FOLDS,
    **boosts.FOLDS,
    **penalties.FOLDS,
}
_UNPROMPTED = (BetweenAttacks, DealingBoosts)


def prompts(game: Game) -> tuple[Prompt, ...]:
    # Most steps are an attack's, and a `match` takes several times as long to find that out.
    if type(game.phase) is Attacking:
        side = boosts.side_to_ask(game, game.phase)
        return (Prompt(side, BOOST),) if side and not boosts.side_to_turn(game) else ()
    if type(game.phase) in _UNPROMPTED:
        return ()
    match game.phase:
        case Drafting(to_pick=side):
            return (Prompt(side, DRAFT),) if side else ()
        case ChoosingTactics():
            return tuple(Prompt(side, TACTIC) for side in tactics.to_choose(game))
        case NamingLineUps():
            return tuple(Prompt(side, LINEUP) for side in lineups.to_name(game))
    return shoot_out.prompts(game.shoot_out) if game.shoot_out else ()


def decide(game: Game, move: Move, dice: Dice) -> Sequence[Event]:
    match move.command:
        case PlayBoost(boost=card):
            return boosts.play(game, move.side, card, dice)
        case DraftPlayer(player=player):
            return [draft.pick(game, move.side, player, move.rolls)]
        case ChooseTactic(tactic=tactic):
            return [tactics.choose(game, move.side, tactic)]
        case SelectLineUp(lineup=lineup):
            return [lineups.select(game, move.side, lineup)]
        case shoot_out.NameKickers(players=players) if game.shoot_out:
            return [shoot_out.name_order(game.shoot_out, move.side, players)]
    return [BoostWithheld(move.side)]


def advance(game: Game, dice: Dice) -> Sequence[Event]:
    if isinstance(game.phase, Attacking):
        side = boosts.side_to_turn(game)
        return [boosts.turn(game, side, dice)] if side else attacks.advance(game, game.phase, dice)
    match game.phase:
        case BetweenAttacks():
            side = boosts.side_to_turn(game)
            return [boosts.turn(game, side, dice) if side else halves.turn_event_card(game, dice)]
        case DealingBoosts() as dealing:
            return [halves.deal_boost(game, dealing.next_side, dice)]
        case Undealt():
            return [draft.deal(game, dice)]
        case Drafting():
            return [draft.open_draft(game, dice)]
        case ChoosingTactics():
            return [tactics.reveal(game)]
        case NamingLineUps():
            return [lineups.reveal(game)]
        case EarningBonuses():
            return [tactics.earn(game, side) for side in SIDES]
        case Penalties():
            return [penalties.advance(game, dice)]
        case FullTime():
            raise ValueError("nothing follows full time")
        case other:
            assert_never(other)


def evolve(game: Game, event: Event) -> Game:
    fold = _FOLDS.get(type(event))
    if fold is None:
        raise UnknownEvent(event)
    return fold(game, event)
