"""Whether a match is rated, and what each side may gain from it."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from msgspec import Struct

from touchline.domain.match.model.events import CommandAccepted, DecisionOpened, KickOffCame, MatchCreated
from touchline.domain.match.model.sides import SIDES, Pair, Side, each_side
from touchline.domain.match.model.terms import PlayMode, Reason, Result, Seat, SeatKind
from touchline.domain.match.rules.opening import usual_options
from touchline.domain.match.rules.record import Envelope
from touchline.domain.match.rules.state import Match

OWN_SHARE = 0.9
"""Of his seat's decisions, a person must take this share himself to gain. He may always miss one."""


class Unrated(StrEnum):
    """Why a match is not rated. The store keeps the names, and people read the values."""

    COPY = "It is a fork or an import."
    SEEDED = "Its seed was chosen."
    CUSTOM_PACK = "It is played with a custom pack."
    BY_MAIL = "It is played by mail."
    GUEST = "A seat belongs to no account."
    SELF_PLAY = "The same manager has both seats."
    CHOSEN_TEAMS = "Teams were chosen or dealt for a match with an AI, who had no say."
    ONE_SIDED = "A side's team or squad was chosen for it, and the other side does not have the same."
    OPEN_SECRETS = "Its options let each side learn what the other holds."
    NO_RESULT = "It ended early, and neither side was to blame alone."
    TOO_SOON = "It ended before each person had decided anything."
    NOT_PLAYED = "The winner left his decisions to an AI."
    SET_ASIDE = "Its competition set it aside."
    OUT_OF_TIME = "The round's time ran out, and the stand-in played it."
    STALLED = "The round's time ran out, and the stand-in won it for the side that took longer."
    ANNULLED = "The host annulled its rating."


UNFAIR = (Unrated.ONE_SIDED, Unrated.OPEN_SECRETS)
"""The reasons that are ruled when a match is created, and not when it ends."""


class Claim(StrEnum):
    """What a side may gain. Whatever it stands to lose, it loses."""

    FULL = "full"
    LIMITED = "limited"
    """The opponent did not play the match out, and may be an accomplice."""
    NONE = "none"


class MatchJudged(Struct, frozen=True):
    """The ruling on a match: at its creation if its terms are unfair, and otherwise at its end.

    It is kept, so that a change of these rules changes no past rating.

    `unrated` is the name of a reason. `winner` counts for ratings only: it may be who did not walk away.
    """

    unrated: str | None
    winner: Side | None = None
    claims: Pair[Claim] = Pair(Claim.FULL, Claim.FULL)


def entrant(seat: Seat) -> str | None:
    return f"ai:{seat.ai}" if seat.ai else seat.manager


def unrated_by_terms(created: MatchCreated, *, copied: bool) -> Unrated | None:
    if copied:
        return Unrated.COPY
    if created.seeded:
        return Unrated.SEEDED
    if created.play is PlayMode.BY_MAIL:
        return Unrated.BY_MAIL
    return Unrated.CUSTOM_PACK if created.pack_name is None else None


def unrated_by_seats(seats: Pair[Seat]) -> Unrated | None:
    """A vacant seat may yet be taken by an account."""
    if any(not seats[side].vacant and not entrant(seats[side]) for side in SIDES):
        return Unrated.GUEST
    return Unrated.SELF_PLAY if entrant(seats.home) and entrant(seats.home) == entrant(seats.away) else None


def unrated_by_teams(seats: Pair[Seat], competition: str | None = None) -> Unrated | None:
    """In a competition, whoever is unavailable has been suspended, and not chosen."""
    with_an_ai = seats.home.ai or seats.away.ai
    weakened = not competition and any(seats[side].ai and seats[side].unavailable for side in SIDES)
    return Unrated.CHOSEN_TEAMS if weakened or (with_an_ai and seats.home.team != seats.away.team) else None


def judge_terms(match: Match, imposed: Iterable[Side]) -> MatchJudged | None:
    """The ruling on a new match, if its terms are unfair. The `imposed` sides had no say in their teams."""
    seats = match.seats

    def is_short_handed(side: Side) -> bool:
        own, other = seats[side], seats[side.opponent]
        shared = other.unavailable if own.team and own.team == other.team else ()
        return own.vacant and not set(own.unavailable or ()) <= set(shared or ())

    given_another_team = any(seats[side].team not in (None, seats[side.opponent].team) for side in imposed)
    if given_another_team or any(map(is_short_handed, SIDES)):
        return MatchJudged(Unrated.ONE_SIDED.name)
    if not usual_options(match.rules, seats).items() <= match.created.options.items():
        return MatchJudged(Unrated.OPEN_SECRETS.name)
    return None


def judge(before: Match, finished: Match, stalling: Collection[Side] = ()) -> MatchJudged:
    """For a match that its terms and seats allow to be rated. `before` is its state when the last input came.

    If it was played out, the `stalling` sides gain nothing. What the stand-in did counts against nobody
    else, or stalling would void a defeat.
    """
    result = finished.final_result
    people = [side for side in SIDES if finished.seats[side].kind is not SeatKind.AI]
    awaited = [side for side in SIDES if before.decisions[side]]
    walked_away = result.reason is Reason.ABANDONED and len(awaited) == 1
    winner = awaited[0].opponent if walked_away else result.winner
    played_out = finished.played_out

    def played(side: Side) -> bool:
        own, others = finished.played[side], (before if played_out else finished).stood_in[side]
        return others <= 1 or own >= OWN_SHARE * (own + others)

    def claim(side: Side) -> Claim:
        if side in stalling or not played(side):
            return Claim.NONE
        whole = result.reason is Reason.FULL_TIME and played(side.opponent) and not played_out
        return Claim.FULL if whole else Claim.LIMITED

    if reason := unrated_by_teams(finished.seats, finished.opening.competition):
        return MatchJudged(reason.name)
    if finished.set_aside and not result.winner:
        return MatchJudged(Unrated.SET_ASIDE.name)
    if not all(finished.played[side] for side in people):
        return MatchJudged((Unrated.OUT_OF_TIME if played_out else Unrated.TOO_SOON).name)
    if winner is None and result.reason is not Reason.FULL_TIME:
        return MatchJudged(Unrated.NO_RESULT.name)
    if winner in stalling:
        return MatchJudged(Unrated.STALLED.name)
    if winner and not played(winner):
        return MatchJudged(Unrated.NOT_PLAYED.name)
    return MatchJudged(None, winner, each_side(claim))


def slowest_sides(history: Iterable[Envelope[Any]], now: datetime) -> list[Side]:
    """Whoever has kept the match waiting longest. A move just before the deadline shifts no blame."""
    taken, since = dict[Side, timedelta](), dict[Side, datetime]()
    for envelope in history:
        match envelope.event:
            case KickOffCame():
                taken, since = {}, {}
            case DecisionOpened(side=side):
                since[side] = envelope.time
            case CommandAccepted(side=side, decision=int()):
                taken[side] = taken.get(side, timedelta()) + (envelope.time - since.pop(side))
    for side, opened in since.items():
        taken[side] = taken.get(side, timedelta()) + (now - opened)
    return [side for side in taken if taken[side] == max(taken.values())]


def why_unrated(
    terms: Unrated | None,
    seats: Pair[Seat],
    result: Result | None,
    ruling: MatchJudged | None,
    competition: str | None,
) -> Unrated | None:
    """Until the end, None means that the match will be rated if it is played."""
    if reason := terms or unrated_by_seats(seats):
        return reason
    ruled = Unrated[ruling.unrated] if ruling and ruling.unrated else None
    return ruled if (result and ruling) or ruled in UNFAIR else unrated_by_teams(seats, competition)
