"""The frame of a half: dealing the boosts, turning the event deck, and the whistle."""

from msgspec.structs import replace

from touchline.domain.five_a_side.model.boost_piles import without
from touchline.domain.five_a_side.model.events import AttackStarted, BoostDealt, BoostsReshuffled
from touchline.domain.five_a_side.model.state import (
    Attacking,
    BetweenAttacks,
    ChoosingTactics,
    DealingBoosts,
    Folds,
    FullTime,
    Game,
    Penalties,
    Selecting,
)
from touchline.domain.football.events import HalfEnded, HalfStarted
from touchline.domain.football.scoring import full_time_result
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.secrecy import known
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Side
from touchline.domain.match.model.terms import Reason, Result


def deal_boost(game: Game, next_side: Side, dice: Dice) -> BoostDealt | BoostsReshuffled | HalfStarted:
    """Deals the next boost, in turn.

    An empty deck is refilled from the discards; with none, dealing stops.
    """
    owed = [side for side in (next_side, next_side.opponent) if game.teams[side].boosts_owed]
    if owed and game.boost_deck:
        return BoostDealt(owed[0], dice.pick(game.boost_deck))
    if owed and game.discards:
        return BoostsReshuffled(len(game.discards))
    return HalfStarted(game.half)


def turn_event_card(game: Game, dice: Dice) -> AttackStarted | HalfEnded:
    if not (cards := game.attacks_left):
        return HalfEnded(game.half, game.score)
    return AttackStarted(HOME if dice.roll(cards) <= game.teams.home.attacks_left else AWAY)


def result(game: Game) -> Result | None:
    if type(game.phase) is FullTime:
        return game.shoot_out.result if game.shoot_out else full_time_result(game.score)
    if game.conduct.sent_off and isinstance(game.phase, Attacking):
        for side in SIDES:
            if game.teams[side].outfielders_on_pitch() == 1:
                return Result(side.opponent, Reason.FORFEIT)
    return None


def _boost_dealt(game: Game, event: BoostDealt) -> Game:
    card, team = known(event.boost), game.teams[event.side]
    team = replace(team, boosts=team.boosts.dealt(card, game.half), boosts_owed=team.boosts_owed - 1)
    teams, deck = game.teams.put(event.side, team), without(game.boost_deck, card)
    return replace(game, teams=teams, boost_deck=deck, phase=DealingBoosts(event.side.opponent))


def _attack_started(game: Game, event: AttackStarted) -> Game:
    team = game.teams[event.side]
    teams = game.teams.put(event.side, replace(team, attacks_left=team.attacks_left - 1))
    return replace(game, teams=teams, phase=Attacking(event.side, Selecting()))


def _half_ended(game: Game, event: HalfEnded) -> Game:
    if event.half == 2:
        return replace(
            game, phase=Penalties() if game.options.tiebreak.needs_penalties(game.score) else FullTime()
        )
    teams = game.teams.map(lambda team: replace(team, tactic=None, lineup={}))
    return replace(game, half=2, teams=teams, phase=ChoosingTactics())


FOLDS: Folds = {
    BoostDealt: _boost_dealt,
    BoostsReshuffled: lambda game, event: replace(game, boost_deck=game.discards, discards=()),
    HalfStarted: lambda game, event: replace(game, phase=BetweenAttacks()),
    AttackStarted: _attack_started,
    HalfEnded: _half_ended,
}
