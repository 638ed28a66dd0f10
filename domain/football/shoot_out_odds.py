"""The exact chances in a shoot-out."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from touchline.domain.football.events import LotsDrawn, ShootOutKickTaken
from touchline.domain.football.outlook import Spread, outlook
from touchline.domain.football.scoring import CERTAIN, NIL_NIL
from touchline.domain.football.shoot_out import MOST_ROUNDS, ROUNDS, NameKickers, ShootOut, evolve
from touchline.domain.match.interface.evaluation import HINDSIGHT, Chances
from touchline.domain.match.model.events import Event
from touchline.domain.match.model.secrecy import Viewer
from touchline.domain.match.model.sides import HOME, Pair, Side, each_side

Kicks = tuple[float, ...]
"""The chance that each of a side's kickers scores, in the order in which they kick."""


def before_it_starts(kickers: Pair[Sequence[float]]) -> Chances:
    """Given the chance of each player who may kick, if the surest go first."""
    takers = min(len(kickers.home), len(kickers.away))
    return _from(kickers.map(lambda kicks: tuple(sorted(kicks, reverse=True)[:takers])), NIL_NIL, NIL_NIL)


def chances(shoot_out: ShootOut, viewer: Viewer) -> Chances:
    if shoot_out.winner:
        return Chances.certain(shoot_out.winner)
    seen = shoot_out.seen_by(viewer)
    return _from(each_side(lambda side: _kicks(seen, side)), each_side(seen.taken), seen.score)


def value(shoot_out: ShootOut, side: Side, order: NameKickers) -> float:
    named = replace(shoot_out, orders=shoot_out.orders.put(side, order.players))
    return chances(named, Viewer(side)).score(side)


def luck(shoot_out: ShootOut, event: Event) -> float:
    """Before a kick, the chances are exactly the mean of those after it."""
    if not isinstance(event, ShootOutKickTaken | LotsDrawn):
        return 0.0
    return chances(evolve(shoot_out, event), HINDSIGHT).score(HOME) - chances(shoot_out, HINDSIGHT).score(
        HOME
    )


def _kicks(shoot_out: ShootOut, side: Side) -> Kicks:
    """An order that is not known is taken to be those who have kicked, and then the surest of the rest."""
    scores = {kicker.player: kicker.chance / CERTAIN for kicker in shoot_out.kickers[side]}
    kicked = (kick.player for kick in shoot_out.kicks if kick.side is side)
    order = shoot_out.orders[side] or tuple(dict.fromkeys((*kicked, *scores)))[: shoot_out.takers]
    return tuple(scores[player] for player in order)


@lru_cache(1024)
def _from(kicks: Pair[Kicks], taken: Pair[int], score: Pair[int]) -> Chances:
    """Taking the kicks that could no longer matter changes no winner, so every round is played out."""

    def scores(side: Side, number: int) -> float:
        return kicks[side][number % len(kicks[side])]

    rounds, sudden_death = max(ROUNDS, taken.home, taken.away), 0.5
    for number in reversed(range(rounds, MOST_ROUNDS)):
        home, away = scores(HOME, number), scores(HOME.opponent, number)
        sudden_death = home * (1 - away) + (home * away + (1 - home) * (1 - away)) * sudden_death
    to_come = each_side(lambda side: _goals([scores(side, number) for number in range(taken[side], rounds)]))
    return outlook(score, to_come, Chances(sudden_death, 0.0, 1 - sudden_death)).stands


def _goals(kicks: Sequence[float]) -> Spread:
    spread = [1.0]
    for scores in kicks:
        before, same = [0.0, *spread], [*spread, 0.0]
        spread = [fewer * scores + these * (1 - scores) for fewer, these in zip(before, same, strict=True)]
    return spread
