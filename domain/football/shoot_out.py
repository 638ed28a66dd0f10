"""A penalty shoot-out. Each game says only who may kick, and how a kick is rolled."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.football.events import (
    Kicker,
    KickingOrderNamed,
    KickResult,
    LotsDrawn,
    ShootOutKickTaken,
    ShootOutStarted,
)
from touchline.domain.football.tiebreak import KICKING_ORDER
from touchline.domain.match.interface.ruleset import Choices, Prompt
from touchline.domain.match.model.commands import Command, Hint
from touchline.domain.match.model.dice import Dice
from touchline.domain.match.model.events import Event, UnknownEvent
from touchline.domain.match.model.secrecy import Viewer, known
from touchline.domain.match.model.sides import AWAY, HOME, SIDES, Pair, Side, each_side
from touchline.domain.match.model.terms import Reason, Result
from touchline.domain.refusals import AgainstTheRules

ROUNDS = 5
MOST_ROUNDS = 30
"""A pack could make every kick certain."""


class NameKickers(Command, tag="name_kickers", frozen=True):
    """Names, in secret, who kicks in a shoot-out and in what order: as many players as it has `takers`."""

    players: tuple[str, ...]


class ShootOut(Struct, frozen=True):
    """A shoot-out so far. Each side names `takers` of its `kickers`, who are listed the surest first.

    `orders` are null until they are named, and for a side whose secrets the viewer may not see.
    """

    first: Side
    kickers: Pair[tuple[Kicker, ...]]
    takers: int
    orders: Pair[tuple[str, ...] | None]
    kicks: tuple[ShootOutKickTaken, ...]
    score: Pair[int]
    winner: Side | None

    def taken(self, side: Side) -> int:
        return sum(kick.side is side for kick in self.kicks)

    @property
    def result(self) -> Result | None:
        return Result(self.winner, Reason.FULL_TIME, shoot_out=self.score) if self.winner else None

    def seen_by(self, viewer: Viewer) -> "ShootOut":
        return replace(self, orders=each_side(lambda side: self.orders[side] if viewer.sees(side) else None))


def start(kickers: Callable[[Side], Iterable[Kicker]], dice: Dice) -> ShootOutStarted:
    ranked = each_side(lambda side: tuple(sorted(kickers(side), key=lambda kicker: -kicker.chance)))
    return ShootOutStarted(*_toss(dice), ranked)


def _toss(dice: Dice) -> tuple[int, Side]:
    roll = dice.roll(6)
    return roll, HOME if roll <= 3 else AWAY


def prompts(shoot_out: ShootOut) -> tuple[Prompt, ...]:
    return tuple(Prompt(side, KICKING_ORDER) for side in SIDES if shoot_out.orders[side] is None)


def choices(shoot_out: ShootOut, side: Side) -> Choices:
    surest = tuple(kicker.player for kicker in shoot_out.kickers[side][: shoot_out.takers])
    saved_up = (*reversed(surest[:ROUNDS]), *surest[ROUNDS:])
    return Choices((NameKickers(surest), NameKickers(saved_up)), exhaustive=False)


def hint(shoot_out: ShootOut, side: Side, order: NameKickers) -> Hint:
    if order.players[0] == shoot_out.kickers[side][0].player:
        return Hint("The surest kicker first")
    return Hint(f"The surest kicker kept for kick {min(ROUNDS, shoot_out.takers)}")


def name_order(shoot_out: ShootOut, side: Side, players: tuple[str, ...]) -> KickingOrderNamed:
    eligible = {kicker.player for kicker in shoot_out.kickers[side]}
    for player in players:
        if player not in eligible:
            rule = "Only your players on the pitch at the end may kick, and in five-a-side not the keeper"
            raise AgainstTheRules("cannot_kick", f"{rule}: {player!r} may not.")
    if len(set(players)) < len(players):
        raise AgainstTheRules(
            "player_named_twice", "Nobody kicks twice until all have kicked: name each once."
        )
    if len(players) != shoot_out.takers:
        rule = f"Each side names as many kickers as the smaller has, which is {shoot_out.takers}"
        raise AgainstTheRules("wrong_number_of_kickers", f"{rule}, and you have named {len(players)}.")
    return KickingOrderNamed(side, players)


def advance(shoot_out: ShootOut, kick: Callable[[Side, str], ShootOutKickTaken], dice: Dice) -> Event:
    """The shoot-out's next event. The sides kick in turn, and start again once all have kicked."""
    rounds, is_reply = divmod(len(shoot_out.kicks), 2)
    if rounds == MOST_ROUNDS:
        return LotsDrawn(*_toss(dice))
    side = shoot_out.first.opponent if is_reply else shoot_out.first
    return kick(side, known(shoot_out.orders[side])[rounds % shoot_out.takers])


def evolve(shoot_out: ShootOut | None, event: Event) -> ShootOut:
    match event:
        case ShootOutStarted(first=first, kickers=kickers):
            takers = min(len(kickers.home), len(kickers.away))
            return ShootOut(first, kickers, takers, Pair(None, None), (), Pair(0, 0), None)
        case KickingOrderNamed() if shoot_out:
            return replace(shoot_out, orders=shoot_out.orders.put(event.side, known(event.players)))
        case ShootOutKickTaken() if shoot_out:
            score = after_kick(shoot_out.score, event)
            shoot_out = replace(shoot_out, kicks=(*shoot_out.kicks, event), score=score)
            return replace(shoot_out, winner=_out_of_reach(shoot_out))
        case LotsDrawn() if shoot_out:
            return replace(shoot_out, winner=event.winner)
    raise UnknownEvent(event)


def after_kick(score: Pair[int], kick: ShootOutKickTaken) -> Pair[int]:
    return score.put(kick.side, score[kick.side] + (kick.result is KickResult.SCORED))


def _out_of_reach(shoot_out: ShootOut) -> Side | None:
    """The side that cannot be caught in five kicks each or, in sudden death, by the end of this round."""
    score, rounds = shoot_out.score, max(ROUNDS, shoot_out.taken(shoot_out.first))
    for side in SIDES:
        if score[side] > score[side.opponent] + rounds - shoot_out.taken(side.opponent):
            return side
    return None
