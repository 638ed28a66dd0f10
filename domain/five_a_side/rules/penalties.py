"""The shoot-out's kicks: each is an outfielder's shot, head to head with the keeper and with no boosts."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from touchline.domain.five_a_side.model.events import Contest, Effort, Verdict
from touchline.domain.five_a_side.model.state import Folds, FullTime, Game, HeadToHead
from touchline.domain.five_a_side.pack.cards import OUTFIELD
from touchline.domain.five_a_side.rules import attacks
from touchline.domain.five_a_side.rules.odds import chance_to_win
from touchline.domain.football import shoot_out
from touchline.domain.football.events import SHOOT_OUT_EVENTS, Kicker, KickResult, ShootOutKickTaken
from touchline.domain.football.scoring import CERTAIN
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.sides import Side


def advance(game: Game, dice: Dice) -> Event:
    if game.shoot_out is None:
        return shoot_out.start(partial(_kickers, game), dice)
    return shoot_out.advance(game.shoot_out, partial(_kick, game, dice), dice)


def _efforts(game: Game, side: Side, player: str) -> tuple[Effort, Effort]:
    shot = attacks.shot(game, side, player)
    return shot.attack, shot.defence


def _kickers(game: Game, side: Side) -> Iterator[Kicker]:
    for player in filter(None, map(game.teams[side].at, OUTFIELD)):
        yield Kicker(player, round(chance_to_win(*_efforts(game, side, player)) * CERTAIN))


def _kick(game: Game, dice: Dice, side: Side, player: str) -> ShootOutKickTaken:
    shot = attacks.roll(game, side, HeadToHead(Contest.SHOT, *_efforts(game, side, player), to_ask=()), dice)
    rolls = tuple(filter(None, (shot.attack.die, shot.defence.die)))
    result = KickResult.SCORED if shot.verdict is Verdict.WON else KickResult.SAVED
    return ShootOutKickTaken(side, player, shot.defence.player, rolls, result)


def _evolve(game: Game, event: Event) -> Game:
    after = shoot_out.evolve(game.shoot_out, event)
    return replace(game, shoot_out=after, phase=FullTime() if after.winner else game.phase)


FOLDS: Folds = dict.fromkeys(SHOOT_OUT_EVENTS, _evolve)
