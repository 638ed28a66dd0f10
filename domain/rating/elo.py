"""How a rated match moves the ratings."""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from touchline.domain.match.model.sides import HOME, Pair, Side, each_side
from touchline.domain.rating.judging import Claim, MatchJudged

FIRST_RATING = 1500.0
K_FACTOR = 24
ALLOWANCE = 40.0
"""The most that can be gained from opponents who do not play matches out. Full gains refill it."""


class Standing(Struct, frozen=True):
    """The rated results of one account (`manager`, with its `handle`) or built-in AI (`ai`) in one game."""

    ruleset: str
    name: str
    manager: str | None
    ai: str | None
    elo: float = FIRST_RATING
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    goals_for: int = 0
    goals_against: int = 0
    handle: str | UnsetType = UNSET
    rank: int | UnsetType = UNSET


class Rating(Struct, frozen=True):
    standing: Standing
    allowance: float = ALLOWANCE


class Effect(Struct, frozen=True):
    """What one match does to one side's standing. `points` are 1 for a win, and a half for a draw."""

    change: float
    points: float
    goals_for: int
    goals_against: int
    spent: float = 0


def effects(ratings: Pair[Rating], ruling: MatchJudged, score: Pair[int]) -> Pair[Effect]:
    expected = 1 / (1 + 10 ** ((ratings.away.standing.elo - ratings.home.standing.elo) / 400))
    home_points = 0.5 if ruling.winner is None else float(ruling.winner is HOME)
    home_gain = round(K_FACTOR * (home_points - expected), 1)

    def effect(side: Side) -> Effect:
        change, points = (home_gain, home_points) if side is HOME else (-home_gain, 1 - home_points)
        claim, spent = ruling.claims[side], 0.0
        if change > 0 and claim is Claim.FULL:
            spent = -change
        elif change > 0:
            change = spent = min(change, ratings[side].allowance if claim is Claim.LIMITED else 0)
        return Effect(change, points, score[side], score[side.opponent], spent)

    return each_side(effect)


def apply(rating: Rating, effect: Effect, times: int = 1) -> Rating:
    """Applied -1 times, it is taken back, though an allowance that was spent is not returned."""
    standing = rating.standing
    after = replace(
        standing,
        elo=round(standing.elo + times * effect.change, 1),
        played=standing.played + times,
        won=standing.won + times * (effect.points == 1),
        drawn=standing.drawn + times * (effect.points == 0.5),
        lost=standing.lost + times * (effect.points == 0),
        goals_for=standing.goals_for + times * effect.goals_for,
        goals_against=standing.goals_against + times * effect.goals_against,
    )
    return Rating(after, round(min(ALLOWANCE, rating.allowance - max(times, 0) * effect.spent), 1))
