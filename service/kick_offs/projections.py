"""The table of matches that wait for their kick-off."""

from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from touchline.domain.match.model.events import KickOffCame, KickOffMoved, MatchCreated, MatchFinished
from touchline.domain.match.rules.record import Envelope
from touchline.service.kernel.projections import Projection
from touchline.service.kernel.tables import Rows, Table, milliseconds
from touchline.service.kick_offs.streams import REMINDER, ManagersReminded
from touchline.service.matches.streams import MATCH
from touchline.service.store.entries import Logged

NOTICE = timedelta(days=1)
"""How long before kick-off a reminder comes. If there is less than twice that to wait, it comes halfway."""


class KickOff(Struct, frozen=True):
    due: datetime
    remind_at: datetime | None


KICK_OFF = Table(
    "kick_offs",
    KickOff,
    {
        "due BIGINT NOT NULL": lambda row: milliseconds(row.due),
        "remind_at BIGINT": lambda row: milliseconds(row.remind_at),
    },
    ["(due)", "(remind_at) WHERE remind_at IS NOT NULL"],
)


def _apply(logged: Logged[Envelope[Any] | ManagersReminded], rows: Rows) -> None:
    match logged.event:
        case Envelope(event=MatchCreated(kick_off=due) | KickOffMoved(due), time=time) if due:
            rows.put(KICK_OFF, logged.id, KickOff(due, due - min(NOTICE, (due - time) / 2)))
        case Envelope(event=KickOffCame() | MatchFinished()) if rows.get(KICK_OFF, logged.id):
            rows.put(KICK_OFF, logged.id, None)
        case ManagersReminded(kick_off=due) if (row := rows.get(KICK_OFF, logged.id)) and row.due == due:
            rows.put(KICK_OFF, logged.id, replace(row, remind_at=None))


KICK_OFFS = Projection(
    name="kick_offs",
    version=1,
    topics=MATCH.topics(MatchCreated, KickOffMoved, KickOffCame, MatchFinished)
    + REMINDER.topics(ManagersReminded),
    tables=[KICK_OFF],
    apply=_apply,
    interval=0.5,
)
