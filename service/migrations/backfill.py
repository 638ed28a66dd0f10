"""Gives an old store the events that it lacks: accounts' handles, matches' rulings and seat tokens' parents.

They go at the end of the old log, so that no position of a match's event changes. An account or a match
that is damaged is passed over.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from touchline.domain.account.events import HandleGiven, ManagerRegistered, Scope
from touchline.domain.account.handles import handles_for, is_reserved
from touchline.domain.account.state import evolve
from touchline.domain.match.model.events import MatchFinished
from touchline.domain.match.model.sides import Pair
from touchline.domain.match.model.terms import Reason, Seat
from touchline.domain.rating.judging import MatchJudged, Unrated, unrated_by_seats, unrated_by_terms
from touchline.service.accounts.streams import ACCOUNT, HANDLE, HandleClaimed
from touchline.service.identity.streams import CREDENTIALS, SeatTokenIssued
from touchline.service.kernel.streams import StreamKind
from touchline.service.matches.streams import MATCH, RULING
from touchline.service.migrations.old_log import OldLog, OldRow

_DAMAGE = (ValueError, LookupError, AttributeError)


def give_handles(log: OldLog, positions: Iterator[int]) -> None:
    """The oldest account has the first choice."""
    for row in log.rows("topic = 'ManagerRegistered.v1'"):
        id, rows = row.stream.partition(":")[2], log.of(row.stream)
        if any(each.topic == ACCOUNT.topic_of[HandleGiven] for each in rows):
            continue
        with suppress(*_DAMAGE):
            choices = handles_for(msgspec.json.decode(row.document, type=ManagerRegistered).name, id)
            handle = next(h for h in choices if not (is_reserved(h) or log.of(HANDLE.stream(h))))
            _append(log, next(positions), HANDLE, handle, 1, HandleClaimed(id))
            _append(log, next(positions), ACCOUNT, id, rows[-1].version + 1, HandleGiven(handle))


def give_rulings(log: OldLog, positions: Iterator[int]) -> None:
    """Ratings follow the order of rulings. So once one is added, all later ones move behind it."""
    moving = False
    for row in log.rows(f"topic IN ('MatchFinished.v1', '{RULING.topic_of[MatchJudged]}')"):
        id = row.stream.partition(":")[2]
        if row.stream == RULING.stream(id):
            if moving:
                log.move(row, next(positions))
        elif ruling := _missing_ruling(log, row):
            for annulment in log.of(RULING.stream(id)):
                log.renumber(annulment, 2)
            _append(log, next(positions), RULING, id, 1, ruling)
            moving = True


def _missing_ruling(log: OldLog, last: OldRow) -> MatchJudged | None:
    """Release 1 counted any result in full. The only ruling that such a match can have is an annulment."""
    rulings = log.of(RULING.stream(last.stream.partition(":")[2]))
    if any(Unrated.ANNULLED.name.encode() not in ruling.document for ruling in rulings):
        return None
    with suppress(*_DAMAGE):
        [created] = map(_event, log.of(last.stream, "topic = 'MatchCreated.v1'"))
        seats, end = _seats(log, last.stream.partition(":")[2]), _event(last)
        if isinstance(end, MatchFinished) and not (
            unrated_by_terms(created, copied=False) or unrated_by_seats(seats)
        ):
            undecided = end.winner is None and end.reason is not Reason.FULL_TIME
            return MatchJudged(Unrated.NO_RESULT.name if undecided else None, end.winner)
    return None


def give_parents(log: OldLog, positions: Iterator[int]) -> None:
    """Nothing says which token of its account obtained a seat's. So it ends with any that could have."""
    for row in log.rows("topic = 'SeatTokenIssued.v1'"):
        with suppress(*_DAMAGE):
            id, rows, side = row.stream.partition(":")[2], log.of(row.stream), _issued(row).side
            of_seat = [each for each in rows if each.topic == row.topic and _issued(each).side is side]
            if row == of_seat[-1] and (manager := _seats(log, id)[side].manager):
                history = log.of(ACCOUNT.stream(manager))
                # A seat's token could replace itself, so those that obtained the earlier ones count too.
                parents = {digest for each in of_seat for digest in _could_play(history, each.position)}
                issued = SeatTokenIssued(side, _issued(row).digest, tuple(sorted(parents)))
                _append(log, next(positions), CREDENTIALS, id, rows[-1].version + 1, issued)


def _issued(row: OldRow) -> SeatTokenIssued:
    return msgspec.json.decode(row.document, type=SeatTokenIssued)


def _could_play(history: Sequence[OldRow], position: int) -> list[str]:
    """The digests of an account's tokens that could play at that place in the log."""
    account = None
    for row in history:
        if row.position < position:
            account = evolve(account, ACCOUNT.decode(row.full_topic, row.document))
    return [token.digest for token in account.tokens if token.scope is Scope.PLAY] if account else []


def _seats(log: OldLog, match: str) -> Pair[Seat]:
    """A fork's copies of its parent's events have other topics."""
    topics = "topic IN ('MatchCreated.v1', 'MatchForked.v1', 'SeatTaken.v1')"
    opening, *joins = map(_event, log.of(MATCH.stream(match), topics))
    seats: Pair[Seat] = opening.seats
    for join in joins:
        seats = seats.put(join.side, seats[join.side].taken(join.name, join.manager))
    return seats


def _event(row: OldRow) -> Any:
    return MATCH.decode(row.full_topic, row.document).event


def _append(
    log: OldLog, position: int, kind: StreamKind[Any, Any], id: str, version: int, event: Any
) -> None:
    log.append(position, kind.stream(id), version, *kind.encode(event))
