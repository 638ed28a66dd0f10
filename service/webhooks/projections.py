"""The outbox: it finds the messages for each webhook, and keeps them until they are delivered."""

from collections.abc import Iterable
from datetime import datetime
from http import HTTPStatus
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.competition.model import events as competition
from touchline.domain.football.events import GoalScored
from touchline.domain.match.model.events import (
    DecisionOpened,
    MatchCreated,
    MatchFinished,
    MatchForked,
    Opening,
    SeatTaken,
)
from touchline.domain.match.model.sides import SIDES, Pair
from touchline.domain.match.rules.record import Envelope
from touchline.service.competitions.streams import COMPETITION
from touchline.service.kernel.process_managers import derived_id
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table, milliseconds
from touchline.service.kick_offs.streams import REMINDER, ManagersReminded
from touchline.service.matches.streams import MATCH
from touchline.service.store.entries import Logged
from touchline.service.webhooks.streams import (
    DELIVERY,
    WEBHOOKS,
    AttemptBegun,
    AttemptEnded,
    NoticeType,
    WebhookAdded,
    WebhookEnabled,
    WebhookRemoved,
)
from touchline.service.webhooks.views import DeliveryAttempt

BACKLOG = 10_000
"""Messages that may wait for one webhook. Any more are dropped."""
RECENT = 50
_OVERLOADED = (None, 429, 502, 503, 504)

_Cause = Logged[Envelope[Any]] | Logged[ManagersReminded]


class Message(Struct, frozen=True):
    """It tells of event `seq` of its `subject`, a match, a match's reminders or a competition."""

    id: str
    webhook: str
    position: int
    type: NoticeType
    subject: str
    seq: int
    due: datetime


class Mailbox(Struct):
    """One webhook's. It is `due` when its first message is, or while it is `busy` when the lease runs out.

    It is `disabled` once its receiver has answered 410, or has been `failing_since` for too long.
    """

    account: str
    waiting: int = 0
    due: datetime | None = None
    busy: bool = False
    recent: list[DeliveryAttempt] = []
    dropped: int = 0
    disabled: bool = False
    failures: int = 0
    failing_since: datetime | None = None
    resume: datetime | None = None

    def due_for(self, first: datetime | None) -> datetime | None:
        """When to call the webhook, if its first message is due then."""
        return None if first is None or self.disabled else max(first, self.resume or first)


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
MESSAGE = Table(
    "messages",
    Message,
    {
        "webhook TEXT NOT NULL": lambda row: row.webhook,
        "due BIGINT NOT NULL": lambda row: milliseconds(row.due),
        "position BIGINT NOT NULL": lambda row: row.position,
    },
    ["(webhook, due, position)"],
)
IN_ORDER = "webhook = ? ORDER BY due, position LIMIT ?"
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
        case ManagersReminded(accounts=accounts):
            _post(NoticeType.HAND_IN_DUE, accounts, logged, rows)
        case WebhookAdded(id, _, types):
            rows.put(WANTED, logged.id, (rows.get(WANTED, logged.id) or {}) | {id: types})
            rows.put(MAILBOX, id, Mailbox(logged.id))
        case WebhookRemoved(id):
            _stop(logged.id, id, rows)
            rows.put(MAILBOX, id, None)
        case WebhookEnabled(id, types) if mailbox := rows.get(MAILBOX, id):
            rows.put(WANTED, logged.id, (rows.get(WANTED, logged.id) or {}) | {id: types})
            _schedule(id, replace(mailbox, disabled=False, failures=0, failing_since=None, resume=None), rows)
        case AttemptBegun(id, until) if (mailbox := rows.get(MAILBOX, id)) and mailbox.waiting:
            rows.put(MAILBOX, id, replace(mailbox, due=until, busy=True))
        case AttemptEnded(id) as ended if mailbox := rows.get(MAILBOX, id):
            _note(logged.id, ended, mailbox, rows)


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
    if isinstance(event, (competition.EntrantAdded, competition.EntrantEntered)):
        entrants = entrants | {event.entrant.id: event.entrant.manager}
    _post(NoticeType.COMPETITION_UPDATED, (audience.organiser, *entrants.values()), logged, rows)
    if isinstance(event, competition.EntrantWithdrew):
        entrants = {id: account for id, account in entrants.items() if id != event.entrant}
    elif isinstance(event, competition.DrawMade):
        entrants = {id: entrants[id] for id in event.lots}
    rows.put(COMPETITION_AUDIENCE, logged.id, replace(audience, entrants=entrants))


def _post(type: NoticeType, accounts: Iterable[str | None], cause: _Cause, rows: Rows) -> None:
    for account in set(filter(None, accounts)):
        for webhook, types in (rows.get(WANTED, account) or {}).items():
            if type in types and (mailbox := rows.get(MAILBOX, webhook)):
                _queue(type, cause, webhook, mailbox, rows)


def _queue(type: NoticeType, cause: _Cause, webhook: str, mailbox: Mailbox, rows: Rows) -> None:
    if mailbox.waiting < BACKLOG:
        id, time = f"msg_{derived_id(cause, webhook)}", cause.event.time
        rows.put(MESSAGE, id, Message(id, webhook, cause.position, type, cause.id, cause.version, time))
        mailbox.waiting += 1
        mailbox.due = mailbox.due if mailbox.busy else mailbox.due_for(min(time, mailbox.due or time))
    else:
        mailbox.dropped += 1
    rows.put(MAILBOX, webhook, mailbox)


def _note(id: str, ended: AttemptEnded, mailbox: Mailbox, rows: Rows) -> None:
    if message := rows.get(MESSAGE, id):
        outcome = (
            ended.attempt,
            ended.time,
            ended.status,
            ended.error,
            ended.retry and max(ended.retry, ended.resume or ended.retry),
        )
        mailbox.recent = [DeliveryAttempt(id, message.type, *outcome), *mailbox.recent[: RECENT - 1]]
        rows.put(MESSAGE, id, replace(message, due=ended.retry) if ended.retry else None)
        mailbox.waiting -= 0 if ended.retry else 1
    if ended.status == HTTPStatus.GONE:
        mailbox.disabled, mailbox.waiting = True, 0
        _stop(mailbox.account, ended.webhook, rows)
    if ended.resume:
        # One message that is refused again and again says nothing of how the receiver would take another.
        mailbox.failures += ended.attempt == 1 or ended.status in _OVERLOADED
        mailbox.failing_since = mailbox.failing_since or ended.time
    else:
        mailbox.failures, mailbox.failing_since = 0, None
    mailbox.disabled |= ended.disables
    _schedule(ended.webhook, replace(mailbox, busy=False, resume=ended.resume), rows)


def _schedule(webhook: str, mailbox: Mailbox, rows: Rows) -> None:
    first = next(iter(rows.select(MESSAGE, IN_ORDER, webhook, 1).values()), None)
    due = mailbox.due if mailbox.busy else mailbox.due_for(first.due if first else None)
    rows.put(MAILBOX, webhook, replace(mailbox, due=due))


def _stop(account: str, webhook: str, rows: Rows) -> None:
    wanted = rows.get(WANTED, account) or {}
    rows.put(WANTED, account, {id: types for id, types in wanted.items() if id != webhook} or None)
    for id in rows.select(MESSAGE, "webhook = ?", webhook):
        rows.put(MESSAGE, id, None)


OUTBOX = Projection(
    name="outbox",
    version=2,
    topics=[
        *WEBHOOKS.topics(WebhookAdded, WebhookRemoved, WebhookEnabled),
        *DELIVERY.topics(AttemptBegun, AttemptEnded),
        *MATCH.topics(MatchCreated, MatchForked, SeatTaken, DecisionOpened, GoalScored, MatchFinished),
        *REMINDER.topics(ManagersReminded),
        *COMPETITION.topics(
            competition.EntrantAdded,
            competition.RoundRescheduled,
            competition.NextSeasonOpened,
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
    tables=[MAILBOX, MESSAGE, WANTED, MATCH_AUDIENCE, COMPETITION_AUDIENCE],
    apply=_apply,
)
