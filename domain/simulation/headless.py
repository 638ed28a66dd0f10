"""Matches between AIs, through the one engine, with no hashing and no store."""

from datetime import UTC, datetime

from touchline.domain.match.interface.ruleset import Rules
from touchline.domain.match.model.dice import seed_from
from touchline.domain.match.model.packs import Pack
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.terms import Options, Seat, SeatKind
from touchline.domain.match.rules.opening import Setup, creation
from touchline.domain.match.rules.play import Play

ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC)


def ai_seat(ai: str, team: str | None = None) -> Seat:
    return Seat(SeatKind.AI, ai=ai, team=team)


def play_out(rules: Rules, pack: Pack, seats: Pair[Seat], seed: str, options: Options | None = None) -> Play:
    """The match that a server would play for the same seats and `seed` text."""
    setup = Setup(seats, seed_from(seed), seeded=True)
    return Play.create(rules, pack, creation(rules, pack, setup, options), ANY_TIME)
