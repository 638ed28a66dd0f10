"""Elo ratings: which matches count, and how each moves them."""

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.match.events import MatchCreated, MatchFinished
from touchline.domain.match.sides import HOME, Pair, Side, each_side
from touchline.domain.match.terms import Reason, Seat

FIRST_RATING = 1500.0
K_FACTOR = 24


class Standing(Struct, frozen=True):
    """The rated results of one account (`manager`) or built-in AI (`ai`) in one game."""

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


def on_fair_terms(created: MatchCreated) -> bool:
    """Nobody chose the dice or the cards."""
    return not created.seeded and created.pack_name is not None


def rated_entrants(seats: Pair[Seat], end: MatchFinished) -> Pair[str] | None:
    """A match counts if it was played out or given up, between two different accounts or AIs."""
    home, away = (f"ai:{seat.ai}" if seat.ai else seat.manager for seat in (seats.home, seats.away))
    decided = end.winner is not None or end.reason is Reason.FULL_TIME
    return Pair(home, away) if decided and home and away and home != away else None


def rate(before: Pair[Standing], end: MatchFinished) -> Pair[Standing]:
    expected = 1 / (1 + 10 ** ((before.away.elo - before.home.elo) / 400))
    scored = 0.5 if end.winner is None else float(end.winner is HOME)
    gain = round(K_FACTOR * (scored - expected), 1)

    def after(side: Side) -> Standing:
        standing = before[side]
        return replace(
            standing,
            elo=round(standing.elo + (gain if side is HOME else -gain), 1),
            played=standing.played + 1,
            won=standing.won + (end.winner is side),
            drawn=standing.drawn + (end.winner is None),
            lost=standing.lost + (end.winner is side.opponent),
            goals_for=standing.goals_for + end.score[side],
            goals_against=standing.goals_against + end.score[side.opponent],
        )

    return each_side(after)
