"""The projection that finds the messages for each webhook, and keeps them until they are delivered."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.competition.model import events as competition
from touchline.domain.football.events import GoalScored
from touchline.domain.match.events import (
    DecisionOpened,
    MatchCreated,
    MatchFinished,
    MatchForked,
    Opening,
    SeatTaken,
)
from touchline.domain.match.record import Envelope
from touchline.domain.match.sides import SIDES, Pair
from touchline.service.competitions.stream import COMPETITION
from touchline.service.kernel.process_managers import derived_id
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table, milliseconds
from touchline.service.matches.stream import MATCH
from touchline.service.store.entries import Logged
from touchline.service.webhooks.stream import (
    DELIVERY,
    WEBHOOKS,
    AttemptBegun,
    AttemptEnded,
    NoticeType,
    WebhookAdded,
    WebhookRemoved,
)

BACKLOG = 1_000
"""Messages that may wait for one webhook. Any more are dropped."""
RECENT = 50


class Message(Struct, frozen=True):
    """It tells of event `seq` of its `subject`, a match or a competition."""

    type: NoticeType
    subject: str
    seq: int
    due: datetime


class DeliveryAttempt(Struct, frozen=True):
    """One attempt to deliver the message `id`. It has the receiver's `status`, or else an `error`."""

    id: str
    type: NoticeType
    attempt: int
    time: datetime
    status: int | None
    error: str | None
    next_attempt: datetime | None


class Mailbox(Struct):
    """One webhook's messages, the oldest first. It is `gone` once its receiver has answered 410."""

    account: str
    waiting: dict[str, Message] = {}
    busy_until: datetime | None = None
    recent: list[DeliveryAttempt] = []
    dropped: int = 0
    gone: bool = False

    @property
    def due(self) -> datetime | None:
        return self.busy_until or min((message.due for message in self.waiting.values()), default=None)


class MatchAudience(Struct, frozen=True):
    """The accounts that are seated in an unfinished match or challenged to it, and its organiser."""

    seats: Pair[str | None]
    organiser: str | None


class CompetitionAudience(Struct, frozen=True):
    organiser: str
    entrants: dict[str, str | None]


MAILBOX = Table(
    "mailboxes", Mailbox, {"due BIGINT": lambda row: milliseconds(row.due)}, ["(due) WHERE due IS NOT NULL"]
)
WANTED = Table("wanted_notices", dict[str, tuple[NoticeType, ...]])
"""By account: the types that each of its webhooks takes."""
MATCH_AUDIENCE = Table("match_audiences", MatchAudience)
COMPETITION_AUDIENCE = Table("competition_audiences", CompetitionAudience)


def _apply(logged: Logged[Any], rows: Rows) -> None:
    match logged.event:
        case competition.CompetitionEnvelope():
            _follow_competition(logged, rows)
        case Envelope():
            _follow_match(logged, rows)
        case WebhookAdded(id, _, types):
            rows.put(WANTED, logged.id, (rows.get(WANTED, logged.id) or {}) | {id: types})
            rows.put(MAILBOX, id, Mailbox(logged.id))
        case WebhookRemoved(id):
            _stop(logged.id, id, rows)
            rows.put(MAILBOX, id, None)
        case attempt if mailbox := rows.get(MAILBOX, attempt.webhook):
            _note(logged.id, attempt, mailbox, rows)


def _follow_match(logged: Logged[Envelope[Any]], rows: Rows) -> None:
    id, event, audience = logged.id, logged.event.event, rows.get(MATCH_AUDIENCE, logged.id)
    if isinstance(event, Opening):
        organised = rows.get(COMPETITION_AUDIENCE, event.competition) if event.competition else None
        seats = event.seats.map(lambda seat: seat.manager)
        if organised or seats.home or seats.away:
            rows.put(MATCH_AUDIENCE, id, MatchAudience(seats, organised.organiser if organised else None))
        _post(NoticeType.CHALLENGE_RECEIVED, (event.seats[side].challenged for side in SIDES), logged, rows)
    elif isinstance(event, SeatTaken) and event.manager:
        audience = audience or MatchAudience(Pair(None, None), None)
        rows.put(MATCH_AUDIENCE, id, replace(audience, seats=audience.seats.put(event.side, event.manager)))
    elif audience and isinstance(event, DecisionOpened):
        _post(NoticeType.TURN_OPENED, [audience.seats[event.side]], logged, rows)
    elif audience and isinstance(event, (GoalScored, MatchFinished)):
        type = NoticeType.GOAL_SCORED if isinstance(event, GoalScored) else NoticeType.MATCH_FINISHED
        _post(type, (audience.seats.home, audience.seats.away, audience.organiser), logged, rows)
        if isinstance(event, MatchFinished):
            rows.put(MATCH_AUDIENCE, id, None)


def _follow_competition(logged: Logged[competition.CompetitionEnvelope], rows: Rows) -> None:
    event, audience = logged.event.event, rows.get(COMPETITION_AUDIENCE, logged.id)
    if isinstance(event, competition.CompetitionCreated):
        audience = CompetitionAudience(event.organiser, {each.id: each.manager for each in event.entrants})
    if audience is None:
        return
    entrants = audience.entrants
    if isinstance(event, competition.EntrantEntered):
        entrants = entrants | {event.entrant.id: event.entrant.manager}
    _post(NoticeType.COMPETITION_UPDATED, (audience.organiser, *entrants.values()), logged, rows)
    if isinstance(event, competition.EntrantWithdrew):
        entrants = {id: account for id, account in entrants.items() if id != event.entrant}
    elif isinstance(event, competition.DrawMade):
        entrants = {id: entrants[id] for id in event.lots}
    rows.put(COMPETITION_AUDIENCE, logged.id, replace(audience, entrants=entrants))


def _post(type: NoticeType, accounts: Iterable[str | None], cause: Logged[Envelope[Any]], rows: Rows) -> None:
    for account in set(filter(None, accounts)):
        for webhook, types in (rows.get(WANTED, account) or {}).items():
            if type in types and (mailbox := rows.get(MAILBOX, webhook)):
                if len(mailbox.waiting) < BACKLOG:
                    message = Message(type, cause.id, cause.version, cause.event.time)
                    mailbox.waiting[f"msg_{derived_id(cause, webhook)}"] = message
                else:
                    mailbox.dropped += 1
                rows.put(MAILBOX, webhook, mailbox)


def _note(id: str, attempt: AttemptBegun | AttemptEnded, mailbox: Mailbox, rows: Rows) -> None:
    mailbox.busy_until = (
        attempt.until if isinstance(attempt, AttemptBegun) and id in mailbox.waiting else None
    )
    if isinstance(attempt, AttemptEnded) and (message := mailbox.waiting.get(id)):
        outcome = (attempt.attempt, attempt.time, attempt.status, attempt.error, attempt.retry)
        mailbox.recent = [DeliveryAttempt(id, message.type, *outcome), *mailbox.recent[: RECENT - 1]]
        if attempt.retry:
            mailbox.waiting[id] = replace(message, due=attempt.retry)
        else:
            del mailbox.waiting[id]
        if attempt.status == 410:
            mailbox.gone, mailbox.waiting = True, {}
            _stop(mailbox.account, attempt.webhook, rows)
    rows.put(MAILBOX, attempt.webhook, mailbox)


def _stop(account: str, webhook: str, rows: Rows) -> None:
    wanted = rows.get(WANTED, account) or {}
    rows.put(WANTED, account, {id: types for id, types in wanted.items() if id != webhook} or None)


OUTBOX = Projection(
    name="outbox",
    version=1,
    topics=[
        *WEBHOOKS.topics(WebhookAdded, WebhookRemoved),
        *DELIVERY.topics(AttemptBegun, AttemptEnded),
        *MATCH.topics(MatchCreated, MatchForked, SeatTaken, DecisionOpened, GoalScored, MatchFinished),
        *COMPETITION.topics(
            competition.CompetitionCreated,
            competition.EntrantEntered,
            competition.EntrantWithdrew,
            competition.DrawMade,
            competition.RoundStarted,
            competition.FixtureSettled,
            competition.ReplayOrdered,
            competition.CompetitionFinished,
            competition.CompetitionCancelled,
        ),
    ],
    tables=[MAILBOX, WANTED, MATCH_AUDIENCE, COMPETITION_AUDIENCE],
    apply=_apply,
)
